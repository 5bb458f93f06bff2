//! Reads two outputs back, to tell which stage of the work first differs.

use crate::reference::Stage;
use itertools::Itertools;

/// The lines that are framed, whatever stands around them; or, with no frame, all but the first.
fn map_in(output: &str) -> String {
    let framed = output
        .lines()
        .filter(|line| line.trim_start().starts_with('#'))
        .join("\n");
    if framed.contains('R') {
        framed
    } else {
        output.lines().skip(1).join("\n")
    }
}

/// Each room's (row, column) and letter. Rows and columns are ranked rather than measured, so that
/// a map with the wrong spacing or margins still shows the right rooms.
fn rooms(map: &str) -> Vec<((usize, usize), char)> {
    let symbols = map
        .lines()
        .enumerate()
        .flat_map(|(y, line)| line.chars().enumerate().map(move |(x, c)| (y, x, c)));
    let letters = symbols
        .filter(|&(_, _, c)| c.is_ascii_digit() || "RBXTMDASC".contains(c))
        .collect_vec();
    let rows = letters.iter().map(|&(y, _, _)| y).dedup().collect_vec();
    let columns = letters
        .iter()
        .map(|&(_, x, _)| x)
        .sorted()
        .dedup()
        .collect_vec();
    let rank = |all: &[usize], one: usize| all.partition_point(|&other| other < one);
    letters
        .iter()
        .map(|&(y, x, letter)| ((rank(&rows, y), rank(&columns, x)), letter))
        .collect()
}

pub fn first_difference(expected: &str, output: &str) -> Stage {
    let (right_map, map) = (map_in(expected), map_in(output));
    let (right, found) = (rooms(&right_map), rooms(&map));
    // A devil or angel room is built among the room kinds, and inside the layout's box.
    let layout = |rooms: &[((usize, usize), char)]| {
        rooms
            .iter()
            .filter(|(_, letter)| !"DA".contains(*letter))
            .map(|&(at, _)| at)
            .collect_vec()
    };
    let is_well_formed = ["CLEAR", "GAME OVER"]
        .iter()
        .any(|verdict| output == format!("{verdict}\n{map}\n"));
    if found.is_empty() || (map == right_map && !is_well_formed) {
        Stage::Format
    } else if map == right_map {
        Stage::Verdict
    } else if found == right {
        Stage::Drawing
    } else if layout(&found) == layout(&right) {
        Stage::RoomKinds
    } else {
        Stage::Layout
    }
}
