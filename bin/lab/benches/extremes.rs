//! `cargo bench -p isaac-lab --bench extremes`: over all 2^31 states, the seeds with the most of
//! each thing that a solution might cap, or size an array by. It writes them to `cases/isaac` as
//! `most-NAME`. If it is stopped, the same command continues it.

use anyhow::{Context, Result, ensure};
use isaac_lab::explore::checkpoint::{self, Resumable};
use isaac_lab::explore::seeds::STATES;
use isaac_lab::faults::isaac::generation::{Generation, generate};
use isaac_lab::faults::isaac::step::Step;
use isaac_lab::isaac::{self as ours, seed::Seed};
use models::Model;
use models::isaac::dungeon::{Dungeon, Kind, is_reward};
use models::isaac::play::Game;
use models::isaac::rules::Rules;
use models::isaac::{Isaac, spell};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::fs;

const STRETCH: u64 = 1 << 23;
const PIECE: u64 = 1 << 14;

/// Each count, and the verdict that its seed must have. A search stops at a win, so what it holds
/// may be largest in a game of either verdict.
const COUNTS: [(&str, Option<bool>); 15] = [
    ("rounds", None),
    ("draws", None),
    ("rooms-in-the-queue", None),
    ("columns", None),
    ("rows", None),
    ("cells", None),
    ("special-rooms", None),
    ("steps-from-the-start", None),
    ("coins-clear", Some(true)),
    ("coins-game-over", Some(false)),
    ("bombs-clear", Some(true)),
    ("bombs-game-over", Some(false)),
    ("moves-clear", Some(true)),
    ("moves-game-over", Some(false)),
    ("moves-needed-to-win", Some(true)),
];

/// In the order of `COUNTS`; `None` for a stuck seed.
fn counts(s1: u64) -> Option<[usize; COUNTS.len()]> {
    let generation = generate(s1, None);
    let rounds = generation.rounds();
    let Generation {
        dungeon,
        draws,
        made_in,
        longest_queue: queue,
        ..
    } = generation;
    let dungeon = dungeon?;
    let special = made_in[..=dungeon.n]
        .iter()
        .filter(|&&step| step >= Step::Boss)
        .count();
    let (low, high) = dungeon.bounding_box();
    let [rows, columns] = [high.0 - low.0, high.1 - low.1].map(|span| span as usize + 1);
    let ways = ways(&dungeon);
    let steps = ways.iter().map(|way| way.count_ones() as usize).max()?;
    let coins = dungeon.count(Kind::Normal)
        + 2 * dungeon.count(Kind::Secret)
        + 3 * dungeon.count(Kind::Curse);
    let bombs = 3 + dungeon.count(Kind::Curse);
    // A move is a first entry or a purchase.
    let moves = dungeon.n + dungeon.count(Kind::Shop) * coins / 2;
    let needed = fewest_moves(&dungeon, &ways).unwrap_or(0);
    let (draws, cells) = (draws.len(), rows * columns);
    Some([
        rounds, draws, queue, columns, rows, cells, special, steps, coins, coins, bombs, bombs,
        moves, moves, needed,
    ])
}

/// For each room, one bit for it and for each room between it and the start.
fn ways(dungeon: &Dungeon) -> [u32; 22] {
    let (game, mut ways) = (Game::new(dungeon, &Rules::STATEMENT), [0; 22]);
    for (index, room) in dungeon.rooms.iter().enumerate().skip(1) {
        if !is_reward(room.kind) {
            ways[index] = ways[game.parent(index)] | 1 << index;
        }
    }
    ways
}

/// The moves of the shortest win if no fight cost anything. No real win is shorter.
fn fewest_moves(dungeon: &Dungeon, ways: &[u32]) -> Option<usize> {
    dungeon.has(Kind::Shop).then_some(())?;
    let (mut needed, mut normal, mut prizes) = (0_u32, 0_u32, Vec::with_capacity(4));
    for (index, room) in dungeon.rooms.iter().enumerate() {
        match room.kind {
            Kind::Boss | Kind::Shop => needed |= ways[index],
            Kind::Normal => normal |= 1 << index,
            Kind::Secret => prizes.push((ways[index], 2, 2)),
            Kind::Treasure => prizes.push((ways[index], 1, 0)),
            Kind::Sacrifice => prizes.push((ways[index], 3, 0)),
            _ => {}
        }
    }
    let moves_with = |chosen: usize| {
        let (mut rooms, mut potions, mut coins) = (needed, 9_u32, 0);
        for (index, &(way, attack, gift)) in prizes.iter().enumerate() {
            if chosen >> index & 1 == 1 {
                (rooms, potions, coins) = (rooms | way, potions - attack, coins + gift);
            }
        }
        let further_fights = (2 * potions).saturating_sub(coins + (rooms & normal).count_ones());
        let are_there = further_fights <= (normal & !rooms).count_ones();
        are_there.then_some((rooms.count_ones() + further_fights + potions) as usize)
    };
    (0..1 << prizes.len()).filter_map(moves_with).min()
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Extremes {
    next: u64,
    /// For each count, its highest value and the first S1 that has it.
    records: [(usize, u64); COUNTS.len()],
}

impl Extremes {
    fn with_seed(mut self, s1: u64) -> Extremes {
        let is_clear = || {
            ours::dungeon::Dungeon::generate(Seed(s1))
                .is_ok_and(|one| ours::solver::can_clear(&one))
        };
        for (index, value) in counts(s1).into_iter().flatten().enumerate() {
            if value > self.records[index].0
                && COUNTS[index].1.is_none_or(|wanted| wanted == is_clear())
            {
                self.records[index] = (value, s1);
            }
        }
        self
    }

    fn followed_by(mut self, later: Extremes) -> Extremes {
        for (record, other) in self.records.iter_mut().zip(later.records) {
            if other.0 > record.0 {
                *record = other;
            }
        }
        self
    }
}

impl Resumable for Extremes {
    const NAME: &str = "extremes";

    fn remaining(&self) -> u64 {
        STATES - self.next
    }

    fn advance(&mut self) {
        let pieces = (0..STRETCH / PIECE).into_par_iter().map(|piece| {
            let start = self.next + piece * PIECE;
            (start..start + PIECE).fold(*self, |best, s1| best.with_seed(s1))
        });
        *self = pieces.reduce(|| *self, Extremes::followed_by);
        self.next += STRETCH;
    }

    fn check(&self, _wanted: &Extremes) -> Result<()> {
        ensure!(
            self.next <= STATES && self.next.is_multiple_of(STRETCH),
            "it is damaged"
        );
        Ok(())
    }
}

fn main() -> Result<()> {
    let file = casebook::build::scratch()?.join("extremes.json");
    let mut work = checkpoint::open(Some(&file), Extremes::default())?;
    checkpoint::finish(&mut work, Some(&file), |_, work| {
        eprint!("{}%\r", 100 * work.next / STATES);
        Ok(())
    })?;
    for ((name, _), (value, s1)) in COUNTS.iter().zip(work.records) {
        let path = casebook::package::root().join(format!("cases/isaac/most-{name}.in"));
        let input = spell(s1) + "\n";
        fs::write(
            path.with_extension("out"),
            Isaac.answer(&input).context("it is stuck")?,
        )?;
        fs::write(path, &input)?;
        print!("{name:<22}{value:>5}  {input}");
    }
    Ok(())
}
