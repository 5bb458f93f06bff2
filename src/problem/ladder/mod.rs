//! An examination rule by rule, for a problem whose answer is one number.
//!
//! The rules are the rungs of a ladder, and each input needs some of them. A rung is tried on
//! inputs that need it and otherwise only rungs that the program has passed. A failure is shrunk,
//! and blamed on the highest rung that it still needs. Inputs that need that rung are then left
//! out, so one fault is reported once, and a second fault can still be found.

use super::examination::{Ending, Examinee, Finding, OUTPUT_KEPT, Pace, Trial};
use anyhow::Result;
use itertools::Itertools;

/// A slow program gets fewer, so that the highest rungs are reached with time left to shrink.
const MOST_PROBES_PER_RUNG: usize = 14;
const FEWEST_PROBES_PER_RUNG: usize = 4;
/// Runs spent on shrinking one failure, and how many of those may stall.
const SHRINKING_RUNS: usize = 200;
const SHRINKING_STALLS: usize = 2;
const MOST_FINDINGS: usize = 4;
/// A longer input gets the whole time limit.
const SMALL_INPUT: usize = 256;

const OUTPUT: &str = "The program reads the input, prints the answer as one number with nothing \
    else, and ends.";

const UNSHRUNK: &str = "There was no time to shrink this input, and it needs other rules too, so \
    the fault may lie in one of those.";

/// One rule, or one side of it: several rungs may have the same id.
pub struct Rung<Need> {
    pub need: Need,
    pub id: &'static str,
    pub rule: &'static str,
    /// What to add to a finding.
    pub note: Option<&'static str>,
    /// Its inputs bring out almost any fault, so it is reported only when no other rung is.
    pub is_last_resort: bool,
}

pub const fn rung<Need>(need: Need, id: &'static str, rule: &'static str) -> Rung<Need> {
    Rung {
        need,
        id,
        rule,
        note: None,
        is_last_resort: false,
    }
}

pub struct Ladder<Need: 'static> {
    /// From the most basic up; at most 64. Every input needs the first.
    pub rungs: &'static [Rung<Need>],
    /// What it takes to get an allowed input right.
    pub needs: fn(&str) -> Vec<Need>,
    /// Allowed inputs, many and mostly small, from which the probes are chosen.
    pub inputs: fn() -> Vec<String>,
    pub walk_through: fn(&str) -> Result<String>,
}

/// One bit for each rung.
type Rungs = u64;

