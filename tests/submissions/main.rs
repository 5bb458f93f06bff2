//! What the three pasted files promise beyond their cases. None of this needs the lab.

mod isaac;
mod manners;
mod maze_tower;
mod paste;
mod rpg;
#[cfg(target_os = "linux")]
mod streams;

use casebook::testing as common;

/// The same cases on every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: common::rounds(cases),
        rng_seed: proptest::test_runner::RngSeed::Fixed(30043),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A pasted file that is held to our manners on bad input, and to the paste test.
struct Submission {
    name: &'static str,
    source: &'static str,
    run: fn(&[u8]) -> Result<String, String>,
    /// A small valid input.
    sample: &'static str,
    /// The longest input that it takes.
    mebibytes: usize,
}

const SUBMISSIONS: &[Submission] = &[
    Submission {
        name: "isaac",
        source: "src/main.rs",
        run: ::isaac::isaac::run,
        sample: "0000-033U\n",
        mebibytes: 1,
    },
    Submission {
        name: "rpg",
        source: "bin/rpg.rs",
        run: ::isaac::rpg::run,
        sample: "3\n1 1 1\n2 9 1\n9 3 1\n",
        mebibytes: 4,
    },
    Submission {
        name: "maze-tower",
        source: "bin/maze_tower.rs",
        run: ::isaac::maze_tower::run,
        sample: "3 2\n0 0 0\n1 0 2\n1 1 1\n0 1\n2 1\n",
        mebibytes: 4,
    },
];
