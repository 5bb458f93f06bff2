//! A wrong letter for one kind of room. On any one map it looks like a fault in generation.

use crate::diagnosis::examinee::Trial;
use itertools::Itertools;
use models::isaac::dungeon::{Kind, Room, START, is_reward, name};
use std::collections::BTreeSet;

/// Says which kinds get another kind's letter, if that is so on every map and nothing else is
/// wrong. A fault in generation would not be so regular, and would change some verdict.
pub fn wrong_letters(trials: &[Trial]) -> Option<String> {
    let maps = trials.iter().map(|trial| {
        let (verdict, right) = trial.expected.split_once('\n')?;
        let shown = trial.answer.as_ref()?.strip_prefix(verdict)?.trim_start();
        (shown.len() == right.len()).then(|| right.chars().zip(shown.chars()))
    });
    let maps: Vec<_> = maps.collect::<Option<_>>()?;
    let pairs: BTreeSet<(char, char)> = maps.into_iter().flatten().collect();
    let is_regular = pairs.iter().map(|pair| pair.0).all_unique();
    let sentence = |&(right, shown): &(char, char)| {
        let kind = name(kind_of(shown).and(kind_of(right))?);
        Some(format!("Every {kind} room has {shown} for {right}."))
    };
    let swaps = pairs.iter().filter(|(right, shown)| right != shown);
    let sentences: Vec<String> = swaps.map(sentence).collect::<Option<_>>()?;
    (is_regular && !sentences.is_empty()).then(|| sentences.join(" "))
}

/// A digit or a devil's or angel's letter comes from a draw, so a wrong one is left to that step.
fn kind_of(letter: char) -> Option<Kind> {
    let kind = Room::with_letter(START, letter)?.kind;
    (kind != Kind::Normal && !is_reward(kind)).then_some(kind)
}
