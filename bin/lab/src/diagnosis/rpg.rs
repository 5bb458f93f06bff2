//! RPG's steps and finer rules, and the inputs that call on them.

use super::finding::Rule::{self, *};
use super::steps::{Blame, Class, Game, Profile, Seen};
use super::subject::{Subject, Trial};
use crate::faults::Fault;
use crate::faults::rpg::{self as faults, Mistake, When};
use anyhow::Result;
use itertools::{Itertools, iproduct};
use models::Random;
use models::rpg::inputs::{JUDGE_QUESTS, JUDGE_VALUE, Quests};
use models::rpg::plan::{self, Quest, cost};
use rand::SeedableRng;
use std::collections::BTreeSet;

pub static GAME: Game = Game {
    profile,
    inputs,
    near,
    step,
    rules_of_fault,
    first_edge: LargeStats,
    refines,
};

/// An input calls on one of these rules if the mistake changes its answer.
const BROKEN_BY: [(Rule, Mistake); 5] = [
    (Order, Mistake::InOrder),
    (Saving, Mistake::SavesNothing),
    (BothStats, Mistake::OneStatOnly),
    (SpentOnce, Mistake::PointsForBoth),
    (Reachable, Mistake::PaysAfterwards),
];

fn quests(input: &str) -> Vec<Quest> {
    let quests = Quests::parse(input);
    quests.expect("only allowed inputs are tried").0
}

fn profile(input: &str) -> Profile {
    let quests = quests(input);
    let table = plan::table(&quests);
    let reached = || table.iter().filter(|cell| cell.is_reached);
    let (answer, earned) = reached()
        .map(|cell| (cell.done, cell.earned))
        .fold((0, 0), |most, one| (most.0.max(one.0), most.1.max(one.1)));
    let largest = quests.iter().flatten().copied().max().unwrap_or(0);
    let changes_answer = |mistake| faults::answer(&quests, mistake, When::Always) != answer;
    let broken = BROKEN_BY.iter().filter(|one| changes_answer(one.1));
    let mut rules: BTreeSet<Rule> = broken.map(|one| one.0).collect();
    let opens_by_one_stat = |quest: &Quest| (quest[0] == 1) != (quest[1] == 1);
    let others = [
        (Open, answer > 0),
        (Shut, answer < quests.len()),
        (EitherStat, quests.iter().any(opens_by_one_stat)),
        (EitherStat, changes_answer(Mistake::NeedsBothStats)),
        (NoneOpen, answer == 0),
        (LargeStats, earned.max(largest) + 1 >= JUDGE_VALUE),
        (Size, quests.len() > 12),
    ];
    rules.extend(others.into_iter().filter(|one| one.1).map(|one| one.0));

    // A stat is in play if all the points, counted twice, would open a shut quest through it.
    let points: usize = quests.iter().map(|quest| quest[2]).sum();
    let shut = || quests.iter().filter(|quest| !plan::is_open(quest, [1, 1]));
    let in_play =
        (0..2).filter(|&stat| shut().any(|quest| cost([quest[stat], 1]) <= 2 * points + 1));
    let class = match (rules.last(), in_play.count()) {
        (Some(&edge), _) if edge >= GAME.first_edge => Class::Edge(edge),
        (_, 0) => Class::UpTo(Open),
        (_, 1) => Class::UpTo(Points),
        _ => Class::UpTo(Choice),
    };
    Profile { class, rules }
}

fn is_too_high(trial: &Trial) -> bool {
    let number = |text: &str| text.trim().parse::<i64>().ok();
    trial.answer.as_deref().and_then(number) > number(&trial.expected)
}

/// A search over both stats either loses a way of spending, or makes one up.
fn step(_: &mut Subject, failures: &[Seen]) -> Result<Blame> {
    let simplest = &failures[0];
    let step = match simplest.0.class {
        Class::UpTo(Choice) if is_too_high(&simplest.1) => SameStats,
        Class::UpTo(step) | Class::Again(step) | Class::Edge(step) => step,
    };
    Ok((simplest.clone(), step, None))
}

fn refines(rule: Rule, step: Rule, trial: &Trial) -> bool {
    match rule {
        NoneOpen | LargeStats | Size => true,
        Shut => step == Open && is_too_high(trial),
        EitherStat => step == Open && !is_too_high(trial),
        // A rare bug of the search may hide among the inputs of any rule of spending, so those are
        // named only for a known mistake.
        _ => false,
    }
}

fn rules_of_fault(fault: Fault) -> (Rule, Rule) {
    use Mistake::*;
    let Fault::Rpg(mistake, _) = fault else {
        return (Undecided, Undecided);
    };
    let step = match mistake {
        NeedsBothStats => return (Open, EitherStat),
        MustExceed(_) => Open,
        InOrder | OnePointShort | OnePointExtra | PointsForBoth | PaysAfterwards | SavesNothing => {
            Points
        }
        OneStatOnly | OnlyCheapestStep | MemoOnDone | MemoOnCost | MemoOnStat(_) => Choice,
    };
    let finer = BROKEN_BY.iter().find(|one| one.1 == mistake);
    (step, finer.map_or(step, |one| one.0))
}

/// The quests scaled down, with an open one added, with one moved to the end, or with one value changed.
fn near(input: &str) -> Vec<String> {
    let quests = quests(input);
    let scaled = |quest: &Quest| quest.map(|value| value.div_ceil(10));
    let mut all = vec![quests.iter().map(scaled).collect_vec()];
    all.extend((quests.len() < JUDGE_QUESTS).then(|| [&quests[..], &[[1, 1, 1]]].concat()));
    for at in 0..quests.len() {
        let mut moved = quests.clone();
        moved[at..].rotate_left(1);
        all.push(moved);
    }
    for (change, at, column) in iproduct!([1, -1, 2, 5, 30], 0..quests.len(), 0..3) {
        let mut changed = quests.clone();
        let value = &mut changed[at][column];
        *value = value.saturating_add_signed(change).clamp(1, JUDGE_VALUE);
        all.push(changed);
    }
    all.into_iter().map(|one| Quests(one).to_string()).collect()
}

fn inputs() -> Vec<String> {
    let random = &mut Random::seed_from_u64(1315);
    let mut inputs = (0..4000).map(|_| Quests::small(random)).collect_vec();
    let sizes = (9..=18).cycle().take(1000);
    inputs.extend(sizes.map(|size| Quests::crowded(random, size)));
    // The same games with one stat out of reach, but for the quests that are open at the start.
    for (index, stat) in (0..4000).zip([0, 1].into_iter().cycle()) {
        let mut quests = inputs[index].0.clone();
        for quest in quests.iter_mut().filter(|quest| quest[stat] > 1) {
            quest[stat] = 99;
        }
        inputs.push(Quests(quests));
    }
    for size in [40, 100].repeat(10) {
        inputs.push(Quests::random(random, size));
        inputs.push(Quests::close_call(random, size));
    }
    inputs.iter().map(Quests::to_string).collect()
}
