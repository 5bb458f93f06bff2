//! A scratch copy of the package, and its commands.

use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard};
use testkit::{Check, Ran, Scratch};

/// A solution of "add two numbers".
pub const SUM: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let sum: i64 = input.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum();
    println!("{sum}");
}"#;

pub const ECHO: &str =
    r#"fn main() { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap()); }"#;

/// `deep(1_000_000)` is 3, and takes over 300 MB of stack.
pub const DEEP: &str = "fn deep(n: u32) -> u32 {
    if n == 0 { 3 } else { std::hint::black_box([deep(n - 1); 100])[0] }
}";

/// `SUM`, which begins with this statement.
pub fn doing(statement: &str) -> String {
    SUM.replace("fn main() {", &format!("fn main() {{ {statement}"))
}

/// `SUM`, which prints the value of an expression in place of the sum.
pub fn printing(expression: &str) -> String {
    SUM.replace("\"{sum}\"", &format!("\"{{}}\", {expression}"))
}

/// The `target` folder of every copy.
pub fn target() -> PathBuf {
    judge::problem::scratch().unwrap().join("copies")
}

pub struct Checkout(Scratch);

impl Deref for Checkout {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

/// All copies build in one folder, so they take turns with Cargo.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// The program behind `cargo test --test cases`, built from a copy that is gone before it runs. So
/// each use shows that it finds its package at run time.
static HARNESS: LazyLock<PathBuf> = LazyLock::new(|| {
    let _turn = take_turn();
    let arguments = "test --test cases --no-run --message-format json";
    let built = Checkout::new().cargo_in_turn(arguments, &[]).exited(0);
    let mut messages = built.stdout.lines().flat_map(str::parse);
    let cases = messages.find(|message: &serde_json::Value| message["target"]["name"] == "cases");
    let cases = cases.unwrap();
    let built = Path::new(cases["executable"].as_str().unwrap());
    let kept = built.with_file_name("harness");
    let _ = fs::remove_file(&kept);
    fs::hard_link(built, &kept).unwrap();
    kept
});

impl Checkout {
    pub fn new() -> Checkout {
        Checkout(Scratch::workspace())
    }

    /// With a fourth problem, `sum`, and these files in its folder of cases beside `1.in` and `1.out`.
    pub fn with_problem(source: &str, files: &[(&str, &str)]) -> Checkout {
        let copy = Checkout::new();
        copy.add_problem("sum", source);
        for (name, text) in [("1.in", "1 2\n"), ("1.out", "3\n")].iter().chain(files) {
            copy.write(format!("cases/sum/{name}"), text);
        }
        copy
    }

    /// With one of those in `tests/problems`, as the problem `p`.
    pub fn with_stored(problem: &str) -> Checkout {
        let copy = Checkout::new();
        let folder = copy.path(format!("tests/harness/tests/problems/{problem}"));
        copy.add_problem(
            "p",
            &fs::read_to_string(folder.join("solution.rs")).unwrap(),
        );
        fs::rename(folder, copy.path("cases/p")).unwrap();
        copy
    }

    pub fn with_settings(source: &str, settings: &str) -> Checkout {
        Checkout::with_problem(source, &[("problem.toml", settings)])
    }

    pub fn with_edit(path: &str, old: &str, new: &str) -> Checkout {
        let copy = Checkout::new();
        copy.edit(path, old, new);
        copy
    }

    /// With a statement at the start of `Dungeon::generate`, where `s1` is known.
    pub fn with_isaac_doing(statement: &str) -> Checkout {
        let line = "let mut rng = Rng::new(seed);";
        let lines = format!("let s1 = seed.0 % (1 << 31); {statement}\n{line}");
        Checkout::with_edit("src/main.rs", line, &lines)
    }

    /// With a statement at the end of RPG's `solve`, where `quests` and `table` are known.
    pub fn with_rpg_doing(statement: &str) -> Checkout {
        let end = "    table.most_done\n}";
        Checkout::with_edit("bin/rpg.rs", end, &format!("{statement}\n{end}"))
    }

    pub fn harness(&self, arguments: &str) -> Command {
        let mut command = self.command(&*HARNESS, arguments);
        command
            .env_remove("INSTA_UPDATE")
            .env("CARGO_TARGET_DIR", target());
        command
    }

    /// Runs a shell script in which `$0` is the harness.
    #[cfg(target_os = "linux")]
    pub fn test_by_script(&self, script: &str) -> Ran {
        let mut shell = self.command("sh", "-c");
        shell.arg(script).arg(&*HARNESS);
        shell.env("CARGO_TARGET_DIR", target()).built()
    }

    /// As `cargo test --test cases -- ARGUMENTS`.
    pub fn test(&self, arguments: &str) -> Ran {
        self.harness(arguments).built()
    }

    pub fn test_with(&self, name: &str, value: &str, arguments: &str) -> Ran {
        self.harness(arguments).env(name, value).built()
    }

    pub fn cargo(&self, arguments: &str) -> Ran {
        self.cargo_with(arguments, &[])
    }

    pub fn cargo_with(&self, arguments: &str, variables: &[(&str, &str)]) -> Ran {
        let _turn = take_turn();
        self.cargo_in_turn(arguments, variables)
    }

    fn cargo_in_turn(&self, arguments: &str, variables: &[(&str, &str)]) -> Ran {
        // Cargo goes by a file's age, and may have built another copy since these were written.
        for path in "src/lib.rs src/main.rs bin/rpg.rs bin/maze_tower.rs bin/sum.rs".split(' ') {
            if self.path(path).exists() {
                self.append(path, "");
            }
        }
        let mut cargo = self.command(env!("CARGO"), arguments);
        cargo.envs(variables.iter().copied());
        cargo.env("CARGO_TARGET_DIR", target()).built()
    }

    pub fn commit(&self) {
        let commit = "-c user.name=test -c user.email=test@example.invalid commit -qm test";
        for arguments in ["init -q", "add -A", commit] {
            self.command("git", arguments).exits(0);
        }
    }
}

/// Asserts how a command has ended, and that it has printed each of these parts.
pub trait Report {
    fn passes(self, parts: &[&str]) -> Ran;
    fn fails(self, parts: &[&str]) -> Ran;
}

impl Report for Ran {
    #[track_caller]
    fn passes(self, parts: &[&str]) -> Ran {
        parts.iter().copied().fold(self.exited(0), Ran::says)
    }

    #[track_caller]
    fn fails(self, parts: &[&str]) -> Ran {
        self.check(self.code != Some(0), "it must fail");
        parts.iter().copied().fold(self, Ran::says)
    }
}
