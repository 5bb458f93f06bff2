//! `isaac-lab explain`.

use super::args::{self, Subject};
use crate::isaac::seed::Seed;
use crate::problem::{problem_named, read_input};
use crate::report::terminal::{self, show};
use crate::report::{seed, svg, walk};
use anyhow::{Context, Error, Result};
use casebook::difference::difference;
use std::io::{self, Write};
use std::path::Path;

/// Whether our pasted file is right on the input.
pub fn run(args: &args::Explain) -> Result<bool> {
    let (problem, input) = match args.subject()? {
        Subject::Seed(seed) => ("isaac", format!("{seed}\n").into_bytes()),
        Subject::Isaac(file) => ("isaac", input(file)?),
        Subject::Rpg(file) => ("rpg", input(file)?),
        Subject::MazeTower(file) => ("maze-tower", input(file)?),
    };
    let problem = problem_named(problem).context("no such problem")?;
    let (ours, right) = ((problem.run)(&input), problem.answer(&input));
    let text = String::from_utf8_lossy(&input);
    let agree = ours.as_ref().ok() == right.as_ref();
    match problem.name {
        // Isaac's explanation comes from the pasted file's own solver.
        "isaac" if !agree => {}
        "isaac" => of_seed(Seed::parse(&input).map_err(Error::msg)?, args)?,
        _ if right.is_none() => drop(ours.clone().map_err(Error::msg)?),
        "rpg" => show(&walk::rpg::explain(&text)?, args.json)?,
        _ => show(&walk::maze_tower::explain(&text, args.round)?, args.json)?,
    }
    if !agree {
        let [right, ours] = [right, ours.ok()].map(|output| output.unwrap_or("(refused)".into()));
        let lines = difference(&right, &ours, usize::MAX / 2, usize::MAX, right.len()).join("\n");
        writeln!(
            io::stderr(),
            "The pasted file that this lab was built from is wrong on this input:\n{lines}"
        )?;
    }
    Ok(agree)
}

fn input(file: Option<&Path>) -> Result<Vec<u8>> {
    terminal::prompt_if_typed(file);
    read_input(file)
}

fn of_seed(seed: Seed, args: &args::Explain) -> Result<()> {
    let explanation = seed::explain(seed)?;
    match &args.svg {
        Some(path) if path == "-" => {
            return Ok(io::stdout().write_all(svg::render(&explanation).as_bytes())?);
        }
        Some(path) => svg::save(&explanation, path)?,
        None => {}
    }
    if args.json {
        terminal::print_json(&explanation)
    } else {
        Ok(seed::print(&explanation)?)
    }
}
