//! The maze's largest board, and its promise about allocation.

use crate::isolated::in_its_own_process;
use isaac::maze_tower::{Game, parse, solve};
use models::maze_tower::maze::Maze;
use models::workloads::maze_chain;

fn game(maze: &Maze) -> Game {
    parse(maze.to_string().as_bytes(), false).unwrap()
}

#[test]
fn the_longest_run_and_the_longest_chain_reaction_score_every_monster() {
    in_its_own_process(|| {
        let one_run = Maze::new(255, &vec![3; 255 * 255], &[[1, 127]; 1000]);
        for maze in [one_run, maze_chain(255)] {
            assert_eq!(
                solve(&game(&maze)) as usize,
                maze.line().iter().sum::<usize>()
            );
        }
    });
}

#[test]
fn rounds_allocate_nothing() {
    in_its_own_process(|| {
        let boards: [fn(usize) -> usize; 2] =
            [|cell| 1 + cell / 4 % 3, |cell| 1 + cell * cell % 7 % 3];
        for monster in boards {
            let line: Vec<usize> = (0..25 * 25).map(monster).collect();
            let allocations = |rounds| {
                let game = game(&Maze::new(25, &line, &vec![[1, 12]; rounds]));
                allocation_counter::measure(|| _ = std::hint::black_box(solve(&game))).count_total
            };
            assert_eq!(allocations(1000), allocations(0));
        }
    });
}
