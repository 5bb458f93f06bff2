//! What Baekjoon gives each language: time, memory, stack and heap.

use super::executable::{Executable, SHELLS};
use clap::ValueEnum;
use itertools::Itertools;
use judge::run::{Limits, MB};
use serde::Serialize;
use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// Programs that only start another.
const LAUNCHERS: &str = "env nice nohup setsid stdbuf taskset time timeout uv uvx poetry pipenv pdm pixi \
    conda mamba micromamba pyenv mise npx";
/// Java takes no larger stack.
const JAVA_STACK_MEGABYTES: u64 = 1024;
/// As on Baekjoon, in kilobytes.
const NODE_STACK: &str = "--stack-size=65536";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
#[value(rename_all = "lower")]
pub enum Language {
    #[value(aliases = ["c", "cpp", "c++", "rust"])]
    Native,
    #[value(aliases = ["python3", "py"])]
    Python,
    #[value(alias = "pypy3")]
    PyPy,
    Java,
    Kotlin,
    #[value(aliases = ["nodejs", "javascript", "js"])]
    Node,
}

impl Language {
    /// By the program that is run, or its `#!` line. Other words of the command do not count.
    pub(super) fn of(executable: &Executable) -> Language {
        let words: Vec<&str> = executable.words.iter().map(String::as_str).collect();
        let interpreter: Vec<_> = executable.interpreter.iter().map(String::as_str).collect();
        let language = Language::of_command(&words).or_else(|| Language::of_command(&interpreter));
        language.unwrap_or(Language::Native)
    }

    /// A launcher stands for the first program or script that it is given, as in `uv run a.py`.
    fn of_command(words: &[&str]) -> Option<Language> {
        let (&program, arguments) = words.split_first()?;
        let name = Path::new(program).file_stem()?.to_str()?;
        let launched: Vec<&str> = match arguments {
            ["-c", script, ..] if SHELLS.contains(&name) => script.split_whitespace().collect(),
            _ if LAUNCHERS.split(' ').contains(&name) => arguments.into(),
            _ => return Language::of_interpreter(program),
        };
        let named = |word: &str| Language::of_interpreter(word).or(Language::of_file(word));
        let is_a_program = |word: &&str| named(word).is_some() || which::which(word).is_ok();
        let first = launched.iter().position(is_a_program)?;
        named(launched[first]).or_else(|| Language::of_command(&launched[first..]))
    }

    fn of_interpreter(word: &str) -> Option<Language> {
        let name = Path::new(word).file_name()?.to_str()?.to_lowercase();
        let is_version = |c: char| c.is_ascii_digit() || c == '.';
        match name.trim_end_matches(".exe").trim_end_matches(is_version) {
            "python" | "py" => Some(Language::Python),
            "pypy" => Some(Language::PyPy),
            "java" => Some(Language::Java),
            "kotlin" => Some(Language::Kotlin),
            "node" | "nodejs" => Some(Language::Node),
            _ => None,
        }
    }

    fn of_file(word: &str) -> Option<Language> {
        match Path::new(word).extension()?.to_str()? {
            "py" => Some(Language::Python),
            "java" | "jar" => Some(Language::Java),
            "kts" => Some(Language::Kotlin),
            "js" | "mjs" | "cjs" => Some(Language::Node),
            _ => None,
        }
    }

    pub fn allowance(self, limits: Limits) -> LimitsInForce {
        let (seconds, megabytes) = (limits.time.as_secs_f64(), limits.memory / MB);
        let (seconds, megabytes) = match self {
            Language::Native => (seconds, megabytes),
            Language::Python => (3.0 * seconds + 2.0, 2 * megabytes + 32),
            Language::PyPy => (3.0 * seconds + 2.0, 2 * megabytes + 128),
            Language::Java | Language::Kotlin => (2.0 * seconds + 1.0, 2 * megabytes + 16),
            Language::Node => (3.0 * seconds + 2.0, 2 * megabytes),
        };
        LimitsInForce {
            language: self,
            seconds,
            megabytes,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct LimitsInForce {
    pub language: Language,
    pub seconds: f64,
    pub megabytes: u64,
}

impl LimitsInForce {
    /// The command, with the stack and the heap that a real judge gives its language. Options of the
    /// user's own come later, and so win.
    pub(super) fn command(&self, executable: &Executable) -> Command {
        let mut words = executable.arguments.clone();
        words.insert(0, executable.path.clone().into());
        let is_node = |word: &OsString| {
            word.to_str().and_then(Language::of_interpreter) == Some(Language::Node)
        };
        // Node takes this option on its command line alone, so a `#!` line is written out.
        let interpreter: Vec<_> = executable.interpreter.iter().map(OsString::from).collect();
        if interpreter.iter().any(is_node) {
            words = [interpreter, words].concat();
        }
        if let (Some(node), Language::Node) = (words.iter().position(is_node), self.language) {
            words.insert(node + 1, NODE_STACK.into());
        }
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        if matches!(self.language, Language::Java | Language::Kotlin) {
            let stack = self.megabytes.min(JAVA_STACK_MEGABYTES);
            // Java 8 reads only the second variable, and the main thread's stack obeys only the first.
            for (name, option) in [
                ("JDK_JAVA_OPTIONS", format!("-Xss{stack}m ")),
                ("JAVA_TOOL_OPTIONS", self.java_heap(executable)),
            ] {
                command.env(name, option + &env::var(name).unwrap_or_default());
            }
        }
        command
    }

    /// As on Baekjoon: the serial collector, and a heap that may outgrow the limit, so that only the
    /// memory in use counts. It starts small and grows slowly, so that garbage does not fill the limit.
    fn java_heap(&self, executable: &Executable) -> String {
        let young = (self.megabytes / 12).clamp(4, 64);
        let variables = ["JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS"].map(env::var);
        let inherited = variables.iter().flatten().flat_map(|text| text.split(' '));
        let mut heap = format!("-Xms{}m -Xmn{young}m -XX:MinHeapFreeRatio=20 ", 2 * young);
        // Java refuses a second collector.
        let is_a_collector =
            |option: &str| option.starts_with("-XX:+Use") && option.ends_with("GC");
        if !executable.all_words().chain(inherited).any(is_a_collector) {
            heap += "-XX:+UseSerialGC ";
        }
        heap
    }
}

/// Without the JVM's notes on the options that the judge has set.
pub(super) fn programs_own(stderr: &[u8]) -> String {
    let notes = [
        "Picked up JAVA_TOOL_OPTIONS: ",
        "NOTE: Picked up JDK_JAVA_OPTIONS: ",
    ];
    let is_own = |line: &&str| !notes.iter().any(|note| line.starts_with(note));
    let text = String::from_utf8_lossy(stderr);
    text.split_inclusive('\n').filter(is_own).collect()
}
