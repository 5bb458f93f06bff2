//! # RPG (Baekjoon 1315)
//!
//! A quest opens at some strength *or* some intelligence and pays points that raise either one.
//! How many quests can be done?
//!
//! Doing a quest never hurts, so the two stats alone decide which quests are done and how many
//! points are left. Points keep, so a stat is only worth raising when that opens a quest: to the next
//! threshold, and no further. Sort the quests once by each threshold. State (i, j) has bought the i
//! lowest strength thresholds and the j lowest intelligence thresholds, and is reached from
//! (i - 1, j) or (i, j - 1) if the points earned there pay for both stats.
//!
//! Equal thresholds need no care, as the step between them is free. One row of states is kept, so
//! the cost is O(N^2) time and O(N) memory whatever the values are.
//!
//! Tested: against a model that spends one point at a time, and on the same inputs scaled up.

#![forbid(unsafe_code)]

use self::scanner::Scanner;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

const MAX_QUESTS: i64 = 1000;
const MAX_VALUE: i64 = 1_000_000_000;
const FIRST_STAT: i64 = 1;
/// The budget of a state that cannot be reached: it pays for nothing.
const UNREACHED: i64 = -1;

/// What a quest takes, as the points that raise each stat from 1 to its threshold, and what it pays.
#[derive(Clone, Copy, Debug)]
pub struct Quest {
    strength: i64,
    intelligence: i64,
    points: i64,
}

/// Reads N in 0..=1000, then N times `STR INT PNT`, each in 0..=10^9. If the input is being `typed`,
/// it ends with the line of the last number. An error is one line with the place and the cause.
pub fn parse(input: impl BufRead, typed: bool) -> Result<Vec<Quest>, String> {
    let mut scanner = Scanner::new(input);
    let mut quests = Vec::new();
    for quest in 1..=scanner.number("N", 0..=MAX_QUESTS)? {
        let mut value =
            |name: &str| scanner.number(format_args!("{name} of quest {quest}"), 0..=MAX_VALUE);
        let strength = (value("STR")? - FIRST_STAT).max(0);
        let intelligence = (value("INT")? - FIRST_STAT).max(0);
        quests.push(Quest {
            strength,
            intelligence,
            points: value("PNT")?,
        });
    }
    scanner.finish(typed).map(|()| quests)
}

/// The largest number of quests that can be done. O(N^2).
///
/// ```
/// let quests = isaac::rpg::parse(&b"2  1 1 1  2 2 2"[..], false).unwrap();
/// assert_eq!(isaac::rpg::solve(&quests), 2);
/// ```
pub fn solve(quests: &[Quest]) -> usize {
    let mut by_strength = quests.to_vec();
    by_strength.sort_unstable_by_key(|quest| quest.strength);
    // Each quest with its row, the first i that has done it through strength.
    let mut by_intelligence: Vec<(usize, Quest)> = (1..).zip(by_strength.iter().copied()).collect();
    by_intelligence.sort_unstable_by_key(|(_, quest)| quest.intelligence);

    // `budget[j]` is what the last row's state j has earned.
    let mut budget = vec![UNREACHED; quests.len() + 1];
    budget[0] = 0;
    let mut best = 0;
    for i in 0..=quests.len() {
        let strength = by_strength[..i].last().map_or(0, |quest| quest.strength);
        let (mut done, mut earned) = (i, by_strength[..i].iter().map(|quest| quest.points).sum());
        let (mut intelligence, mut from_left) = (0, UNREACHED);
        for (j, from_above) in budget.iter_mut().enumerate() {
            if let Some(&(row, quest)) = by_intelligence[..j].last() {
                intelligence = quest.intelligence;
                if row > i {
                    (done, earned) = (done + 1, earned + quest.points);
                }
            }
            let reached = from_left.max(*from_above) >= strength + intelligence;
            from_left = if reached { earned } else { UNREACHED };
            *from_above = from_left;
            best = if reached { best.max(done) } else { best };
        }
    }
    best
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
