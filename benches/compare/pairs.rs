//! Two jobs timed in alternation, so that a busy machine slows both alike.

use std::time::{Duration, Instant};

/// A turn is short enough that most are not interrupted.
const TURN: Duration = Duration::from_millis(1);
/// The pairs are looked at after each such stretch, until they are clear or the last has passed.
const STRETCH: Duration = Duration::from_millis(400);
const MOST_STRETCHES: usize = 10;
const FEWEST_PAIRS: usize = 30;
/// The same code runs this much faster or slower for where it, and its data, lie in memory.
const ALIGNMENT: f64 = 1.04;
/// `no change` rules out a change of this size.
const NOTICEABLE: f64 = 1.08;
/// Standard deviations on each side of a 99% interval.
const Z: f64 = 2.58;

/// The median of the new time over the old, and its interval.
pub struct Ratio {
    pub median: f64,
    pub low: f64,
    pub high: f64,
}

impl Ratio {
    /// The interval is the sign test's, which assumes nothing about the noise.
    fn of(ratios: &mut [f64]) -> Ratio {
        ratios.sort_by(f64::total_cmp);
        let middle = ratios.len() / 2;
        let reach = (Z * (ratios.len() as f64).sqrt() / 2.0).ceil() as usize;
        Ratio {
            median: ratios[middle],
            low: ratios[middle - reach],
            high: ratios[middle + reach],
        }
    }

    fn is_within(&self, factor: f64) -> bool {
        1.0 / factor <= self.low && self.high <= factor
    }

    fn is_beyond(&self, factor: f64) -> bool {
        self.high < 1.0 / factor || factor < self.low
    }

    pub fn verdict(&self) -> &'static str {
        match self.is_beyond(ALIGNMENT) {
            true if self.median < 1.0 => "faster",
            true => "slower",
            false if self.is_within(NOTICEABLE) => "no change",
            false => "too noisy to tell",
        }
    }
}

/// A job works on so many inputs, from a given one on.
type Job<'a> = &'a dyn Fn(usize, usize);

fn time(job: Job, from: usize, count: usize) -> Duration {
    let start = Instant::now();
    job(from, count);
    start.elapsed()
}

/// Every turn takes a multiple of `batch` inputs.
pub fn compare(old: Job, new: Job, batch: usize) -> Ratio {
    let mut count = batch;
    while time(old, 0, count).max(time(new, 0, count)) < TURN {
        count *= 2;
    }
    let (mut ratios, mut from) = (Vec::new(), 0);
    for _ in 0..MOST_STRETCHES {
        let start = Instant::now();
        while start.elapsed() < STRETCH || ratios.len() < FEWEST_PAIRS {
            // Each side goes first once, and never straight over inputs that it has just seen.
            let [old_1, new_1] = [old, new].map(|job| time(job, from, count));
            let [new_2, old_2] = [new, old].map(|job| time(job, from + count, count));
            ratios.push((new_1 + new_2).div_duration_f64(old_1 + old_2));
            from += 2 * count;
        }
        let ratio = Ratio::of(&mut ratios);
        if ratio.is_within(ALIGNMENT) || ratio.is_beyond(ALIGNMENT) {
            break;
        }
    }
    Ratio::of(&mut ratios)
}
