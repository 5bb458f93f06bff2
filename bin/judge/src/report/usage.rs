//! The time and the memory that runs have taken.

use crate::run::{MB, Usage};
use std::cmp::Reverse;
use std::time::Duration;

/// A busy judge may notice this late that a run has ended.
const LATENESS: Duration = Duration::from_millis(20);

/// The processor's time, which a busy machine does not inflate, unless the program has clearly waited as well.
pub fn milliseconds(usage: Usage) -> u64 {
    let has_waited = usage.time > usage.cpu_time + LATENESS;
    let time = if has_waited {
        usage.time
    } else {
        usage.cpu_time
    };
    time.as_micros().div_ceil(1000) as u64
}

pub fn megabytes(usage: Usage) -> u64 {
    usage.peak_bytes.div_ceil(MB)
}

/// The most that any case has taken of something.
pub struct Most<'a> {
    pub figure: u64,
    /// Unless another comes so near that noise may have chosen between them.
    pub case: Option<&'a str>,
}

impl<'a> Most<'a> {
    pub fn milliseconds(cases: &[(&'a str, Usage)]) -> Option<Most<'a>> {
        Most::of(cases, milliseconds, 50)
    }

    pub fn megabytes(cases: &[(&'a str, Usage)]) -> Option<Most<'a>> {
        Most::of(cases, megabytes, 4)
    }

    /// Noise is up to a quarter of a figure, and this much.
    fn of(cases: &[(&'a str, Usage)], figure: fn(Usage) -> u64, noise: u64) -> Option<Most<'a>> {
        let mut figures: Vec<_> = cases
            .iter()
            .map(|&(name, usage)| (name, figure(usage)))
            .collect();
        figures.sort_by_key(|&(_, figure)| Reverse(figure));
        let &(name, figure) = figures.first()?;
        let stands_out = figures
            .get(1)
            .is_none_or(|&(_, next)| figure > next + next / 4 + noise);
        Some(Most {
            figure,
            case: stands_out.then_some(name),
        })
    }

    /// Such as ` (big-1)`, or nothing.
    pub fn named(&self) -> String {
        self.case
            .map(|name| format!(" ({name})"))
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_case_that_stands_out_is_named() {
        for (times, expected) in [
            (vec![3], (3, Some("a"))),
            (vec![1, 9, 2], (9, None)),
            (vec![1, 900, 880], (900, None)),
            (vec![1, 900, 500], (900, Some("b"))),
        ] {
            let usage = |&time| Usage {
                cpu_time: Duration::from_millis(time),
                ..Usage::default()
            };
            let cases: Vec<_> = ["a", "b", "c"]
                .into_iter()
                .zip(times.iter().map(usage))
                .collect();
            let most = Most::milliseconds(&cases).unwrap();
            assert_eq!((most.figure, most.case), expected);
        }
    }
}
