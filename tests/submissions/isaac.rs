//! Seeded properties of Binding of Isaac alone.

use crate::inside::{map_of, n_of, reads_as, rooms_of, spelt};
use crate::isolated::{for_all, in_its_own_process};
use proptest::prelude::*;

const SEEDS: u64 = 36_u64.pow(8);

/// The row, the column and the letter of each room of a map, counted from its top left cell.
fn rooms_on(map: &str) -> Vec<(i32, i32, char)> {
    let mut rooms = Vec::new();
    for (row, line) in (0..).zip(map.lines().skip(4).step_by(6)) {
        let letters = (0..).zip(line.chars().skip(4).step_by(6));
        rooms.extend(letters.map(|(column, letter)| (row, column, letter)));
    }
    rooms.retain(|room| room.2 != ' ');
    rooms
}

#[test]
fn a_seed_reads_back_in_every_form() {
    let values = (0..SEEDS, "[- ]?", any::<bool>());
    for_all(500, values, |(seed, dash, lower)| {
        let text = spelt(seed).replace('-', &dash);
        let text = if lower { text.to_lowercase() } else { text };
        prop_assert!(reads_as(&text, seed), "{text}");
        Ok(())
    });
}

#[test]
fn the_listed_rooms_are_those_of_the_map() {
    for_all(500, 0..SEEDS, |seed| {
        let mut listed = rooms_of(seed);
        let top = listed.iter().map(|room| room.0).min().unwrap();
        let left = listed.iter().map(|room| room.1).min().unwrap();
        for room in &mut listed {
            (room.0, room.1) = (room.0 - top, room.1 - left);
        }
        listed.sort();
        let grown = listed.iter().filter(|room| !"RDA".contains(room.2));
        prop_assert_eq!(grown.count(), n_of(&spelt(seed)).unwrap());
        prop_assert_eq!(listed, rooms_on(&map_of(seed)));
        Ok(())
    });
}

/// Read off the submission's picture, with no help from either generator.
#[test]
fn dungeons_keep_their_invariants() {
    for_all(500, 0..SEEDS, |seed| {
        let map = map_of(seed);
        let (mut rooms, n) = (rooms_on(&map), 10 + (seed % (1 << 31) % 11) as usize);
        prop_assert!(rooms.iter().all(|room| room.0 < 9 && room.1 < 9));
        rooms.retain(|room| !"DA".contains(room.2));
        let around = |(row, column, _): (i32, i32, char)| {
            let rooms = rooms.iter().copied();
            rooms.filter(move |other| other.0.abs_diff(row) + other.1.abs_diff(column) == 1)
        };

        // A tree is connected, and has one passage fewer than rooms.
        let mut reached = vec![rooms[0]];
        for next in 0..n {
            let new = around(reached[next]).filter(|room| !reached.contains(room));
            reached.extend(new.collect::<Vec<_>>());
        }
        let doors: usize = rooms.iter().map(|&room| around(room).count()).sum();
        prop_assert_eq!((rooms.len(), reached.len(), doors), (n + 1, n + 1, 2 * n));
        for &room in rooms.iter().filter(|room| "BXTMSC".contains(room.2)) {
            prop_assert_eq!(around(room).count(), 1, "special rooms are leaves");
            prop_assert!(room.2 != 'B' || around(room).all(|other| other.2 != 'R'));
        }

        let count = |letters: &str| map.matches(|letter| letters.contains(letter)).count();
        prop_assert_eq!((count("R"), count("B")), (1, 1));
        prop_assert!(["X", "M", "S", "DA"].iter().all(|kind| count(kind) <= 1));
        prop_assert!(count("T") <= 1 + usize::from(n >= 15));
        prop_assert!(count("C") <= count("D"));
        Ok(())
    });
}

#[test]
fn errors_work_with_the_question_mark() {
    in_its_own_process(|| {
        let message = |seed| n_of(seed).unwrap_err().to_string();
        assert_eq!(n_of("0000-0005").unwrap(), 15);
        assert!(message("0000").starts_with("wrong length"));
        assert!(message("000S-DLXF").contains("no dungeon"));
    });
}
