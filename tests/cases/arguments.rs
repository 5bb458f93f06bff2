//! The arguments of Rust's own test harness. libtest-mimic lacks `--no-capture` and a second filter.

use libtest_mimic::{Arguments, Trial};
use std::env;

const FLAGS_WITH_A_VALUE: [&str; 6] = [
    "--skip",
    "--test-threads",
    "--logfile",
    "--color",
    "--format",
    "-Z",
];

/// Arguments that choose the same trials as the command line does.
pub fn for_trials(trials: &[Trial]) -> Arguments {
    let mut words = env::args();
    let mut flags = Vec::from_iter(words.next());
    let mut filters = Vec::new();
    while let Some(word) = words.next() {
        if FLAGS_WITH_A_VALUE.contains(&word.as_str()) {
            flags.push(word);
            flags.extend(words.next());
        } else if !word.starts_with('-') {
            filters.push(Some(word));
        } else if word != "--no-capture" {
            // Nothing is captured here in any case.
            flags.push(word);
        }
    }
    if filters.is_empty() {
        filters.push(None);
    }

    let arguments = Arguments::from_iter(flags);
    let with_filter = |filter| Arguments {
        filter,
        ..arguments.clone()
    };
    let choices: Vec<Arguments> = filters.into_iter().map(with_filter).collect();
    let is_left_out = |trial: &&Trial| choices.iter().all(|one| one.is_filtered_out(trial));
    let left_out = trials.iter().filter(is_left_out);
    Arguments {
        skip: left_out.map(|trial| trial.name().into()).collect(),
        exact: true,
        ..arguments
    }
}
