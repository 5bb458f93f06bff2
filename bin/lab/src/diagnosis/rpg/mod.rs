//! RPG's rules from the most basic up, and the inputs that they are tried on.

mod mistakes;
mod situations;

use super::examinee::Examinee;
use super::finding::{Finding, Id, Rule};
use super::ladder::Kind::{Large, Plain, TooHigh, TooLow};
use super::ladder::{Ladder, Rung};
use super::{Examiner, reading};
use crate::explore::walk::rpg as walk;
use anyhow::Result;
use itertools::{Itertools, iproduct};
use models::Random;
use models::rpg::inputs::{JUDGE_VALUE, Quests};
use models::rpg::plan::Quest;
use rand::SeedableRng;
use situations::{Situation, mirrored};

const SMALL_INPUTS: usize = 8_000;
const CROWDED_INPUTS: usize = 1_000;
const LARGE_INPUTS: usize = 100;

pub(super) const EXAMINER: Examiner = Examiner {
    problem: "rpg",
    readings: reading::OF_A_NUMBER,
    mistakes: mistakes::all,
    examine,
    is_tiny: |input| !situations::of_game(input).contains(&Situation::MiddlingSize),
};

#[rustfmt::skip]
const RUNGS: &[Rung<Situation>] = &[
    (Situation::Open, Plain, Id::Open, "Both stats start at 1, a quest is open once a stat is at least its threshold, and each quest counts once."),
    (Situation::EitherStat, Plain, Id::EitherStat, "A quest needs its strength or its intelligence, not both; for either, a stat that equals the threshold is enough."),
    (Situation::Shut, TooHigh, Id::Shut, "A quest stays shut unless the points in hand raise a stat all the way to its threshold. The points in hand are those of the quests done, each paid once, less those spent on the way to these stats."),
    (Situation::NoneOpen, Plain, Id::NoneOpen, "If no quest is open at the start, the answer is 0."),
    (Situation::Twins, TooLow, Id::Open, "Each quest counts and pays, even if another has the same thresholds."),
    (Situation::Spending, TooLow, Id::Points, "Each point that a quest pays raises either stat by 1, from the 1 that it starts with, and that may open more quests."),
    (Situation::LastPoint, TooLow, Id::Points, "Every point can be spent, the last one too: meeting a threshold exactly is enough."),
    (Situation::AnyOrder, TooLow, Id::Order, "Quests can be done in any order, not only in that of the input."),
    (Situation::Saving, TooLow, Id::Saving, "Points keep, so those of several quests can be spent together."),
    (Situation::SpentOnce, TooHigh, Id::SpentOnce, "A point raises one stat, not both: what was spent on one is gone for the other."),
    (Situation::TwoWays, Plain, Id::SameStats, "The two stats alone decide which quests are done and how many points are left, whichever was raised first."),
    (Situation::BothStats, TooLow, Id::BothStats, "The best game may raise both stats."),
    (Situation::Choice, TooLow, Id::Choice, "The cheapest quest may be the wrong one to open: every way of spending must be tried."),
    (Situation::Reachable, TooHigh, Id::Reachable, "Stats can be had only if they can be paid for on the way: the points of quests that they would open do not count."),
    (Situation::PaidOnce, TooHigh, Id::Points, "A quest pays its points once, even if both stats meet its thresholds."),
    (Situation::OneShort, TooHigh, Id::Points, "Both stats start at 1, so strength s and intelligence i cost s + i - 2 points; with one point fewer they are out of reach."),
    (Situation::MiddlingSize, Large, Id::Size, "The same rules hold with more quests and larger values."),
    (Situation::PastTheCap, Large, Id::LargeStats, "A threshold may be 1000, and the points may take a stat past that: cap it, rather than drop the state or overrun a table."),
    (Situation::LargestSize, Large, Id::Size, "The same rules hold with as many as 50 quests, within the limits of time and memory."),
];

