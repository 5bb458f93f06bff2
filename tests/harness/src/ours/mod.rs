//! What our own three problems add to the harness. They plug in here and nowhere else.

mod checked;
mod driver;
mod every_answer;
mod generated;
mod search;
mod slices;

pub use every_answer::{FLAG, run};

use crate::suite::Suite;
use anyhow::Result;
use judge::problem::Problem;

/// A test beyond the cases.
pub struct Check {
    pub name: &'static str,
    pub is_ignored: bool,
    pub run: fn(&Suite) -> Result<()>,
}

const fn check(name: &'static str, run: fn(&Suite) -> Result<()>) -> Check {
    Check {
        name,
        is_ignored: false,
        run,
    }
}

const ISAAC: &[Check] = &[
    check("a-slice-of-every-answer", slices::check_one),
    check("generated-inputs", generated::isaac),
    check("search-stays-small", search::check),
    Check {
        is_ignored: true,
        ..check("checked-on-every-seed", |suite| {
            checked::check(suite.problem)
        })
    },
];
const RPG: &[Check] = &[check("generated-inputs", generated::rpg)];
const MAZE: &[Check] = &[check("generated-inputs", generated::maze)];

pub fn checks(problem: &Problem) -> &'static [Check] {
    match problem.name.as_str() {
        "isaac" => ISAAC,
        "rpg" => RPG,
        "maze-tower" => MAZE,
        _ => &[],
    }
}

/// A last line for a run of this problem's tests.
pub fn note(problem: &Problem) -> Option<String> {
    let checked = (problem.name == "isaac").then(|| checked::check(problem))?;
    Some(checked.err()?.to_string())
}

/// The command that explains an input, up to the input's path.
pub fn explaining(problem: &Problem) -> Option<String> {
    let name = &problem.name;
    models::named(name).map(|_| format!("cargo run -q -p isaac-lab -- explain {name}"))
}
