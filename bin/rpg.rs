//! # RPG (Baekjoon 1315)
//!
//! A quest opens at some strength *or* some intelligence, and pays points that raise either one.
//! How many quests can be done?
//!
//! Doing a quest never hurts, so the two stats alone decide which quests are done and how many
//! points they have paid. Points keep, so a stat is only worth raising when that opens a quest: to
//! the next threshold, and no further.
//!
//! Sort the quests once by each threshold. State (i, j) has bought the i lowest thresholds of
//! strength and the j lowest of intelligence, and counts just those quests as done. A threshold
//! that is met already costs nothing more, so such quests are collected by free steps.
//!
//! A state can be reached from (i - 1, j) or (i, j - 1), if that one can be reached and has earned
//! what the new one costs. Both numbers are totals since the start, so nothing is ever subtracted.
//! The answer is the most quests done in any state that can be reached.
//!
//! Take the quests `1 1 1`, `2 9 1` and `9 3 1`. These are the states as cost/earned, with a star
//! on those that can be reached:
//!
//! ```text
//!                            j = 0    1      2      3
//!           intelligence:      1      1      3      9
//!     i = 0, strength 1       0/0*   0/1*   2/2    8/3
//!         1           1       0/1*   0/1*   2/2    8/3
//!         2           2       1/2*   1/2*   3/3    9/3
//!         3           9       8/3    8/3   10/3   16/3
//! ```
//!
//! (2, 2) would pay for itself, but no neighbour has earned its 3 points, so the answer is 2.
//!
//! One row of states is kept at a time: O(N^2) time and O(N) memory, whatever the values are.
//!
//! Tested: against a model that spends one point at a time, and on the same inputs scaled up.

#![forbid(unsafe_code)]

use self::scanner::Scanner;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

const MAX_QUESTS: i64 = 1000;
const MAX_VALUE: i64 = 1_000_000_000;
/// Both stats start at this.
const FIRST_STAT: i64 = 1;

/// The whole program: the output for an input, or one line on why there is none. It never panics.
///
/// ```
/// assert_eq!(isaac::rpg::run(b"2\n1 1 1\n2 2 2\n")?, "2\n");
/// # Ok::<(), String>(())
/// ```
#[allow(dead_code)] // `main` reads a stream instead, so that Enter can end typed input.
pub fn run(input: &[u8]) -> Result<String, String> {
    let quests = parse(input, false)?;
    Ok(format!("{}\n", solve(&quests)))
}

/// What a quest takes and what it pays.
///
/// ```
/// let quests: Vec<isaac::rpg::Quest> = isaac::rpg::parse(&b"2  1 1 1  2 2 2"[..], false)?;
/// assert_eq!(isaac::rpg::solve(&quests[1..]), 0);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Quest {
    /// The points that raise strength from its first value to this quest's threshold.
    strength_cost: i64,
    /// The same for intelligence.
    intelligence_cost: i64,
    points: i64,
}

/// The largest number of quests that can be done. O(N^2).
///
/// ```
/// let quests = isaac::rpg::parse(&b"3  1 1 1  2 9 1  9 3 1"[..], false)?;
/// assert_eq!(isaac::rpg::solve(&quests), 2);
/// # Ok::<(), String>(())
/// ```
pub fn solve(quests: &[Quest]) -> usize {
    let mut by_strength = quests.to_vec();
    by_strength.sort_unstable_by_key(|quest| quest.strength_cost);
    let by_intelligence = sorted_by_intelligence(&by_strength);

    let mut table = Table::new(quests.len());
    // Each row begins with the state (i, 0), which has raised strength alone.
    let mut strength_only = State::START;
    table.fill_row(strength_only, &by_intelligence);
    for &quest in &by_strength {
        strength_only.raise_strength_for(quest);
        table.fill_row(strength_only, &by_intelligence);
    }
    table.most_done
}

/// A quest, and its place in the order of strength, counted from 0.
#[derive(Clone, Copy)]
struct RankedQuest {
    quest: Quest,
    strength_rank: usize,
}

