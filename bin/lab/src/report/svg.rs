//! An explanation as a picture: the dungeon, a legend, and the route or the reasons beside them.

use super::seed::{Explanation, Place};
use crate::explore::Verdict;
use crate::isaac::player::{BOSS_ATTACK, Effect, POTION_PRICE};
use crate::report::walk::isaac::Turn;
use anyhow::{Context, Result, ensure};
use casebook::saving;
use itertools::Itertools;
use models::isaac::dungeon::Position;
use models::isaac::dungeon::{Kind, adjacent, is_reward};
use models::isaac::play::Move;
use models::isaac::rules::Stats;
use std::path::Path;
use svg::node::element::{Circle, Group, Line, Rectangle, Text};
use svg::{Document, Node};

const PITCH: i32 = 72;
const ROOM: i32 = 50;
const MARGIN: i32 = 32;
const TOP: i32 = 96;
const PANEL: i32 = 440;
const ROW: i32 = 21;

const BACKGROUND: &str = "#16141c";
const SURFACE: &str = "#211e2a";
const INK: &str = "#f1ece2";
const MUTED: &str = "#9a93a8";
const PASSAGE: &str = "#4a4458";
const GOLD: &str = "#f5c451";
const STAT_COLOURS: [&str; 4] = ["#f2777a", "#7fb4ff", GOLD, "#c9c3d6"];

fn colour(kind: Option<Kind>) -> &'static str {
    match kind {
        None | Some(Kind::Normal) => "#575070",
        Some(Kind::Start) => "#2f8f5b",
        Some(Kind::Boss) => "#c8363f",
        Some(Kind::Secret) => "#27808c",
        Some(Kind::Treasure) => "#b8860b",
        Some(Kind::Shop) => "#3670c9",
        Some(Kind::Devil) => "#6b1f2e",
        Some(Kind::Angel) => "#7f97b5",
        Some(Kind::Sacrifice) => "#c4602a",
        Some(Kind::Curse) => "#8a45b8",
    }
}

fn text(content: impl ToString, (x, y): Position, size: i32, fill: &str) -> Text {
    Text::new(content.to_string())
        .set("x", x)
        .set("y", y)
        .set("font-size", size)
        .set("fill", fill)
}

/// Bold, and centred on the point.
fn label(content: impl ToString, (x, y): Position, size: i32, fill: &str) -> Text {
    text(content, (x, y + size * 36 / 100), size, fill)
        .set("text-anchor", "middle")
        .set("font-weight", "bold")
}

fn rectangle((x, y): Position, (width, height): Position, radius: i32, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
        .set("rx", radius)
        .set("fill", fill)
}

/// A room, centred on the point.
fn tile(place: &Place, (x, y): Position, size: i32) -> Group {
    let square = rectangle(
        (x - size / 2, y - size / 2),
        (size, size),
        size / 5,
        colour(place.kind),
    );
    Group::new().add(square).add(label(
        place.room.map_or(' ', |room| room.letter()),
        (x, y),
        size / 2 + 1,
        INK,
    ))
}

fn at((x, y): Position, group: Group) -> Group {
    group.set("transform", format!("translate({x} {y})"))
}

/// Writes the picture to a file, which must be new or be named as an SVG, as must what it links to.
pub fn save(explanation: &Explanation, path: &Path) -> Result<()> {
    let is_svg = |path: &Path| {
        path.extension()
            .is_some_and(|found| found.eq_ignore_ascii_case("svg"))
    };
    let write = || -> Result<()> {
        ensure!(
            !path.is_file() || (is_svg(path) && is_svg(&path.canonicalize()?)),
            "it exists and its name does not end in .svg, so it is left as it is; name a new file, or - for stdout"
        );
        Ok(saving::replace(path, &render(explanation))?)
    };
    write().with_context(|| format!("cannot write {path:?}"))
}

