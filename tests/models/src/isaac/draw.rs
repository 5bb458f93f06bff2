//! The map. Each room draws its own walls, and its own half of each passage.

use super::dungeon::{Dungeon, Kind, Position, SIDES, has_doors, moved};

pub fn draw(dungeon: &Dungeon) -> String {
    let (low, high) = dungeon.bounding_box();
    let (height, width) = (6 * (high.0 - low.0 + 1) + 3, 6 * (high.1 - low.1 + 1) + 3);
    let mut picture = vec![vec![' '; width as usize]; height as usize];
    for room in &dungeon.rooms {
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
        let post = match room.kind {
            Kind::Start | Kind::Boss => '@',
            _ => '+',
        };
        for (y, x) in SIDES {
            let neighbour = dungeon.room_at(moved(room.at, (y, x)));
            if has_doors(room.kind) && neighbour.is_some_and(|other| has_doors(other.kind)) {
                put((2 * y, 2 * x), ' ');
                for side in [(x, y), (-x, -y)] {
                    put(moved((2 * y, 2 * x), side), post);
                    put(moved((3 * y, 3 * x), side), if y == 0 { '-' } else { '|' });
                }
            }
        }
    }
    let mut text = String::new();
    for (y, line) in (0..).zip(picture) {
        for (x, symbol) in (0..).zip(line) {
            let on_frame = y == 0 || y == height - 1 || x == 0 || x == width - 1;
            text.push(if on_frame { '#' } else { symbol });
        }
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
