//! # Maze Tower Defense (CodeTree; Samsung 2021, first half, afternoon 2)
//!
//! Monsters queue along a spiral. In each round (1) the tower shoots some, (2) the line closes up,
//! (3) runs of four or more die, and (4) each run is rewritten as its length and its value. What
//! is the score?
//!
//! The grid matters only for reading and aiming, and a formula gives any cell's place in the line.
//! A round is then two passes over the line: one turns it into a linked list of runs, and one
//! writes the survivors back, as a run already is the pair that replaces it.
//!
//! In between, runs die in waves. A whole wave is unlinked before any neighbours merge, which is
//! what "at the same time" means; and only a run that has just merged can be in the next wave, so
//! each death in a chain reaction is O(1). In all: O(m n^2) time, and O(n^2) memory allocated once.
//!
//! Tested: against a model that moves the monsters over the grid, one step at a time.

#![forbid(unsafe_code)]

use self::runs::Runs;
use self::scanner::Scanner;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

const MIN_SIDE: i64 = 3;
const MAX_SIDE: i64 = 255;
const MAX_ROUNDS: i64 = 1000;
const MAX_MONSTER: i64 = 3;
const EMPTY: u8 = 0;
/// Right, down, left and up, as (row, column) steps.
const DIRECTIONS: [(i64, i64); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// The whole program: the output for an input, or one line on why there is none. It never panics.
///
/// ```
/// assert_eq!(isaac::maze_tower::run(b"3 1\n0 0 0\n2 0 0\n0 0 0\n2 1\n")?, "2\n");
/// # Ok::<(), String>(())
/// ```
#[allow(dead_code)] // `main` reads a stream instead, so that Enter can end typed input.
pub fn run(input: &[u8]) -> Result<String, String> {
    let game = parse(input, false)?;
    Ok(format!("{}\n", solve(&game)))
}

/// The first board, and each round's attack.
///
/// ```
/// use isaac::maze_tower::{Game, parse, solve};
///
/// let no_rounds: Game = parse(&b"3 0  1 1 1  1 0 1  1 1 1"[..], false)?;
/// assert_eq!(solve(&no_rounds), 0);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// The spiral's cells, from the tower outwards.
    line: Vec<u8>,
    attacks: Vec<Attack>,
}

#[derive(Clone, Copy, Debug)]
struct Attack {
    direction: (i64, i64),
    range: i64,
}

/// The total score. O(m n^2).
///
/// ```
/// let game = isaac::maze_tower::parse(&b"3 1  0 0 0  1 0 0  1 1 1  3 1"[..], false)?;
/// assert_eq!(isaac::maze_tower::solve(&game), 4);
/// # Ok::<(), String>(())
/// ```
pub fn solve(game: &Game) -> u64 {
    let mut line = game.line.clone();
    let mut runs = Runs::new(line.len());
    let mut score = 0;
    for &attack in &game.attacks {
        score += shoot(&mut line, attack);
        runs.close_up(&line);
        score += runs.kill_long_runs();
        runs.write_pairs(&mut line);
    }
    score
}

/// Step 1: empties the cells in range, and returns the value of their monsters.
fn shoot(line: &mut [u8], attack: Attack) -> u64 {
    let (down, right) = attack.direction;
    let mut score = 0;
    for distance in 1..=attack.range {
        let target = place_in_line(down * distance, right * distance);
        score += u64::from(line[target]);
        line[target] = EMPTY;
    }
    score
}

