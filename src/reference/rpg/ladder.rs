//! RPG's rules from the most basic up, and which of them an input needs.

use super::inputs::{JUDGE_VALUE, Quests};
use super::plan::{self, Cell, Quest, Stats, cost, is_open};
use super::walk;
use crate::problem::Random;
use crate::problem::ladder::Kind::Sweeping;
use crate::problem::ladder::{Ladder, Rung, rung, rung_of};
use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use std::cmp::Ordering::{self, Greater, Less};
use std::collections::HashMap;

const SMALL_INPUTS: usize = 8_000;
const CROWDED_INPUTS: usize = 1_000;
const LARGE_INPUTS: usize = 100;
/// With no more points than this, every split of them can be tried.
const FEW_POINTS: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Open,
    EitherStat,
    Shut,
    NoneOpen,
    Spending,
    LastPoint,
    AnyOrder,
    Saving,
    SpentOnce,
    TwoWays,
    BothStats,
    Choice,
    Reachable,
    PaidOnce,
    OneShort,
    /// A small input on which a memo surely errs, if the search tries this stat first.
    UnevenWays(usize),
    MiddlingSize,
    /// Any other on which a memo may err.
    OtherUnevenWays,
    PastTheCap,
    LargestSize,
}

const UNEVEN_WAYS: &str = "Two ways can lead to the same stats with different quests done on the \
    way, so what a memo holds for those stats must not depend on the way there.";

/// A rule of spending, without which a program does more quests than it can, or fewer.
const fn erring(way: Ordering, need: Need, id: &'static str, rule: &'static str) -> Rung<Need> {
    Rung {
        errs: Some(way),
        ..rung_of(Sweeping, need, id, rule)
    }
}

/// A rule that a program either has or lacks. One that mostly keeps it has a leaky search instead.
const fn clear_cut(need: Need, id: &'static str, rule: &'static str) -> Rung<Need> {
    Rung {
        if_seldom: Some((
            "choice",
            "Every way of spending must be tried, and here the best one is lost. Check any pruning, \
             that a memo's key tells all pairs of stats apart, and that a search undoes its changes.",
        )),
        ..erring(Less, need, id, rule)
    }
}

#[rustfmt::skip]
const RUNGS: &[Rung<Need>] = &[
    rung(Need::Open, "open", "Both stats start at 1, a quest is open once a stat is at least its threshold, and each quest counts once."),
    rung(Need::EitherStat, "either-stat", "A quest needs its strength or its intelligence, not both; for either, a stat that equals the threshold is enough."),
    erring(Greater, Need::Shut, "shut", "A quest stays shut unless the points in hand raise a stat all the way to its threshold. The points in hand are those of the quests done, each paid once, less those spent on the way to these stats."),
    rung(Need::NoneOpen, "none-open", "If no quest is open at the start, the answer is 0."),
    erring(Less, Need::Spending, "points", "Each point that a quest pays raises either stat by 1, which may open more quests; a search must try both, and a memo must hold both."),
    clear_cut(Need::LastPoint, "points", "Every point can be spent, the last one too: meeting a threshold exactly is enough."),
    clear_cut(Need::AnyOrder, "order", "Quests can be done in any order, not only in that of the input."),
    clear_cut(Need::Saving, "saving", "Points keep, so those of several quests can be spent together."),
    erring(Greater, Need::SpentOnce, "spent-once", "A point raises one stat, not both: what was spent on one is gone for the other."),
    rung_of(Sweeping, Need::TwoWays, "same-stats", "The two stats alone decide which quests are done and how many points are left, whichever was raised first."),
    clear_cut(Need::BothStats, "both-stats", "The best game may raise both stats."),
    erring(Less, Need::Choice, "choice", "The cheapest quest may be the wrong one to open: every way of spending must be tried."),
    erring(Greater, Need::Reachable, "reachable", "Stats can be had only if they can be paid for on the way: the points of quests that they would open do not count."),
    erring(Greater, Need::PaidOnce, "points", "A quest pays its points once, even if both stats meet its thresholds."),
    erring(Greater, Need::OneShort, "points", "Both stats start at 1, so strength s and intelligence i cost s + i - 2 points; with one point fewer they are out of reach."),
    rung_of(Sweeping, Need::UnevenWays(0), "same-stats", UNEVEN_WAYS),
    rung_of(Sweeping, Need::UnevenWays(1), "same-stats", UNEVEN_WAYS),
    rung(Need::MiddlingSize, "size", "The same rules hold with more quests and larger values."),
    rung_of(Sweeping, Need::OtherUnevenWays, "same-stats", UNEVEN_WAYS),
    rung(Need::PastTheCap, "large-stats", "A threshold may be 1000, and the points may take a stat past that: cap it, rather than drop the state or overrun a table."),
    rung(Need::LargestSize, "size", "The same rules hold with as many as 50 quests, within the limits of time and memory."),
];