fn sorted_by_intelligence(by_strength: &[Quest]) -> Vec<RankedQuest> {
    let mut ranked = Vec::with_capacity(by_strength.len());
    for (strength_rank, &quest) in by_strength.iter().enumerate() {
        ranked.push(RankedQuest {
            quest,
            strength_rank,
        });
    }
    ranked.sort_unstable_by_key(|ranked| ranked.quest.intelligence_cost);
    ranked
}

/// What a state costs and what it has achieved, whether or not it can be reached.
#[derive(Clone, Copy)]
struct State {
    /// The i of (i, j): how many thresholds of strength it has bought.
    row: usize,
    strength_cost: i64,
    intelligence_cost: i64,
    done: usize,
    earned: i64,
}

impl State {
    const START: State = State {
        row: 0,
        strength_cost: 0,
        intelligence_cost: 0,
        done: 0,
        earned: 0,
    };

    /// From (i, 0) to (i + 1, 0).
    fn raise_strength_for(&mut self, quest: Quest) {
        self.row += 1;
        self.strength_cost = quest.strength_cost;
        self.do_quest(quest);
    }

    /// From (i, j) to (i, j + 1). Strength may have opened the quest already.
    fn raise_intelligence_for(&mut self, next: RankedQuest) {
        self.intelligence_cost = next.quest.intelligence_cost;
        let done_by_strength = next.strength_rank < self.row;
        if !done_by_strength {
            self.do_quest(next.quest);
        }
    }

    fn do_quest(&mut self, quest: Quest) {
        self.done += 1;
        self.earned += quest.points;
    }

    fn cost(self) -> i64 {
        self.strength_cost + self.intelligence_cost
    }
}

/// The table of states, of which one row is kept.
struct Table {
    /// For each j, the points earned in the newest state of that column; `None` if that state
    /// cannot be reached.
    earned: Vec<Option<i64>>,
    most_done: usize,
}

impl Table {
    fn new(quest_count: usize) -> Table {
        let mut earned = vec![None; quest_count + 1];
        // A pretend state above (0, 0), from which that one is reached for nothing.
        earned[0] = Some(0);
        Table {
            earned,
            most_done: 0,
        }
    }

    /// Replaces the row with the next one, which begins with this state.
    fn fill_row(&mut self, mut state: State, by_intelligence: &[RankedQuest]) {
        let mut earned_to_the_left = self.visit(state, 0, None);
        for (column, &next) in (1..).zip(by_intelligence) {
            state.raise_intelligence_for(next);
            earned_to_the_left = self.visit(state, column, earned_to_the_left);
        }
    }

    /// Decides whether a state can be reached, and records and returns what it has earned.
    fn visit(
        &mut self,
        state: State,
        column: usize,
        earned_to_the_left: Option<i64>,
    ) -> Option<i64> {
        let earned_above = self.earned[column];
        // The richer neighbour decides. `None` is less than any `Some`.
        let budget = earned_above.max(earned_to_the_left);
        let is_reached = budget.is_some_and(|points| points >= state.cost());
        if is_reached {
            self.most_done = self.most_done.max(state.done);
        }
        self.earned[column] = is_reached.then_some(state.earned);
        self.earned[column]
    }
}

/// Reads N in 0..=1000, then N times `STR INT PNT`, each in 0..=10^9. If the input is being
/// `typed`, it ends with the line of the last number. An error names the line and the cause.
///
/// ```
/// let error = isaac::rpg::parse(&b"1\n5 5\n"[..], false).unwrap_err();
/// assert_eq!(error, "line 2: PNT of quest 1 is missing: the input ends");
/// ```
pub fn parse(input: impl BufRead, typed: bool) -> Result<Vec<Quest>, String> {
    let mut scanner = Scanner::new(input);
    let mut quests = Vec::new();
    for number in 1..=scanner.number("N", 0..=MAX_QUESTS)? {
        let mut value =
            |name| scanner.number(format_args!("{name} of quest {number}"), 0..=MAX_VALUE);
        quests.push(Quest {
            strength_cost: cost_of(value("STR")?),
            intelligence_cost: cost_of(value("INT")?),
            points: value("PNT")?,
        });
    }
    scanner.finish(typed)?;
    Ok(quests)
}

/// The points that raise a stat to a threshold.
fn cost_of(threshold: i64) -> i64 {
    (threshold - FIRST_STAT).max(0)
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