/// The place in the line of the cell that lies `row` down and `column` right of the tower.
///
/// Ring k is the square of cells k rows or columns from the tower. It follows 4k(k - 1) cells of
/// smaller rings. The spiral runs down its left side, then along its bottom, right and top, 2k
/// cells each. So the four cells in line with the tower are the ring's cells number k, 3k, 5k and
/// 7k, counting from 1, and any other is found by its distance from one of those.
///
/// ```text
///  7  6  5        ring 1, by place
///  0  T  4
///  1  2  3
/// ```
fn place_in_line(row: i64, column: i64) -> usize {
    let k = row.abs().max(column.abs());
    let number_in_ring = if row == -k {
        7 * k - column // The top. It comes first, as its left corner ends the ring.
    } else if column == -k {
        k + row // The left side.
    } else if row == k {
        3 * k + column // The bottom.
    } else {
        5 * k - row // The right side.
    };
    let cells_before = 4 * k * (k - 1);
    (cells_before + number_in_ring - 1) as usize
}

/// The line as a doubly linked list of runs of equal monsters.
mod runs {
    use super::EMPTY;

    const DEADLY_LENGTH: u16 = 4;

    /// The longest line, of 255^2 - 1 cells, fits `u16`.
    #[derive(Clone, Copy, Default)]
    struct Run {
        /// 0 once the run has died, or has merged into the one before it.
        length: u16,
        value: u8,
        previous: u16,
        next: u16,
    }

    impl Run {
        fn is_alive(self) -> bool {
            self.length != 0
        }
    }

    pub struct Runs {
        /// Runs `1..=count`, between two empty ones, so that every run has two neighbours.
        runs: Vec<Run>,
        count: usize,
        /// The runs that die in the next wave, from the tower outwards.
        doomed: Vec<usize>,
        /// The survivors that have just got a new next neighbour, from the tower outwards.
        seams: Vec<usize>,
    }

    impl Runs {
        pub fn new(cells: usize) -> Runs {
            Runs {
                runs: vec![Run::default(); cells + 2],
                count: 0,
                doomed: Vec::with_capacity(cells),
                seams: Vec::with_capacity(cells),
            }
        }

        /// Step 2: lists the runs of the line without its gaps, and notes the long ones.
        ///
        /// No processor predicts where a run ends, so nothing branches on it: each monster writes
        /// its run anew, as far as it is known.
        pub fn close_up(&mut self, line: &[u8]) {
            let mut index: u16 = 0;
            let mut length = 0;
            let mut value = EMPTY;
            for &monster in line.iter().filter(|&&cell| cell != EMPTY) {
                let continues_run = monster == value;
                index += u16::from(!continues_run);
                length = kept_if(continues_run, length) + 1;
                value = monster;
                self.runs[usize::from(index)] = Run {
                    length,
                    value,
                    previous: index - 1,
                    next: index + 1,
                };
                // Not `>=`, so that each run is noted once.
                if length == DEADLY_LENGTH {
                    self.doomed.push(usize::from(index));
                }
            }
            self.count = usize::from(index);
            self.runs[self.count + 1] = Run::default();
        }

        /// Step 3: kills wave after wave, and returns their score.
        pub fn kill_long_runs(&mut self) -> u64 {
            let mut score = 0;
            while !self.doomed.is_empty() {
                score += self.kill_doomed();
                self.merge_at_seams();
            }
            score
        }

        /// Goes outwards, so the run before a dying one is always a survivor, or the empty run 0.
        fn kill_doomed(&mut self) -> u64 {
            let mut score = 0;
            for index in self.doomed.drain(..) {
                let run = unlink(&mut self.runs, index);
                score += u64::from(run.length) * u64::from(run.value);
                self.seams.push(usize::from(run.previous));
            }
            // Neighbours that die together leave one seam.
            self.seams.dedup();
            score
        }

        /// Each run at a seam takes in the equal runs that now follow it, and is doomed if that
        /// makes it long enough. There may be several: `1 2222 1 3333 1` leaves three runs of 1.
        fn merge_at_seams(&mut self) {
            let runs = &mut self.runs;
            for index in self.seams.drain(..) {
                if !runs[index].is_alive() {
                    continue; // It is run 0, or an earlier seam has taken it in.
                }
                while let Some(next) = equal_run_after(runs, index) {
                    let absorbed = unlink(runs, next);
                    runs[index].length += absorbed.length;
                }
                if runs[index].length >= DEADLY_LENGTH {
                    self.doomed.push(index);
                }
            }
        }

