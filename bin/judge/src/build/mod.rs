//! Builds a pasted file as a judge does: copied to an empty folder, with bare `rustc`.

mod allowed;
mod cache;
mod clippy;
pub(crate) mod cpp;
mod crates;
mod toolchain;

use crate::files::data::Data;
use crate::problem::settings::{Crates, Settings};
use crate::run::{self, Limits, MB, Run};
use anyhow::{Context, Result, bail};
use crates::Built;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fmt, fs};
use toolchain::Toolchain;

/// The error when a compiler has run, and refuses the code.
#[derive(Debug)]
pub struct CompileError(String);

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}

/// The flag that builds a library to be loaded, in place of a program.
pub const LIBRARY: &str = "--crate-type=cdylib";

const ONE_FILE: &str = "a judge gets one file, so paste in the code that it needs";

/// `rustc`, set up as a problem's judge has it.
pub struct Compiler {
    pub settings: Settings,
    toolchain: Toolchain,
    crates: Built,
}

impl Compiler {
    pub fn new(settings: Settings) -> Result<Compiler> {
        let toolchain = Toolchain::nearest(settings.rust.as_deref())?;
        let crates = match settings.crates {
            Crates::Any(false) => Built::default(),
            _ => Built::by(&toolchain)?,
        };
        Ok(Compiler {
            settings,
            toolchain,
            crates,
        })
    }

    /// A number that has wrapped must not become an input, an answer or a verdict. A helper is sent
    /// to no judge, so it may use the package's crates; one that needs none does not wait for them.
    pub(crate) fn helper(&self, path: &str, source: &str) -> Result<PathBuf> {
        let build = |with: &Compiler| with.single_file(path, source, &["-Coverflow-checks=yes"]);
        match build(self) {
            Err(error)
                if error.is::<CompileError>()
                    && !matches!(self.settings.crates, Crates::Any(true)) =>
            {
                let mut settings = self.settings.clone();
                settings.crates = Crates::Any(true);
                build(&Compiler::new(settings)?)
            }
            built => built,
        }
    }

    /// Which compiler this is, if the judge has another.
    fn note(&self) -> Option<String> {
        let wanted = self.settings.rust.as_deref()?;
        let (used, judge) = (self.toolchain.version(), self.settings.judge_name());
        (!self.toolchain.is(wanted)).then(|| {
            format!("built with Rust {used}, but {judge} has {wanted}; `rustup toolchain install {wanted}` gets it")
        })
    }

    /// `path` is what messages and panics call the file.
    pub fn single_file(&self, path: &str, source: &str, flags: &[&str]) -> Result<PathBuf> {
        let built = self.program(&[(&within_a_folder(path), source)], flags);
        match built {
            Err(error) if error.is::<CompileError>() => {
                let judge = self.settings.judge_name();
                Err(error.context(format!("{path} does not build as on {judge}")))
            }
            built => built,
        }
    }

    /// The first file is the crate's root. The flags come after the judge's, and so win.
    pub fn program(&self, files: &[(&str, &str)], flags: &[&str]) -> Result<PathBuf> {
        let mut rustc = self.command(&self.toolchain.rustc);
        rustc.arg("--emit=link,dep-info=main.d");
        if !flags.contains(&LIBRARY) {
            rustc.args(self.stack_flag());
        }
        rustc.args(flags).arg(files[0].0);
        let ingredients = (
            files,
            rustc.get_args().map(OsStr::to_owned).collect::<Vec<_>>(),
            &self.settings.variables,
            &self.toolchain.rustc,
            &self.toolchain.description,
            &self.crates.dates,
        );
        cache::program(ingredients, |folder, program| {
            write_all(folder, files)?;
            rustc.arg("-o").arg(program).current_dir(folder);
            // Microsoft's linkers would share one server, which is killed when its first build ends.
            rustc.env(
                "_MSPDBSRV_ENDPOINT_",
                folder.file_name().unwrap_or_default(),
            );
            // The judge has none of this machine's variables, so it is built again without those it read.
            loop {
                let mut variables = self.compile(&rustc, folder, files)?;
                variables.retain(|name| rustc.get_envs().all(|(known, _)| known != &**name));
                if variables.is_empty() {
                    return Ok(());
                }
                for name in variables {
                    rustc.env_remove(name);
                }
            }
        })
    }

