//! The situations that an input of RPG holds.

use Situation::*;
use itertools::Itertools;
use models::rpg::inputs::JUDGE_VALUE;
use models::rpg::plan::{self, Cell, Quest, Stats, cost, is_open};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Situation {
    Open,
    EitherStat,
    Shut,
    NoneOpen,
    Twins,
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
    MiddlingSize,
    PastTheCap,
    LargestSize,
}

pub fn of_game(input: &str) -> Vec<Situation> {
    let quests = super::quests(input);
    let table = plan::table(&quests);
    let order = plan::best_order(&quests, &table);
    let answer = order.len();
    let reached = || table.iter().filter(|cell| cell.is_reached);
    let raises_both = |cell: &Cell| cell.stats[0] > 1 && cell.stats[1] > 1;
    let pays_for_itself = |cell: &Cell| cell.done > answer && cell.earned >= cost(cell.stats);
    let earned = reached().map(|cell| cell.earned).max().unwrap_or(0);
    let largest = quests.iter().flatten().copied().max().unwrap_or(0);
    let meets_both = |quest: &Quest, stats: Stats| stats[0] >= quest[0] && stats[1] >= quest[1];
    let paid_by_both = |stats: Stats| {
        let met = quests.iter().filter(|quest| meets_both(quest, stats));
        met.map(|quest| quest[2]).sum()
    };
    let all_meet_both = order
        .iter()
        .all(|&(at, held)| meets_both(&quests[at], held));
    let some_best_raises_one = reached().any(|cell| cell.done == answer && !raises_both(cell));
    let mut found = purchases(&quests, &order);
    found.extend([
        (Open, answer > 0),
        (EitherStat, !all_meet_both),
        (Shut, answer < quests.len()),
        (NoneOpen, answer == 0),
        (Twins, !order.iter().map(|o| &quests[o.0][..2]).all_unique()),
        (AnyOrder, !order.is_sorted_by_key(|&(at, _)| at)),
        (SpentOnce, with_points_for_both(&quests) > answer),
        (TwoWays, reached().any(raises_both)),
        (BothStats, !some_best_raises_one),
        (Choice, the_cheapest_can_lose(&quests, answer)),
        (Reachable, table.iter().any(pays_for_itself)),
        (PaidOnce, answer_with_bonus(&quests, paid_by_both) > answer),
        (OneShort, answer_with_bonus(&quests, |_| 1) > answer),
        (MiddlingSize, quests.len() > 8 || largest > 30),
        (PastTheCap, earned.max(largest) + 1 >= JUDGE_VALUE),
        (LargestSize, quests.len() > 20),
    ]);
    let found = found.into_iter().filter(|&(_, holds)| holds);
    found.map(|(situation, _)| situation).collect()
}

/// The situations of each purchase in a best game, each beside whether it holds.
fn purchases(quests: &[Quest], order: &[(usize, Stats)]) -> Vec<(Situation, bool)> {
    let (mut found, mut earned) = (Vec::new(), 0);
    for (&(before, held), &(_, stats)) in order.iter().tuple_windows() {
        earned += quests[before][2];
        let price = cost(stats) - cost(held);
        found.extend([
            (Spending, price > 0),
            (LastPoint, price > 0 && cost(stats) == earned),
            (Saving, price > quests[before][2]),
        ]);
    }
    found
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

pub fn mirrored(quests: &[Quest]) -> Vec<Quest> {
    quests.iter().map(|&[s, i, p]| [i, s, p]).collect()
}

/// Whether always opening the cheapest quest falls short, with ties going to the first quest, to
/// strength or to intelligence.
fn the_cheapest_can_lose(quests: &[Quest], answer: usize) -> bool {
    let by_strength = |quests: &[Quest]| quests.iter().copied().sorted().collect_vec();
    let loses = |quests: &[Quest]| plan::greedy(quests, |_, price| price) < answer;
    loses(quests) || loses(&by_strength(quests)) || loses(&by_strength(&mirrored(quests)))
}
