//! A scratch copy of the package, and what its commands print.

use casebook::package::root;
use casebook::testing::{command, finish_within, start};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::Duration;
use tempfile::TempDir;

/// A solution of "add two numbers".
pub const SUM: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let sum: i64 = input.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum();
    println!("{sum}");
}"#;

pub struct Copy(TempDir);

pub struct Report {
    pub passed: bool,
    pub text: String,
}

/// All copies build in one folder, so they take turns with Cargo.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

fn target() -> PathBuf {
    casebook::build::scratch().unwrap().join("copies")
}

/// The program behind `cargo test --test cases`, built from a copy that is gone before it runs. So
/// each use shows that it finds its package at run time.
static HARNESS: LazyLock<PathBuf> = LazyLock::new(|| {
    let copy = Copy::new();
    let _turn = take_turn();
    let built = copy
        .cargo_in_turn("test --test cases --no-run --message-format json", &[])
        .passes(&[]);
    let messages = built
        .text
        .lines()
        .flat_map(serde_json::from_str::<serde_json::Value>);
    let cases = messages
        .into_iter()
        .find(|message| message["target"]["name"] == "cases")
        .unwrap();
    let built = Path::new(cases["executable"].as_str().unwrap());
    let kept = built.with_file_name("harness");
    let _ = fs::remove_file(&kept);
    fs::hard_link(built, &kept).unwrap();
    kept
});

impl Copy {
    pub fn new() -> Copy {
        let copy = Copy(tempfile::tempdir().unwrap());
        for part in [
            "Cargo.toml",
            "Cargo.lock",
            "README.md",
            ".cargo",
            "src",
            "bin",
            "tests",
            "benches",
            "cases",
        ] {
            for entry in walkdir::WalkDir::new(root().join(part)) {
                let path = entry.unwrap().into_path();
                if path.is_file() {
                    copy.write(path.strip_prefix(root()).unwrap(), fs::read(&path).unwrap());
                }
            }
        }
        copy
    }

    /// With a fourth problem, `sum`, and these files in its folder of cases beside `1.in` and `1.out`.
    pub fn with_problem(source: &str, files: &[(&str, &str)]) -> Copy {
        let copy = Copy::new();
        copy.append(
            "Cargo.toml",
            "\n[[bin]]\nname = \"sum\"\npath = \"bin/sum.rs\"\n",
        );
        copy.write("bin/sum.rs", source);
        for (name, text) in [("1.in", "1 2\n"), ("1.out", "3\n")].iter().chain(files) {
            copy.write(format!("cases/sum/{name}"), text);
        }
        copy
    }

    pub fn with_edit(path: &str, old: &str, new: &str) -> Copy {
        let copy = Copy::new();
        copy.edit(path, old, new);
        copy
    }

    /// With a statement at the start of `Dungeon::generate`, where `s1` is known.
    pub fn with_isaac_doing(statement: &str) -> Copy {
        let line = "let mut rng = Rng::new(seed);";
        Copy::with_edit(
            "src/main.rs",
            line,
            &format!("let s1 = seed.0 % (1 << 31); {statement}\n{line}"),
        )
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, text: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert_eq!(
            text.matches(old).count(),
            1,
            "{path} must hold {old:?} once"
        );
        self.write(path, text.replace(old, new));
    }

    pub fn run(&self, command: &mut Command) -> Report {
        let child = start(command.current_dir(&self.0), b"");
        let output = finish_within(child, Duration::from_secs(1800)).expect("it never ended");
        let text = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into();
        Report {
            passed: output.status.success(),
            text,
        }
    }

    pub fn harness(&self, arguments: &str) -> Command {
        let mut command = command(&*HARNESS);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_remove("INSTA_UPDATE");
        command
    }

    /// As `cargo test --test cases -- ARGUMENTS`.
    pub fn test(&self, arguments: &str) -> Report {
        self.run(&mut self.harness(arguments))
    }

    pub fn cargo(&self, arguments: &str) -> Report {
        self.cargo_with(arguments, &[])
    }

    pub fn cargo_with(&self, arguments: &str, variables: &[(&str, &str)]) -> Report {
        let _turn = take_turn();
        self.cargo_in_turn(arguments, variables)
    }

    fn cargo_in_turn(&self, arguments: &str, variables: &[(&str, &str)]) -> Report {
        // Cargo goes by a file's age, and may have built another copy since these were written.
        for path in [
            "src/lib.rs",
            "src/main.rs",
            "bin/rpg.rs",
            "bin/maze_tower.rs",
        ] {
            self.append(path, "");
        }
        let mut cargo = command(env!("CARGO"));
        cargo
            .args(arguments.split(' '))
            .envs(variables.iter().copied());
        self.run(cargo.env("CARGO_TARGET_DIR", target()))
    }

    pub fn commit(&self) {
        let script = "git init -q && git add -A && \
            git -c user.name=test -c user.email=test@example.invalid commit -qm test";
        self.run(command("sh").args(["-c", script])).passes(&[]);
    }
}

impl Report {
    #[track_caller]
    fn shows(self, passed: bool, parts: &[&str]) -> Report {
        assert_eq!(self.passed, passed, "{}", self.text);
        for part in parts {
            assert!(
                self.text.contains(part),
                "{part:?} is not in:\n{}",
                self.text
            );
        }
        self
    }

    #[track_caller]
    pub fn passes(self, parts: &[&str]) -> Report {
        self.shows(true, parts)
    }

    #[track_caller]
    pub fn fails(self, parts: &[&str]) -> Report {
        self.shows(false, parts)
    }

    #[track_caller]
    pub fn lacks(self, part: &str) -> Report {
        assert!(!self.text.contains(part), "{part:?} is in:\n{}", self.text);
        self
    }

    /// The rest of the line that follows the last of these words.
    pub fn after(&self, words: &str) -> &str {
        let (_, rest) = self.text.rsplit_once(words).expect(&self.text);
        rest.lines().next().unwrap().trim()
    }
}
