//! An examination rule by rule, for a problem whose answer is one number.
//!
//! The rules are the rungs of a ladder, and each input needs some of them. A rung is tried on
//! inputs that need it and otherwise only rungs that the program has passed (`climb`). A failure
//! is shrunk, and traced to one rung (`blame`). Inputs that need that rung are then left out, so
//! one fault is reported once, and a second fault can still be found.

mod blame;
mod climb;
mod report;
mod subject;

use super::examination::{Examinee, Finding, Trial};
use anyhow::Result;
use std::cmp::Ordering;
use subject::Subject;

/// A longer input gets the whole time limit, and no command that spells it out.
const SMALL_INPUT: usize = 256;

/// One rule, or one side of it: several rungs may have the same id.
pub struct Rung<Need> {
    pub need: Need,
    pub id: &'static str,
    pub rule: &'static str,
    /// What to add to a finding.
    pub note: Option<&'static str>,
    pub kind: Kind,
    /// The way in which the answer is off if the rule is broken, where only one is possible.
    pub errs: Option<Ordering>,
    /// The id and the rule to report instead, if the program passes most of the rung's probes.
    pub if_seldom: Option<(&'static str, &'static str)>,
}

impl<Need> Rung<Need> {
    fn is_size(&self) -> bool {
        self.id == "size"
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A fault here shows on the inputs that need the rung, and on no others.
    Plain,
    /// A fault here shows only through higher rungs, so it is trusted until those have been tried.
    Latent,
    /// A fault here may spoil any input, so a higher rung that goes wrong in the same way is not
    /// reported.
    Sweeping,
    /// Its inputs bring out almost any fault, so it is reported only when no lower rung is.
    LastResort,
}

pub const fn rung<Need>(need: Need, id: &'static str, rule: &'static str) -> Rung<Need> {
    rung_of(Kind::Plain, need, id, rule)
}

pub const fn rung_of<Need>(
    kind: Kind,
    need: Need,
    id: &'static str,
    rule: &'static str,
) -> Rung<Need> {
    Rung {
        need,
        id,
        rule,
        note: None,
        kind,
        errs: None,
        if_seldom: None,
    }
}

/// One step of the game that an input describes.
pub struct Step<Need> {
    /// What it takes to get this step right.
    pub needs: Vec<Need>,
    /// Allowed inputs whose games are the rest of this one. The last step has none.
    pub sequels: Vec<String>,
}

pub struct Ladder<Need: 'static> {
    /// From the most basic up; at most 64. Every input needs the first.
    pub rungs: &'static [Rung<Need>],
    /// What it takes to get an allowed input right.
    pub needs: fn(&str) -> Vec<Need>,
    /// The first few steps of an allowed input, if the problem has steps.
    pub steps: fn(&str) -> Vec<Step<Need>>,
    /// Allowed inputs, many and mostly small, from which the probes are chosen.
    pub inputs: fn() -> Vec<String>,
    /// Allowed inputs that differ a little from this one, without being smaller.
    pub neighbours: fn(&str) -> Vec<String>,
    /// An input past the statement's limits, on which even a program that breaks the first rung
    /// scores. It tells such a program from one that ignores its input.
    pub giveaway: Option<&'static str>,
    pub walk_through: fn(&str) -> Result<String>,
}

/// One bit for each rung.
type Rungs = u64;

/// A rung that the program breaks, by its index, and the smallest input known to show that.
struct Breach {
    rung: usize,
    trial: Trial,
    /// Whether it was seen to pass most of the rung's probes.
    is_seldom: bool,
}

impl<Need: PartialEq> Ladder<Need> {
    pub fn examine(&self, program: &mut Examinee) -> Result<Vec<Finding>> {
        let mut subject = Subject::new(program);
        let breaches = self.climb(&mut subject)?;
        self.report(&mut subject, breaches)
    }

    fn needs_of(&self, input: &str) -> Rungs {
        let needs = (self.needs)(input);
        1 | self.rungs_where(|rung| needs.contains(&rung.need))
    }

    fn rungs_where(&self, holds: impl Fn(&Rung<Need>) -> bool) -> Rungs {
        let rungs = self.rungs.iter().enumerate();
        rungs
            .map(|(index, rung)| Rungs::from(holds(rung)) << index)
            .sum()
    }
}
