//! What is true of a seed, and what the seeds on which a program fails have in common.

use super::Sample;
use super::history::History;
use itertools::Itertools;
use models::isaac::dungeon::{Kind, START, adjacent, inside, name};
use models::isaac::random::M;
use models::isaac::rules::Rules;
use models::isaac::step::Step;

/// A fact is told if chance alone would put it in all the failing seeds less often than this. That
/// is about the odds of a fact that one failing seed has, and no other built-in one.
const SIGNIFICANCE: f64 = 0.005;
/// More would describe the failing seeds, and not the fault.
const MOST_FACTS: usize = 2;

/// Of the facts that so many failing seeds have in common, the few that best set them apart from
/// the others. Each fact comes with whether it holds for each of those.
pub fn telling<Fact>(mut common: Vec<(Fact, Vec<bool>)>, failing: usize) -> Vec<Fact> {
    let count = |holds: &[bool]| holds.iter().filter(|&&holds| holds).count();
    let mut chosen = Vec::new();
    while let Some(best) = common.iter().position_min_by_key(|fact| count(&fact.1)) {
        let (fact, holds) = common.remove(best);
        let share = (count(&holds) + 1) as f64 / (holds.len() + 1) as f64;
        if share.powi(failing as i32) > SIGNIFICANCE || chosen.len() == MOST_FACTS {
            break;
        }
        chosen.push(fact);
        for (_, others) in &mut common {
            let still_alike = others.iter().zip(&holds).filter(|pair| *pair.1);
            *others = still_alike.map(|pair| *pair.0).collect();
        }
    }
    chosen
}

/// The end of a sentence on what the wrong seeds share, or nothing.
pub fn only_when(wrong: &[&Sample], right: &[&Sample]) -> String {
    let facts_of =
        |samples: &[&Sample]| samples.iter().map(|one| facts(&one.history)).collect_vec();
    let (wrong, right) = (facts_of(wrong), facts_of(right));
    let common = wrong[0]
        .iter()
        .filter(|fact| wrong.iter().all(|all| all.contains(fact)));
    let common = common.map(|fact| (fact, right.iter().map(|all| all.contains(fact)).collect()));
    match telling(common.collect(), wrong.len()).iter().join(" and ") {
        none if none.is_empty() => none,
        facts => format!(", and only when {facts}"),
    }
}

/// Each completes "only when ...". Where two say as much, the earlier is told.
fn facts(history: &History) -> Vec<String> {
    use Kind::{Angel, Curse, Devil, Sacrifice, Secret, Shop, Treasure};
    let (dungeon, n) = (&history.dungeon, history.dungeon.n);
    let mut facts = vec![format!("N = {n}")];
    facts.extend((11..=n).map(|least| format!("N >= {least}")));
    facts.extend((n..20).map(|most| format!("N <= {most}")));

    let kinds = [Secret, Treasure, Shop, Devil, Angel, Sacrifice, Curse];
    let rooms = kinds.map(|kind| (name(kind), dungeon.has(kind)));
    let rewards = ("devil or angel", dungeon.has(Devil) || dungeon.has(Angel));
    let second = ("second treasure", dungeon.count(Treasure) > 1);
    for (name, is_there) in rooms.into_iter().chain([rewards, second]) {
        let article = if is_there { "the" } else { "no" };
        facts.push(format!("{article} {name} room is there"));
    }
    for (step, special) in history.special.range(Step::Secret..) {
        let (not, step) = (if special.is_empty() { "" } else { "not " }, step.name());
        facts.push(format!("`special` is {not}empty at the step \"{step}\""));
    }
    let (low, high) = dungeon.bounding_box(true);
    let span = 1 + (high.0 - low.0).max(high.1 - low.1);
    let wide = |least: i32| format!("the map is {least} rooms or more across or down");
    facts.extend((6..=span).map(wide));

    let rare = rare_facts(history).into_iter().filter(|fact| fact.0);
    facts.extend(rare.map(|fact| fact.1.into()));
    for draw in history.draws.iter().filter(|draw| draw.step > Step::Layout) {
        let (roll, step) = (draw.value % 100 + 1, draw.step.name());
        let is_on_the_edge = |percent: &i64| roll == *percent || roll == percent + 1;
        let fact = |percent| format!("chance({percent}) rolls {roll} at the step \"{step}\"");
        facts.extend(draw.percent.filter(is_on_the_edge).map(fact));
    }
    facts
}

#[rustfmt::skip]
fn rare_facts(History { seed, dungeon, special, .. }: &History) -> [(bool, &'static str); 7] {
    let (rooms, (low, high)) = (&dungeon.rooms, Rules::default().board);
    let inner = ((low.0 + 1, low.1 + 1), (high.0 - 1, high.1 - 1));
    let mut leaves = special[&Step::Boss].iter().map(|&room| rooms[room].at);
    [
        (*seed >= M as u64, "the seed's value is 2^31 or more"),
        (seed % (M as u64) < seed % 36, "the last digit takes the seed's value past a multiple of 2^31"),
        (rooms.iter().any(|room| !inside(room.at, inner)), "a room lies on the board's edge"),
        (leaves.any(|at| adjacent(at, START)), "a room with one neighbour touches the start"),
        (dungeon.bounding_box(false) != dungeon.bounding_box(true), "the start lies outside the box of the other rooms"),
        (special.range(..=Step::Shop).any(|(_, list)| list.len() == 1), "a choice has one element"),
        (rooms.iter().any(|room| room.required == Some(9)), "a room requires attack 9"),
    ]
}
