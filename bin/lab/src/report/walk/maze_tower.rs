//! The board and the score after each step of each round.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use models::maze_tower::maze::{Maze, spiral};
use models::maze_tower::rounds::{self, Event, dies, runs};
use serde::Serialize;
use std::fmt;

/// With more cells than this in all rounds together, boards are shown only for one chosen round.
const MOST_CELLS: usize = 1 << 20;
/// A longer chain reaction is summed up after so many waves, and a longer list after so many items.
const MOST_WAVES: usize = 12;
const MOST_ITEMS: usize = 6;
const DIRECTIONS: [&str; 4] = ["right", "down", "left", "up"];
const WIDTH: usize = 76;
const GAP: &str = "   ";

#[derive(Serialize)]
pub struct WalkThrough {
    pub answer: usize,
    pub rounds: Vec<Round>,
}

#[derive(Serialize)]
pub struct Round {
    /// Counted from 1.
    pub round: usize,
    pub direction: usize,
    pub range: usize,
    /// The running score at its end.
    pub score: usize,
    /// Empty if there are too many cells to show.
    pub steps: Vec<Frame>,
}

#[derive(Serialize)]
pub struct Frame {
    pub step: String,
    pub text: String,
    /// The running score, and the board, after it.
    pub score: usize,
    pub board: Vec<Vec<usize>>,
}

/// With `only`, the other rounds are left out.
pub fn explain(input: &str, only: Option<usize>) -> Result<WalkThrough> {
    let maze = Maze::parse(input);
    let maze = maze.context("bug: the model cannot read this input")?;
    let count = maze.attacks.len();
    ensure!(
        only.is_none_or(|round| (1..=count).contains(&round)),
        "there is no such round: this game has {count}, counted from 1"
    );
    let shows_steps = only.is_some() || maze.n().pow(2) * count <= MOST_CELLS;
    let mut narrator = Narrator {
        n: maze.n(),
        spiral: spiral(maze.n()),
        steps: Vec::new(),
        waves: 0,
    };
    let mut rounds = Vec::new();
    let answer = rounds::play(&maze, |index, score, event| {
        if only.is_some_and(|round| round != index + 1) {
            return;
        }
        if shows_steps {
            narrator.tell(&event, score);
        }
        if let Event::Paired { .. } = event {
            let [direction, range] = maze.attacks[index];
            rounds.push(Round {
                round: index + 1,
                direction,
                range,
                score,
                steps: std::mem::take(&mut narrator.steps),
            });
        }
    });
    Ok(WalkThrough { answer, rounds })
}

struct Narrator {
    n: usize,
    spiral: Vec<(usize, usize)>,
    steps: Vec<Frame>,
    waves: usize,
}

impl Narrator {
    fn tell(&mut self, event: &Event, score: usize) {
        let (name, text, cells) = match *event {
            Event::Begins(cells) => {
                self.waves = 0;
                ("start".into(), line(cells), cells)
            }
            Event::Shot { hit, cells } => {
                let victims = hit.iter().filter(|&&value| value != 0);
                let text = match list(victims.map(usize::to_string)) {
                    none if none.is_empty() => "hits nothing".into(),
                    victims => format!("kills {victims}"),
                };
                ("shot".into(), text, cells)
            }
            Event::ClosedUp(cells) => ("close up".into(), line(cells), cells),
            Event::Wave { before, after } => {
                self.waves += 1;
                let text = if self.waves <= MOST_WAVES {
                    let dead = runs(before).filter(|run| dies(run));
                    let dead = dead.map(|run| format!("{} of value {}", run.len(), run[0]));
                    format!("kills {}", list(dead))
                } else if runs(after).any(dies) {
                    return;
                } else {
                    format!("ends a chain of {} waves", self.waves)
                };
                (format!("wave {}", self.waves), text, after)
            }
            Event::Paired { pairs, .. } => {
                let (cells, dropped) = pairs.split_at(pairs.len().min(self.spiral.len()));
                let mut text = line(cells);
                if !dropped.is_empty() {
                    text += &format!("; {} more do not fit", dropped.len());
                }
                ("pairs".into(), text, cells)
            }
        };
        let mut board = vec![vec![0; self.n]; self.n];
        for (&(row, column), &cell) in self.spiral.iter().zip(cells) {
            board[row][column] = cell;
        }
        self.steps.push(Frame {
            step: name,
            text,
            score,
            board,
        });
    }
}

/// The monsters from the tower outwards, as far as a line of text holds them.
fn line(cells: &[usize]) -> String {
    const SHOWN: usize = 24;
    match cells.len() {
        0 => "the line is empty".into(),
        1..=SHOWN => format!("the line is {}", cells.iter().join("")),
        all => format!("{}... ({all})", line(&cells[..SHOWN - 6])),
    }
}

fn list(mut items: impl Iterator<Item = String>) -> String {
    let shown = items.by_ref().take(MOST_ITEMS).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// The alternate form, `{:#}`, leaves out the boards.
impl fmt::Display for WalkThrough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for round in &self.rounds {
            round.fmt(f)?;
        }
        if self.rounds.iter().any(|round| round.steps.is_empty()) {
            f.write_str("The boards are too many to show; --round K shows those of one round.\n")?;
        }
        writeln!(f, "answer: {}", self.answer)
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (direction, range) = (DIRECTIONS[self.direction], self.range);
        write!(f, "round {}: shoot {direction}, range {range}", self.round)?;
        writeln!(f, "; score {}", self.score)?;
        let Some(first) = self.steps.first() else {
            return Ok(());
        };
        for step in &self.steps {
            writeln!(f, "  {:<9} {}", format!("{}:", step.step), step.text)?;
        }
        if f.alternate() {
            return Ok(());
        }

        // As many boards side by side as fit.
        let columns = self.steps.iter().map(Frame::column).collect_vec();
        let width = columns.iter().flatten().map(String::len).max().unwrap_or(0);
        for columns in columns.chunks((WIDTH / (width + GAP.len())).max(1)) {
            writeln!(f)?;
            for row in 0..first.board.len() + 2 {
                let mut parts = columns.iter().map(|lines| format!("{:width$}", lines[row]));
                writeln!(f, "  {}", parts.join(GAP).trim_end())?;
            }
        }
        writeln!(f)
    }
}

impl Frame {
    /// Its name, score and board, as lines of text.
    fn column(&self) -> Vec<String> {
        let heading = [self.step.clone(), format!("score {}", self.score)];
        let rows = self.board.iter().map(|row| row.iter().join(" "));
        heading.into_iter().chain(rows).collect()
    }
}
