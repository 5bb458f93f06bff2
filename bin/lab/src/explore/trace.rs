//! Every `rand()` call of a seed.

use models::isaac::generate::generate_with;
use models::isaac::random::{Dice, Draw};
use models::isaac::{rules::Rules, spell};
use serde::Serialize;

#[derive(Serialize)]
pub struct Trace {
    pub seed: String,
    pub stuck: bool,
    pub draws: Vec<Draw>,
    /// R1 to R12.
    pub counts: [usize; 12],
}

pub fn trace(seed: u64) -> Trace {
    let rules = Rules::default();
    let mut dice = Dice::new(seed, &rules);
    dice.record = Some(Vec::new());
    let stuck = generate_with(&mut dice, |_| true).is_none();
    let draws = dice.record.unwrap_or_default();
    let mut counts = [0; 12];
    for draw in &draws {
        counts[draw.step as usize] += 1;
    }
    Trace {
        seed: spell(seed),
        stuck,
        draws,
        counts,
    }
}

/// The draws, one a line, under a heading.
pub fn table<'a>(draws: impl IntoIterator<Item = &'a Draw>) -> String {
    let mut table = String::from("call  count      rand()  purpose -> result\n");
    for draw in draws {
        table += &format!(
            "{:>4}  R{:<4} {:>11}  {} -> {}\n",
            draw.number,
            usize::from(draw.step),
            draw.value,
            draw.purpose,
            draw.result
        );
    }
    table
}
