//! # Maze Tower Defense (CodeTree; Samsung 2021, first half, afternoon 2)
//!
//! Monsters queue along a spiral. Each round the tower shoots some, runs of four or more die, and
//! the line is rewritten as (length, value) pairs. What is the score?
//!
//! The grid matters only for reading and aiming, and a formula gives any cell's place in the line.
//! A round is then two passes over the line: one turns it into a linked list of runs, and one writes
//! the survivors back, as a run already is the pair that replaces it.
//!
//! In between, runs die in waves. A whole wave is unlinked before any neighbours merge, which is what
//! "at the same time" means; and only a run that has just merged can be in the next wave, so a link
//! of a chain reaction costs O(1). In all: O(m n^2) time, O(n^2) memory, allocated once.
//!
//! Tested: against a model that moves the monsters over the grid, one step at a time.

#![forbid(unsafe_code)]

use self::runs::Runs;
use self::scanner::Scanner;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Write};
use std::mem;
use std::process::ExitCode;

const MAX_SIDE: i64 = 255;
const MAX_ROUNDS: i64 = 1000;
const MAX_MONSTER: i64 = 3;
const EMPTY: u8 = 0;
/// Right, down, left and up, as (row, column) steps.
const DIRECTIONS: [(i64, i64); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// The spiral's cells from the tower outwards, and each round's direction and range.
#[derive(Clone, Debug)]
pub struct Game {
    line: Vec<u8>,
    attacks: Vec<((i64, i64), i64)>,
}

/// The place in the line of the cell at (row, column) from the tower.
///
/// Ring k follows 4k(k - 1) cells. Its left, bottom, right and top sides have 2k cells each, and
/// their middles are its cells number k, 3k, 5k and 7k, counting from 1.
fn place(row: i64, column: i64) -> usize {
    let k = row.abs().max(column.abs());
    let number = match (row, column) {
        _ if row == -k => 7 * k - column,
        _ if column == -k => k + row,
        _ if row == k => 3 * k + column,
        _ => 5 * k - row,
    };
    (4 * k * (k - 1) + number - 1) as usize
}

/// Reads an odd n in 3..=255, m in 0..=1000, the grid and the attacks. If the input is being `typed`,
/// it ends with the line of the last number. An error is one line with the place and the cause.
pub fn parse(input: impl BufRead, typed: bool) -> Result<Game, String> {
    let mut scanner = Scanner::new(input);
    let n = scanner.number("n", 3..=MAX_SIDE)?;
    if n % 2 == 0 {
        return Err(scanner.here(format_args!("n is {n}; it must be odd")));
    }
    let (m, middle) = (scanner.number("m", 0..=MAX_ROUNDS)?, n / 2);
    let mut line = vec![EMPTY; (n * n - 1) as usize];
    for row in 0..n {
        for column in 0..n {
            if (row, column) == (middle, middle) {
                if scanner.number("the tower's cell", 0..=MAX_MONSTER)? != 0 {
                    return Err(
                        scanner.here("a monster stands on the tower; the middle cell must be 0")
                    );
                }
            } else {
                let monster = scanner.number(
                    format_args!("row {}, column {}", row + 1, column + 1),
                    0..=MAX_MONSTER,
                )?;
                line[place(row - middle, column - middle)] = monster as u8;
            }
        }
    }
    let mut attacks = Vec::with_capacity(m as usize);
    for round in 1..=m {
        let direction = scanner.number(format_args!("the direction d of round {round}"), 0..=3)?;
        let range = scanner.number(format_args!("the range p of round {round}"), 1..=middle)?;
        attacks.push((DIRECTIONS[direction as usize], range));
    }
    scanner.finish(typed).map(|()| Game { line, attacks })
}

/// The total score. O(m n^2).
///
/// ```
/// let game = isaac::maze_tower::parse(&b"3 1  0 0 0  1 0 0  1 1 1  3 1"[..], false).unwrap();
/// assert_eq!(isaac::maze_tower::solve(&game), 4);
/// ```
pub fn solve(game: &Game) -> u64 {
    let mut line = game.line.clone();
    let mut runs = Runs::new(line.len());
    let mut score = 0;
    for &((down, right), range) in &game.attacks {
        for distance in 1..=range {
            score += u64::from(mem::replace(
                &mut line[place(down * distance, right * distance)],
                EMPTY,
            ));
        }
        runs.read(&line);
        score += runs.collapse();
        runs.write(&mut line);
    }
    score
}

/// The line as a doubly linked list of runs of equal monsters.
mod runs {
    use super::EMPTY;

    const DEADLY_LENGTH: u16 = 4;

    /// A run that has died or merged has length 0. The longest line, 255^2 - 1, fits `u16`.
    #[derive(Clone, Copy, Default)]
    struct Run {
        length: u16,
        value: u8,
        previous: u16,
        next: u16,
    }

    /// Runs `1..=count`, between two empty ones that spare the tests for the ends.
    pub struct Runs {
        runs: Vec<Run>,
        count: usize,
        /// The runs of the next wave, from the tower outwards.
        doomed: Vec<usize>,
    }

    impl Runs {
        pub fn new(cells: usize) -> Runs {
            Runs {
                runs: vec![Run::default(); cells + 2],
                count: 0,
                doomed: Vec::with_capacity(cells),
            }
        }

        /// Step 2: closes the line up. Where a run ends is unpredictable, so nothing branches on it.
        pub fn read(&mut self, line: &[u8]) {
            let (mut at, mut length, mut value) = (0_u16, 0, EMPTY);
            for &monster in line.iter().filter(|&&cell| cell != EMPTY) {
                at += u16::from(monster != value);
                length = length * u16::from(monster == value) + 1;
                value = monster;
                self.runs[usize::from(at)] = Run {
                    length,
                    value,
                    previous: at - 1,
                    next: at + 1,
                };
                if length == DEADLY_LENGTH {
                    self.doomed.push(at.into());
                }
            }
            self.count = at.into();
            self.runs[self.count + 1] = Run::default();
        }

        /// Step 3: kills wave after wave, and returns their score.
        pub fn collapse(&mut self) -> u64 {
            let (runs, mut score) = (&mut self.runs, 0);
            while !self.doomed.is_empty() {
                // In this order, the run before a dying one is a survivor: it marks the seam.
                for at in &mut self.doomed {
                    let run = unlink(runs, *at);
                    score += u64::from(run.length) * u64::from(run.value);
                    *at = run.previous.into();
                }
                self.doomed.dedup();
                self.doomed.retain(|&at| {
                    while runs[at].length != 0
                        && runs[usize::from(runs[at].next)].value == runs[at].value
                    {
                        let next = runs[at].next.into();
                        runs[at].length += unlink(runs, next).length;
                    }
                    runs[at].length >= DEADLY_LENGTH
                });
            }
            score
        }

        /// Step 4. The line's length is even, so no pair is cut in half.
        pub fn write(&self, line: &mut [u8]) {
            line.fill(EMPTY);
            let survivors = self.runs[1..=self.count]
                .iter()
                .filter(|run| run.length != 0);
            for (pair, run) in line.chunks_exact_mut(2).zip(survivors) {
                pair.copy_from_slice(&[run.length as u8, run.value]);
            }
        }
    }

    /// Takes a run out of the list, and returns it as it was.
    fn unlink(runs: &mut [Run], at: usize) -> Run {
        let run = runs[at];
        runs[usize::from(run.previous)].next = run.next;
        runs[usize::from(run.next)].previous = run.previous;
        runs[at].length = 0;
        run
    }
}

/// Whole numbers between white space of any kind, read a line of bytes at a time.
mod scanner {
    use std::fmt::Display;
    use std::io::{BufRead, Take};
    use std::mem;
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    use std::ops::RangeInclusive;

    /// Far more than any valid input needs. It ends an endless stream.
    const MAX_BYTES: u64 = 4 << 20;

    pub struct Scanner<R> {
        source: Take<R>,
        /// The current line, its number, and how many of its bytes are used up.
        text: String,
        line: usize,
        used: usize,
    }

    impl<R: BufRead> Scanner<R> {
        pub fn new(source: R) -> Scanner<R> {
            Scanner {
                source: source.take(MAX_BYTES + 1),
                text: String::new(),
                line: 0,
                used: 0,
            }
        }

        /// The next number, which is `what` and must lie in `range`.
        pub fn number(
            &mut self,
            what: impl Display,
            range: RangeInclusive<i64>,
        ) -> Result<i64, String> {
            let token = self.token(true)?;
            let fault = match token.parse::<i64>() {
                Ok(number) if range.contains(&number) => return Ok(number),
                _ if token.is_empty() => "is missing: the input ends".to_string(),
                Err(error) if !matches!(error.kind(), PosOverflow | NegOverflow) => {
                    format!("is {}, not a whole number", quote(token))
                }
                _ => format!(
                    "is {}; it must be from {} to {}",
                    quote(token),
                    range.start(),
                    range.end()
                ),
            };
            Err(self.here(format_args!("{what} {fault}")))
        }

        /// Checks that nothing follows: on this line if the input is being `typed`, else at all.
        pub fn finish(&mut self, typed: bool) -> Result<(), String> {
            let fault = match self.token(!typed)? {
                "" => return Ok(()),
                token => format!("surplus {} after the last number", quote(token)),
            };
            Err(self.here(fault))
        }

        /// A message with its place.
        pub fn here(&self, fault: impl Display) -> String {
            format!("line {}: {fault}", self.line.max(1))
        }

        /// The next token, or "" if there is none.
        fn token(&mut self, from_any_line: bool) -> Result<&str, String> {
            while self.text[self.used..].trim_start().is_empty()
                && from_any_line
                && self.next_line()?
            {}
            let rest = self.text[self.used..].trim_start();
            let (token, after) =
                rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
            self.used = self.text.len() - after.len();
            Ok(token)
        }

        fn next_line(&mut self) -> Result<bool, String> {
            let mut bytes = mem::take(&mut self.text).into_bytes();
            bytes.clear();
            self.source
                .read_until(b'\n', &mut bytes)
                .map_err(|error| format!("cannot read the input: {error}"))?;
            self.line += usize::from(!bytes.is_empty());
            if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=127, 0, ..] | [0, 1..=127, ..] =
                bytes[..]
            {
                return Err(self.here("the input is UTF-16, not UTF-8"));
            } else if self.source.limit() == 0 {
                return Err(self.here("the input is longer than 4 MiB"));
            }
            self.text = String::from_utf8(bytes)
                .map_err(|_| self.here("the input is binary, not UTF-8 text"))?;
            self.used = self.text.len() - self.text.trim_start_matches('\u{FEFF}').len();
            Ok(!self.text.is_empty())
        }
    }

    /// Escaped and cut short, so that a message stays on one line.
    fn quote(token: &str) -> String {
        let shown = token
            .char_indices()
            .nth(24)
            .map_or(token, |(cut, _)| &token[..cut]);
        format!("{shown:?}{}", if shown == token { "" } else { "..." })
    }
}

fn main() -> ExitCode {
    let answer = parse(io::stdin().lock(), io::stdin().is_terminal())
        .map(|input| format!("{}\n", solve(&input)));
    let message = match answer.map(|answer| io::stdout().write_all(answer.as_bytes())) {
        Err(message) => message,
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => {
            format!("cannot write the output: {error}")
        }
        Ok(_) => return ExitCode::SUCCESS,
    };
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::FAILURE
}
