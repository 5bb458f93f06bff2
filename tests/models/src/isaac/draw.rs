//! The map. Each room draws its own walls, and its own half of each passage.

use super::dungeon::{Dungeon, Kind, inside, is_reward, moved};
use super::rules::{EAST, NORTH, Position, Rules, SOUTH, WEST};

pub fn draw(dungeon: &Dungeon, rules: &Rules) -> String {
    let (low, high) = dungeon.bounding_box(!rules.mistakes.map_box_without_start);
    let (height, width) = (6 * (high.0 - low.0 + 1) + 3, 6 * (high.1 - low.1 + 1) + 3);
    let mut picture = vec![vec![' '; width as usize]; height as usize];
    let has_doors = |kind: Kind| {
        (kind != Kind::Secret || rules.mistakes.passage_to_secret)
            && (!is_reward(kind) || rules.mistakes.passage_to_reward)
    };
    for room in dungeon
        .rooms
        .iter()
        .filter(|room| inside(room.at, (low, high)))
    {
        let centre = (6 * (room.at.0 - low.0) + 4, 6 * (room.at.1 - low.1) + 4);
        let mut put = |offset: Position, symbol: char| {
            let (y, x) = moved(centre, offset);
            picture[y as usize][x as usize] = symbol;
        };
        for y in -2..=2 {
            for x in -2..=2 {
                put((y, x), wall(room.kind, y, x));
            }
        }
        put((0, 0), room.letter());
        for (y, x) in [EAST, SOUTH, WEST, NORTH] {
            if has_doors(room.kind)
                && dungeon
                    .room_at(moved(room.at, (y, x)))
                    .is_some_and(|other| has_doors(other.kind))
            {
                put((2 * y, 2 * x), ' ');
                for side in [(x, y), (-x, -y)] {
                    put(
                        moved((2 * y, 2 * x), side),
                        if matches!(room.kind, Kind::Start | Kind::Boss) {
                            '@'
                        } else {
                            '+'
                        },
                    );
                    put(moved((3 * y, 3 * x), side), if y == 0 { '-' } else { '|' });
                }
            }
        }
    }
    let mut text = String::new();
    for (y, line) in (0..).zip(picture) {
        let on_frame = |x: i32| y == 0 || y == height - 1 || x == 0 || x == width - 1;
        text.extend(
            (0..)
                .zip(line)
                .map(|(x, symbol)| if on_frame(x) { '#' } else { symbol }),
        );
        text.push('\n');
    }
    text
}

/// A closed room's character at (y, x) from its centre.
fn wall(kind: Kind, y: i32, x: i32) -> char {
    match (kind, y, x) {
        (_, -1..=1, -1..=1) => ' ',
        (Kind::Start | Kind::Boss, _, _) => '@',
        (Kind::Devil | Kind::Angel, _, _) => match (y, x) {
            (-2, -2) | (2, 2) => '/',
            (-2, 2) | (2, -2) => '\\',
            (-2, _) => '^',
            (2, _) => 'v',
            (_, -2) => '<',
            _ => '>',
        },
        (_, -1..=1, _) => '|',
        (_, _, -1..=1) => '-',
        _ => '+',
    }
}
