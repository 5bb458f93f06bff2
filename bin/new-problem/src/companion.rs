//! A problem as the browser extension Competitive Companion sends it.

use crate::create::{self, NewProblem};
use crate::manifest;
use crate::page::Page;
use anyhow::{Result, bail};
use judge::problem::settings::Settings;
use judge::text::clipped;
use serde::Deserialize;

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
        let (page, existing) = Page::find(&self.name, &self.url)?;
        let wanted = page.short_name();
        let is_interactive = self.interactive == Some(true);
        // The samples of an interactive problem are dialogues.
        let samples = self.tests.iter().filter(|_| !is_interactive);
        let mut streams = [&self.input, &self.output].into_iter().flatten();
        let problem = NewProblem {
            is_interactive,
            wants_named_files: streams.any(|stream| !stream.kind.starts_with("std")),
            title: self.name.clone(),
            url: self.url.clone(),
            judge: page.judge,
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
        let test = |name: &str| format!("  test it: {}", create::test_command(name));
        if let Some(name) = existing {
            let change = if problem.add_samples_to(&name)? {
                "now has its samples"
            } else {
                "is left as it is"
            };
            return Ok(vec![
                format!("{title}: it is here already as {name}, which {change}"),
                test(&name),
            ]);
        }
        let others = (2..100).map(|number| format!("{wanted}-{number}"));
        for name in [wanted.clone()].into_iter().chain(others) {
            if manifest::check_name(&name).is_ok() && create::obstacle(&name)?.is_none() {
                problem.create(&name)?;
                let count = problem.samples.len();
                let mut lines = vec![format!(
                    "{title}: made bin/{name}.rs and cases/{name}; samples: {count}"
                )];
                lines.extend(Task::remarks(&problem).map(|remark| format!("  {remark}")));
                lines.push(test(&name));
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
}
