//! The list of problems, from which the tests, the benchmarks and the judge all work.

use crate::reference::{self, Model};
use crate::{isaac, maze_tower, rpg};

/// A pasted file and its reference model.
pub struct Problem {
    /// The name of its binary and of its folder in `cases`.
    pub name: &'static str,
    /// The pasted file, from the package's root.
    pub source: &'static str,
    /// The pasted file's output for an input, or its refusal.
    pub run: fn(&[u8]) -> Result<String, String>,
    pub model: &'static dyn Model,
}

pub static PROBLEMS: &[Problem] = &[
    Problem {
        name: "isaac",
        source: "src/main.rs",
        run: isaac::run,
        model: &reference::isaac::Isaac,
    },
    Problem {
        name: "rpg",
        source: "bin/rpg.rs",
        run: |input| Ok(format!("{}\n", rpg::solve(&rpg::parse(input, false)?))),
        model: &reference::rpg::Rpg,
    },
    Problem {
        name: "maze-tower",
        source: "bin/maze_tower.rs",
        run: |input| {
            Ok(format!(
                "{}\n",
                maze_tower::solve(&maze_tower::parse(input, false)?)
            ))
        },
        model: &reference::maze_tower::MazeTower,
    },
];

impl Problem {
    pub fn named(name: &str) -> Option<&'static Problem> {
        PROBLEMS.iter().find(|problem| problem.name == name)
    }
}