        /// Step 4. Runs leave the list but never move, so the array still has their order. The line
        /// has an even number of cells, so no pair is cut in half.
        pub fn write_pairs(&self, line: &mut [u8]) {
            line.fill(EMPTY);
            let survivors = self.runs[1..=self.count]
                .iter()
                .filter(|run| run.is_alive());
            for (pair, run) in line.chunks_exact_mut(2).zip(survivors) {
                pair[0] = run.length as u8; // A survivor has at most 3.
                pair[1] = run.value;
            }
        }
    }

    /// The number, or else 0, with no branch.
    fn kept_if(condition: bool, number: u16) -> u16 {
        number * u16::from(condition)
    }

    /// The last run is followed by an empty one, which equals no monster.
    fn equal_run_after(runs: &[Run], index: usize) -> Option<usize> {
        let next = usize::from(runs[index].next);
        (runs[next].value == runs[index].value).then_some(next)
    }

    /// Takes a run out of the list, and returns it as it was.
    fn unlink(runs: &mut [Run], index: usize) -> Run {
        let run = runs[index];
        runs[usize::from(run.previous)].next = run.next;
        runs[usize::from(run.next)].previous = run.previous;
        runs[index].length = 0;
        run
    }
}

/// Reads an odd n in 3..=255, m in 0..=1000, the grid and the attacks. If the input is being
/// `typed`, it ends with the line of the last number. An error names the line and the cause.
///
/// ```
/// let error = isaac::maze_tower::parse(&b"4 1\n"[..], false).unwrap_err();
/// assert_eq!(error, "line 1: n is 4; it must be odd");
/// ```
pub fn parse(input: impl BufRead, typed: bool) -> Result<Game, String> {
    let mut scanner = Scanner::new(input);
    let n = scanner.number("n", MIN_SIDE..=MAX_SIDE)?;
    if n % 2 == 0 {
        return Err(scanner.error(format!("n is {n}; it must be odd")));
    }
    let m = scanner.number("m", 0..=MAX_ROUNDS)?;
    let line = parse_grid(&mut scanner, n)?;

    let last_direction = DIRECTIONS.len() as i64 - 1;
    let mut attacks = Vec::with_capacity(m as usize);
    for round in 1..=m {
        let d = scanner.number(
            format_args!("the direction d of round {round}"),
            0..=last_direction,
        )?;
        let p = scanner.number(format_args!("the range p of round {round}"), 1..=n / 2)?;
        attacks.push(Attack {
            direction: DIRECTIONS[d as usize],
            range: p,
        });
    }
    scanner.finish(typed)?;
    Ok(Game { line, attacks })
}

/// Reads the grid row by row, and puts each cell in its place in the line.
fn parse_grid(scanner: &mut Scanner<impl BufRead>, n: i64) -> Result<Vec<u8>, String> {
    let middle = (n + 1) / 2;
    let mut line = vec![EMPTY; (n * n - 1) as usize];
    for row in 1..=n {
        for column in 1..=n {
            let is_tower = row == middle && column == middle;
            if !is_tower {
                let cell =
                    scanner.number(format_args!("row {row}, column {column}"), 0..=MAX_MONSTER)?;
                line[place_in_line(row - middle, column - middle)] = cell as u8;
            } else if scanner.number("the tower's cell", 0..=MAX_MONSTER)? != 0 {
                let cause = "a monster stands on the tower; the middle cell must be 0";
                return Err(scanner.error(cause));
            }
        }
    }
    Ok(line)
}

/// Whole numbers between white space of any kind.
mod scanner {
    use std::fmt::Display;
    use std::io::{BufRead, ErrorKind, Take};
    use std::num::IntErrorKind::{Empty, InvalidDigit};
    use std::num::ParseIntError;
    use std::ops::RangeInclusive;