pub fn render(explanation: &Explanation) -> String {
    let ((board, size), (panel, panel_height)) = (board(explanation), panel(explanation));
    let width = MARGIN + size.0 + MARGIN + PANEL + MARGIN;
    let (legend, legend_height) = legend(explanation, width - 2 * MARGIN);
    let legend_top = TOP + size.1.max(panel_height) + 28;
    let height = legend_top + legend_height + MARGIN / 2;
    let verdict_colour = if explanation.verdict == Verdict::Clear {
        "#5fd38d"
    } else {
        STAT_COLOURS[0]
    };
    let document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "DejaVu Sans, Verdana, sans-serif")
        .add(rectangle((0, 0), (width, height), 14, BACKGROUND))
        .add(text(explanation.seed, (MARGIN, 52), 28, INK).set("font-weight", "bold"))
        .add(text(
            format!("Binding of Isaac, N = {}", explanation.n),
            (MARGIN, 76),
            14,
            MUTED,
        ))
        .add(
            text(
                explanation.verdict.name(),
                (width - MARGIN, 52),
                28,
                verdict_colour,
            )
            .set("font-weight", "bold")
            .set("text-anchor", "end"),
        )
        .add(at((MARGIN, TOP), board))
        .add(at((2 * MARGIN + size.0, TOP), panel))
        .add(at((MARGIN, legend_top), legend));
    format!("{document}\n")
}

/// The rooms with their rows and columns, and the drawing's width and height.
fn board(explanation: &Explanation) -> (Group, Position) {
    let rooms = &explanation.rooms;
    let ((top, left), (bottom, right)) = explanation.bounds();
    let centre = |(row, column): Position| (PITCH * (column - left) + 62, PITCH * (row - top) + 62);
    let size = (
        centre((bottom, right)).0 + 46,
        centre((bottom, right)).1 + 46,
    );
    let mut group = Group::new().add(rectangle((0, 0), size, 12, SURFACE));
    (top..=bottom).for_each(|row| group.append(label(row, (16, centre((row, left)).1), 11, MUTED)));
    (left..=right)
        .for_each(|column| group.append(label(column, (centre((top, column)).0, 16), 11, MUTED)));

    let entries = explanation
        .route
        .iter()
        .zip(1..)
        .filter(|(step, _)| matches!(step.action, Move::Enter(..)));
    let numbers = entries
        .map(|(step, number)| (step.room.at, number))
        .collect_vec();
    let on_route = |place: &Place| {
        !numbers.is_empty()
            && (place.kind == Some(Kind::Start) || numbers.iter().any(|entry| entry.0 == place.at))
    };
    let walkable = rooms
        .iter()
        .filter(|place| !place.kind.is_some_and(is_reward));
    for (a, b) in walkable
        .tuple_combinations()
        .filter(|(a, b)| adjacent(a.at, b.at))
    {
        let ((x1, y1), (x2, y2)) = (centre(a.at), centre(b.at));
        let passage = Line::new()
            .set("x1", x1)
            .set("y1", y1)
            .set("x2", x2)
            .set("y2", y2)
            .set("stroke-width", 9);
        let passage = passage.set(
            "stroke",
            if on_route(a) && on_route(b) {
                GOLD
            } else {
                PASSAGE
            },
        );
        group.append(if b.kind == Some(Kind::Secret) {
            passage.set("stroke-dasharray", "4 3")
        } else {
            passage
        });
    }
    rooms
        .iter()
        .for_each(|place| group.append(tile(place, centre(place.at), ROOM)));
    for &(at, number) in &numbers {
        group.append(badge(
            number,
            (centre(at).0 + ROOM / 2 - 3, centre(at).1 - ROOM / 2 + 3),
        ));
    }
    (group, size)
}

fn badge(number: i32, (x, y): Position) -> Group {
    let disc = Circle::new()
        .set("cx", x)
        .set("cy", y)
        .set("r", 11)
        .set("fill", GOLD)
        .set("stroke", SURFACE)
        .set("stroke-width", 2);
    Group::new()
        .add(disc)
        .add(label(number, (x, y), 11, BACKGROUND))
}

