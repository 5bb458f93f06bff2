//! Seeded properties of Binding of Isaac alone.

use crate::apart::{apart, for_all};
use isaac::isaac::dungeon::{Dungeon, Kind};
use isaac::isaac::{map, seed::Seed};
use proptest::prelude::*;

const SEEDS: u64 = 36_u64.pow(8);

fn map_of(seed: u64) -> String {
    map::draw(&Dungeon::generate(Seed(seed)).unwrap())
}

#[test]
fn a_seed_reads_back_in_every_form() {
    let values = (0..SEEDS, "[- ]?", any::<bool>());
    for_all(500, values, |(seed, dash, lower)| {
        let text = Seed(seed).to_string().replace('-', &dash);
        let text = if lower { text.to_lowercase() } else { text };
        prop_assert_eq!(Seed::parse(text.as_bytes()), Ok(Seed(seed)));
        prop_assert_eq!(text.parse(), Ok(Seed(seed)));
        Ok(())
    });
}

#[test]
fn the_listed_rooms_are_those_of_the_map() {
    let values = 0..SEEDS;
    for_all(500, values, |seed| {
        let dungeon = Dungeon::generate(Seed(seed)).unwrap();
        let map = map::draw(&dungeon);
        let lines: Vec<&[u8]> = map.lines().map(str::as_bytes).collect();
        let top = dungeon.rooms().map(|room| room.position.row).min().unwrap();
        let left = dungeon
            .rooms()
            .map(|room| room.position.column)
            .min()
            .unwrap();
        for room in dungeon.rooms() {
            let [y, x] = [room.position.row - top, room.position.column - left];
            let letter = b"R0BXTMDASC"[room.kind as usize] + room.required_attack.unwrap_or(0);
            prop_assert_eq!(
                lines[6 * y as usize + 4][6 * x as usize + 4],
                letter,
                "{:?}",
                room
            );
            prop_assert_eq!(room.required_attack.is_some(), room.kind == Kind::Normal);
        }
        let rewards = dungeon
            .rooms()
            .filter(|room| matches!(room.kind, Kind::Devil | Kind::Angel));
        prop_assert_eq!(dungeon.rooms().len(), 1 + dungeon.n() + rewards.count());
        Ok(())
    });
}

/// Read off the submission's picture, with no help from either generator.
#[test]
fn dungeons_keep_their_invariants() {
    let values = 0..SEEDS;
    for_all(500, values, |seed| {
        let map = map_of(seed);
        let lines: Vec<&[u8]> = map.lines().map(str::as_bytes).collect();
        let cells = (4..lines.len())
            .step_by(6)
            .flat_map(|y| (4..lines[0].len()).step_by(6).map(move |x| (y, x)));
        let rooms: Vec<_> = cells
            .filter(|&(y, x)| !b" DA".contains(&lines[y][x]))
            .collect();
        let around = |(y, x): (usize, usize)| {
            rooms
                .iter()
                .filter(move |o| o.0.abs_diff(y) + o.1.abs_diff(x) == 6)
        };
        let count = |letter| map.matches(letter).count();
        let n = 10 + (seed % (1 << 31) % 11) as usize;

        prop_assert!(
            lines.len() <= 57 && lines[0].len() <= 57,
            "the board is 9 x 9"
        );
        prop_assert_eq!(rooms.len(), n + 1);
        let mut reached = vec![rooms[0]];
        while let Some(&next) = rooms
            .iter()
            .find(|r| !reached.contains(r) && around(**r).any(|o| reached.contains(o)))
        {
            reached.push(next);
        }
        let doors: usize = rooms.iter().map(|&room| around(room).count()).sum();
        prop_assert_eq!(
            (reached.len(), doors),
            (n + 1, 2 * n),
            "the rooms form a tree"
        );
        for &(y, x) in rooms
            .iter()
            .filter(|&&(y, x)| b"BXTMSC".contains(&lines[y][x]))
        {
            prop_assert_eq!(around((y, x)).count(), 1, "special rooms are leaves");
            prop_assert!(lines[y][x] != b'B' || around((y, x)).all(|&(y, x)| lines[y][x] != b'R'));
        }
        prop_assert_eq!((count('R'), count('B')), (1, 1));
        prop_assert!(
            count('X')
                .max(count('M'))
                .max(count('S'))
                .max(count('D') + count('A'))
                <= 1
        );
        prop_assert!(count('T') <= 1 + usize::from(n >= 15));
        prop_assert!(count('C') <= count('D'));
        Ok(())
    });
}

#[test]
fn errors_work_with_the_question_mark() {
    apart(|| {
        fn n_of(seed: &str) -> anyhow::Result<usize> {
            Ok(Dungeon::generate(seed.parse()?)?.n())
        }
        assert_eq!(n_of("0000-0005").unwrap(), 15);
        assert!(
            n_of("0000")
                .unwrap_err()
                .to_string()
                .starts_with("wrong length")
        );
        assert!(
            n_of("000S-DLXF")
                .unwrap_err()
                .to_string()
                .contains("no dungeon")
        );
    });
}

#[test]
fn seeds_go_in_sets_and_sort_as_their_text_does() {
    apart(|| {
        let seeds =
            ["0000-0010", "0000-000Z", "0000-0010"].map(|text| text.parse::<Seed>().unwrap());
        assert_eq!(std::collections::HashSet::from(seeds).len(), 2);
        assert_eq!(seeds.iter().min(), Some(&Seed(35)));
    });
}
