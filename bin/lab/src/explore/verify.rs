//! Checking the submission's answers against the reference model, with none of its shortcuts.

use super::checkpoint::Resumable;
use super::seeds::Seeds;
use super::source;
use super::sweep::{Batch, sweep};
use crate::isaac::dungeon::{Dungeon, Kind, Room};
use crate::isaac::{run, seed::Seed, solver};
use anyhow::{Result, ensure};
use models::isaac::proof::{Proof, prove};
use models::isaac::{self as model, dungeon, spell};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Seeds between two checkpoints, and in one thread's share at a time.
const STRETCH: u64 = 1 << 20;
const PIECE: usize = 1 << 10;
const DIFFERING_KEPT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Depth {
    /// The dungeon and the verdict.
    SkipMaps,
    /// The whole output too, from the seed's text.
    WholeOutput,
}

/// What became of one seed.
#[derive(Clone, Copy)]
pub enum Check {
    Proved(Proof),
    /// Neither finds a dungeon.
    Stuck,
    Differs,
}

/// The model's dungeon for a seed, and the proof for its verdict; `None` if the seed is stuck.
pub(super) type Literal = Option<(dungeon::Dungeon, Proof)>;

pub(super) fn literal(seed: Seed) -> Literal {
    let dungeon = model::dungeon_of(seed.0)?;
    let proof = prove(&dungeon, &model::rules::Rules::STATEMENT);
    Some((dungeon, proof))
}

pub fn check(seed: Seed, depth: Depth) -> Check {
    compare(seed, &literal(seed), depth)
}

pub(super) fn compare(seed: Seed, literal: &Literal, depth: Depth) -> Check {
    let ours = Dungeon::generate(seed);
    let (ours, literal, proof) = match (&ours, literal) {
        (Ok(ours), Some((literal, proof))) if are_equal(ours, literal) => (ours, literal, *proof),
        (Err(_), None) => return Check::Stuck,
        _ => return Check::Differs,
    };
    let agrees = match depth {
        Depth::SkipMaps => solver::can_clear(ours) == proof.is_a_win(),
        Depth::WholeOutput => {
            run(spell(seed.0).as_bytes()) == Ok(model::output(proof.is_a_win(), literal))
        }
    };
    if agrees {
        Check::Proved(proof)
    } else {
        Check::Differs
    }
}

pub(crate) fn are_equal(ours: &Dungeon, literal: &dungeon::Dungeon) -> bool {
    let in_models_terms = |room: Room| dungeon::Room {
        at: (room.position.row, room.position.column),
        kind: kind_in_model(room.kind),
        required: room.required_attack.map(u8::cast_signed),
    };
    let rooms = ours.rooms().map(in_models_terms);
    ours.n() == literal.n && rooms.eq(literal.rooms.iter().copied())
}

fn kind_in_model(kind: Kind) -> dungeon::Kind {
    match kind {
        Kind::Start => dungeon::Kind::Start,
        Kind::Normal => dungeon::Kind::Normal,
        Kind::Boss => dungeon::Kind::Boss,
        Kind::Secret => dungeon::Kind::Secret,
        Kind::Treasure => dungeon::Kind::Treasure,
        Kind::Shop => dungeon::Kind::Shop,
        Kind::Devil => dungeon::Kind::Devil,
        Kind::Angel => dungeon::Kind::Angel,
        Kind::Sacrifice => dungeon::Kind::Sacrifice,
        Kind::Curse => dungeon::Kind::Curse,
    }
}

/// How many seeds each proof decided.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub compared: u64,
    pub clear_by_greedy_route: u64,
    pub clear_by_search: u64,
    pub game_over_by_sum: u64,
    pub game_over_by_search: u64,
    pub stuck: u64,
    pub differ: u64,
    /// The first thousand of those.
    pub differing_seeds: Vec<String>,
}

