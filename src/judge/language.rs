//! The time and memory that Baekjoon adds for slower languages.

use super::program::Executable;
use crate::problem::Limits;
use serde::Serialize;
use std::ffi::OsString;
use std::fmt;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Language {
    /// C, C++, Rust, and whatever else gets no allowance.
    Native,
    Python,
    PyPy,
    Java,
    Kotlin,
    Node,
}

impl Language {
    /// The first name of each is the one that is shown.
    pub const NAMES: [(Language, &[&str]); 6] = [
        (Language::Native, &["native", "c", "cpp", "c++", "rust"]),
        (Language::Python, &["python", "python3", "py"]),
        (Language::PyPy, &["pypy", "pypy3"]),
        (Language::Java, &["java"]),
        (Language::Kotlin, &["kotlin"]),
        (Language::Node, &["node", "nodejs", "javascript", "js"]),
    ];

    pub fn name(self) -> &'static str {
        Language::NAMES[self as usize].1[0]
    }

    /// The first interpreter that the command or its `#!` line names, as in `env pypy3 a.py`; or
    /// else the language of a file that it names, as in `uv run a.py`.
    pub(super) fn of(command: &[OsString], executable: &Executable) -> Language {
        let arguments: Vec<_> = command.iter().map(|word| word.to_string_lossy()).collect();
        let texts = arguments.iter().map(|text| &**text);
        let texts = executable.interpreter.as_deref().into_iter().chain(texts);
        let words: Vec<&str> = texts.flat_map(str::split_whitespace).collect();
        let interpreter = words.iter().find_map(|word| Language::of_interpreter(word));
        let source = || words.iter().find_map(|word| Language::of_file(word));
        interpreter.or_else(source).unwrap_or(Language::Native)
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

    pub fn allowance(self, Limits { seconds, megabytes }: Limits) -> Limits {
        let (seconds, megabytes) = match self {
            Language::Native => (seconds, megabytes),
            Language::Python => (3.0 * seconds + 2.0, 2 * megabytes + 32),
            Language::PyPy => (3.0 * seconds + 2.0, 2 * megabytes + 128),
            Language::Java | Language::Kotlin => (2.0 * seconds + 1.0, 2 * megabytes + 16),
            Language::Node => (3.0 * seconds + 2.0, 2 * megabytes),
        };
        Limits { seconds, megabytes }
    }
}

impl From<Language> for &str {
    fn from(language: Language) -> &'static str {
        language.name()
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct LimitsInForce {
    pub language: Language,
    pub seconds: f64,
    pub megabytes: u64,
}

impl fmt::Display for LimitsInForce {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let language = self.language.name();
        write!(
            f,
            "{} s, {} MB (language: {language})",
            self.seconds, self.megabytes
        )
    }
}
