//! The catalogue of ways to get RPG wrong.

use crate::diagnosis::mistake::{Entry, Mistake, Prediction, catalogue};
use models::rpg::inputs::{JUDGE_VALUE, Quests};
use models::rpg::{Mistakes, plan, plan::Cell, play};

pub fn all() -> Vec<Mistake> {
    catalogue(MISTAKES, predict)
}

fn predict(input: &str, mistakes: &Mistakes) -> Option<Prediction> {
    let Quests(quests) = Quests::parse(input)?;
    let (done, earned) = if mistakes.needs_both_stats || mistakes.raises_one_stat_only {
        play(&quests, mistakes)?
    } else {
        // The game itself is played rightly, which the table does much faster.
        let mut table = plan::table(&quests);
        table.retain(|cell| cell.is_reached);
        let most = |count: fn(&Cell) -> usize| table.iter().map(count).max();
        (most(|cell| cell.done)?, most(|cell| cell.earned)?)
    };
    Some(if mistakes.overruns_table && earned >= JUDGE_VALUE {
        Prediction::Breaks
    } else if mistakes.assumes_open_quest && done == 0 {
        Prediction::Fails
    } else {
        Prediction::Prints(format!("{done}\n"))
    })
}

#[rustfmt::skip]
const MISTAKES: &[Entry<Mistakes>] = &[
    ("table-overrun", "large stats go wrong, as when one passes 1000 and overruns a table, or recursion runs too deep", "that stats have no limit (cap them at 1000)",
        |s| s.overruns_table = true),
    ("no-open-quest", "some quest is assumed to be open at the start", "to answer 0 if none is", |s| s.assumes_open_quest = true),
    ("needs-both-stats", "a quest needs both stats", "strength or intelligence", |s| s.needs_both_stats = true),
    ("one-stat-only", "all points go to one stat", "that each point may go to either", |s| s.raises_one_stat_only = true),
];
