//! A seed's verdict, with the evidence for it.

use super::obstacles::obstacles;
use super::terminal::{self, BAD, GOOD};
use super::walk::isaac::{self as walk, Turn};
use crate::explore::{Verdict, route::winning_route, seeds::STATES, verify};
use crate::isaac::{dungeon::Dungeon, layout::Layout, map, seed::Seed};
use anyhow::{Context, Result};
use itertools::Itertools;
use models::isaac::dungeon::{self as model, Kind, Position, Room, START};
use models::isaac::{dungeon_of, play::Game, rules::Rules};
use serde_json::{Value, json};
use std::io::{self, Write};

pub struct Explanation {
    pub seed: Seed,
    pub verdict: Verdict,
    pub dungeon: model::Dungeon,
    /// Empty unless the verdict is CLEAR.
    pub route: Vec<Turn>,
    /// Only for GAME OVER.
    pub highest_attack: Option<i8>,
    /// Empty if the verdict is CLEAR.
    pub reasons: Vec<String>,
    /// The submission's map or, for a stuck seed, the board.
    map: String,
}

/// `None` for a room that a stuck seed has grown, as generation never gives it one.
pub fn kind_of(room: &Room) -> Option<Kind> {
    (room.kind != Kind::Normal || room.required.is_some()).then_some(room.kind)
}

/// Fails only if the submission and the reference model disagree.
pub fn explain(seed: Seed) -> Result<Explanation> {
    let dungeon = match Dungeon::generate(seed) {
        Ok(dungeon) => dungeon,
        Err(stuck) => return Ok(explain_stuck(seed, &stuck)),
    };
    let literal = dungeon_of(seed.0)
        .filter(|literal| verify::are_equal(&dungeon, literal))
        .with_context(|| format!("bug: the submission and the model differ on {seed}'s rooms"))?;
    let verdict = Verdict::of(&dungeon);
    let (mut route, mut highest_attack, mut reasons) = (Vec::new(), None, Vec::new());
    if verdict == Verdict::Clear {
        let game = Game::new(&literal, &Rules::STATEMENT);
        route = winning_route(&dungeon, &game)
            .and_then(|route| walk::steps(&game, route))
            .with_context(|| format!("bug: the model rejects the route for {seed}"))?;
    } else {
        let (highest, sentences) = obstacles(&dungeon);
        (highest_attack, reasons) = (Some(highest), sentences);
    }
    Ok(Explanation {
        seed,
        verdict,
        dungeon: literal,
        route,
        highest_attack,
        reasons,
        map: map::draw(&dungeon),
    })
}

fn explain_stuck(seed: Seed, layout: &Layout) -> Explanation {
    const WHY: &str = "Every empty cell beside a room touches two or more rooms, \
        so the statement's loop never ends.";
    let cells = layout.cells().iter().map(|cell| cell.position());
    let cells = cells.map(|at| (at.row, at.column)).collect_vec();
    let symbol = |cell: Position| match cell {
        START => 'R',
        _ if cells.contains(&cell) => '#',
        _ => '.',
    };
    let (_, (bottom, right)) = model::BOARD;
    let line = |row: i32| (0..=right).map(|column| symbol((row, column))).join(" ") + "\n";
    let (n, built) = (layout.n, cells.len() - 1);
    let what = format!("N is {n}, but after {built} rooms no legal cell is left.");
    Explanation {
        seed,
        verdict: Verdict::Stuck,
        dungeon: model::Dungeon::of_cells(n, &cells),
        route: Vec::new(),
        highest_attack: None,
        reasons: vec![what, WHY.into()],
        map: (0..=bottom).map(line).collect(),
    }
}

pub fn in_json(explanation: &Explanation) -> Value {
    let room = |room: &Room| match room.required {
        Some(attack) => json!({"at": room.at, "kind": room.kind, "required_attack": attack}),
        None => json!({"at": room.at, "kind": kind_of(room)}),
    };
    json!({
        "seed": explanation.seed.to_string(),
        "s1": explanation.seed.0 % STATES,
        "verdict": explanation.verdict.name(),
        "n": explanation.dungeon.n,
        "rooms": explanation.dungeon.rooms.iter().map(room).collect_vec(),
        "route": explanation.route.iter().map(Turn::in_json).collect_vec(),
        "stats": explanation.route.iter().map(|step| step.after).collect_vec(),
        "highest_attack": explanation.highest_attack,
        "reasons": explanation.reasons,
        "map": explanation.map,
    })
}

pub fn print(explanation: &Explanation) -> io::Result<()> {
    let Explanation { seed, dungeon, .. } = explanation;
    let (out, verdict) = (&mut terminal::stdout(), explanation.verdict);
    let style = if verdict == Verdict::Clear { GOOD } else { BAD };
    write!(
        out,
        "{seed} (S1 = {}, N = {}): ",
        seed.0 % STATES,
        dungeon.n
    )?;
    writeln!(out, "{style}{}{style:#}", verdict.name())?;
    writeln!(out, "{}", explanation.map)?;
    if !explanation.route.is_empty() {
        let (corner, _) = dungeon.bounding_box();
        write!(out, "Rooms are (row, column) on the board; ")?;
        writeln!(out, "the map's top left cell is {corner:?}.")?;
        write!(out, "{}", walk::table(&explanation.route))?;
    }
    if let Some(attack) = explanation.highest_attack {
        writeln!(out, "The highest attack that can be reached is {attack}.")?;
    }
    for reason in &explanation.reasons {
        writeln!(out, "{reason}")?;
    }
    Ok(())
}