    /// Far more than any valid input needs. It ends an endless stream.
    const MAX_BYTES: u64 = 4 << 20;
    const BOM: char = '\u{FEFF}';
    const NOT_UTF_8: &str = "the input is not UTF-8 text; save it as UTF-8";
    const MAX_QUOTED: usize = 24;

    pub struct Scanner<R> {
        source: Take<R>,
        line: String,
        line_number: usize,
        /// How many bytes of the line have been scanned.
        used: usize,
    }

    impl<R: BufRead> Scanner<R> {
        pub fn new(source: R) -> Scanner<R> {
            Scanner {
                source: source.take(MAX_BYTES + 1),
                line: String::new(),
                line_number: 0,
                used: 0,
            }
        }

        /// The next number, which is `what` and must lie in `range`.
        pub fn number(
            &mut self,
            what: impl Display,
            range: RangeInclusive<i64>,
        ) -> Result<i64, String> {
            self.skip_blank_lines()?;
            let low = range.start();
            let high = range.end();
            let token = self.token();
            let fault = match token.parse().as_ref().map_err(ParseIntError::kind) {
                Ok(&number) if range.contains(&number) => return Ok(number),
                Err(Empty) => "missing: the input ends".to_string(),
                Err(InvalidDigit) => format!("{}, not a whole number", quote(token)),
                _ => format!("{}; it must be from {low} to {high}", quote(token)),
            };
            Err(self.error(format!("{what} is {fault}")))
        }

        /// Checks that nothing follows: on this line if the input is being `typed`, else at all.
        pub fn finish(mut self, typed: bool) -> Result<(), String> {
            if !typed {
                self.skip_blank_lines()?;
            }
            let surplus = match self.token() {
                "" => return Ok(()),
                token => quote(token),
            };
            Err(self.error(format!("surplus {surplus} after the last number")))
        }

        pub fn error(&self, cause: impl Display) -> String {
            format!("line {}: {cause}", self.line_number.max(1))
        }

        /// The next word of this line, or "" if there is none.
        fn token(&mut self) -> &str {
            let rest = self.line[self.used..].trim_start();
            let length = rest.find(char::is_whitespace).unwrap_or(rest.len());
            self.used = self.line.len() - rest.len() + length;
            &rest[..length]
        }

        /// Reads on until the line has a word left, or the input ends.
        fn skip_blank_lines(&mut self) -> Result<(), String> {
            while self.line[self.used..].trim_start().is_empty() {
                self.line.clear();
                self.used = 0;
                let bytes_read = self.source.read_line(&mut self.line);
                if let Ok(0) = bytes_read {
                    break;
                }
                self.line_number += 1;
                if self.source.limit() == 0 {
                    return Err(self.error("the input is longer than 4 MiB"));
                }
                bytes_read.map_err(|error| match error.kind() {
                    ErrorKind::InvalidData => self.error(NOT_UTF_8),
                    _ => format!("cannot read the input: {error}"),
                })?;
                self.used = self.line.len() - self.line.trim_start_matches(BOM).len();
            }
            Ok(())
        }
    }

    /// Escaped and cut short, so that a message stays on one line.
    fn quote(token: &str) -> String {
        match token.char_indices().nth(MAX_QUOTED) {
            Some((cut, _)) => format!("{:?}...", &token[..cut]),
            None => format!("{token:?}"),
        }
    }
}

fn answer_stdin() -> Result<(), String> {
    let stdin = io::stdin();
    let parsed = parse(stdin.lock(), stdin.is_terminal())?;
    match writeln!(io::stdout(), "{}", solve(&parsed)) {
        // A reader that has gone, as `head` does, wants no more.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(|error| format!("cannot write the output: {error}")),
    }
}

fn main() -> ExitCode {
    if let Err(message) = answer_stdin() {
        // Unlike `eprintln!`, this does not panic when stderr is closed.
        let _ = writeln!(io::stderr(), "error: {message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
