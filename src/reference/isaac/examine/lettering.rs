//! A wrong letter for one kind of room. On any one map it looks like a fault in generation.

use super::LEAST_EVIDENCE;
use crate::problem::examination::Trial;
use crate::reference::isaac::dungeon::{Kind, Room, START, is_reward, name};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Says which kinds get another kind's letter, if that is so on every map and nothing else is
/// wrong. A fault in generation would not be so regular, and would change some verdict.
pub fn slips(trials: &[&Trial]) -> Option<String> {
    let failures = trials.iter().filter(|trial| !trial.passed()).collect_vec();
    let pairs = failures.iter().flat_map(|trial| {
        let (right, shown) = (map_of(&trial.expected), map_of(&trial.reply.output));
        right.chars().zip(shown.chars())
    });
    let swaps: BTreeMap<char, char> = pairs.filter(|(right, shown)| right != shown).collect();
    let is_relettered = |trial: &&Trial| {
        let right = map_of(&trial.expected);
        let verdict = trial.expected.strip_suffix(right).unwrap_or_default();
        let map = right.chars().map(|c| *swaps.get(&c).unwrap_or(&c));
        verdict.chars().chain(map).eq(trial.reply.output.chars())
    };
    if failures.len() < LEAST_EVIDENCE || !trials.iter().all(is_relettered) {
        return None;
    }
    let sentence = |(&right, &shown): (&char, &char)| {
        let kind = name(kind_of(shown).and(kind_of(right))?);
        Some(format!(
            "Every {kind} room is shown as {shown}, not {right}."
        ))
    };
    let sentences: Option<Vec<String>> = swaps.iter().map(sentence).collect();
    Some(sentences?.join(" "))
}

fn map_of(output: &str) -> &str {
    output.split_once('\n').map_or("", |(_, map)| map)
}

/// A digit or a devil's or angel's letter comes from a draw, so a wrong one is left to that step.
fn kind_of(letter: char) -> Option<Kind> {
    let kind = Room::with_letter(START, letter)?.kind;
    (kind != Kind::Normal && !is_reward(kind)).then_some(kind)
}
