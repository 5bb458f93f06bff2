//! Finds the step that a program gets wrong, in a problem whose answer is one number.
//!
//! Inputs fall into classes, from those that take only the first step to those that take them all,
//! and then the edge cases. The program is tried on each class. The simplest class that fails names
//! the step. A finer rule is named only if every failure calls on it, and the program
//! passes the near inputs that call on all else that the failure does.

use super::finding::{Finding, Note, Rule};
use super::subject::{Ending, Subject, Trial};
use super::{matching, outside};
use crate::faults::Fault;
use anyhow::Result;
use itertools::Itertools;
use models::shrink::{Attempt, shrink};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

const PROBES_OF_A_STEP: usize = 40;
const PROBES_OF_AN_EDGE: usize = 10;
const SHRINKING_RUNS: usize = 120;
const SHRINKING_HANGS: usize = 4;
const NEAR_INPUTS: usize = 12;

/// The simplest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    /// Inputs that need the steps up to this one, and no later step.
    UpTo(Rule),
    /// Inputs that need every step, and then this one again, as in a later round.
    Again(Rule),
    /// Inputs that meet this edge case.
    Edge(Rule),
}

/// What the right way of playing an input calls on.
#[derive(Clone)]
pub struct Profile {
    pub class: Class,
    pub rules: BTreeSet<Rule>,
}

/// A trial, with its input's profile.
pub type Seen = (Profile, Trial);

/// The failure to show, the step that it points to, and why, if its class does not say so.
pub type Blame = (Seen, Rule, Option<Note>);

pub struct Game {
    pub profile: fn(&str) -> Profile,
    /// This rule and those after it are edge cases.
    pub first_edge: Rule,
    /// Many allowed inputs, mostly small, from which the probes are chosen.
    pub inputs: fn() -> Vec<String>,
    /// Allowed inputs that differ from this one by one edit.
    pub near: fn(&str) -> Vec<String>,
    /// It is given the wrong answers in the steps' classes, the simplest first.
    pub step: fn(&mut Subject, &[Seen]) -> Result<Blame>,
    /// A known mistake's step, and its finest rule.
    pub rules_of_fault: fn(Fault) -> (Rule, Rule),
    /// Whether a finer rule could be what goes wrong in this step, on this trial.
    pub refines: fn(Rule, Rule, &Trial) -> bool,
}

impl Game {
    /// At most one for wrong answers, and one for each other way of failing.
    pub fn findings(&self, program: &mut Subject, suspects: &[Fault]) -> Result<Vec<Finding>> {
        self.probe(program)?;
        let mut findings: Vec<Finding> = Vec::new();
        for ending in [Ending::Exited].into_iter().chain(Ending::ABNORMAL) {
            let Some(simplest) = self.failures(program, ending).into_iter().next() else {
                continue;
            };
            // On the way down from a large input that is too slow, every run takes nearly the limit.
            if ending != Ending::TimedOut || !simplest.0.rules.contains(&Rule::Size) {
                self.shrink(program, simplest)?;
            }
            findings.push(match ending {
                Ending::Exited => self.of_wrong_answers(program, suspects)?,
                _ => self.of_ending(program, ending, &findings)?,
            });
        }
        Ok(findings)
    }

    fn profiled(&self, inputs: impl Iterator<Item = String>) -> Vec<(Profile, String)> {
        let inputs = inputs.collect_vec().into_par_iter();
        inputs.map(|one| ((self.profile)(&one), one)).collect()
    }

