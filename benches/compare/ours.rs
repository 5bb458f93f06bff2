//! The stages of our own three problems that are compared, and on which inputs.

use models::isaac::spell;
use models::workloads;

pub struct Workload {
    /// Each row's name, and its stage.
    pub rows: &'static [(&'static str, &'static str)],
    pub inputs: Vec<String>,
    /// The fewest inputs that stand for all.
    pub batch: usize,
}

const ROWS_OF_ISAAC: &[(&str, &str)] = &[
    ("generate+solve", "generate+solve"),
    ("generate", "generate"),
    ("solve", "solve"),
    ("draw", "draw"),
    ("run", "end-to-end"),
];

/// The text of a problem's stages, and their workloads.
pub fn stages_of(problem: &str) -> Option<(&'static str, Vec<Workload>)> {
    let workload = |rows, batch: usize, inputs: Vec<String>| Workload {
        rows,
        batch: batch.min(inputs.len()),
        inputs,
    };
    let with_random_inputs = |largest: String| {
        let model = models::named(problem)?;
        let random = (0..25).map(|size| models::nth_input(model, 1, 4 * size));
        let all = workload(
            &[("run", "end-to-end")][..],
            usize::MAX,
            random.chain([largest]).collect(),
        );
        Some((stages::PARSE_AND_SOLVE, vec![all]))
    };
    match problem {
        "isaac" => {
            let mix = workloads::mix().into_iter().take(1 << 14).map(spell);
            let hardest = workloads::HARD_SEEDS.map(|(_, seed)| seed.into());
            let workloads = vec![
                workload(ROWS_OF_ISAAC, 1024, mix.collect()),
                workload(
                    &[("hardest seeds", "generate+solve")],
                    usize::MAX,
                    hardest.into(),
                ),
            ];
            Some((stages::OF_ISAAC, workloads))
        }
        "rpg" => with_random_inputs(workloads::rpg_input(50, 1000)),
        "maze-tower" => with_random_inputs(workloads::maze_input(25, 100)),
        _ => None,
    }
}
