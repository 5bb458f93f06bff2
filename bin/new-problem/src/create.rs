//! Writes a problem whole, or not at all.

use crate::manifest::{self, Manifest};
use crate::page::LONGEST_COMMENT;
use anyhow::{Context, Result, bail};
use judge::files::saving;
use judge::problem::settings::{JUDGES, Settings};
use judge::problem::{self, root};
use judge::report::shell;
use judge::run::signals;
use judge::text::{clipped, printable};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use toml_edit::Value;

const TEMPLATE: &str = "bin/template.rs";
pub const NAMED_FILES: &str = "its judge wants named files, but the tests use stdin and stdout; \
    change that before you submit";

#[derive(Default)]
pub struct NewProblem {
    pub title: String,
    pub url: String,
    pub judge: Option<String>,
    pub seconds: Option<f64>,
    pub megabytes: Option<u64>,
    /// Each input, with its answer.
    pub samples: Vec<[String; 2]>,
    pub is_interactive: bool,
    pub wants_named_files: bool,
}

pub fn test_command(name: &str) -> String {
    format!(
        "cargo test --test cases {}",
        shell::word(format!("{name}/"))
    )
}

/// What already has a problem's name, if anything does.
pub fn obstacle(name: &str) -> Result<Option<String>> {
    let paths = [format!("bin/{name}.rs"), format!("cases/{name}")];
    let found = paths
        .into_iter()
        .find(|path| root().join(path).symlink_metadata().is_ok());
    let has_binary = Manifest::read()?.has_binary(name)?;
    Ok(found.or(has_binary.then(|| format!("a binary named {name}"))))
}

impl NewProblem {
    /// The title and the URL, as comments. Nothing in them can end the line or hide in it.
    fn heading(&self, comment: &str) -> String {
        let lines = [&self.title, &self.url]
            .into_iter()
            .filter(|text| !text.is_empty());
        lines
            .map(|text| format!("{comment} {}\n", clipped(text, LONGEST_COMMENT)))
            .collect()
    }

    fn sample_files(&self, folder: &Path) -> Vec<(PathBuf, &[u8])> {
        let mut files = Vec::new();
        for (number, [input, answer]) in (1..).zip(&self.samples) {
            files.push((folder.join(format!("sample-{number}.in")), input.as_bytes()));
            files.push((
                folder.join(format!("sample-{number}.out")),
                answer.as_bytes(),
            ));
        }
        files
    }

    /// Whether it has added them, which it does only to a problem that has none.
    pub fn add_samples_to(&self, name: &str) -> Result<bool> {
        let folder = root().join("cases").join(name);
        let mut names = folder.read_dir()?.flatten().map(|file| file.file_name());
        if self.samples.is_empty()
            || names.any(|name| name.to_string_lossy().starts_with("sample-"))
        {
            return Ok(false);
        }
        saving::create_all(&self.sample_files(&folder)).map(|()| true)
    }

    /// A key that is not known stands as a comment, for the user to fill in.
    fn settings(&self) -> String {
        let line = |key: &str, value: Option<String>, example: &str| match value {
            Some(value) => format!("{key} = {value}\n"),
            None => format!("# {key} = {example}\n"),
        };
        let judge = self
            .judge
            .as_ref()
            .map(|name| Value::from(printable(name)).to_string());
        let mut text = self.heading("#")
            + &line("judge", judge, r#""codeforces""#)
            + &line("time-limit", self.seconds.map(|one| one.to_string()), "2")
            + &line(
                "memory-limit",
                self.megabytes.map(|one| one.to_string()),
                "256",
            );
        if self.is_interactive {
            text += "interactor = [\"interactor.rs\"] # yours to write\n";
        }
        if self.wants_named_files {
            text += &format!("# {NAMED_FILES}\n");
        }
        text
    }

    pub fn create(&self, name: &str) -> Result<()> {
        manifest::check_name(name)?;
        let settings = self.settings();
        Settings::parse(&settings, || problem::read(JUDGES))?;
        let source = self.heading("//") + &problem::read(TEMPLATE)?;

        // Two of these commands at once would each write Cargo.toml without the other's problem.
        let lock = File::create(problem::scratch()?.join("new-problem.lock"))?;
        lock.lock()?;
        signals::check_for_end()?;
        if let Some(obstacle) = obstacle(name)? {
            bail!("there is {obstacle} already, so nothing was made");
        }
        let (path, folder) = (format!("bin/{name}.rs"), root().join("cases").join(name));
        let mut files = self.sample_files(&folder);
        files.push((folder.join(Settings::FILE), settings.as_bytes()));
        files.push((root().join(&path), source.as_bytes()));

        fs::create_dir(&folder).with_context(|| format!("cannot make cases/{name}"))?;
        let made = saving::create_all(&files).and_then(|()| {
            let added = Manifest::read().and_then(|manifest| manifest.add_binary(name, &path));
            added.inspect_err(|_| _ = fs::remove_file(root().join(&path)))
        });
        made.inspect_err(|_| _ = fs::remove_dir_all(&folder))
    }
}
