//! Checking the submission's answers against the reference model, with none of its shortcuts.

use super::checkpoint::Resumable;
use super::seeds::STATES;
use super::source;
use crate::isaac::dungeon::{Dungeon, Kind, Room};
use crate::isaac::{run, seed::Seed, solver};
use anyhow::{Result, ensure};
use models::digest::{Digest, SLICES};
use models::isaac::proof::{Proof, prove};
use models::isaac::{self as model, dungeon, rules::Rules, spell};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Seeds between two checkpoints.
const STRETCH: usize = 1 << 20;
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
enum Check {
    Proved(Proof),
    /// Neither finds a dungeon.
    Stuck,
    Differs,
}

/// `literal` is the model's dungeon, with the proof of its verdict.
fn check(seed: Seed, literal: Option<(&dungeon::Dungeon, Proof)>, depth: Depth) -> Check {
    let ours = Dungeon::generate(seed);
    let (ours, literal, proof) = match (&ours, literal) {
        (Ok(ours), Some((literal, proof))) if are_equal(ours, literal) => (ours, literal, proof),
        (Err(_), None) => return Check::Stuck,
        _ => return Check::Differs,
    };
    let is_clear = proof.is_a_win();
    let agrees = match depth {
        Depth::SkipMaps => solver::can_clear(ours) == is_clear,
        Depth::WholeOutput => run(spell(seed.0).as_bytes()) == Ok(model::output(is_clear, literal)),
    };
    match agrees {
        true => Check::Proved(proof),
        false => Check::Differs,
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
#[derive(Default, Serialize, Deserialize)]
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
    fn count(&mut self, seed: Seed, check: Check) {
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
}

/// A check of every `every`-th value of S1 in a range. These are the fields of its checkpoint.
#[derive(Serialize, Deserialize)]
pub struct Verification {
    range: Range<u64>,
    every: u64,
    pub depth: Depth,
    /// The checksum of `src/main.rs`: seeds that were checked say nothing about an edited file.
    source_crc32: u32,
    pub tally: Tally,
    /// If there is this list, the work goes slice by slice, and adds the model's digest of each.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digests: Option<Vec<u64>>,
}

impl Verification {
    pub fn new(range: Range<u64>, every: u64, depth: Depth) -> Verification {
        Verification {
            range,
            every,
            depth,
            source_crc32: source::checksum(),
            tally: Tally::default(),
            digests: None,
        }
    }

    pub(crate) fn is_of_this_source(&self) -> bool {
        self.source_crc32 == source::checksum()
    }

    pub(crate) fn add(&mut self, seeds: &[Seed]) {
        let check = |&seed: &Seed| {
            let dungeon = model::dungeon_of(seed.0);
            let literal = dungeon.as_ref();
            let literal = literal.map(|dungeon| (dungeon, prove(dungeon, &Rules::STATEMENT)));
            let mut digest = Digest::default();
            if self.digests.is_some() {
                let answer = literal.map(|(dungeon, proof)| (dungeon.digest(), proof.is_a_win()));
                digest.add_answer(seed.0, answer);
            }
            (check(seed, literal, self.depth), digest)
        };
        let checks: Vec<(Check, Digest)> = seeds.par_iter().map(check).collect();
        let mut sum = Digest::default();
        for (&seed, (check, digest)) in seeds.iter().zip(checks) {
            self.tally.count(seed, check);
            sum = sum.plus(digest);
        }
        if let Some(digests) = &mut self.digests {
            digests.push(sum.0);
        }
    }

    fn total(&self) -> u64 {
        (self.range.end - self.range.start).div_ceil(self.every)
    }

    fn describe(&self) -> String {
        let mut flags = vec![format!("--range {:?} --every {}", self.range, self.every)];
        flags.extend(self.digests.is_some().then(|| "--digests".into()));
        flags.extend((self.depth == Depth::SkipMaps).then(|| "--skip-maps".into()));
        flags.join(" ")
    }
}

impl Resumable for Verification {
    const NAME: &str = "verify";

    fn remaining(&self) -> u64 {
        self.total() - self.tally.compared
    }

    fn advance(&mut self) {
        let (first, step, count) = match &self.digests {
            Some(done) => (done.len() as u64, SLICES, usize::MAX),
            None => (self.tally.compared * self.every, self.every, STRETCH),
        };
        let states = (self.range.start + first..self.range.end).step_by(step as usize);
        self.add(&Vec::from_iter(states.take(count).map(Seed)));
    }

    fn check(&self, wanted: &Verification) -> Result<()> {
        let (saved, asked) = (self.describe(), wanted.describe());
        ensure!(saved == asked, "it is for `{saved}`, not `{asked}`");
        let size = |slice: u64| (STATES - slice).div_ceil(SLICES);
        let adds_up = match &self.digests {
            Some(done) => self.tally.compared == (0..done.len() as u64).map(size).sum::<u64>(),
            None => true,
        };
        let is_sound = adds_up && self.tally.compared <= self.total();
        ensure!(is_sound, "it is damaged: the counts do not add up");
        Ok(())
    }
}