impl<Need: PartialEq> Ladder<Need> {
    pub fn examine(&self, program: &mut Examinee) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        let broken = self.climb(program)?;
        let says_something = |trial: &Trial| {
            holds_answer(trial) || (trial.reply.ending == Ending::Exited && !is_cluttered(trial))
        };
        if program.constant_output().is_some() || !program.trials().iter().any(says_something) {
            findings.extend(self.hopeless(program));
        } else {
            let cluttered = program.trials().iter().filter(|trial| is_cluttered(trial));
            let smallest = cluttered.min_by_key(|trial| trial.input.len());
            findings.extend(smallest.map(|trial| Finding::new("output", OUTPUT, trial)));
            for (rung, trial) in broken.iter().unique_by(|(rung, _)| rung.id) {
                let mut finding = Finding::new(rung.id, rung.rule, trial);
                finding.notes.extend(rung.note.map(String::from));
                if program.was_cut_short && broken.len() == 1 && self.can_shrink(program, trial) {
                    finding.notes.push(UNSHRUNK.into());
                }
                findings.push(finding);
            }
        }
        for finding in &mut findings {
            finding.walk_through = (self.walk_through)(&finding.input)?;
            let numbers = finding.input.split_whitespace().join(" ");
            if numbers.len() <= SMALL_INPUT {
                let problem = program.problem.name;
                finding.command = format!("echo {numbers} | isaac-lab explain {problem}");
            }
        }
        Ok(findings)
    }

    /// The finding for a program whose outputs say nothing about any rule.
    fn hopeless(&self, program: &Examinee) -> Option<Finding> {
        let failures = program.trials().iter().filter(|trial| !trial.passed());
        let smallest = failures.min_by_key(|trial| trial.input.len())?;
        let mut finding = Finding::new("output", OUTPUT, smallest);
        let note = match program.constant_output() {
            Some("") => "It prints nothing, whatever the input.",
            Some(_) => "It prints the same, whatever the input.",
            None => "No input that was tried gets its answer, so no other rule could be examined.",
        };
        finding.notes.push(note.into());
        // A program that gets the first rung wrong may never score, and looks just the same.
        if program.constant_output().map(str::trim) == Some("0") {
            let rule = self.rungs[0].rule;
            let hint = format!("If it does use its input, check the most basic rule. {rule}");
            finding.notes.push(hint);
        }
        Some(finding)
    }

    /// The rungs that fail while those below them hold, each with its smallest failing input.
    fn climb(&self, program: &mut Examinee) -> Result<Vec<(&Rung<Need>, Trial)>> {
        let inputs = (self.inputs)().into_iter().unique();
        let pool = inputs.map(|input| (self.needs_of(&input), input));
        let pool = pool
            .sorted_by_cached_key(|(_, input)| size(input))
            .collect_vec();
        let (mut passed, mut broken): (Rungs, Vec<(usize, Trial)>) = (0, Vec::new());
        let is_enough = |broken: &[(usize, Trial)]| {
            let ids = broken.iter().map(|&(rung, _)| self.rungs[rung].id);
            ids.unique().count() >= MOST_FINDINGS
        };

        let probes_per_rung = (program.affordable_runs / 2 / self.rungs.len())
            .clamp(FEWEST_PROBES_PER_RUNG, MOST_PROBES_PER_RUNG);
        let mut rung = 0;
        while rung < self.rungs.len() && !is_enough(&broken) {
            let allowed = passed | 1 << rung;
            let suits = |needs: Rungs| needs & !allowed == 0 && needs & 1 << rung != 0;
            let suitable = pool.iter().filter(|(needs, _)| suits(*needs));
            let suitable = suitable.map(|(_, input)| input).collect_vec();
            let probes = spread(&suitable, probes_per_rung);
            let failure = first_failure(program, &probes)?;
            // A rare fault may pass every probe, and show only in a case that was run before.
            match failure.or_else(|| self.known_failure(program, suits)) {
                Some(failure) => {
                    let (culprit, trial) = self.blame(program, failure, allowed)?;
                    if is_guesswork(program, &broken) {
                        break;
                    }
                    broken.push((culprit, trial));
                    passed &= !(1 << culprit);
                    // If a lower rung was to blame after all, this one is tried again without it.
                    rung += usize::from(culprit == rung);
                }
                None => {
                    passed |= Rungs::from(!probes.is_empty()) << rung;
                    rung += 1;
                }
            }
        }

        // Some failures suit no rung, as they need one that no input could try alone.
        while !is_enough(&broken) {
            let failed: Rungs = broken.iter().map(|(rung, _)| 1 << rung).sum();
            let Some(failure) = self.known_failure(program, |needs| needs & failed == 0) else {
                break;
            };
            let blamed = self.blame(program, failure, !failed)?;
            if is_guesswork(program, &broken) {
                break;
            }
            broken.push(blamed);
        }
        Ok(self.independent(broken))
    }

    /// The smallest input that the program has failed, of those whose needs suit.
    fn known_failure(&self, program: &Examinee, suits: impl Fn(Rungs) -> bool) -> Option<Trial> {
        let failures = program.trials().iter().filter(|trial| !holds_answer(trial));
        let mut by_size = failures.sorted_by_key(|trial| size(&trial.input));
        by_size
            .find(|trial| suits(self.needs_of(&trial.input)))
            .cloned()
    }

    /// In order, and without those that a lower one explains: a rare fault may be found late, after
    /// a failure that needs its rung has been blamed on a higher one.
    fn independent(&self, broken: Vec<(usize, Trial)>) -> Vec<(&Rung<Need>, Trial)> {
        let (mut lower, mut kept): (Rungs, _) = (0, Vec::new());
        for (index, trial) in broken.into_iter().sorted_by_key(|&(index, _)| index) {
            let rung = &self.rungs[index];
            let is_explained = self.needs_of(&trial.input) & lower != 0;
            if lower == 0 || !(is_explained || rung.is_last_resort) {
                kept.push((rung, trial));
            }
            lower |= 1 << index;
        }
        kept
    }

    /// Shrinks a failure within the allowed rungs, and returns the highest that it then needs.
    fn blame(
        &self,
        program: &mut Examinee,
        mut failure: Trial,
        allowed: Rungs,
    ) -> Result<(usize, Trial)> {
        let (mut runs, mut stalls) = (0, 0);
        'smaller: while stalls < SHRINKING_STALLS {
            let highest = self.needs_of(&failure.input).ilog2();
            let smaller = program.problem.model.smaller_inputs(&failure.input);
            for input in smaller {
                let needs = self.needs_of(&input);
                if needs & !allowed != 0 || needs.ilog2() > highest {
                    continue;
                }
                runs += usize::from(!program.has_tried(&input));
                let trial = program.trial(&input, pace(&input))?;
                let Some(trial) = trial.filter(|_| runs <= SHRINKING_RUNS) else {
                    break 'smaller;
                };
                if !holds_answer(&trial) {
                    stalls += usize::from(trial.reply.ending == Ending::Stalled);
                    failure = trial;
                    continue 'smaller;
                }
            }
            break;
        }
        Ok((self.needs_of(&failure.input).ilog2() as usize, failure))
    }

    /// Whether a smaller input that needs only lower rungs is still untried.
    fn can_shrink(&self, program: &Examinee, failure: &Trial) -> bool {
        let highest = self.needs_of(&failure.input).ilog2();
        let smaller = program.problem.model.smaller_inputs(&failure.input);
        let mut untried = smaller
            .into_iter()
            .filter(|input| !program.has_tried(input));
        untried.any(|input| self.needs_of(&input).ilog2() < highest)
    }

    fn needs_of(&self, input: &str) -> Rungs {
        let needs = (self.needs)(input);
        let rungs = self.rungs.iter().enumerate();
        rungs.fold(1, |all, (index, rung)| {
            all | Rungs::from(needs.contains(&rung.need)) << index
        })
    }
}

