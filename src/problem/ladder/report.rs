//! From the broken rungs to the findings: one for each fault.

use super::subject::{Subject, error, is_cluttered};
use super::{Breach, Kind, Ladder, SMALL_INPUT};
use crate::problem::examination::{Ending, Finding, Trial};
use anyhow::Result;
use itertools::Itertools;

const OUTPUT: &str = "The program reads the input, prints the answer as one number with nothing \
    else, and ends.";

const UNSHRUNK: &str = "There was no time to shrink this input, and it needs other rules too, so \
    the fault may lie in one of those.";

impl<Need: PartialEq> Ladder<Need> {
    pub(super) fn report(
        &self,
        subject: &mut Subject,
        breaches: Vec<Breach>,
    ) -> Result<Vec<Finding>> {
        let is_constant = subject.program.constant_output().is_some();
        let only_seems_constant = match self.giveaway {
            Some(input) if is_constant => subject.program.passes_unofficially(input)?,
            _ => false,
        };
        let hopeless = self.hopeless(subject, &breaches);
        let mut findings = match hopeless.filter(|_| !only_seems_constant) {
            Some(finding) => vec![finding],
            None => self.broken_rules(subject, breaches),
        };
        for finding in &mut findings {
            finding.walk_through = (self.walk_through)(&finding.input)?;
            let numbers = finding.input.split_whitespace().join(" ");
            if numbers.len() <= SMALL_INPUT {
                let problem = subject.program.problem.name;
                finding.command = format!("echo {numbers} | isaac-lab explain {problem}");
            }
        }
        Ok(findings)
    }

    /// The finding for a program whose runs say nothing about any rule.
    fn hopeless(&self, subject: &Subject, breaches: &[Breach]) -> Option<Finding> {
        let says_something = |trial: &Trial| {
            subject.is_right(trial)
                || (trial.reply.ending == Ending::Exited && !is_cluttered(trial))
        };
        let stalls_at_once =
            |breach: &Breach| breach.rung == 0 && breach.trial.reply.ending == Ending::Stalled;
        let note = match subject.program.constant_output() {
            Some("") => "It prints nothing, whatever the input.",
            Some(_) => "It prints the same, whatever the input.",
            None if !subject.program.trials().iter().any(says_something) => {
                "No input that was tried gets its answer, so no other rule could be examined."
            }
            None if breaches.iter().any(stalls_at_once) => {
                "It does not end even where next to nothing happens, so no other rule could be \
                 examined. Check when each loop stops."
            }
            None => return None,
        };
        let failures = subject
            .program
            .trials()
            .iter()
            .filter(|trial| !trial.passed());
        let smallest = failures.min_by_key(|trial| trial.input.len())?;
        let mut finding = Finding::new("output", OUTPUT, smallest);
        finding.notes.push(note.into());
        // A program that gets the first rung wrong may never score, and looks just the same.
        if subject.program.constant_output().map(str::trim) == Some("0") {
            let rule = self.rungs[0].rule;
            let hint = format!("If it does use its input, check the most basic rule. {rule}");
            finding.notes.push(hint);
        }
        Some(finding)
    }

    fn broken_rules(&self, subject: &Subject, breaches: Vec<Breach>) -> Vec<Finding> {
        let cluttered = subject
            .program
            .trials()
            .iter()
            .filter(|trial| is_cluttered(trial));
        let smallest = cluttered.min_by_key(|trial| trial.input.len());
        let clutter = smallest.map(|trial| Finding::new("output", OUTPUT, trial));

        let breaches = self.independent(breaches);
        let rules = breaches.iter().map(|breach| {
            let (rung, trial) = (&self.rungs[breach.rung], &breach.trial);
            let instead = rung.if_seldom.filter(|_| breach.is_seldom);
            let (id, rule) = instead.unwrap_or((rung.id, rung.rule));
            let mut finding = Finding::new(id, rule, trial);
            finding.notes.extend(rung.note.map(String::from));
            if subject.program.was_cut_short && self.can_shrink(subject, trial) {
                finding.notes.push(UNSHRUNK.into());
            }
            finding
        });
        let findings = clutter.into_iter().chain(rules);
        findings.unique_by(|finding| finding.id).collect()
    }

    /// In order, and without those that a lower one explains.
    fn independent(&self, mut breaches: Vec<Breach>) -> Vec<Breach> {
        breaches.sort_by_key(|breach| breach.rung);
        // A rung that seldom fails says only that some sweeping fault exists.
        let is_firm =
            |breach: &Breach| !breach.is_seldom && self.rungs[breach.rung].kind == Kind::Sweeping;
        if breaches.iter().any(is_firm) {
            breaches.retain(|breach| !breach.is_seldom);
        }
        let is_explained = |index: usize| {
            let mut lower = breaches[..index].iter();
            lower.any(|lower| self.explains(lower, &breaches[index]))
        };
        let explained = (0..breaches.len()).map(is_explained).collect_vec();
        let marked = breaches.into_iter().zip(explained);
        marked
            .filter_map(|(breach, is_explained)| (!is_explained).then_some(breach))
            .collect()
    }

    /// The climb has already dropped each breach whose input needs a lower broken rung.
    fn explains(&self, lower: &Breach, higher: &Breach) -> bool {
        let (cause, effect) = (&self.rungs[lower.rung], &self.rungs[higher.rung]);
        // On a large input, one fault may err either way.
        let is_alike = lower.trial.reply.ending == higher.trial.reply.ending
            && (effect.is_size() || error(&lower.trial) == error(&higher.trial));
        effect.kind == Kind::LastResort || (cause.kind == Kind::Sweeping && is_alike)
    }
}
