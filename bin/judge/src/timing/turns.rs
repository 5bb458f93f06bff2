//! Two jobs timed in alternation, so that a busy machine slows both alike.

use crate::run::signals;
use anyhow::Result;
use std::fmt;
use std::time::{Duration, Instant};

/// In seconds. A turn is short enough that most are not interrupted.
const TURN: f64 = 0.001;
/// The rounds are looked at after each such stretch, until they are clear or the last has passed.
const STRETCH: Duration = Duration::from_millis(400);
const MOST_STRETCHES: usize = 10;
const FEWEST_ROUNDS: usize = 15;
/// The same code runs this much faster or slower for where it, and its data, lie in memory.
const ALIGNMENT: f64 = 1.04;
/// `no change` rules out a change of this size.
const NOTICEABLE: f64 = 1.08;
/// Standard deviations on each side of a 99% interval.
const Z: f64 = 2.58;

/// The median of the new time over the old, and its interval.
pub struct Ratio {
    pub median: f64,
    low: f64,
    high: f64,
}

impl Ratio {
    /// The interval is the sign test's, which assumes nothing about the noise.
    fn of(rounds: &[[f64; 2]]) -> Ratio {
        let ratios = sorted(rounds.iter().map(|[old, new]| new / old));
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

    fn verdict(&self) -> &'static str {
        if self.is_beyond(ALIGNMENT) {
            if self.median < 1.0 {
                "faster"
            } else {
                "slower"
            }
        } else if self.is_within(NOTICEABLE) {
            "no change"
        } else {
            "too noisy to tell"
        }
    }
}

pub struct Timing {
    /// For one input: the old version's median, and that times the ratio. The new version's own median
    /// may come from a busier moment.
    pub seconds: [f64; 2],
    pub ratio: Ratio,
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [old, new] = self.seconds.map(|seconds| match seconds {
            ..1e-6 => format!("{:.0} ns", seconds * 1e9),
            ..1e-3 => format!("{:.2} us", seconds * 1e6),
            _ => format!("{:.2} ms", seconds * 1e3),
        });
        let Ratio { median, low, high } = self.ratio;
        write!(f, "{old:>10} ->{new:>10}  {median:.3} ")?;
        write!(f, "({low:.3} to {high:.3})  {}", self.ratio.verdict())
    }
}

/// A job works on so many inputs, from a given one on.
type Job<'a> = &'a dyn Fn(usize, usize) -> Result<()>;

fn seconds(job: Job, from: usize, count: usize) -> Result<f64> {
    signals::check_for_end()?;
    let start = Instant::now();
    job(from, count)?;
    Ok(start.elapsed().as_secs_f64())
}

/// Every turn takes a multiple of `batch` inputs, unless one version is far too slow for that.
pub fn time(old: Job, new: Job, batch: usize) -> Result<Timing> {
    let mut count = 1;
    loop {
        let longest = seconds(old, 0, count)?.max(seconds(new, 0, count)?);
        if longest >= TURN * if count < batch { 50.0 } else { 1.0 } {
            break;
        }
        count = if count < batch {
            batch.min(2 * count)
        } else {
            2 * count
        };
    }
    let (mut rounds, mut from) = (Vec::new(), 0);
    for _ in 0..MOST_STRETCHES {
        let start = Instant::now();
        while start.elapsed() < STRETCH || rounds.len() < FEWEST_ROUNDS {
            // Each side goes first once, and never straight over inputs that it has just seen.
            let (old_1, new_1) = (seconds(old, from, count)?, seconds(new, from, count)?);
            from += count;
            let (new_2, old_2) = (seconds(new, from, count)?, seconds(old, from, count)?);
            from += count;
            rounds.push([old_1 + old_2, new_1 + new_2]);
        }
        let ratio = Ratio::of(&rounds);
        if ratio.is_within(ALIGNMENT) || ratio.is_beyond(ALIGNMENT) {
            break;
        }
    }
    let old = sorted(rounds.iter().map(|[old, _]| *old))[rounds.len() / 2] / (2 * count) as f64;
    let ratio = Ratio::of(&rounds);
    Ok(Timing {
        seconds: [old, old * ratio.median],
        ratio,
    })
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}
