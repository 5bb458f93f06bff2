//! `isaac-lab explain`.

use crate::cli::args::{self, Subject};
use crate::cli::terminal::{self, BAD, GOOD};
use crate::explore::explain::{Explanation, explain};
use crate::explore::walk;
use crate::explore::{Verdict, svg};
use crate::isaac::seed::Seed;
use crate::problem::read_input;
use anyhow::{Error, Result};
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

pub fn run(args: &args::Explain) -> Result<()> {
    match args.subject()? {
        Subject::Seed(seed) => of_seed(seed, args),
        Subject::Isaac(file) => of_seed(Seed::parse(&input(file)?).map_err(Error::msg)?, args),
        Subject::Rpg(file) => show(&walk::rpg::explain(&input(file)?)?, args.json),
        Subject::MazeTower(file) => {
            let walk_through = walk::maze_tower::explain(&input(file)?, args.round)?;
            show(&walk_through, args.json)
        }
    }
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
