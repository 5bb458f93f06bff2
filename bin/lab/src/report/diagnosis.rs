//! A diagnosis in words. The fields are the keys of its JSON.

use super::mistakes::{self, Mistake};
use super::notes::{ending, note};
use super::{rules, trace, walk};
use crate::diagnosis::finding::{self, Limit, Rule};
use crate::diagnosis::subject::Ending;
use anyhow::Result;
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
        let worded = |one| Finding::new(problem, one, command_line);
        let findings: Vec<Finding> = found.findings.iter().map(worded).try_collect()?;
        let matches = found.matches.iter().copied();
        let matches = matches.filter_map(mistakes::describe).collect_vec();
        let (mut summary, mut guesses) = (Vec::new(), Vec::new());
        for Mistake { mistake, rule, .. } in &matches {
            if found.is_firm {
                summary.push(format!("matches: {mistake}; the rule is {rule}"))
            } else {
                guesses.push(format!("possibly: {mistake}; the rule is {rule}"))
            }
        }
        if summary.len() > 1 {
            summary.push("the inputs that were run cannot tell these apart".into());
        }
        summary.extend(found.limit.map(|one| limit(one).into()));
        let in_words = |one: &Finding| [&one.heading()].into_iter().chain(&one.notes).join(" ");
        let lines = summary.iter().chain(&guesses).cloned();
        let text = lines.chain(findings.iter().map(in_words)).join("\n");
        let is_undecided = |one: &Finding| one.id == Rule::Undecided;
        let (undecided, rules): (Vec<_>, Vec<_>) = findings.into_iter().partition(is_undecided);
        let stage = rules.iter().find_map(|one| stage(one.id));
        Ok(Diagnosis {
            matches,
            reproduced: found.is_firm,
            stage: stage.filter(|_| problem == "isaac"),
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

fn limit(limit: Limit) -> &'static str {
    match limit {
        Limit::AgreesWithTheModel => {
            "no rule was looked into: on no valid input does the program differ from our model"
        }
        Limit::NeverStarted => "no rule was looked into, as the program may never have started",
        Limit::NoFailureCameAgain => "I cannot tell why: no failure came again on an allowed input",
        Limit::OutOfRuns => "the search was cut off, after too many runs or too many hangs",
    }
}

fn stage(rule: Rule) -> Option<Stage> {
    match rule {
        Rule::Output => Some(Stage::OutputFormat),
        Rule::Layout => Some(Stage::Layout),
        Rule::Drawing => Some(Stage::Drawing),
        Rule::Play => Some(Stage::Verdict),
        _ if (Rule::Require..=Rule::Curse).contains(&rule) => Some(Stage::RoomKinds),
        _ => None,
    }
}

impl Finding {
    fn new(problem: &str, found: &finding::Finding, command_line: &str) -> Result<Finding> {
        let (failure, id) = (&found.failure, found.rule);
        let input = &failure.input;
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
                let verb = if draws.is_some() { "trace" } else { "explain" };
                command = format!("isaac-lab {verb} {words}");
                let route = || (id == Rule::Play).then(|| walk::isaac::of_seed(seed))?;
                (draws.or_else(route).unwrap_or_default(), None)
            }
        };
        let mut notes = found
            .notes
            .iter()
            .map(|one| note(one, failure))
            .collect_vec();
        if failure.reply.ending != Ending::Exited {
            notes.insert(0, format!("This run fails: {}.", ending(failure)));
        }
        Ok(Finding {
            id,
            rule: rules::text(id),
            input: input.clone(),
            expected: failure.expected.clone(),
            output: failure.reply.output.clone(),
            notes,
            like_input: found.pass.clone(),
            brief_walk_through: brief.unwrap_or(walk_through.clone()),
            walk_through,
            command,
            reproduce: format!("{} | {command_line}", judge::report::shell::printing(input)),
        })
    }

    pub(crate) fn heading(&self) -> String {
        match self.id {
            Rule::Undecided => self.rule.into(),
            id => format!("breaks rule `{id}`: {}", self.rule),
        }
    }
}
