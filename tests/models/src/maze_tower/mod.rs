//! Maze Tower Defense, played on the grid.

pub mod inputs;
pub mod maze;
pub mod rounds;

use crate::{Model, Random};
use inputs::{JUDGE_ROUNDS, JUDGE_SIDE};
use maze::Maze;
use rounds::Event;

pub struct MazeTower;

impl Model for MazeTower {
    fn answer(&self, input: &str) -> Option<String> {
        let score = rounds::play(&Maze::parse(input)?, |_, _, _| {});
        Some(format!("{score}\n"))
    }

    /// Published solutions differ on gaps in the first line.
    fn allows(&self, input: &str) -> bool {
        Maze::parse(input).is_some_and(|maze| {
            maze.to_string() == input
                && maze.n() <= JUDGE_SIDE
                && (1..=JUDGE_ROUNDS).contains(&maze.attacks.len())
                && !maze.line().contains(&0)
        })
    }

    fn random_input(&self, random: &mut Random, size: usize) -> String {
        Maze::random(random, size).to_string()
    }

    fn smaller_inputs(&self, input: &str) -> Vec<String> {
        let smaller = Maze::parse(input).map_or(Vec::new(), |maze| maze.smaller());
        smaller.iter().map(Maze::to_string).collect()
    }

    /// Programs that fail on an emptied board have passed the real judge.
    fn is_unusual(&self, input: &str) -> bool {
        let mut is_emptied = false;
        if let Some(maze) = Maze::parse(input) {
            rounds::play(&maze, |_, _, event| {
                is_emptied |= matches!(event, Event::Paired { before: [], .. });
            });
        }
        is_emptied
    }
}
