//! An explanation as a picture: the dungeon, a legend, and the route or the reasons beside them.

use super::seed::{Explanation, kind_of};
use crate::explore::Verdict;
use crate::isaac::player::{BOSS_ATTACK, Effect, POTION_PRICE};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge::files::saving;
use models::isaac::dungeon::{Kind, Position, Room, adjacent, is_reward};
use models::isaac::play::Move;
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

fn bold(content: impl ToString, at: Position, size: i32, fill: &str) -> Text {
    text(content, at, size, fill).set("font-weight", "bold")
}

/// Centred on the point.
fn label(content: impl ToString, (x, y): Position, size: i32, fill: &str) -> Text {
    bold(content, (x, y + size * 36 / 100), size, fill).set("text-anchor", "middle")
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
fn tile(room: &Room, (x, y): Position, size: i32) -> Group {
    let (kind, corner) = (kind_of(room), (x - size / 2, y - size / 2));
    let letter = kind.map_or(' ', |_| room.letter());
    Group::new()
        .add(rectangle(corner, (size, size), size / 5, colour(kind)))
        .add(label(letter, (x, y), size / 2 + 1, INK))
}

fn at((x, y): Position, group: Group) -> Group {
    group.set("transform", format!("translate({x} {y})"))
}

/// Writes the picture to a file, which must be new or be named as an SVG, as must what it links to.
pub fn save(explanation: &Explanation, path: &Path) -> Result<()> {
    let is_svg = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case("svg")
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
    let colour = match explanation.verdict {
        Verdict::Clear => "#5fd38d",
        _ => STAT_COLOURS[0],
    };
    let verdict = bold(explanation.verdict.name(), (width - MARGIN, 52), 28, colour);
    let subtitle = format!("Binding of Isaac, N = {}", explanation.dungeon.n);
    let document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "DejaVu Sans, Verdana, sans-serif")
        .add(rectangle((0, 0), (width, height), 14, BACKGROUND))
        .add(bold(explanation.seed, (MARGIN, 52), 28, INK))
        .add(text(subtitle, (MARGIN, 76), 14, MUTED))
        .add(verdict.set("text-anchor", "end"))
        .add(at((MARGIN, TOP), board))
        .add(at((2 * MARGIN + size.0, TOP), panel))
        .add(at((MARGIN, legend_top), legend));
    format!("{document}\n")
}

/// The rooms with their rows and columns, and the drawing's width and height.
fn board(explanation: &Explanation) -> (Group, Position) {
    let rooms = &explanation.dungeon.rooms;
    let ((top, left), (bottom, right)) = explanation.dungeon.bounding_box();
    let centre = |(row, column): Position| (PITCH * (column - left) + 62, PITCH * (row - top) + 62);
    let last = centre((bottom, right));
    let size = (last.0 + 46, last.1 + 46);
    let mut group = Group::new().add(rectangle((0, 0), size, 12, SURFACE));
    for row in top..=bottom {
        group.append(label(row, (16, centre((row, left)).1), 11, MUTED));
    }
    for column in left..=right {
        group.append(label(column, (centre((top, column)).0, 16), 11, MUTED));
    }

    let route = &explanation.route;
    let on_route = |room: &Room| room == &rooms[0] || route.iter().any(|step| step.room == *room);
    let walkable = rooms.iter().filter(|room| !is_reward(room.kind));
    for (a, b) in walkable.tuple_combinations() {
        if adjacent(a.at, b.at) {
            let is_taken = on_route(a) && on_route(b);
            let mut line = passage(centre(a.at), centre(b.at));
            line.assign("stroke", if is_taken { GOLD } else { PASSAGE });
            if b.kind == Kind::Secret {
                line.assign("stroke-dasharray", "4 3");
            }
            group.append(line);
        }
    }
    for room in rooms {
        group.append(tile(room, centre(room.at), ROOM));
    }
    for (step, number) in route.iter().zip(1..) {
        if let Move::Enter(..) = step.action {
            let (x, y) = centre(step.room.at);
            group.append(badge(number, (x + ROOM / 2 - 3, y - ROOM / 2 + 3)));
        }
    }
    (group, size)
}

fn passage((x1, y1): Position, (x2, y2): Position) -> Line {
    let line = Line::new().set("stroke-width", 9);
    line.set("x1", x1).set("y1", y1).set("x2", x2).set("y2", y2)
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
    let cell = |content: String, column: usize, y: i32, size: i32| {
        let x = PANEL - 172 + 50 * column as i32;
        text(content, (x, y), size, STAT_COLOURS[column]).set("text-anchor", "middle")
    };
    let heading = match explanation.highest_attack {
        Some(attack) => &format!("Highest attack: {attack}"),
        None if explanation.route.is_empty() => "No dungeon",
        None => "A winning route",
    };
    group.append(bold(heading, (0, y), 15, INK));
    if !explanation.route.is_empty() {
        for (column, name) in (0..).zip(["health", "attack", "coins", "bombs"]) {
            group.append(cell(name.into(), column, y, 12));
        }
        y += 6;
    }
    for (step, number) in explanation.route.iter().zip(1..) {
        y += ROW;
        if number % 2 == 1 {
            group.append(rectangle((-6, y - 15), (PANEL + 12, ROW), 4, SURFACE));
        }
        group.append(text(number, (18, y), 13, GOLD).set("text-anchor", "end"));
        group.append(text(step.describe(), (28, y), 13, INK));
        let stats = step.after;
        for (column, value) in (0..).zip([stats.health, stats.attack, stats.coins, stats.bombs]) {
            group.append(cell(value.to_string(), column, y, 13));
        }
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
    let rooms = explanation.dungeon.rooms.iter().unique_by(|room| room.kind);
    let entry = |room: &Room| (tile(room, (11, 11), 22), meaning(kind_of(room)));
    let mut entries = rooms.map(entry).collect_vec();
    if !explanation.route.is_empty() {
        entries.push((badge(1, (11, 11)), "step of the route".into()));
    }
    let (mut group, columns, count) = (Group::new(), width / ENTRY, entries.len() as i32);
    for ((symbol, meaning), index) in entries.into_iter().zip(0..) {
        let meaning = text(meaning, (30, 15), 12, MUTED);
        let entry = Group::new().add(symbol).add(meaning);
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