pub const LADDER: Ladder<Need> = Ladder {
    rungs: RUNGS,
    needs,
    steps: |_| Vec::new(),
    inputs,
    neighbours,
    giveaway: Some("3\n0 0 1\n0 0 1\n0 0 1\n"),
    walk_through: |input| Ok(walk::explain(input.as_bytes())?.to_string()),
};

fn needs(input: &str) -> Vec<Need> {
    let Some(Quests(quests)) = Quests::parse(input) else {
        return Vec::new();
    };
    let table = plan::table(&quests);
    let order = plan::best_order(&quests, &table);
    let answer = order.len();
    let reached = || table.iter().filter(|cell| cell.is_reached);
    let raises_both = |cell: &Cell| cell.stats[0] > 1 && cell.stats[1] > 1;
    let earned = reached().map(|cell| cell.earned).max().unwrap_or(0);
    let largest = quests.iter().flatten().copied().max().unwrap_or(0);
    let meets_both =
        |&(at, stats): &(usize, Stats)| (0..2).all(|stat| stats[stat] >= quests[at][stat]);
    let paid_by_both = |stats: Stats| {
        let met = (0..quests.len()).filter(|&at| meets_both(&(at, stats)));
        met.map(|at| quests[at][2]).sum()
    };
    let by_memo = if earned <= FEW_POINTS {
        [answer_by_memo(&mirrored(&quests)), answer_by_memo(&quests)]
    } else {
        [answer; 2]
    };
    // Some programs hide an answer that is too high by capping it at N.
    let surely_errs = by_memo.map(|found| found.min(quests.len()) != answer);
    let is_middling = quests.len() > 8 || largest > 30;
    let purchases = purchases(&quests, &order);

    let needs = [
        (Need::EitherStat, !order.iter().all(meets_both)),
        (Need::Shut, answer < quests.len()),
        (Need::NoneOpen, answer == 0),
        (Need::Spending, !purchases.is_empty()),
        (
            Need::LastPoint,
            purchases.iter().any(|purchase| purchase.takes_last_point),
        ),
        (Need::AnyOrder, !order.is_sorted_by_key(|&(at, _)| at)),
        (
            Need::Saving,
            purchases.iter().any(|purchase| purchase.takes_savings),
        ),
        (Need::SpentOnce, with_points_for_both(&quests) > answer),
        (
            Need::BothStats,
            reached().all(|cell| cell.done < answer || raises_both(cell)),
        ),
        (Need::Choice, the_cheapest_can_lose(&quests, answer)),
        (Need::TwoWays, reached().any(raises_both)),
        (
            Need::Reachable,
            table
                .iter()
                .any(|cell| cell.done > answer && cell.earned >= cost(cell.stats)),
        ),
        (Need::UnevenWays(0), surely_errs[0]),
        (Need::UnevenWays(1), surely_errs[1]),
        (
            Need::PaidOnce,
            answer_with_bonus(&quests, paid_by_both) > answer,
        ),
        (Need::OneShort, answer_with_bonus(&quests, |_| 1) > answer),
        (Need::MiddlingSize, is_middling),
        (
            Need::OtherUnevenWays,
            by_memo != [answer; 2] && (is_middling || surely_errs == [false; 2]),
        ),
        (Need::PastTheCap, earned.max(largest) + 1 >= JUDGE_VALUE),
        (Need::LargestSize, quests.len() > 20),
    ];
    needs
        .into_iter()
        .filter(|need| need.1)
        .map(|need| need.0)
        .collect()
}

struct Purchase {
    takes_last_point: bool,
    /// It costs more than the quest before it paid.
    takes_savings: bool,
}

