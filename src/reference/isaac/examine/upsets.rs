//! Small upsets of the generator that reproduce a wrong map. One upset shows in different steps on
//! different seeds, and is one fault all the same.

use super::LEAST_EVIDENCE;
use super::facts::History;
use super::reading::first_wrong_step;
use crate::reference::isaac::dungeon::Room;
use crate::reference::isaac::trace::STEPS;
use itertools::{Itertools, iproduct};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Upset {
    /// So many draws too many, or too few, have been made when this step begins.
    Shift { step: usize, draws: isize },
    /// The draws are right, but `special` is in another order.
    Reordered,
}

/// The upsets that would give a wrong map.
#[derive(Default)]
pub struct Upsets {
    pub of_the_whole: Vec<Upset>,
    /// These give its first wrong step, which a second fault in a later step does not change.
    pub of_the_first_step: Vec<Upset>,
}

pub fn behind(history: &History, found: &[Room]) -> Upsets {
    let mut upsets = Upsets::default();
    let Some(wrong @ 3..) = first_wrong_step(history, found) else {
        return upsets;
    };
    for (step, draws) in iproduct!(3..=wrong, [1, -1, 2, -2, 3, -3]) {
        let Some(shifted) = History::shifted(history.seed, step, draws) else {
            continue;
        };
        let still_wrong = first_wrong_step(&shifted, found);
        if still_wrong.is_none() {
            upsets.of_the_whole.push(Upset::Shift { step, draws });
        }
        if still_wrong.is_none_or(|step| step > wrong) {
            upsets.of_the_first_step.push(Upset::Shift { step, draws });
        }
    }
    let letters = |rooms: &[Room]| rooms.iter().map(Room::letter).sorted().collect_vec();
    if letters(found) == letters(&history.dungeon.rooms) {
        upsets.of_the_whole.push(Upset::Reordered);
    }
    upsets
}

impl Upset {
    /// Whether it may come of a fault that first shows in `step`, given the upsets behind each map
    /// on which it shows there.
    pub fn may_come_of(self, step: usize, seen: &[&[Upset]]) -> bool {
        let is_reordering = |upsets: &&&[Upset]| **upsets == [Upset::Reordered];
        let reorders = 2 * seen.iter().filter(is_reordering).count() > seen.len();
        match self {
            Upset::Shift { step: before, .. } => !reorders && before <= step + 1,
            Upset::Reordered => reorders,
        }
    }
}

/// A sentence on the shift that is behind all of these wrong maps, if one is.
pub fn common_shift(seen: &[&[Upset]]) -> Option<String> {
    let is_common = |upset: &&Upset| seen.iter().all(|all| all.contains(upset));
    let shifts = seen.first()?.iter().filter(is_common);
    let shifts = shifts.filter_map(|upset| match *upset {
        Upset::Shift { step, draws } => Some((step, draws)),
        Upset::Reordered => None,
    });
    let (steps, draws): (Vec<usize>, Vec<isize>) = shifts.unzip();
    let draws = draws.into_iter().all_equal_value().ok()?;
    let count = ["one draw", "two draws", "three draws"][draws.unsigned_abs() - 1];
    let way = if draws > 0 { "too many" } else { "too few" };
    // The extra draw may be the last of the step before, or the first of this one.
    let (first, last) = (STEPS[steps.first()? - 2], STEPS[steps.last()? - 1]);
    (seen.len() >= LEAST_EVIDENCE).then(|| {
        format!(
            "Each of those maps is just what {count} {way} gives, made between the steps \
             \"{first}\" and \"{last}\" or in one of them."
        )
    })
}
