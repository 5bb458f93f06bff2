//! The maze's largest board, and its promise about allocation.

use crate::apart::apart;
use isaac::maze_tower::{Game, parse, solve};

/// Each cell's monster follows from its number, counted row by row.
fn game(n: usize, monster: fn(usize) -> usize, rounds: usize) -> Game {
    let cell = |number| {
        if number == n * n / 2 {
            0
        } else {
            monster(number)
        }
    };
    let cells: String = (0..n * n)
        .map(|number| format!("{} ", cell(number)))
        .collect();
    let attacks = format!("1 {}\n", n / 2).repeat(rounds);
    parse(
        format!("{n} {rounds}\n{cells}\n{attacks}").as_bytes(),
        false,
    )
    .unwrap()
}

#[test]
fn the_longest_run_scores_every_monster() {
    apart(|| {
        assert_eq!(solve(&game(255, |_| 3, 1000)), 3 * (255 * 255 - 1));
    });
}

#[test]
fn rounds_allocate_nothing() {
    apart(|| {
        let boards: [fn(usize) -> usize; 2] =
            [|cell| 1 + cell / 4 % 3, |cell| 1 + cell * cell % 7 % 3];
        for monster in boards {
            let allocations = |rounds| {
                let game = game(25, monster, rounds);
                allocation_counter::measure(|| _ = std::hint::black_box(solve(&game))).count_total
            };
            let [none, many] = [0, 1000].map(allocations);
            assert_eq!(
                many, none,
                "{many} allocations in 1,000 rounds, and {none} in none"
            );
        }
    });
}
