//! Finds the file that a command runs, or says why it cannot run.

use anyhow::{Context, Result, bail, ensure};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub const SHELLS: [&str; 6] = ["sh", "bash", "dash", "zsh", "cmd", "pwsh"];

pub struct Executable {
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    /// The whole command, as it was given.
    pub words: Vec<String>,
    /// The words after the `#!` of a script.
    pub interpreter: Vec<String>,
}

impl Executable {
    pub fn locate(command: &[OsString]) -> Result<Executable> {
        let (program, arguments) = command.split_first().context("no command to run")?;
        let locate = || -> Result<Executable> {
            let path = which::which(program).ok();
            let path = path.with_context(|| why_not_found(program))?;
            Ok(Executable {
                interpreter: interpreter(&path)?,
                path,
                arguments: arguments.into(),
                words: command.iter().map(|w| w.display().to_string()).collect(),
            })
        };
        locate().with_context(|| format!("cannot run {program:?}"))
    }

    /// The words of the `#!` line and of the command, split even within a shell's `-c`.
    pub fn all_words(&self) -> impl Iterator<Item = &str> {
        let texts = self.interpreter.iter().chain(&self.words);
        texts.flat_map(|text| text.split_whitespace())
    }

    fn names(&self, programs: &[&str]) -> bool {
        let mut names = self.all_words().map(Path::new).flat_map(Path::file_stem);
        names.any(|name| programs.iter().any(|&program| name == program))
    }

    pub fn builds_first(&self) -> bool {
        self.names(&["cargo", "go", "dotnet", "zig"]) && self.names(&["run", "r"])
    }

    pub fn is_script(&self) -> bool {
        !self.interpreter.is_empty() || self.names(&SHELLS)
    }
}

fn why_not_found(program: &OsStr) -> &'static str {
    let path = Path::new(program);
    if path.is_file() && path.components().count() > 1 {
        "it is not executable; compile it, or put its interpreter first"
    } else if path.is_file() {
        "it is not on the PATH; put ./ or its interpreter first"
    } else if program.to_string_lossy().contains(' ') {
        "there is no such executable file; do not quote the whole command"
    } else {
        "there is no such executable file"
    }
}

/// The system would say "no such file" of a bad `#!` line, and hand a text with none to a shell.
fn interpreter(path: &Path) -> Result<Vec<String>> {
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut head));
    // A binary may be executable without being readable, and its header holds a zero byte.
    if !cfg!(unix) || read.is_err() || (!head.starts_with(b"#!") && head.contains(&0)) {
        return Ok(Vec::new());
    }
    let head = String::from_utf8_lossy(&head);
    let line = head.split('\n').next().unwrap_or_default();
    let Some(interpreter) = line.strip_prefix("#!") else {
        ensure!(
            !line.starts_with("\u{FEFF}#!"),
            "a BOM stands before its #! line; save it without one, or put its interpreter first"
        );
        bail!("it is not a binary and has no #! line; compile it, or put its interpreter first");
    };
    ensure!(
        !interpreter.ends_with('\r'),
        "its #! line ends in CRLF; save it with LF line endings, or put its interpreter first"
    );
    let mut words = interpreter.split_whitespace();
    let mut name = words.next().unwrap_or_default();
    if name.ends_with("/env") {
        let is_program = |word: &&str| !word.starts_with('-') && !word.contains('=');
        name = words.next().filter(is_program).unwrap_or(name);
    }
    ensure!(
        which::which(name).is_ok(),
        "its #! line names {name:?}, which is not installed"
    );
    Ok(interpreter.split_whitespace().map(String::from).collect())
}
