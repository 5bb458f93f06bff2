//! What a user waits for: `cargo test --test cases` in a copy of the workspace, against the least that
//! the same work could take. Any of `edits`, `large`, `dialogue` and `memory` after `--` runs only those parts.

mod dialogue;

use anyhow::{Result, ensure};
use judge::timing::turns;
use std::process::Command;
use testkit::Scratch;
use testkit::memory::{growth, peak};

/// It copies its input to its output.
const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// A shell that runs a script in the copy, and builds in the copy's own `target`.
fn shell(copy: &Scratch, script: &str) -> Command {
    let mut shell = copy.command("sh", "-ec");
    shell
        .arg(script)
        .env("CARGO_TARGET_DIR", copy.path("target"));
    shell
}

/// What the script prints.
fn run(copy: &Scratch, script: &str) -> Result<String> {
    let output = shell(copy, script).output()?;
    let printed = [output.stderr, output.stdout].concat();
    let printed = String::from_utf8_lossy(&printed);
    ensure!(output.status.success(), "`{script}` fails:\n{printed}");
    Ok(printed.into())
}

fn time(copy: &Scratch, name: &str, [floor, wait]: [&str; 2]) -> Result<()> {
    // The first run builds the harness.
    run(copy, wait)?;
    let repeat =
        |script: &str, count: usize| (0..count).try_for_each(|_| run(copy, script).map(drop));
    let timing = turns::time(&|_, n| repeat(floor, n), &|_, n| repeat(wait, n), 1)?;
    let (seconds, ratio) = (timing.seconds[1], timing.ratio.median);
    println!("{name:<32}{seconds:.2} s, {ratio:.2}x `{floor}`");
    Ok(())
}

fn edits(copy: &Scratch) -> Result<()> {
    let edit = "echo // >>src/main.rs; cargo test --test cases";
    time(copy, "an edit of Isaac", ["rustc -O src/main.rs", edit])?;

    for problem in 1..=50 {
        copy.add_problem(&format!("p{problem}"), &copy.read("bin/template.rs"));
        for file in ["1.in", "1.out", "2.in", "2.out", "3.in", "3.out"] {
            copy.write(format!("cases/p{problem}/{file}"), "7\n");
        }
    }
    let (floor, test) = ("rustc -O bin/p7.rs", "cargo test --test cases p7/");
    let edit = format!("echo // >>bin/p7.rs; {test}");
    time(copy, "an edit of one problem in fifty", [floor, &edit])?;
    let idle = format!("{test} --no-run");
    time(copy, "  of which Cargo alone", [floor, &idle])?;

    // Against the template on Codeforces.
    run(copy, "cargo add -p isaac proconio@0.5.0 -F derive")?;
    copy.write(
        "bin/p2.rs",
        r#"fn main() { proconio::input! { n: u32 } println!("{n}"); }"#,
    );
    let [codeforces, atcoder] = [("p1", "codeforces"), ("p2", "atcoder")].map(|(name, judge)| {
        copy.write(
            format!("cases/{name}/problem.toml"),
            format!("judge = '{judge}'"),
        );
        format!("echo // >>bin/{name}.rs; cargo test --test cases {name}/")
    });
    time(copy, "an edit for AtCoder", [&codeforces, &atcoder])
}

fn large(copy: &Scratch) -> Result<()> {
    copy.add_problem("echo", ECHO);
    // The shell makes the files: a child's peak of memory, as `memory` reads it, starts at this process's.
    run(
        copy,
        "mkdir -p cases/echo; yes 123456789 | head -c 104857600 | tee cases/echo/1.in >cases/echo/1.out",
    )?;
    run(copy, "rustc -O bin/echo.rs")?;
    // Writing over an old file would be slower.
    let floor = "./echo <cases/echo/1.in >out; cmp out cases/echo/1.out; rm out";
    let test = "cargo test --test cases echo/";
    time(copy, "a case of 100 MB", [floor, test])
}

/// Each input, output and answer has 10 MB.
fn memory(copy: &Scratch) -> Result<()> {
    copy.add_problem("many", ECHO);
    growth("cargo test", &[5, 20, 40], |count| {
        let script = format!(
            "mkdir -p cases/many; for n in $(seq {count}); do
                yes 123456789 | head -c 10000000 >cases/many/$n.in
                yes 987654321 | head -c 10000000 >cases/many/$n.out
            done
            cargo test --test cases many/ 2>&1 | grep 'fails {count} of its {count} cases'"
        );
        // The first run builds, and a compiler's peak would hide the harness's.
        peak(&mut shell(copy, &script), 0)?;
        // With several threads, chance decides how many of their peaks fall together.
        let test = "cargo test --test cases many/ -- --test-threads 1";
        peak(&mut shell(copy, test), 101)
    })
}

fn main() -> Result<()> {
    type Part = fn(&Scratch) -> Result<()>;
    let parts: [(&str, Part); 4] = [
        ("edits", edits),
        ("large", large),
        ("dialogue", dialogue::compare),
        ("memory", memory),
    ];
    let named: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    for word in &named {
        ensure!(
            parts.iter().any(|(name, _)| name == word),
            "there is no part {word:?}"
        );
    }
    let copy = Scratch::workspace();
    for (name, part) in parts {
        if named.is_empty() || named.iter().any(|word| word == name) {
            part(&copy)?;
        }
    }
    Ok(())
}