    fn command(&self, compiler: &Path) -> Command {
        let settings = &self.settings;
        let mut rustc = Command::new(compiler);
        let edition = env::var("PASTE_EDITION").unwrap_or(settings.edition());
        rustc.arg(format!("--edition={edition}"));
        rustc.args(["--crate-name=main", "-Cstrip=debuginfo"]);
        rustc.args(settings.flags());
        rustc.args(
            self.crates
                .flags(|one| allowed::allows(&settings.crates, one)),
        );
        rustc.envs(&settings.variables);
        rustc
    }

    /// Windows takes a program's stack from its file. So does macOS, for one above 64 MB.
    fn stack_flag(&self) -> Option<String> {
        /// The linker for Apple's processors allows no more.
        const MOST_ON_MACOS: u64 = 512 * MB;

        let bytes = self.settings.stack_bytes();
        let argument = if self.toolchain.description.contains("-windows-msvc") {
            format!("/STACK:{bytes}")
        } else if cfg!(windows) {
            format!("-Wl,--stack,{bytes}")
        } else if cfg!(target_os = "macos") {
            format!("-Wl,-stack_size,{:#x}", bytes.min(MOST_ON_MACOS))
        } else {
            return None;
        };
        Some(format!("-Clink-arg={argument}"))
    }

    /// Returns the variables that the code has read. It may read no other file.
    fn compile(
        &self,
        rustc: &Command,
        folder: &Path,
        files: &[(&str, &str)],
    ) -> Result<Vec<String>> {
        let run = tool(rustc)?;
        if run.code() != Some(0) {
            bail!(CompileError(self.explained(&complaint(&run)?)));
        }
        let mut variables = Vec::new();
        let list = fs::read_to_string(folder.join("main.d"));
        for line in list
            .context("rustc has built nothing; check `flags`")?
            .lines()
        {
            if let Some(variable) = line.strip_prefix("# env-dep:") {
                variables.extend(variable.split_once('=').map(|(name, _)| name.to_string()));
            } else if let Some(path) = line.strip_suffix(':').map(|path| path.replace("\\ ", " "))
                && files
                    .iter()
                    .all(|(name, _)| Path::new(name) != Path::new(&path))
            {
                bail!(CompileError(format!("it reads {path}; {ONE_FILE}")));
            }
        }
        Ok(variables)
    }

    /// Rustc's message, after one line with the cause: the first error, and what the judge may lack.
    fn explained(&self, message: &str) -> String {
        let says = |parts: &[&str]| parts.iter().any(|part| message.contains(part));
        let first_error = message.lines().find(|line| line.starts_with("error"));
        let first_error = first_error.unwrap_or("rustc has failed");
        let cause = if says(&[
            "error[E0583]",
            "error: couldn't read",
            "error: environment variable",
        ]) {
            ONE_FILE.into()
        } else if let Some(advice) = allowed::advice(&self.settings, &self.crates, message) {
            // It may as well be a slip of the keys.
            format!("{first_error}; {advice}")
        } else {
            first_error.into()
        };
        // Its advice to add a file or a crate would not help here.
        let is_useless =
            |line: &&str| line.contains("to create the module") || line.contains("`cargo add");
        let lines: Vec<_> = message.lines().filter(|line| !is_useless(line)).collect();
        let mut text = format!("{cause}\nrustc says:\n{}", lines.join("\n").trim());
        text.extend(self.note().map(|note| format!("\n{note}")));
        text
    }
}

/// A path that leads out of no folder.
fn within_a_folder(path: &str) -> String {
    path.replace("..", "up")
        .replace(':', "")
        .trim_start_matches(['/', '\\'])
        .into()
}

fn write_all(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, text)?;
    }
    Ok(())
}

/// A run of a compiler or of Cargo, which takes what it needs.
fn tool(command: &Command) -> Result<Run> {
    let limits = Limits {
        memory: Limits::ANY_MEMORY,
        stack: None,
        ..Limits::of_time(Duration::from_secs(3600))
    };
    run::run(command, &Data::of("")?, limits)
}

/// What a tool has printed to stderr, or else how it ended.
fn complaint(run: &Run) -> Result<String> {
    let stderr = String::from_utf8_lossy(&run.stderr.bytes()?)
        .trim()
        .to_string();
    Ok(if stderr.is_empty() {
        format!("it {}", run.ending)
    } else {
        stderr
    })
}

/// What a tool prints as it succeeds.
fn printed_by(command: &Command) -> Result<String> {
    let (run, name) = (tool(command)?, command.get_program().display());
    if run.code() != Some(0) {
        bail!("{name} says:\n{}", complaint(&run)?);
    }

    Ok(String::from_utf8_lossy(&run.stdout.bytes()?).into())
}
