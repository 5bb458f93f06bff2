//! Counting what becomes of every seed in a range.

use super::checkpoint::Resumable;
use super::{Choice, Feature, SIZES, source};
use crate::isaac::dungeon::Dungeon;
use crate::isaac::player::Player;
use crate::isaac::seed::Seed;
use crate::isaac::solver::{Question, Solver};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::ops::Range;

/// About a second of work, after which a checkpoint can be written.
const STRETCH: u64 = 1 << 22;
/// What one thread takes at a time.
const PIECE: u64 = 1 << 12;
const LARGEST_KEPT: usize = 10;
/// A search is known by the nodes that it examines on these seeds.
const SAMPLE: Range<u64> = 0..100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    pub dungeons: u64,
    pub clear: u64,
}

impl Count {
    fn add(&mut self, dungeons: u64, clear: u64) {
        self.dungeons += dungeons;
        self.clear += clear;
    }

    pub(crate) fn clear_rate(&self) -> Option<f64> {
        (self.dungeons > 0).then(|| self.clear as f64 / self.dungeons as f64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    pub s1: u64,
    /// The states that the solver examined.
    pub nodes: u32,
    pub clear: bool,
}

/// Its fields are those of the checkpoint file, so a change here needs a new format version.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// For N = 10 to 20.
    pub by_n: [Count; 11],
    /// Indexed by `Feature`.
    pub by_kind: [Count; 8],
    pub nodes: u64,
    /// S1 values, ascending.
    pub stuck: Vec<u64>,
    /// The largest first; ties go to the smaller S1, so that the order of the work cannot show.
    pub largest: Vec<Search>,
}

impl Tally {
    pub(crate) fn total(&self) -> Count {
        let mut total = Count::default();
        for count in &self.by_n {
            total.add(count.dungeons, count.clear);
        }
        total
    }

    fn of(range: Range<u64>) -> Tally {
        let mut tally = Tally::default();
        for s1 in range {
            match &Dungeon::generate(Seed(s1)) {
                Ok(dungeon) => tally.count(s1, dungeon),
                Err(_) => tally.stuck.push(s1),
            }
        }
        tally
    }

    fn count(&mut self, s1: u64, dungeon: &Dungeon) {
        let mut solver = Solver::new(dungeon, Question::CAN_CLEAR);
        let clear = solver.wins_from(Player::AT_START);
        let nodes = solver.states_examined();
        self.by_n[dungeon.n() - SIZES.start()].add(1, clear.into());
        for (count, feature) in self.by_kind.iter_mut().zip(Feature::all()) {
            let present = feature.is_in(dungeon);
            count.add(present.into(), (present & clear).into());
        }
        self.nodes += u64::from(nodes);
        let last = self.largest.get(LARGEST_KEPT - 1);
        if last.is_none_or(|last| nodes > last.nodes) {
            self.rank([Search { s1, nodes, clear }]);
        }
    }

    fn rank(&mut self, searches: impl IntoIterator<Item = Search>) {
        self.largest.extend(searches);
        self.largest
            .sort_by_key(|search| (Reverse(search.nodes), search.s1));
        self.largest.truncate(LARGEST_KEPT);
    }

    /// `later` covers the seeds that follow this tally's.
    fn followed_by(mut self, later: Tally) -> Tally {
        let counts = self.by_n.iter_mut().chain(&mut self.by_kind);
        for (count, more) in counts.zip(later.by_n.iter().chain(&later.by_kind)) {
            count.add(more.dungeons, more.clear);
        }
        self.nodes += later.nodes;
        self.stuck.extend(later.stuck);
        self.rank(later.largest);
        self
    }
}

/// A count of `start..end` that has come as far as `next`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    pub start: u64,
    pub end: u64,
    pub next: u64,
    pub tally: Tally,
    /// The searches that have counted nodes, in order.
    #[serde(default = "search_of_files_that_name_none")]
    pub searches: Vec<u64>,
    /// The checksum of the `src/main.rs` that has counted it all, if one is known to have.
    pub source_crc32: Option<u32>,
}

fn search_of_files_that_name_none() -> Vec<u64> {
    vec![217_556]
}

impl Census {
    pub fn new(range: Range<u64>) -> Census {
        Census {
            start: range.start,
            end: range.end,
            next: range.start,
            tally: Tally::default(),
            searches: Vec::new(),
            source_crc32: Some(source::checksum()),
        }
    }

    pub(crate) fn is_of_this_source(&self) -> bool {
        self.source_crc32 == Some(source::checksum())
    }

    pub(crate) fn mixes_searches(&self) -> bool {
        self.searches.len() > 1
    }

    /// Notes that this program's search counts the seeds that are left.
    pub(crate) fn sign(&mut self) {
        if self.next == self.start {
            self.searches.clear();
            self.source_crc32 = Some(source::checksum());
        }
        if self.remaining() > 0 {
            self.searches.push(Tally::of(SAMPLE).nodes);
            self.searches.dedup();
            self.source_crc32 = self.source_crc32.filter(|_| self.is_of_this_source());
        }
    }
}

impl Resumable for Census {
    const NAME: &str = "census";

    fn remaining(&self) -> u64 {
        self.end - self.next
    }

    fn check(&self, wanted: &Census) -> Result<()> {
        let (saved, asked) = (self.start..self.end, wanted.start..wanted.end);
        ensure!(saved == asked, "it is for --range {saved:?}, not {asked:?}");
        let dungeons = self.tally.by_n.iter().map(|count| count.dungeons);
        let counted = dungeons.fold(self.tally.stuck.len() as u64, u64::saturating_add);
        let is_possible = |count: &Count| count.clear <= count.dungeons;
        ensure!(
            self.next <= self.end
                && self.next.checked_sub(self.start) == Some(counted)
                && self.tally.by_n.iter().all(is_possible),
            "it is damaged: the counts do not add up"
        );
        Ok(())
    }

    fn advance(&mut self) {
        let (from, until) = (self.next, self.end.min(self.next + STRETCH));
        let starts: Vec<u64> = (from..until).step_by(PIECE as usize).collect();
        let pieces = starts
            .into_par_iter()
            .with_max_len(1)
            .map(|start| Tally::of(start..until.min(start + PIECE)));
        let step = pieces.reduce(Tally::default, Tally::followed_by);
        self.tally = std::mem::take(&mut self.tally).followed_by(step);
        self.next = until;
    }
}
