//! Seeded properties of Binding of Isaac alone.

use crate::common;
use isaac::isaac::{dungeon::Dungeon, map, seed::Seed};
use isaac::reference::isaac::{draw, dungeon_of, rules::Rules};
use proptest::prelude::*;

const SEEDS: u64 = 36_u64.pow(8);

fn map_of(seed: u64) -> String {
    map::draw(&Dungeon::generate(Seed(seed)).unwrap())
}

proptest! {
    #![proptest_config(common::seeded(5000))]

    #[test]
    fn maps_equal_the_models(seed in 0..SEEDS) {
        prop_assert_eq!(map_of(seed), draw(&dungeon_of(seed).unwrap(), &Rules::default()));
    }

    #[test]
    fn a_seed_reads_back_in_every_form(seed in 0..SEEDS, dash in "[- ]?", lower: bool) {
        let text = Seed(seed).to_string().replace('-', &dash);
        let text = if lower { text.to_lowercase() } else { text };
        prop_assert_eq!(Seed::parse(text.as_bytes()), Ok(Seed(seed)));
    }

    /// Read off the submission's picture, with no help from either generator.
    #[test]
    fn dungeons_keep_their_invariants(seed in 0..SEEDS) {
        let map = map_of(seed);
        let lines: Vec<&[u8]> = map.lines().map(str::as_bytes).collect();
        let cells = (4..lines.len()).step_by(6).flat_map(|y| (4..lines[0].len()).step_by(6).map(move |x| (y, x)));
        let rooms: Vec<_> = cells.filter(|&(y, x)| !b" DA".contains(&lines[y][x])).collect();
        let around = |(y, x): (usize, usize)| rooms.iter().filter(move |o| o.0.abs_diff(y) + o.1.abs_diff(x) == 6);
        let count = |letter| map.matches(letter).count();
        let n = 10 + (seed % (1 << 31) % 11) as usize;

        prop_assert!(lines.len() <= 57 && lines[0].len() <= 57, "the board is 9 x 9");
        prop_assert_eq!(rooms.len(), n + 1);
        let mut reached = vec![rooms[0]];
        while let Some(&next) = rooms.iter().find(|r| !reached.contains(r) && around(**r).any(|o| reached.contains(o))) {
            reached.push(next);
        }
        let doors: usize = rooms.iter().map(|&room| around(room).count()).sum();
        prop_assert_eq!((reached.len(), doors), (n + 1, 2 * n), "the rooms form a tree");
        for &(y, x) in rooms.iter().filter(|&&(y, x)| b"BXTMSC".contains(&lines[y][x])) {
            prop_assert_eq!(around((y, x)).count(), 1, "special rooms are leaves");
            prop_assert!(lines[y][x] != b'B' || around((y, x)).all(|&(y, x)| lines[y][x] != b'R'));
        }
        prop_assert_eq!((count('R'), count('B')), (1, 1));
        prop_assert!(count('X').max(count('M')).max(count('S')).max(count('D') + count('A')) <= 1);
        prop_assert!(count('T') <= 1 + usize::from(n >= 15));
        prop_assert!(count('C') <= count('D'));
    }
}