fn purchases(quests: &[Quest], order: &[(usize, Stats)]) -> Vec<Purchase> {
    let (mut purchases, mut earned) = (Vec::new(), 0);
    for (&(before, held), &(_, stats)) in order.iter().tuple_windows() {
        earned += quests[before][2];
        if stats != held {
            purchases.push(Purchase {
                takes_last_point: cost(stats) == earned,
                takes_savings: cost(stats) - cost(held) > quests[before][2],
            });
        }
    }
    purchases
}

fn answer_with_bonus(quests: &[Quest], bonus: impl Fn(Stats) -> usize) -> usize {
    let table = plan::table_with_bonus(quests, bonus);
    let reached = table.iter().filter(|cell| cell.is_reached);
    reached.map(|cell| cell.done).max().unwrap_or(0)
}

/// The answer if each point raised both stats.
fn with_points_for_both(quests: &[Quest]) -> usize {
    let mut stat = 1;
    let in_order = quests.iter().sorted_by_key(|quest| quest[0].min(quest[1]));
    let done = in_order.take_while(|quest| {
        let is_done = is_open(quest, [stat, stat]);
        stat += quest[2];
        is_done
    });
    done.count()
}

fn mirrored(quests: &[Quest]) -> Vec<Quest> {
    quests.iter().map(|&[s, i, p]| [i, s, p]).collect()
}

/// Whether always opening the cheapest quest falls short, with ties going to the first quest, to
/// strength or to intelligence.
fn the_cheapest_can_lose(quests: &[Quest], answer: usize) -> bool {
    let by_strength = |quests: &[Quest]| quests.iter().copied().sorted().collect_vec();
    let loses = |quests: &[Quest]| plan::greedy(quests, |_, price| price) < answer;
    loses(quests) || loses(&by_strength(quests)) || loses(&by_strength(&mirrored(quests)))
}

/// What a search finds that spends all its points at once, on intelligence first, and remembers how
/// many quests were still to come at each pair of stats.
fn answer_by_memo(quests: &[Quest]) -> usize {
    type Memo = HashMap<Stats, usize>;
    fn still_to_come(quests: &[Quest], stats: Stats, done: usize, memo: &mut Memo) -> usize {
        if let Some(&known) = memo.get(&stats) {
            return known;
        }
        let open = quests.iter().filter(|quest| is_open(quest, stats));
        let now = open.clone().count();
        let points = open.map(|quest| quest[2]).sum::<usize>() - cost(stats);
        let splits = (0..=points).map(|part| [stats[0] + part, stats[1] + points - part]);
        let later = splits
            .filter(|&next| next != stats)
            .map(|next| still_to_come(quests, next, now, memo));
        let most = now - done + later.max().unwrap_or(0);
        memo.insert(stats, most);
        most
    }
    still_to_come(quests, [1, 1], 0, &mut Memo::new())
}

/// The same quests with one value a little off, or with one moved to the end.
fn neighbours(input: &str) -> Vec<String> {
    let Some(Quests(quests)) = Quests::parse(input) else {
        return Vec::new();
    };
    let mut all = vec![mirrored(&quests)];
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
    let mut inputs = (0..SMALL_INPUTS).map(|_| small(&mut random)).collect_vec();
    let sizes = (9..=18).cycle().take(CROWDED_INPUTS);
    for size in sizes {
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

/// A few quests, now and then with all their prices and payments scaled up.
pub fn small(random: &mut Random) -> Quests {
    let mut pick = |options: &[usize]| *options.choose(random).expect("there are options");
    let (count, highest) = (
        pick(&[1, 2, 2, 3, 3, 4, 4, 5, 6, 7]),
        pick(&[1, 3, 6, 9, 14]),
    );
    let (richest, scale) = (pick(&[1, 2, 4, 6]), pick(&[1, 1, 1, 1, 1, 1, 20, 200]));
    let mut quest = |_| {
        let [strength, intelligence] = [(); 2].map(|()| match random.random_range(0..5) {
            0 => 1,
            _ => random.random_range(0..highest) * scale + 1,
        });
        let points = random.random_range(1..=richest) * scale;
        [strength, intelligence, points].map(|value| value.min(JUDGE_VALUE))
    };
    Quests((0..count).map(&mut quest).collect())
}
