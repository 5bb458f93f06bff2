//! A draw too many or too few shows only in a later step. Shifting the draws finds its place.

use super::history::History;
use super::{Sample, reading};
use itertools::{Itertools, iproduct};
use models::isaac::step::Step;

/// A sentence on the shift that gives every wrong map, if there is just one.
pub fn note(step: Step, wrong: &[&Sample]) -> String {
    let gives = |(before, draws): (Step, isize), sample: &Sample| {
        let shifted = History::shifted(sample.history.seed, before, draws)?;
        let rooms = reading::rooms(&sample.history, sample.trial.answer.as_ref()?)?;
        reading::first_wrong_step(&shifted, &rooms)
            .is_none()
            .then_some(())
    };
    let steps = Step::NormalRooms.onwards().filter(|&before| before <= step);
    let shifts = iproduct!(steps, [1, -1, 2, -2, 3, -3]);
    let common = shifts.filter(|&shift| wrong.iter().all(|sample| gives(shift, sample).is_some()));
    let (steps, draws): (Vec<Step>, Vec<isize>) = common.unzip();
    let Ok(draws) = draws.into_iter().all_equal_value() else {
        return "This is the first step whose result differs, and later ones cannot be judged. A \
                fault in the draws or in `special` just before it would show here too."
            .into();
    };
    let count = ["one draw", "two draws", "three draws"][draws.unsigned_abs() - 1];
    let way = if draws > 0 { "too many" } else { "too few" };
    // The extra draw may be the last of the step before, or the first of this one.
    let (first, last) = (steps[0].previous().name(), steps[steps.len() - 1].name());
    format!(
        "Each of those maps is just what {count} {way} gives, made between the steps \
         \"{first}\" and \"{last}\" or in one of them."
    )
}
