//! Reads a program's output back, to tell which parts of its work are wrong.

use super::Part;
use crate::faults::isaac::generation::Generation;
use crate::faults::isaac::step::Step;
use itertools::Itertools;
use models::isaac::dungeon::{Dungeon, Kind, Position, Room, is_reward, moved};
use models::isaac::{draw, verdict};

const PITCH: i32 = 6;

/// The verdict and the map, wherever they stand and however the verdict is spelt.
pub fn answer(output: &str) -> Option<String> {
    let letters = |text: &str| text.replace(|c: char| !c.is_alphabetic(), "");
    let spelt_in = |line: &str| {
        let mut verdicts = [verdict(true), verdict(false)].into_iter();
        verdicts.find(|word| letters(line).eq_ignore_ascii_case(&letters(word)))
    };
    let said = output.lines().rev().find_map(spelt_in)?;
    let map = map_in(output);
    (!map.is_empty()).then(|| format!("{said}\n{map}"))
}

/// Each part that an answer shows something about, and whether it is right.
pub fn parts(generation: &Generation, expected: &str, answer: &str) -> Option<Vec<(Part, bool)>> {
    let dungeon = generation.dungeon.as_ref()?;
    let Some(rooms) = rooms(dungeon, answer) else {
        return Some(vec![(Part::Drawing, false)]);
    };
    // A fault in generation changes letters. If some are merely missing, the drawing is at fault.
    let right = &dungeon.rooms;
    let mut missing = right.iter().filter(|room| !rooms.contains(room));
    if rooms.iter().all(|room| right.contains(room)) && missing.any(|room| !is_reward(room.kind)) {
        return Some(vec![(Part::Drawing, false)]);
    }

    let wrong_step = first_wrong_step(generation, &rooms);
    let steps = Step::Layout.onwards();
    let judged = steps.map(|step| (Part::Step(step), Some(step) != wrong_step));
    let mut parts = judged.take_while_inclusive(|part| part.1).collect_vec();
    if wrong_step != Some(Step::Layout) {
        let n = dungeon.n;
        let redrawn = draw(&Dungeon { n, rooms });
        parts.push((Part::Drawing, redrawn == map_in(answer)));
    }
    if wrong_step.is_none() {
        parts.push((Part::Play, answer.lines().next() == expected.lines().next()));
    }
    Some(parts)
}

/// The lines from the top of the frame to its bottom or, with no such frame, all but the first.
fn map_in(output: &str) -> String {
    let lines = output.lines().collect_vec();
    let is_edge = |line: &&str| line.trim().len() > 2 && line.trim().chars().all(|c| c == '#');
    let framed = match lines.iter().positions(is_edge).minmax().into_option() {
        Some((top, bottom)) if top < bottom => &lines[top..=bottom],
        _ => lines.get(1..).unwrap_or_default(),
    };
    framed.iter().map(|line| format!("{line}\n")).collect()
}

/// The rooms by their letters, placed on the board so that the start, or else the boss, stands
/// where it should. `None` if the map shows neither.
pub fn rooms(right: &Dungeon, answer: &str) -> Option<Vec<Room>> {
    let mut rooms = Vec::new();
    for (y, line) in (0..).zip(map_in(answer).lines()) {
        let letters = (0..).zip(line.chars());
        rooms.extend(letters.filter_map(|(x, letter)| Room::with_letter((y, x), letter)));
    }
    let rows = cells_along(rooms.iter().map(|room| room.at.0).collect());
    let columns = cells_along(rooms.iter().map(|room| room.at.1).collect());
    for room in &mut rooms {
        room.at = (rows(room.at.0), columns(room.at.1));
    }
    let find = |rooms: &[Room], kind| Some(rooms.iter().find(|room| room.kind == kind)?.at);
    let (found, wanted) = [Kind::Start, Kind::Boss]
        .into_iter()
        .find_map(|kind| find(&rooms, kind).zip(find(&right.rooms, kind)))?;
    for room in &mut rooms {
        room.at = moved(room.at, (wanted.0 - found.0, wanted.1 - found.1));
    }
    Some(rooms)
}

/// From a letter's place in the text to its row or column. If the places are not a room apart, they
/// are ranked instead, so that a map with the wrong spacing still shows the right rooms.
fn cells_along(places: Vec<i32>) -> impl Fn(i32) -> i32 {
    let places = places.into_iter().sorted().dedup().collect_vec();
    let is_regular = places.iter().map(|place| place % PITCH).all_equal();
    move |place| match is_regular {
        true => place / PITCH,
        false => places.partition_point(|&other| other < place) as i32,
    }
}

pub fn first_wrong_step(generation: &Generation, found: &[Room]) -> Option<Step> {
    let right = &generation.dungeon.as_ref()?.rooms;
    let cells = |rooms: &[Room], suits: &dyn Fn(Kind) -> bool| -> Vec<Position> {
        let rooms = rooms.iter().filter(|room| suits(room.kind));
        rooms.map(|room| room.at).sorted().collect()
    };
    let agrees = |step: Step| {
        // These rooms are all there are of their kind, once this step is made.
        let is_complete = |kind: Kind| match step {
            Step::Layout => !is_reward(kind),
            Step::Boss => kind == Kind::Boss,
            Step::Secret => kind == Kind::Secret,
            Step::SecondTreasure => kind == Kind::Treasure,
            Step::Shop => kind == Kind::Shop,
            Step::DevilOrAngel => is_reward(kind),
            Step::Sacrifice => kind == Kind::Sacrifice,
            Step::Curse => kind == Kind::Curse,
            _ => false,
        };
        let mut steps = right.iter().zip(&generation.made_in);
        steps.all(|(room, &made_in)| made_in != step || found.contains(room))
            && cells(found, &is_complete) == cells(right, &is_complete)
    };
    Step::Layout.onwards().find(|&step| !agrees(step))
}
