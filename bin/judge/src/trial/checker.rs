//! Whether a problem's checker can reject at all. One that only prints its verdict would pass anything.
//!
//! It gets outputs that it accepts, slightly spoilt. Some of those may be right too, so one rejection
//! is enough. A crash may be an `assert`, or a slip of a checker that only prints. It counts as a
//! rejection unless the checker also has other words for a spoilt output, and still accepts that.

use super::case;
use super::generator::Generator;
use super::solution::Solution;
use crate::files::data::Data;
use crate::problem::folder::Files;
use crate::text::{clipped, crash};
use crate::verdict::helper::Helper;
use crate::verdict::{Case, Code, Opinion, Said, Verdict};
use anyhow::{Result, bail, ensure};

const GENERATED_INPUTS: u64 = 20;
/// A checker that only ever crashes is believed after so many outputs, which spares it the rest.
const ENOUGH_CRASHED: usize = 4;

/// What the checker has done so far, short of rejecting.
#[derive(Default)]
struct Seen {
    has_accepted: bool,
    /// Its last words on an output that it has not accepted, before any was spoilt.
    trouble: Option<String>,
    /// The solution has been too slow, and is asked for no more outputs.
    has_timed_out: bool,
    /// Outputs of which a spoilt form has made it crash.
    crashed: usize,
    /// With which it has accepted a spoilt output, and not the unspoilt one.
    other_words: Option<String>,
}

/// On these cases or, if there are none, on the generator's inputs.
pub fn check(solution: &Solution, cases: &[&Files]) -> Result<()> {
    let Some(checker) = &solution.rules.checker else {
        bail!("there is no checker");
    };
    let mut seen = Seen::default();
    let mut cases = cases.to_vec();
    cases.sort_by_cached_key(|files| files.input.metadata().map_or(0, |file| file.len()));
    for files in &cases {
        if seen.can_reject(solution, checker, &case::cleaned(solution, files)?)? {
            return Ok(());
        }
    }
    if cases.is_empty() && solution.settings().generator.is_some() {
        let mut generator = Generator::of(solution)?;
        for number in 1..=GENERATED_INPUTS {
            if let Some(input) = generator.new_input(number)?
                && seen.can_reject(solution, checker, &generator.answered(&input)?)?
            {
                return Ok(());
            }
        }
    }
    if !seen.has_accepted {
        let why = seen
            .trouble
            .unwrap_or("there is no answer or output to spoil".into());
        bail!("not checked, as the checker has accepted nothing: {why}");
    }
    if let Some(words) = seen.other_words {
        bail!(
            "the checker rejects none of the wrong outputs that it was given, and only says: {words}; it must reject by its exit status"
        );
    }
    ensure!(
        seen.crashed > 0,
        "the checker rejects none of the wrong outputs that it was given; it must reject by its exit status"
    );
    Ok(())
}

fn is_a_plain_rejection(said: &Said) -> bool {
    said.opinion == Opinion::Rejects && !crash::is_reported(&said.text())
}

/// Numbers among a checker's words differ between right outputs too. A number alone is its verdict.
fn wording(said: &Said) -> String {
    let letters = said.text().replace(|c: char| !c.is_alphabetic(), "");
    if letters.is_empty() {
        said.text()
    } else {
        letters
    }
}

impl Seen {
    /// Whether this case settles it. The answer may be no whole output, so the solution's is tried too.
    fn can_reject(&mut self, solution: &Solution, checker: &Helper, case: &Case) -> Result<bool> {
        let ask = |output: &[u8]| {
            let said = solution.rules.ask(checker, case, &Data::of(output)?)?;
            ensure!(
                said.ending.exceeded.is_none(),
                "on a wrong output, {}",
                Verdict::NoDecision(said)
            );
            Ok(said)
        };
        if let Some(answer) = &case.answer {
            if self.rejects_some_form_of(&answer.bytes()?, ask)? {
                return Ok(true);
            }
        } else if solution.rules.needs_answer {
            return Ok(false);
        }
        if self.has_timed_out {
            return Ok(false);
        }
        let start = |folder: &_| solution.command(&solution.program, folder);
        let judgement = solution.rules.judge_once(&start, case)?;
        self.has_timed_out = judgement.verdict.code() == Code::TimeLimit;
        Ok(judgement.verdict.said().is_some()
            && self.rejects_some_form_of(&judgement.output.bytes()?, ask)?)
    }

    fn rejects_some_form_of(
        &mut self,
        output: &[u8],
        ask: impl Fn(&[u8]) -> Result<Said>,
    ) -> Result<bool> {
        let of_the_output = ask(output)?;
        if !of_the_output.opinion.finds_no_fault() {
            let text = of_the_output.text();
            self.trouble = Some(
                crash::uncaught_error(&text).unwrap_or(format!("it {}", of_the_output.ending)),
            );
            return Ok(is_a_plain_rejection(&of_the_output));
        }
        self.has_accepted = true;
        let score = of_the_output.opinion.score();
        let rejects = |said: &Said| {
            is_a_plain_rejection(said)
                || (said.opinion.finds_no_fault() && said.opinion.score() != score)
        };
        // Nearly any program crashes on these, which shows nothing.
        if rejects(&ask(b"")?) || rejects(&ask(b"nonsense\n")?) {
            return Ok(true);
        }
        let mut has_crashed = false;
        for spoilt in spoilt_forms(&String::from_utf8_lossy(output)) {
            let said = ask(spoilt.as_bytes())?;
            if rejects(&said) {
                return Ok(true);
            } else if !said.opinion.finds_no_fault() {
                has_crashed = true;
            } else if wording(&said) != wording(&of_the_output) {
                self.other_words = Some(clipped(said.headline().unwrap_or("nothing"), 200));
            }
        }
        self.crashed += usize::from(has_crashed);
        Ok(self.crashed >= ENOUGH_CRASHED && self.other_words.is_none())
    }
}

/// The output with its first, its middle or its last word changed. A number stays a number.
fn spoilt_forms(output: &str) -> impl Iterator<Item = String> {
    let words: Vec<&str> = output.split_whitespace().collect();
    let mut places = vec![0, words.len() / 2, words.len().saturating_sub(1)];
    places.dedup();
    places.retain(|&place| place < words.len());
    places.into_iter().flat_map(move |place| {
        let word = words[place];
        let mut others = match word.parse::<f64>() {
            Ok(number) => [number + 1.0, number - 1.0, 0.0, 1e9]
                .map(|one| one.to_string())
                .to_vec(),
            Err(_) => vec![word.chars().rev().collect(), word.repeat(2)],
        };
        others.push(words[(place + 1) % words.len()].into());
        others.retain(|other| other != word);
        let start = word.as_ptr().addr() - output.as_ptr().addr();
        let (before, after) = (&output[..start], &output[start + word.len()..]);
        others
            .into_iter()
            .map(move |other| format!("{before}{other}{after}"))
    })
}
