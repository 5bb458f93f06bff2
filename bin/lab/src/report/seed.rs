//! A seed's verdict, with the evidence for it. The fields are the keys of its JSON.

use super::obstacles::obstacles;
use super::terminal::{self, BAD, GOOD};
use crate::explore::seeds::STATES;
use crate::explore::{Verdict, route::winning_route, spelled, verify};
use crate::isaac::dungeon::{Dungeon, Position as Cell};
use crate::isaac::{layout::Layout, map, seed::Seed};
use crate::report::walk::isaac::{self as walk, Turn};
use anyhow::{Context, Result};
use itertools::Itertools;
use models::isaac::dungeon::Position;
use models::isaac::dungeon::{self as model, Kind, Room, START};
use models::isaac::dungeon_of;
use models::isaac::play::Game;
use models::isaac::rules::{Rules, Stats};
use serde::Serialize;
use std::io::{self, Write};

#[derive(Serialize)]
pub struct Explanation {
    #[serde(serialize_with = "spelled")]
    pub seed: Seed,
    pub s1: u64,
    pub verdict: Verdict,
    pub n: usize,
    /// In order of creation.
    pub rooms: Vec<Place>,
    /// Empty unless the verdict is CLEAR.
    pub route: Vec<Turn>,
    /// After each step of the route.
    pub stats: Vec<Stats>,
    /// Only for GAME OVER.
    pub highest_attack: Option<i8>,
    /// Empty if the verdict is CLEAR.
    pub reasons: Vec<String>,
    /// The submission's map or, for a stuck seed, the board.
    pub map: String,
}

/// A cell that holds a room.
#[derive(Clone, Copy, Serialize)]
pub struct Place {
    pub at: Position,
    /// `None` in a stuck seed, whose rooms have no kinds.
    #[serde(skip)]
    pub room: Option<Room>,
    pub kind: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    required_attack: Option<i8>,
}

impl Place {
    fn new(at: Position, room: Option<Room>) -> Place {
        Place {
            at,
            room,
            kind: room.map(|room| room.kind),
            required_attack: room.and_then(|room| room.required),
        }
    }
}

impl Explanation {
    fn new(seed: Seed, verdict: Verdict, n: usize, rooms: Vec<Place>, map: String) -> Explanation {
        Explanation {
            seed,
            s1: seed.0 % STATES,
            verdict,
            n,
            rooms,
            route: Vec::new(),
            stats: Vec::new(),
            highest_attack: None,
            reasons: Vec::new(),
            map,
        }
    }

    /// The top left and bottom right corners of the map.
    pub fn bounds(&self) -> (Position, Position) {
        model::box_around(self.rooms.iter().map(|place| place.at))
    }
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
    let place = |&room: &Room| Place::new(room.at, Some(room));
    let rooms = literal.rooms.iter().map(place).collect();
    let (verdict, map) = (Verdict::of(&dungeon), map::draw(&dungeon));
    let mut explanation = Explanation::new(seed, verdict, dungeon.n(), rooms, map);
    if verdict == Verdict::Clear {
        let rules = Rules::STATEMENT;
        let game = Game::new(&literal, &rules);
        explanation.route = winning_route(&dungeon, &game)
            .and_then(|route| walk::steps(&game, route))
            .with_context(|| format!("bug: the model rejects the route for {seed}"))?;
        explanation.stats = explanation.route.iter().map(|step| step.after).collect();
    } else {
        let (highest, reasons) = obstacles(&dungeon);
        explanation.highest_attack = Some(highest);
        explanation.reasons = reasons;
    }
    Ok(explanation)
}

fn explain_stuck(seed: Seed, layout: &Layout) -> Explanation {
    let place = |Cell { row, column }| {
        let at = (row, column);
        Place::new(at, (at == START).then(|| Room::new(at, Kind::Start)))
    };
    let cells = layout.cells().iter();
    let rooms = cells.map(|cell| place(cell.position())).collect_vec();
    let symbol = |cell: Position| match rooms.iter().find(|place| place.at == cell) {
        Some(place) => place.room.map_or('#', |room| room.letter()),
        None => '.',
    };
    let (_, (last_row, last_column)) = model::BOARD;
    let line = |row| {
        (0..=last_column)
            .map(|column| symbol((row, column)))
            .join(" ")
            + "\n"
    };
    let map = (0..=last_row).map(line).collect();
    let (n, built) = (layout.n, rooms.len() - 1);
    let mut explanation = Explanation::new(seed, Verdict::Stuck, n, rooms, map);
    explanation.reasons = vec![
        format!("N is {n}, but after {built} rooms no legal cell is left."),
        "Every empty cell beside a room touches two or more rooms, \
         so the statement's loop never ends."
            .into(),
    ];
    explanation
}

pub fn print(explanation: &Explanation) -> io::Result<()> {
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
