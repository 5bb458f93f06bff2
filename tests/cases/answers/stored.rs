//! Thousands of whole outputs for each problem, in `cases/PROBLEM/generated.txt`.
//!
//! A line there is an input's key, a space, and the summary of the reference model's output. Isaac's
//! keys are seeds, and the others are the numbers of generated inputs.

use super::digest::Digest;
use super::{generated, read};
use std::collections::HashMap;
use std::path::Path;
use std::{fs, panic};

pub const REWRITE: &str = "REWRITE=1 cargo test --test lab stored -- --ignored";

pub struct Problem {
    pub name: &'static str,
    run: fn(&[u8]) -> Result<String, String>,
    /// `None` if the text is no key.
    pub input: fn(&str) -> Option<String>,
}

pub static PROBLEMS: [Problem; 3] = [
    Problem {
        name: "isaac",
        run: isaac::isaac::run,
        input: |seed| Some(format!("{seed}\n")),
    },
    Problem {
        name: "rpg",
        run: isaac::rpg::run,
        input: |number| number.parse().ok().map(generated::rpg),
    },
    Problem {
        name: "maze-tower",
        run: isaac::maze_tower::run,
        input: |number| number.parse().ok().map(generated::maze),
    },
];

/// The first line, and a digest of the map if one follows.
pub fn summary(output: Option<&str>) -> String {
    match output.map(|output| output.split_once('\n')) {
        None => "refused".into(),
        Some(None) => "no line".into(),
        Some(Some((line, ""))) => line.into(),
        Some(Some((line, map))) => {
            format!("{line} {:08x}", Digest::of_lines(map.lines()).0 as u32)
        }
    }
}

pub fn listed_seeds() -> Result<Vec<String>, String> {
    let list = read("cases/isaac/seeds.txt")?;
    let words = list.lines().flat_map(|line| line.split_whitespace().next());
    let seeds = words.filter(|word| !word.starts_with('#'));
    Ok(seeds.map(String::from).collect())
}

pub fn check_listed_seeds() -> Result<(), String> {
    let isaac = &PROBLEMS[0];
    let stored = read(&isaac.file())?;
    let lines: HashMap<&str, &str> = stored
        .lines()
        .filter_map(|line| Some((line.split_once(' ')?.0, line)))
        .collect();
    for seed in listed_seeds()? {
        let line = lines.get(seed.as_str());
        isaac.check(line.ok_or(format!("{seed} has no answer yet; `{REWRITE}` adds it"))?)?;
    }
    Ok(())
}

impl Problem {
    pub fn file(&self) -> String {
        format!("cases/{}/generated.txt", self.name)
    }

    pub fn check_all(&self) -> Result<(), String> {
        match read(&self.file())?.as_str() {
            "" => Err(format!("{} is empty", self.file())),
            stored => stored.lines().try_for_each(|line| self.check(line)),
        }
    }

    fn check(&self, line: &str) -> Result<(), String> {
        let (key, expected) = line.split_once(' ').unwrap_or_default();
        let input = (self.input)(key).filter(|_| !key.is_empty());
        let input = input.ok_or_else(|| format!("{} has a damaged line: {line:?}", self.file()))?;
        let output = panic::catch_unwind(|| (self.run)(input.as_bytes()));
        let found = output.map_or("a panic".into(), |output| summary(output.ok().as_deref()));
        if found == expected {
            return Ok(());
        }
        let name = self.name;
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{key}.in"));
        fs::write(&path, input).map_err(|error| format!("cannot write {path:?}: {error}"))?;
        Err(format!(
            "input {key} of {}\n  expected  {expected}\n  found     {found}\n\
             more: cargo run -q --bin {name} < {path:?}",
            self.file()
        ))
    }
}