/// A failure that there was no time to shrink needs more rules than it breaks, so it is reported
/// only if nothing else has been found.
fn is_guesswork(program: &Examinee, found: &[(usize, Trial)]) -> bool {
    program.was_cut_short && !found.is_empty()
}

/// Smaller is easier to follow: fewer characters, and then more zeros.
fn size(input: &str) -> (usize, usize) {
    (
        input.len(),
        input.bytes().filter(|&byte| byte != b'0').count(),
    )
}

fn pace(input: &str) -> Pace {
    if input.len() <= SMALL_INPUT {
        Pace::Brief
    } else {
        Pace::Full
    }
}

/// Some of the inputs, evenly from the smallest to the largest.
fn spread<'a>(inputs: &[&'a String], most: usize) -> Vec<&'a String> {
    let step = inputs.len().div_ceil(most).max(1);
    inputs.iter().step_by(step).copied().collect()
}

fn first_failure(program: &mut Examinee, probes: &[&String]) -> Result<Option<Trial>> {
    for probe in probes {
        let trial = program.trial(probe, pace(probe))?;
        if trial.as_ref().is_some_and(|trial| !holds_answer(trial)) {
            return Ok(trial);
        }
    }
    Ok(None)
}

/// Whether the program printed something other than one whole number.
fn is_cluttered(trial: &Trial) -> bool {
    let output = trial.reply.output.trim_end();
    trial.reply.ending == Ending::Exited && !output.is_empty() && output.parse::<i128>().is_err()
}

/// Whether the answer is there, clutter aside: first, last, or as the sum of what each round
/// printed. So a line left in for debugging hides no other fault, and is blamed on no other rule.
fn holds_answer(trial: &Trial) -> bool {
    if !is_cluttered(trial) {
        return trial.passed();
    }
    let words = trial
        .reply
        .output
        .split(|c: char| !c.is_ascii_digit() && c != '.');
    let numbers: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    let readings = [numbers.first(), numbers.last(), Some(&numbers.iter().sum())];
    let is_cut_off = trial.reply.output.len() >= OUTPUT_KEPT;
    is_cut_off || readings.contains(&trial.expected.trim().parse().ok().as_ref())
}
