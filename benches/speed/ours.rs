//! The stages of our own three problems, and the inputs on which they are timed. Every time is for
//! one input.

use crate::{Benchmark, Lazy};
use judge::problem::Problem;
use judge::trial::batch;
use judge::trial::solution::Solution;
use models::isaac::spell;
use models::workloads::{self, maze_chain};
use stages::Stages;
use std::rc::Rc;
use std::thread;

/// Those that run when none is named, beside the whole processes.
const USUAL: [&str; 8] = [
    "mix/generate+solve",
    "mix/solve",
    "mix/generate",
    "mix/draw",
    "mix/end-to-end",
    "hard-largest-search/solve",
    "rpg/N=50,values<=1000/solve",
    "maze-tower/n=25,m=100/solve",
];

const STAGES_OF_ISAAC: [&str; 6] = [
    "generate+solve",
    "solve",
    "generate",
    "parse",
    "draw",
    "end-to-end",
];

pub fn benchmarks() -> Vec<Benchmark> {
    let mix = workloads::mix().into_iter().map(|seed| spell(seed) + "\n");
    let mut seeds = vec![("mix".into(), mix.collect())];
    seeds
        .extend(workloads::HARD_SEEDS.map(|(name, seed)| (name.into(), vec![format!("{seed}\n")])));
    let mut all = of_problem("isaac", stages::OF_ISAAC, &STAGES_OF_ISAAC, seeds);

    let mut mazes = workloads::mazes();
    mazes.push(("long-chain-reaction".into(), maze_chain(25).to_string()));
    for (problem, inputs) in [("rpg", workloads::quests()), ("maze-tower", mazes)] {
        let group = |(name, input): (String, String)| (format!("{problem}/{name}"), vec![input]);
        let groups = inputs.into_iter().map(group).collect();
        all.extend(of_problem(
            problem,
            stages::PARSE_AND_SOLVE,
            &["solve", "parse"],
            groups,
        ));
    }
    all
}

/// Each stage on each named group of inputs.
fn of_problem(
    problem: &'static str,
    library: &'static str,
    stages: &[&'static str],
    groups: Vec<(String, Vec<String>)>,
) -> Vec<Benchmark> {
    let mut benchmarks = Vec::new();
    for (group, inputs) in groups {
        let checked = Rc::new(Lazy::new(move || {
            let file = Problem::named(problem)?;
            let solution = Solution::for_timing(file, file.source()?)?;
            let stages = thread::scope(|scope| {
                let check =
                    || batch::judge_all(&solution, &models::answered(problem, &inputs)?, None);
                let (checked, stages) = (scope.spawn(check), Stages::load(&solution, library)?);
                checked.join().expect("it does not panic").map(|_| stages)
            })?;
            let stages: &Stages = Box::leak(Box::new(stages));
            Ok((stages, inputs))
        }));
        for &stage in stages {
            let (name, checked) = (format!("{group}/{stage}"), checked.clone());
            let is_usual = USUAL.contains(&name.as_str());
            benchmarks.push(Benchmark::new(name, problem, is_usual, move || {
                let (stages, inputs) = checked.get()?;
                stages.job(stage, inputs)
            }));
        }
    }
    benchmarks
}
