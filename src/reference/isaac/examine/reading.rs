//! Reads a program's output back, to tell which parts of its work are wrong.

use super::Part;
use super::facts::History;
use crate::reference::isaac::dungeon::{Dungeon, Kind, Room, is_reward};
use crate::reference::isaac::rules::{Position, Rules};
use crate::reference::isaac::{draw, verdict};
use itertools::Itertools;

const PITCH: i32 = 6;

/// Each part that the output shows something about, and whether it is right.
pub fn parts(history: &History, expected: &str, output: &str) -> Vec<(Part, bool)> {
    let is_verdict = |line: &&str| [verdict(true), verdict(false)].contains(line);
    let map = map_in(output);
    let said = output.lines().map(str::trim).find(is_verdict);
    let Some(rooms) = rooms_in(&map, &history.dungeon) else {
        return vec![(Part::Output, false)];
    };
    let is_well_formed = said.is_some_and(|said| output == format!("{said}\n{map}"));
    let mut parts = vec![(Part::Output, is_well_formed)];

    // A fault in generation changes letters. If some are merely missing, the drawing is at fault.
    let right = &history.dungeon.rooms;
    let mut missing = right.iter().filter(|room| !rooms.contains(room));
    if rooms.iter().all(|room| right.contains(room)) && missing.any(|room| !is_reward(room.kind)) {
        parts.push((Part::Drawing, false));
        return parts;
    }

    let wrong_step = first_wrong_step(history, &rooms);
    let steps =
        (2..=wrong_step.unwrap_or(12)).map(|step| (Part::Step(step), Some(step) != wrong_step));
    parts.extend(steps);
    if wrong_step != Some(2) {
        let n = history.dungeon.n;
        let redrawn = draw(&Dungeon { n, rooms }, &Rules::default());
        parts.push((Part::Drawing, redrawn == map));
    }
    if wrong_step.is_none() && said.is_some() {
        parts.push((Part::Play, said == expected.lines().next()));
    }
    parts
}

/// The rooms that the output's map shows.
pub fn rooms(history: &History, output: &str) -> Option<Vec<Room>> {
    rooms_in(&map_in(output), &history.dungeon)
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
fn rooms_in(map: &str, right: &Dungeon) -> Option<Vec<Room>> {
    let symbols = |(y, line): (i32, &str)| {
        let letters = (0..).zip(line.chars());
        letters
            .filter_map(|(x, c)| Room::with_letter((y, x), c))
            .collect_vec()
    };
    let mut rooms = (0..).zip(map.lines()).flat_map(symbols).collect_vec();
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
        room.at = (
            room.at.0 - found.0 + wanted.0,
            room.at.1 - found.1 + wanted.1,
        );
    }
    Some(rooms)
}

/// From a letter's place in the text to its row or column. If the places are not a room apart, they
/// are ranked instead, so that a map with the wrong spacing still shows the right rooms.
fn cells_along(places: Vec<i32>) -> impl Fn(i32) -> i32 {
    let places = places.into_iter().sorted().dedup().collect_vec();
    let is_regular = places.iter().map(|place| place % PITCH).all_equal();
    move |place| {
        if is_regular {
            place / PITCH
        } else {
            places.partition_point(|&other| other < place) as i32
        }
    }
}

pub fn first_wrong_step(history: &History, found: &[Room]) -> Option<usize> {
    (2..=12).find(|&step| !agree_on(step, history, found))
}

/// Whether the rooms show the right result of one step of generation.
fn agree_on(step: usize, history: &History, found: &[Room]) -> bool {
    let right = &history.dungeon.rooms;
    let same = |test: &dyn Fn(Kind) -> bool, key: fn(&Room) -> (Position, char)| {
        let chosen = |rooms: &[Room]| {
            let rooms = rooms.iter().filter(|room| test(room.kind));
            rooms.map(key).sorted().collect_vec()
        };
        chosen(found) == chosen(right)
    };
    let with_letter = |room: &Room| (room.at, room.letter());
    let same_rooms_of = |kind: Kind| same(&|other| other == kind, with_letter);
    let made_in_step = || history.rooms_of_step(step).map(|room| &right[room]);
    match step {
        2 => same(&|kind| !is_reward(kind), |room| (room.at, ' ')),
        4 => same_rooms_of(Kind::Boss),
        5 => same_rooms_of(Kind::Secret),
        7 => same_rooms_of(Kind::Treasure),
        8 => same_rooms_of(Kind::Shop),
        9 => same(&is_reward, with_letter),
        10 => same_rooms_of(Kind::Sacrifice),
        11 => same_rooms_of(Kind::Curse),
        12 => same(&|_| true, with_letter),
        // Later steps make more rooms of these kinds.
        _ => made_in_step().all(|room| found.contains(room)),
    }
}
