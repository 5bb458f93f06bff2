//! A diagnosis in words. The fields are the keys of its JSON.

use super::mistakes::{self, Mistake};
use super::{judge, rules, trace, walk};
use crate::diagnosis::finding::{self, Limit, Note, Rule};
use crate::diagnosis::program::{Ending, Trial};
use anyhow::Result;
use casebook::text::clipped;
use itertools::Itertools;
use serde::Serialize;
use std::fmt;

#[derive(Serialize)]
pub struct Diagnosis {
    pub matches: Vec<Mistake>,
    pub reproduced: bool,
    pub stage: Option<Stage>,
    /// All of it in sentences.
    pub text: String,
    pub rules: Vec<Finding>,
    pub undecided: Option<Finding>,
    /// The sentences on everything but the findings. The guesses come last.
    #[serde(skip)]
    pub summary: Vec<String>,
    #[serde(skip)]
    pub guesses: Vec<String>,
}

/// The earliest part of Isaac's work that is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    #[serde(rename = "output format")]
    OutputFormat,
    Layout,
    #[serde(rename = "room kinds")]
    RoomKinds,
    Drawing,
    Verdict,
}

#[derive(Serialize)]
pub struct Finding {
    pub id: Rule,
    pub rule: &'static str,
    pub input: String,
    pub expected: String,
    pub output: String,
    pub notes: Vec<String>,
    pub like_input: Option<String>,
    pub walk_through: String,
    /// The same without its pictures.
    #[serde(skip)]
    pub brief_walk_through: String,
    /// A command that explains the input, and one that runs the program on it.
    pub command: String,
    pub reproduce: String,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Diagnosis {
    /// `command_line` runs the program in a shell.
    pub fn new(problem: &str, found: &finding::Diagnosis, command_line: &str) -> Result<Diagnosis> {
        let findings: Vec<Finding> = found
            .findings
            .iter()
            .map(|one| Finding::new(problem, one, command_line))
            .try_collect()?;
        let matches = found
            .matches
            .iter()
            .copied()
            .filter_map(mistakes::describe)
            .collect_vec();
        let word = if found.is_firm { "matches" } else { "possibly" };
        let lines = matches
            .iter()
            .map(|one| format!("{word}: {}; the rule is {}", one.mistake, one.rule))
            .collect_vec();
        let (mut summary, guesses) = if found.is_firm {
            (lines, Vec::new())
        } else {
            (Vec::new(), lines)
        };
        if summary.len() > 1 {
            summary.push("the inputs that were run cannot tell these apart".into());
        }
        summary.extend(found.limit.map(|limit| match limit {
            Limit::AgreesWithTheModel => "no rule was looked into: on no valid input does the program differ from our model".into(),
            Limit::NeverStarted => "no rule was looked into, as the program may never have started".into(),
            Limit::NoFailureCameAgain => "I cannot tell why: no failure came again on an allowed input".into(),
            Limit::OutOfRuns => "the search was cut off, after too many runs or too many hangs".into(),
        }));
        let in_words = |one: &Finding| [&one.heading()].into_iter().chain(&one.notes).join(" ");
        let text = summary
            .iter()
            .chain(&guesses)
            .cloned()
            .chain(findings.iter().map(in_words))
            .join("\n");
        let (undecided, rules): (Vec<Finding>, Vec<Finding>) = findings
            .into_iter()
            .partition(|one| one.id == Rule::Undecided);
        let stage = rules
            .iter()
            .filter(|_| problem == "isaac")
            .find_map(|one| stage(one.id));
        Ok(Diagnosis {
            matches,
            reproduced: found.is_firm,
            stage,
            text,
            rules,
            undecided: undecided.into_iter().next(),
            summary,
            guesses,
        })
    }

    /// A wrong answer whose rule is not known is still the first thing to mend.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.undecided.iter().chain(&self.rules)
    }
}

fn stage(rule: Rule) -> Option<Stage> {
    match rule {
        Rule::Output => Some(Stage::OutputFormat),
        Rule::Layout => Some(Stage::Layout),
        Rule::Drawing => Some(Stage::Drawing),
        Rule::Play => Some(Stage::Verdict),
        _ => (Rule::Require..=Rule::Curse)
            .contains(&rule)
            .then_some(Stage::RoomKinds),
    }
}

