//! The maze beyond the judge's limits, and its promise about allocation.

use crate::common;
use isaac::maze_tower::{parse, solve};
use isaac::reference::Model;
use isaac::reference::maze_tower::{MazeTower, input};
use proptest::prelude::*;

fn score(input: &str) -> u64 {
    solve(&parse(input.as_bytes(), false).unwrap())
}

proptest! {
    #![proptest_config(common::seeded(3000))]

    #[test]
    fn gaps_and_long_runs_agree_with_the_model(
        half in 1..5_usize,
        runs in prop::collection::vec((0..4_usize, 1..6_usize), 0..30),
        attacks in prop::collection::vec([0..4_usize, 1..5_usize], 0..5),
    ) {
        let line: Vec<_> = runs.iter().flat_map(|&(value, length)| vec![value; length]).collect();
        let input = input(2 * half + 1, &line, &attacks);
        prop_assert_eq!(Some(format!("{}\n", score(&input))), MazeTower.answer(&input), "{}", input);
    }
}

#[test]
fn the_longest_run_scores_every_monster() {
    assert_eq!(
        score(&input(255, &[3; 255 * 255 - 1], &[[0, 127]; 1000])),
        3 * (255 * 255 - 1)
    );
}

#[test]
fn the_longest_chain_reaction_scores_every_monster() {
    let half: Vec<_> = (0..16_255).flat_map(|link| [1 + link % 3; 2]).collect();
    let line: Vec<_> = [3]
        .iter()
        .chain(&half)
        .chain(half.iter().rev())
        .copied()
        .collect();
    assert_eq!(
        score(&input(255, &line, &[[2, 1]])),
        line.iter().sum::<usize>() as u64
    );
}

#[test]
fn rounds_allocate_nothing() {
    let line: Vec<_> = (0..624).map(|cell| 1 + cell / 4 % 3).chain([1]).collect();
    let mixed: Vec<_> = (0..624).map(|cell| 1 + cell * cell % 7 % 3).collect();
    let allocations = |line: &[usize], rounds| {
        let game = parse(input(25, line, &vec![[1, 12]; rounds]).as_bytes(), false).unwrap();
        allocation_counter::measure(|| _ = std::hint::black_box(solve(&game))).count_total
    };
    assert_eq!(allocations(&line, 1000), allocations(&line, 0));
    assert_eq!(allocations(&mixed, 1000), allocations(&mixed, 0));
}
