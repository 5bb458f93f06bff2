//! What our own three files promise beyond their cases. A problem that you add is not held to it.

#[cfg(mounted = "inside")]
mod inside;
#[cfg(mounted = "inside")]
mod isaac;
mod isolated;
#[cfg(mounted = "maze-tower")]
mod maze_tower;
mod odd_input;
#[cfg(mounted = "rpg")]
mod rpg;
mod sources;
#[cfg(target_os = "linux")]
mod streams;

#[cfg(mounted = "inside")]
use ::isaac::isaac as pasted;

struct Submission {
    name: &'static str,
    run: fn(&[u8]) -> Result<String, String>,
    /// A small valid input.
    sample: &'static str,
    /// The longest input that it takes.
    mebibytes: usize,
}

const SUBMISSIONS: &[Submission] = &[
    #[cfg(mounted = "isaac")]
    Submission {
        name: "isaac",
        run: ::isaac::isaac::run,
        sample: "0000-033U\n",
        mebibytes: 1,
    },
    #[cfg(mounted = "rpg")]
    Submission {
        name: "rpg",
        run: ::isaac::rpg::run,
        sample: "3\n1 1 1\n2 9 1\n9 3 1\n",
        mebibytes: 4,
    },
    #[cfg(mounted = "maze-tower")]
    Submission {
        name: "maze-tower",
        run: ::isaac::maze_tower::run,
        sample: "3 2\n0 0 0\n1 0 2\n1 1 1\n0 1\n2 1\n",
        mebibytes: 4,
    },
];

#[test]
fn our_three_files_can_be_called_as_a_library() {
    for name in ["isaac", "rpg", "maze-tower"] {
        assert!(
            SUBMISSIONS.iter().any(|submission| submission.name == name),
            "{name} does not compile as a module with a `pub fn run(&[u8]) -> Result<String, String>`, \
             so the tests here that need our modules are left out. \
             `cargo test --test cases` judges any `fn main`."
        );
    }
    if cfg!(not(mounted = "inside")) {
        panic!(
            "src/main.rs lacks what tests/submissions/inside.rs calls, so Isaac's properties are left out"
        );
    }
}