impl Tally {
    pub fn count(&mut self, seed: Seed, check: Check) {
        self.compared += 1;
        *match check {
            Check::Proved(Proof::GreedyRoute) => &mut self.clear_by_greedy_route,
            Check::Proved(Proof::SearchedRoute) => &mut self.clear_by_search,
            Check::Proved(Proof::Sum) => &mut self.game_over_by_sum,
            Check::Proved(Proof::Exhaustion) => &mut self.game_over_by_search,
            Check::Stuck => &mut self.stuck,
            Check::Differs => &mut self.differ,
        } += 1;
        if matches!(check, Check::Differs) && self.differing_seeds.len() < DIFFERING_KEPT {
            self.differing_seeds.push(seed.to_string());
        }
    }

    pub(super) fn followed_by(mut self, later: Tally) -> Tally {
        self.compared += later.compared;
        self.clear_by_greedy_route += later.clear_by_greedy_route;
        self.clear_by_search += later.clear_by_search;
        self.game_over_by_sum += later.game_over_by_sum;
        self.game_over_by_search += later.game_over_by_search;
        self.stuck += later.stuck;
        self.differ += later.differ;
        self.differing_seeds.extend(later.differing_seeds);
        self.differing_seeds.truncate(DIFFERING_KEPT);
        self
    }
}

/// Checks a list of seeds, and reports the tally so far after each batch of them.
pub(crate) fn of_list(
    seeds: Seeds,
    depth: Depth,
    mut progress: impl FnMut(u64, &Tally) -> Result<()>,
) -> Result<Tally> {
    let mut tally = Tally::default();
    for batch in sweep(seeds, |seed| Some((seed, check(seed, depth)))) {
        let Batch { seeds, results } = batch?;
        for (seed, check) in results {
            tally.count(seed, check);
        }
        progress(seeds, &tally)?;
    }
    Ok(tally)
}

/// A check of every `every`-th value of S1 in a range. These are the fields of its checkpoint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verification {
    range: Range<u64>,
    every: u64,
    pub(super) depth: Depth,
    /// The checksum of `src/main.rs`: seeds that were checked say nothing about an edited file.
    source_crc32: u32,
    pub tally: Tally,
}

impl Verification {
    pub fn new(range: Range<u64>, every: u64, depth: Depth) -> Verification {
        Verification {
            range,
            every,
            depth,
            source_crc32: source::checksum(),
            tally: Tally::default(),
        }
    }

    pub(crate) fn is_of_this_source(&self) -> bool {
        self.source_crc32 == source::checksum()
    }

    fn total(&self) -> u64 {
        (self.range.end - self.range.start).div_ceil(self.every)
    }

    fn describe(&self) -> String {
        let flag = match self.depth {
            Depth::SkipMaps => " --skip-maps",
            Depth::WholeOutput => "",
        };
        format!("--range {:?} --every {}{flag}", self.range, self.every)
    }
}

impl Resumable for Verification {
    const NAME: &str = "verify";

    fn remaining(&self) -> u64 {
        self.total() - self.tally.compared
    }

    fn advance(&mut self) {
        let count = self.remaining().min(STRETCH) as usize;
        let add = |mut tally: Tally, offset: usize| {
            let index = self.tally.compared + offset as u64;
            let seed = Seed(self.range.start + index * self.every);
            tally.count(seed, check(seed, self.depth));
            tally
        };
        let starts = (0..count).into_par_iter().step_by(PIECE).with_max_len(1);
        let step = starts
            .map(|start| (start..count.min(start + PIECE)).fold(Tally::default(), add))
            .reduce(Tally::default, Tally::followed_by);
        self.tally = std::mem::take(&mut self.tally).followed_by(step);
    }

    fn check(&self, wanted: &Verification) -> Result<()> {
        let (saved, asked) = (self.describe(), wanted.describe());
        ensure!(saved == asked, "it is for `{saved}`, not `{asked}`");
        ensure!(
            self.tally.compared <= self.total(),
            "it is damaged: the counts do not add up"
        );
        Ok(())
    }
}
