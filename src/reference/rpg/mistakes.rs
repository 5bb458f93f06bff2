//! The catalogue of ways to get RPG wrong.

use super::inputs::{JUDGE_VALUE, Quests};
use super::{Slips, plan, play};
use crate::problem::mistake::{Entry, Mistake, Prediction, catalogue};

pub fn all() -> Vec<Mistake> {
    catalogue(MISTAKES, predict)
}

fn predict(input: &str, slips: &Slips) -> Option<Prediction> {
    let Quests(quests) = Quests::parse(input)?;
    let (done, earned) = if slips.needs_both_stats || slips.raises_one_stat_only {
        play(&quests, slips)?
    } else {
        // The game itself is played rightly, which the table does much faster.
        let reached = plan::table(&quests)
            .into_iter()
            .filter(|cell| cell.is_reached);
        reached.fold((0, 0), |(done, earned), cell| {
            (cell.done.max(done), cell.earned.max(earned))
        })
    };
    Some(if slips.overruns_table && earned >= JUDGE_VALUE {
        Prediction::Breaks
    } else if slips.assumes_open_quest && done == 0 {
        Prediction::Fails
    } else {
        Prediction::Prints(format!("{done}\n"))
    })
}

#[rustfmt::skip]
const MISTAKES: &[Entry<Slips>] = &[
    ("table-overrun", "large stats go wrong, as when one passes 1000 and overruns a table, or recursion runs too deep", "that stats have no limit (cap them at 1000)",
        |s| s.overruns_table = true),
    ("no-open-quest", "some quest is assumed to be open at the start", "to answer 0 if none is", |s| s.assumes_open_quest = true),
    ("needs-both-stats", "a quest needs both stats", "strength or intelligence", |s| s.needs_both_stats = true),
    ("one-stat-only", "all points go to one stat", "that each point may go to either", |s| s.raises_one_stat_only = true),
];
