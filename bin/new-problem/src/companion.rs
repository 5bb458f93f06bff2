//! A problem as the browser extension Competitive Companion sends it.

use crate::create::{self, NewProblem};
use crate::manifest;
use anyhow::{Result, bail};
use hyper::Uri;
use judge::problem;
use judge::problem::settings::{JUDGES, Settings};
use judge::text::clipped;
use serde::Deserialize;

/// In characters. A title is cut to this, at the end of a word if there is one.
const LONGEST_NAME: usize = 24;

/// A limit that the extension could not read is `null`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    name: String,
    url: String,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
}

impl Task {
    /// Makes the problem, unless it is there already. Returns the lines to show.
    pub fn create(self) -> Result<Vec<String>> {
        let address: Uri = self.url.parse().unwrap_or_default();
        let judge = judge_at(address.host().unwrap_or_default())?;
        let wanted = self.short_name(address.path(), judge.is_some());
        let is_interactive = self.interactive == Some(true);
        // The samples of an interactive problem are dialogues.
        let samples = self.tests.iter().filter(|_| !is_interactive);
        let mut streams = [&self.input, &self.output].into_iter().flatten();
        let problem = NewProblem {
            is_interactive,
            wants_named_files: streams.any(|stream| !stream.kind.starts_with("std")),
            title: self.name.clone(),
            url: self.url.clone(),
            judge,
            seconds: self
                .time_limit
                .map(|time| time / 1000.0)
                .filter(|time| Settings::SECONDS.contains(time)),
            megabytes: self
                .memory_limit
                .map(|size| size as u64)
                .filter(|size| Settings::MEGABYTES.contains(size)),
            samples: samples
                .map(|one| [one.input.clone(), one.output.clone()])
                .collect(),
        };

        let title = clipped(&self.name, 80);
        let others = (2..100).map(|number| format!("{wanted}-{number}"));
        for name in [wanted.clone()].into_iter().chain(others) {
            let test = format!("  test it: {}", create::test_command(&name));
            if problem.is_at(&name) {
                return Ok(vec![
                    format!("{title}: it is here already as {name}, which is left as it is"),
                    test,
                ]);
            } else if manifest::check_name(&name).is_ok() && create::obstacle(&name)?.is_none() {
                problem.create(&name)?;
                let count = problem.samples.len();
                let mut lines = vec![format!(
                    "{title}: made bin/{name}.rs and cases/{name}; samples: {count}"
                )];
                lines.extend(Task::remarks(&problem).map(|remark| format!("  {remark}")));
                lines.push(test);
                return Ok(lines);
            }
        }
        bail!("too many problems are named {wanted}")
    }

    fn remarks(problem: &NewProblem) -> impl Iterator<Item = &'static str> {
        let remarks = [
            (
                problem.is_interactive,
                "it is interactive, so it has no cases yet; put an interactor.rs, and inputs for that, into its folder",
            ),
            (problem.wants_named_files, create::NAMED_FILES),
            (
                problem.judge.is_none(),
                "its site is in no judge's `sites` in cases/judges.toml, so it has no `judge`",
            ),
            (
                problem.seconds.is_none(),
                "no usable time limit came with it; set `time-limit`",
            ),
            (
                problem.megabytes.is_none(),
                "no usable memory limit came with it; set `memory-limit`",
            ),
        ];
        remarks
            .into_iter()
            .filter_map(|(applies, remark)| applies.then_some(remark))
    }

    /// The contest and the letter, as `1850a` or `abc300c`; or else the end of a known judge's URL, as
    /// `1008` or `aplusb`; or else the title.
    fn short_name(&self, path: &str, is_known: bool) -> String {
        let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
        let contest = parts.array_windows().find_map(|&[before, part]| {
            let is_a_contest = matches!(before, "contest" | "contests" | "gym")
                || (before == "problem" && parts[0] == "problemset");
            is_a_contest.then(|| slug(part))
        });
        let name = match (contest, letter(&self.name), parts.last()) {
            (Some(contest), Some(letter), _) if contest.ends_with(char::is_numeric) => {
                contest + &letter
            }
            (Some(contest), Some(letter), _) if !contest.is_empty() => {
                format!("{contest}-{letter}")
            }
            (.., Some(last)) if is_known => slug(last),
            _ => slug(&self.name),
        };
        if name.is_empty() {
            "problem".into()
        } else {
            name
        }
    }
}

/// The judge that has this host, or one above it, among its `sites`.
fn judge_at(host: &str) -> Result<Option<String>> {
    let host = format!(".{}", host.to_lowercase());
    let has_it = |judge: &Settings| {
        judge
            .sites
            .iter()
            .any(|site| host.ends_with(&format!(".{site}")))
    };
    let mut judges = Settings::of_judges(&problem::read(JUDGES)?)?.into_iter();
    Ok(judges.find_map(|(name, judge)| has_it(&judge).then_some(name)))
}

/// Of a title such as `B. Spreadsheets`, `E2. Paths`, `Ex - Trees` or `Problem A - Access Denied`.
fn letter(title: &str) -> Option<String> {
    let title = title.trim_start_matches("Problem ");
    let (letter, rest) = title.split_at(title.find(|c: char| !c.is_ascii_alphanumeric())?);
    let is_set_off = rest.starts_with(". ") || rest.starts_with(" - ");
    (is_set_off && (1..=3).contains(&letter.len())).then(|| letter.to_lowercase())
}

/// Its first words, in any script, joined by dashes.
fn slug(text: &str) -> String {
    let (text, mut slug) = (text.to_lowercase(), String::new());
    for word in text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
    {
        if slug.is_empty() {
            slug.extend(word.chars().take(LONGEST_NAME));
        } else if slug.chars().count() + word.chars().count() < LONGEST_NAME {
            slug += &format!("-{word}");
        } else {
            break;
        }
    }
    slug
}