/// The route as a table or the reasons as text, and its height.
fn panel(explanation: &Explanation) -> (Group, i32) {
    let (mut group, mut y) = (Group::new(), 14);
    let column = |index: usize| PANEL - 172 + 50 * index as i32;
    if !explanation.route.is_empty() {
        group.append(text("A winning route", (0, y), 15, INK).set("font-weight", "bold"));
        for (index, name) in ["health", "attack", "coins", "bombs"]
            .into_iter()
            .enumerate()
        {
            group.append(
                text(name, (column(index), y), 12, STAT_COLOURS[index])
                    .set("text-anchor", "middle"),
            );
        }
        y += 6;
    }
    for (step, number) in explanation.route.iter().zip(1..) {
        let Turn {
            after:
                Stats {
                    health,
                    attack,
                    coins,
                    bombs,
                },
            ..
        } = step;
        y += ROW;
        if number % 2 == 1 {
            group.append(rectangle((-6, y - 15), (PANEL + 12, ROW), 4, SURFACE));
        }
        group.append(text(number, (18, y), 13, GOLD).set("text-anchor", "end"));
        group.append(text(step.describe(), (28, y), 13, INK));
        for (index, value) in [health, attack, coins, bombs].into_iter().enumerate() {
            group.append(
                text(value, (column(index), y), 13, STAT_COLOURS[index])
                    .set("text-anchor", "middle"),
            );
        }
    }
    if !explanation.reasons.is_empty() {
        let heading = explanation
            .highest_attack
            .map_or("No dungeon".into(), |attack| {
                format!("Highest attack: {attack}")
            });
        group.append(text(heading, (0, y), 15, INK).set("font-weight", "bold"));
    }
    for reason in &explanation.reasons {
        y += 8;
        for line in textwrap::wrap(reason, 56) {
            y += ROW;
            group.append(text(line, (0, y), 14, INK));
        }
    }
    (group, y + 6)
}

/// The kinds that this dungeon has, in as many rows as the width takes, and its height.
fn legend(explanation: &Explanation, width: i32) -> (Group, i32) {
    const ENTRY: i32 = 226;
    let kinds = explanation.rooms.iter().unique_by(|place| place.kind);
    let mut entries = kinds
        .map(|place| (tile(place, (11, 11), 22), meaning(place.kind)))
        .collect_vec();
    entries.extend(
        (!explanation.route.is_empty()).then(|| (badge(1, (11, 11)), "step of the route".into())),
    );
    let (mut group, columns, count) = (Group::new(), width / ENTRY, entries.len() as i32);
    for ((symbol, meaning), index) in entries.into_iter().zip(0..) {
        let entry = Group::new()
            .add(symbol)
            .add(text(meaning, (30, 15), 12, MUTED));
        group.append(at((index % columns * ENTRY, index / columns * 30), entry));
    }
    (group, (count + columns - 1) / columns * 30)
}

fn meaning(kind: Option<Kind>) -> String {
    let (treasure, sacrifice) = (Effect::TREASURE, Effect::SACRIFICE);
    match kind {
        None => "room".into(),
        Some(Kind::Start) => "start".into(),
        Some(Kind::Normal) => "fight, with its required attack".into(),
        Some(Kind::Boss) => format!("boss: needs attack {BOSS_ATTACK}"),
        Some(Kind::Secret) => "secret: opens with a bomb".into(),
        Some(Kind::Treasure) => format!("treasure: {:+} attack", treasure.attack),
        Some(Kind::Shop) => format!("shop: {POTION_PRICE} coins a potion"),
        Some(Kind::Devil) => "devil: cannot be entered".into(),
        Some(Kind::Angel) => "angel: cannot be entered".into(),
        Some(Kind::Sacrifice) => format!(
            "sacrifice: {:+} health, {:+} attack",
            sacrifice.health, sacrifice.attack
        ),
        Some(Kind::Curse) => "curse: attack for coins, a bomb".into(),
    }
}
