//! `isaac-lab explain`.

use crate::cli::args::{self, Subject};
use crate::cli::terminal::{self, BAD, GOOD};
use crate::explore::explain::{Explanation, explain};
use crate::explore::walk;
use crate::explore::{Verdict, svg};
use crate::isaac::seed::Seed;
use crate::problem::{problem_named, read_input};
use anyhow::{Context, Error, Result};
use casebook::difference::difference;
use serde::Serialize;
use std::fmt::Display;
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

fn show(walk_through: &(impl Serialize + Display), json: bool) -> Result<()> {
    if json {
        return terminal::print_json(walk_through);
    }
    Ok(io::stdout().write_all(walk_through.to_string().as_bytes())?)
}

fn of_seed(seed: Seed, args: &args::Explain) -> Result<()> {
    let explanation = explain(seed)?;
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
        Ok(print(&explanation)?)
    }
}

fn print(explanation: &Explanation) -> io::Result<()> {
    let Explanation { seed, s1, n, .. } = explanation;
    let (out, verdict) = (&mut terminal::stdout(), explanation.verdict);
    let style = if verdict == Verdict::Clear { GOOD } else { BAD };
    writeln!(
        out,
        "{seed} (S1 = {s1}, N = {n}): {style}{}{style:#}",
        verdict.name()
    )?;
    writeln!(out, "{}", explanation.map)?;
    if !explanation.route.is_empty() {
        let (corner, _) = explanation.bounds();
        writeln!(
            out,
            "Rooms are (row, column) on the board; the map's top left cell is {corner:?}."
        )?;
        write!(out, "{}", walk::isaac::table(&explanation.route))?;
    }
    if let Some(attack) = explanation.highest_attack {
        writeln!(out, "The highest attack that can be reached is {attack}.")?;
    }
    for reason in &explanation.reasons {
        writeln!(out, "{reason}")?;
    }
    Ok(())
}
