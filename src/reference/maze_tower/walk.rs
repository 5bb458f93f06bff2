//! The board and the score after each step of each round.

use super::inputs::Maze;
use super::rounds::{self, Event, Run, monsters};
use super::spiral;
use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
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
    pub steps: Vec<Step>,
}

#[derive(Serialize)]
pub struct Step {
    pub step: String,
    pub text: String,
    /// The running score, and the board, after it.
    pub score: usize,
    pub board: Vec<Vec<u8>>,
}

/// Takes whatever the submission takes. With `only`, the other rounds are left out.
pub fn explain(input: &[u8], only: Option<usize>) -> Result<WalkThrough> {
    let ours = crate::maze_tower::run(input).map_err(|message| anyhow!(message))?;
    let maze = Maze::parse(&String::from_utf8_lossy(input));
    let maze = maze.context("bug: the model cannot read this input")?;
    let count = maze.attacks.len();
    ensure!(
        only.is_none_or(|round| (1..=count).contains(&round)),
        "there is no such round: this game has {count}, counted from 1"
    );
    let shows_steps = only.is_some() || maze.n().pow(2) * count <= MOST_CELLS;
    let mut narrator = Narrator::new(maze.n());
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
    let agree = ours == format!("{answer}\n");
    ensure!(
        agree,
        "bug: the submission and the model disagree on this input"
    );
    Ok(WalkThrough { answer, rounds })
}

struct Narrator {
    n: usize,
    spiral: Vec<(usize, usize)>,
    steps: Vec<Step>,
    waves: usize,
}

impl Narrator {
    fn new(n: usize) -> Narrator {
        Narrator {
            n,
            spiral: spiral(n),
            steps: Vec::new(),
            waves: 0,
        }
    }

    fn tell(&mut self, event: &Event, score: usize) {
        match *event {
            Event::Begins(cells) => {
                self.waves = 0;
                let text = format!("the line is {}", line(cells.iter().copied()));
                self.add("start", text, score, cells.iter().copied());
            }
            Event::Shot { hit, cells } => {
                let victims = hit.iter().filter(|&&value| value != 0);
                let text = match list(victims.map(u8::to_string)) {
                    none if none.is_empty() => "hits nothing".into(),
                    victims => format!("kills {victims}"),
                };
                self.add("shot", text, score, cells.iter().copied());
            }
            Event::ClosedUp(runs) => {
                let text = format!("the line is {}", line(monsters(runs)));
                self.add("close up", text, score, monsters(runs));
            }
            Event::Wave { before, after } => self.tell_wave(before, after, score),
            Event::Paired { runs, cells } => {
                let mut text = format!("the line is {}", line(cells.iter().copied()));
                if let dropped @ 1.. = (2 * runs.len()).saturating_sub(cells.len()) {
                    text += &format!("; {dropped} more do not fit");
                }
                self.add("pairs", text, score, cells.iter().copied());
            }
        }
    }

    fn tell_wave(&mut self, before: &[Run], after: &[Run], score: usize) {
        self.waves += 1;
        let name = format!("wave {}", self.waves);
        if self.waves <= MOST_WAVES {
            let dead = before.iter().filter(|run| run.dies());
            let dead = list(dead.map(|run| format!("{} of value {}", run.length, run.value)));
            self.add(&name, format!("kills {dead}"), score, monsters(after));
        } else if !after.iter().any(Run::dies) {
            let text = format!("ends a chain of {} waves", self.waves);
            self.add(&name, text, score, monsters(after));
        }
    }

    fn add(&mut self, name: &str, text: String, score: usize, cells: impl Iterator<Item = u8>) {
        let mut board = vec![vec![0; self.n]; self.n];
        for (&(row, column), cell) in self.spiral.iter().zip(cells) {
            board[row][column] = cell;
        }
        self.steps.push(Step {
            step: name.into(),
            text,
            score,
            board,
        });
    }
}

/// The monsters from the tower outwards, as far as a line of text holds them.
fn line(cells: impl Iterator<Item = u8>) -> String {
    const SHOWN: usize = 24;
    let digits: String = cells.map(|cell| char::from(b'0' + cell)).collect();
    match digits.trim_end_matches('0') {
        "" => "empty".into(),
        all if all.len() <= SHOWN => all.into(),
        all => format!("{}... ({})", &all[..SHOWN - 6], all.len()),
    }
}

fn list(mut items: impl Iterator<Item = String>) -> String {
    let shown = items.by_ref().take(MOST_ITEMS).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

impl fmt::Display for WalkThrough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for round in &self.rounds {
            write!(f, "{round}")?;
        }
        if self.rounds.iter().any(|round| round.steps.is_empty()) {
            writeln!(
                f,
                "The boards are too many to show; --round K shows those of one round."
            )?;
        }
        writeln!(f, "answer: {}", self.answer)
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (direction, range) = (DIRECTIONS[self.direction], self.range);
        writeln!(
            f,
            "round {}: shoot {direction}, range {range}; score {}",
            self.round, self.score
        )?;
        let Some(first) = self.steps.first() else {
            return Ok(());
        };
        for step in &self.steps {
            writeln!(f, "  {:<9} {}", format!("{}:", step.step), step.text)?;
        }

        // As many boards side by side as fit.
        let columns = self.steps.iter().map(Step::column).collect_vec();
        let width = columns.iter().flatten().map(String::len).max().unwrap_or(0);
        for columns in columns.chunks((WIDTH / (width + GAP.len())).max(1)) {
            writeln!(f)?;
            for row in 0..first.board.len() + 2 {
                let mut parts = columns
                    .iter()
                    .map(|column| format!("{:<width$}", column[row]));
                writeln!(f, "  {}", parts.join(GAP).trim_end())?;
            }
        }
        writeln!(f)
    }
}

impl Step {
    /// Its name, score and board, as lines of text.
    fn column(&self) -> Vec<String> {
        let heading = [self.step.clone(), format!("score {}", self.score)];
        let rows = self.board.iter().map(|row| row.iter().join(" "));
        heading.into_iter().chain(rows).collect()
    }
}