    /// In each class the probes differ as much as they can in the rules that they call on.
    fn probe(&self, program: &mut Subject) -> Result<()> {
        // Within a class, the inputs by the number of their rules, and then by those rules.
        type Kinds = BTreeMap<(usize, BTreeSet<Rule>), Vec<String>>;
        let mut classes = BTreeMap::<Class, Kinds>::new();
        let inputs = (self.inputs)().into_iter().unique();
        for (Profile { class, rules }, input) in self.profiled(inputs.sorted_by_key(String::len)) {
            let kinds = classes.entry(class).or_default();
            kinds.entry((rules.len(), rules)).or_default().push(input);
        }
        for (class, kinds) in classes {
            let kinds = kinds.into_values().collect_vec();
            let count = match class {
                Class::UpTo(_) | Class::Again(_) => PROBES_OF_A_STEP,
                Class::Edge(_) => PROBES_OF_AN_EDGE,
            };
            let mut hangs = 0;
            for index in 0..count {
                let inputs = &kinds[index * kinds.len() / count];
                let trial = program.trial(&inputs[index * 7919 % inputs.len()])?;
                hangs += usize::from(trial.is_some_and(|trial| trial.was_stopped()));
                if hangs > 0 && program.count(Trial::was_stopped) > 2 {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The simplest first.
    fn failures(&self, program: &Subject, ending: Ending) -> Vec<Seen> {
        let failures = program.trials.iter().filter(|trial| trial.fails_by(ending));
        let seen = failures.map(|trial| ((self.profile)(&trial.input), trial.clone()));
        seen.sorted_by_key(|(profile, trial)| (profile.class, trial.size()))
            .collect()
    }

    /// Tries smaller inputs, none of a later class, for as long as one fails in the same way.
    fn shrink(&self, program: &mut Subject, (profile, failure): Seen) -> Result<()> {
        let (ending, model) = (failure.reply.ending, program.problem.model);
        let (mut class, mut runs, mut hangs) = (profile.class, 0, 0);
        shrink(model, &failure.input, |input| {
            let its_class = (self.profile)(input).class;
            if runs >= SHRINKING_RUNS || hangs >= SHRINKING_HANGS {
                return Ok(Attempt::GiveUp);
            } else if its_class > class {
                return Ok(Attempt::NoGood);
            }
            runs += usize::from(program.known(input).is_none());
            let trial = program.trial(input)?;
            hangs += usize::from(trial.as_ref().is_some_and(Trial::was_stopped));
            if !trial.is_some_and(|trial| trial.fails_by(ending)) {
                return Ok(Attempt::NoGood);
            }
            class = its_class;
            Ok(Attempt::StillFails)
        })
    }

    fn of_wrong_answers(&self, program: &mut Subject, suspects: &[Fault]) -> Result<Finding> {
        let mut failures = self.failures(program, Ending::Exited);
        let is_a_step = |seen: &Seen| !matches!(seen.0.class, Class::Edge(_));
        let (seen, mut step, note) = if is_a_step(&failures[0]) {
            failures.retain(is_a_step);
            (self.step)(program, &failures)?
        } else {
            (failures.remove(0), Rule::Undecided, None)
        };
        let mut note = note.or_else(|| Some(self.note_on_class(program, seen.0.class)));
        let (matches, is_firm) = matching::best(program, suspects);
        let mut rules = matches.into_iter().map(self.rules_of_fault);
        let known = rules.all_equal_value().ok().filter(|_| is_firm);
        if let Some((known, _)) = known
            && known != step
        {
            (step, note) = (known, None);
        }
        let may_be = |rule: Rule| {
            known.map_or((self.refines)(rule, step, &seen.1), |(_, finest)| {
                rule == finest && (rule != step || !is_a_step(&seen))
            })
        };
        let finer = self.finer(program, &seen, may_be)?;
        Ok(finer.unwrap_or(Finding::new(step, &seen.1, Vec::from_iter(note))))
    }

    fn note_on_class(&self, program: &Subject, class: Class) -> Note {
        let (mut failed, mut tried, mut simpler) = (0, 0, 0);
        for trial in program.ended(Ending::Exited) {
            let other = (self.profile)(&trial.input).class;
            failed += usize::from(other == class && !trial.is_right());
            tried += usize::from(other == class);
            simpler += usize::from(other < class && trial.is_right());
        }
        Note::Step(failed, tried, simpler)
    }

    /// A crash or a hang may come in a step that no longer bears on the answer, so no step is named.
    fn of_ending(
        &self,
        program: &mut Subject,
        ending: Ending,
        earlier: &[Finding],
    ) -> Result<Finding> {
        let seen = self.failures(program, ending).remove(0);
        let is_large = seen.0.rules.contains(&Rule::Size);
        let mut finding = outside::by_ending(program, &seen.1);
        // Slowness and memory are about size, whatever else a large input holds.
        if ending == Ending::Crashed || (ending == Ending::TimedOut && !is_large) {
            let is_new = |rule: Rule| earlier.iter().all(|other| other.rule != rule);
            let may_be = |rule: Rule| is_new(rule) && (self.refines)(rule, finding.rule, &seen.1);
            finding = self.finer(program, &seen, may_be)?.unwrap_or(finding);
        }
        if ending == Ending::TimedOut {
            finding.notes.push(Note::HangsOnSmallInputs(!is_large));
        }
        Ok(finding)
    }

    /// The narrowest of these rules that sets the failure apart from near inputs that pass.
    fn finer(
        &self,
        program: &mut Subject,
        (profile, failure): &Seen,
        may_be: impl Fn(Rule) -> bool,
    ) -> Result<Option<Finding>> {
        let smaller = program.problem.model.smaller_inputs(&failure.input);
        let near = (self.near)(&failure.input).into_iter().chain(smaller);
        let mut near = self.profiled(near.unique().take(3000));
        near.sort_by_key(|(other, _)| other.rules.len());
        for &rule in profile.rules.iter().rev().filter(|&&rule| may_be(rule)) {
            let failures = self.failures(program, failure.reply.ending);
            if !is_needed(rule, profile.class, &failures) {
                continue;
            }
            // The edge cases before this one have passed.
            let may_go = |&other: &Rule| {
                other == rule || (profile.class == Class::Edge(rule) && other >= self.first_edge)
            };
            let without = near.iter().filter(|(other, _)| {
                !other.rules.contains(&rule) && profile.rules.difference(&other.rules).all(may_go)
            });
            let pass = match rule {
                Rule::Size => smaller_pass(program, failure)?,
                _ => pass_among(program, without.map(|one| &one.1), failure.reply.ending)?,
            };
            if pass.is_some() {
                let finding = Finding::new(rule, failure, Vec::new());
                return Ok(Some(Finding { pass, ..finding }));
            } else if rule == Rule::Size {
                break;
            }
        }
        Ok(None)
    }
}

/// Whether every failure calls on the rule. Of an edge case's failures, only that rule can be the cause.
fn is_needed(rule: Rule, class: Class, failures: &[Seen]) -> bool {
    !matches!(class, Class::Edge(edge) if edge != rule)
        && failures
            .iter()
            .all(|(profile, _)| profile.rules.contains(&rule))
}

/// The first near input that it gets right, provided that all were run and none failed in this way.
fn pass_among<'a>(
    program: &mut Subject,
    inputs: impl Iterator<Item = &'a String>,
    ending: Ending,
) -> Result<Option<String>> {
    let mut pass = None;
    for input in inputs.take(NEAR_INPUTS) {
        match program.trial(input)? {
            Some(trial) if trial.is_right() => pass = pass.or(Some(trial.input)),
            Some(trial) if !trial.fails_by(ending) => {}
            _ => return Ok(None),
        }
    }
    Ok(pass)
}

/// For a failure that could not be made small, an input with a line or two fewer that passes.
fn smaller_pass(program: &mut Subject, failure: &Trial) -> Result<Option<String>> {
    let mut smaller = program.problem.model.smaller_inputs(&failure.input);
    smaller.retain(|input| input.lines().count() < failure.input.lines().count());
    smaller.sort_by_key(|input| std::cmp::Reverse(input.len()));
    for input in smaller.iter().take(NEAR_INPUTS) {
        if program.trial(input)?.is_some_and(|trial| trial.is_right()) {
            return Ok(Some(input.clone()));
        }
    }
    Ok(None)
}