impl Finding {
    fn new(problem: &str, found: &finding::Finding, command_line: &str) -> Result<Finding> {
        let (
            Trial {
                input,
                expected,
                reply,
                ..
            },
            id,
        ) = (&found.failure, found.rule);
        let words = input.split_whitespace().join(" ");
        let mut command = format!("echo {words} | isaac-lab explain {problem}");
        let (walk_through, brief) = match problem {
            _ if id < Rule::Undecided => (String::new(), None),
            "rpg" => (walk::rpg::explain(input)?.to_string(), None),
            "maze-tower" => {
                let walk = walk::maze_tower::explain(input, None)?;
                (format!("{walk}"), Some(format!("{walk:#}")))
            }
            _ => {
                let seed = models::isaac::value(input).unwrap_or(0);
                let draws = trace::around(seed, id);
                command = format!(
                    "isaac-lab {} {words}",
                    if draws.is_some() { "trace" } else { "explain" }
                );
                let route = || (id == Rule::Play).then(|| walk::isaac::of_seed(seed))?;
                (draws.or_else(route).unwrap_or_default(), None)
            }
        };
        let ending = (reply.ending != Ending::Exited)
            .then(|| format!("This run fails: {}.", ending(&found.failure)));
        Ok(Finding {
            id,
            rule: rules::text(id),
            input: input.clone(),
            expected: expected.clone(),
            output: reply.output.clone(),
            notes: ending
                .into_iter()
                .chain(found.notes.iter().map(|one| note(one, &found.failure)))
                .collect(),
            like_input: found.pass.clone(),
            brief_walk_through: brief.unwrap_or(walk_through.clone()),
            walk_through,
            command,
            reproduce: format!("printf '{}' | {command_line}", input.replace('\n', "\\n")),
        })
    }

    pub(crate) fn heading(&self) -> String {
        match self.id {
            Rule::Undecided => self.rule.into(),
            id => format!("breaks rule `{id}`: {}", self.rule),
        }
    }
}

fn ending(Trial { reply, .. }: &Trial) -> String {
    let flood = (reply.ending == Ending::Flooded).then(|| judge::FLOOD.into());
    flood
        .or(reply.cause.map(judge::cause))
        .into_iter()
        .chain(reply.error.clone())
        .join("; ")
}

fn note(note: &Note, failure: &Trial) -> String {
    let result = |trial: &Trial| match trial.answer.as_deref() {
        _ if trial.is_right() => "the right answer".into(),
        Some(answer) if answer.lines().count() == 1 => clipped(answer.trim(), 20),
        Some(_) => "a wrong output".into(),
        None => format!("no answer ({})", ending(trial)),
    };
    match *note {
        Note::AnotherRun(ref other) => format!("On this input one run gave {}, and a different one {}.", result(failure), result(other)),
        Note::AnswerInAnotherForm => "The right answer is there, but in another form or among other text.".into(),
        Note::NoAnswer => "The right answer cannot be made out in its output, so no rule was looked into.".into(),
        Note::SameForEveryInput => "It prints the same for every input. Check that it reads the input, and then the first step that it takes.".into(),
        Note::RightBeforeTheCrash => "It prints the right answer first. Check what `main` returns, and any write past the end of an array.".into(),
        Note::Share(failed, tried) => format!("It goes wrong in this way on {failed} of {tried} inputs."),
        Note::HangsOnSmallInputs(true) => "This input is small, so it looks like an endless loop.".into(),
        Note::HangsOnSmallInputs(false) => "No small input hung, so it is too slow, or loops only on large ones.".into(),
        Note::Step { failed, tried, simpler: 0 } => format!("It is wrong on {failed} of {tried} inputs of the simplest kind."),
        Note::Step { failed, tried, simpler } => format!("It is wrong on {failed} of {tried} inputs of this kind, and right on {simpler} simpler ones."),
        Note::WavesAndPairsFail => "It fails games that need only a wave, and games that need only the pairs. Check what both use: the order of the spiral, and how runs are found.".into(),
        Note::AlsoEnds(ref other) => format!("On some inputs it also fails otherwise: {}.", ending(other)),
        Note::OnlyN(n) => format!("All of those have N = {n}."),
        Note::Draws(draws, first, last) => format!(
            "Each of those maps is just what {} gives, made between the steps \"{}\" and \"{}\" or in one of them.",
            format_args!("{} too {}", ["one draw", "two draws", "three draws"][draws.unsigned_abs() - 1], if draws > 0 { "many" } else { "few" }),
            trace::name(first),
            trace::name(last)
        ),
        Note::FirstWrongStep => "This is the first step whose result differs. A wrong draw or a wrong `special` just before it would show here too.".into(),
        Note::Verdicts { missed_wins, false_wins } => format!("The rooms are right. Wins that it misses: {missed_wins}. Lost games that it calls CLEAR: {false_wins}."),
    }
}