/// For a program that mostly keeps each rule of spending, so that its search must be at fault.
const LOSES_A_WAY: Rule = (
    Id::Choice,
    "Every way of spending must be tried, and here the best one is lost. Check the bounds of its \
     loops, any pruning or greedy choice, what a memo's key and value hold, and that a search \
     undoes its changes.",
);
const INVENTS_A_WAY: Rule = (
    Id::SameStats,
    "The two stats alone decide which quests are done and how many points are left, and here more \
     are counted than any game does. Check that each point is earned once and spent once, that a \
     state is entered only from one that was reached, that a memo's value does not depend on the \
     way there, and that a search undoes its changes.",
);

const LADDER: Ladder<Situation> = Ladder {
    rungs: RUNGS,
    situations: situations::of_game,
    phases: |_| Vec::new(),
    inputs,
    neighbours,
    measures: &[
        ("quests", |input| quests(input).len()),
        ("as the largest value", largest_value),
    ],
    // One fault in a search may spoil any input, so a second rule would seldom be a second fault.
    most_findings: 1,
};

fn quests(input: &str) -> Vec<Quest> {
    let quests = Quests::parse(input);
    quests.expect("only allowed inputs are examined").0
}

fn largest_value(input: &str) -> usize {
    quests(input).into_iter().flatten().max().unwrap_or(0)
}

fn examine(program: &mut Examinee) -> Result<Vec<Finding>> {
    let Some(accusation) = LADDER.climb(program)?.pop() else {
        return Ok(Vec::new());
    };
    let (_, kind, id, _) = RUNGS[accusation.rung];
    let is_about_spending = matches!(kind, TooHigh | TooLow) || id == Id::SameStats;
    let instead = match accusation.witness.error() {
        _ if !is_about_spending || LADDER.fails_mostly(program, accusation.rung)? => None,
        Some(..0) => Some(LOSES_A_WAY),
        error => error.and(Some(INVENTS_A_WAY)),
    };
    let mut finding = LADDER.finding(program, &accusation, instead);
    finding.walk_through = walk::explain(&finding.input)?.to_string();
    finding.brief_walk_through.clone_from(&finding.walk_through);
    Ok(vec![finding])
}

/// The quests mirrored, scaled down or harder; with one moved to the end; or with a value a little off.
fn neighbours(input: &str) -> Vec<String> {
    let quests = quests(input);
    let scaled_down = |quest: &Quest| quest.map(|value| value.div_ceil(10));
    let harder = |&[s, i, p]: &Quest| [s + 1, i + 1, p].map(|value| value.min(JUDGE_VALUE));
    let mut all = vec![mirrored(&quests), quests.iter().map(scaled_down).collect()];
    all.push(quests.iter().map(harder).collect());
    for at in 0..quests.len() {
        let mut moved = quests.clone();
        moved[at..].rotate_left(1);
        all.push(moved);
    }
    for (change, at, column) in iproduct!([1, -1, 2, 5], 0..quests.len(), 0..3) {
        let mut changed = quests.clone();
        let value = &mut changed[at][column];
        *value = value.saturating_add_signed(change).clamp(1, JUDGE_VALUE);
        all.push(changed);
    }
    let written = |quests| Quests(quests).to_string();
    all.into_iter().map(written).collect()
}

fn inputs() -> Vec<String> {
    let mut random = Random::seed_from_u64(1315);
    let small = (0..SMALL_INPUTS).map(|_| Quests::small(&mut random));
    let mut inputs = small.collect_vec();
    for size in (9..=18).cycle().take(CROWDED_INPUTS) {
        let Quests(quests) = Quests::crowded(&mut random, size);
        // With a quest out of reach, an answer that is too high is not simply above N.
        inputs.push(Quests([&quests[..], &[[30, 30, 1]]].concat()));
        inputs.push(Quests(quests));
    }
    for size in [25, 50, 100, 100].into_iter().cycle().take(LARGE_INPUTS) {
        let draw = [Quests::random, Quests::close_call][inputs.len() / 4 % 2];
        inputs.push(draw(&mut random, size));
    }
    inputs.iter().map(Quests::to_string).collect()
}
