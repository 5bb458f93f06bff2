//! The command line.

use super::values;
use crate::explore::filter::{Condition, Filter, Need};
use crate::explore::seeds::{STATES, Seeds, parse_range};
use crate::explore::{Feature, Verdict};
use crate::judging::{self, language::Language};
use crate::problem::Problem;
use crate::report::{failure, terminal};
use anyhow::{Context, Result};
use clap::{Args, Parser, value_parser};
use std::ffi::OsString;
use std::ops::Range;
use std::path::PathBuf;

/// Judge your solution of Binding of Isaac (Baekjoon 30043), RPG or Maze Tower Defense, and explore
/// Isaac's 2^31 seeds
#[derive(Parser)]
#[command(
    name = "isaac-lab",
    version,
    after_help = "\
Examples:
  isaac-lab judge isaac -- python3 solution.py
  isaac-lab stress rpg -- ./a.out
  isaac-lab explain ZZZZ-ZZZZ --svg dungeon.svg
  isaac-lab find --needs curse --limit 5

`isaac-lab COMMAND --help` has more."
)]
pub enum Command {
    /// Run a program on test cases, and name the rules that it breaks
    #[command(after_help = "\
Examples:
  isaac-lab judge isaac -- python3 solution.py
  isaac-lab judge maze-tower --case line-is-cut --verbose -- java Main
  isaac-lab judge rpg --cases test --json -- ./a.out

Exit status: 0 accepted, 1 not accepted, 2 the judge could not run.
This is no sandbox: the program runs with your rights.")]
    Judge(Judge),

    /// Run a program on random inputs; shrink, diagnose and save the first failure
    #[command(after_help = "\
Examples:
  isaac-lab stress isaac -- python3 solution.py
  isaac-lab stress maze-tower --runs 5000 --rng-seed 7 -- ./a.out

Exit status: 0 every run passed, 1 one failed, 2 the test could not run.
This is no sandbox: the program runs with your rights.")]
    Stress(Stress),

    /// Write the built-in cases to a folder, as oj lays them out
    #[command(after_help = "\
Example:
  isaac-lab cases isaac test

No file is overwritten.")]
    Cases(Cases),

    /// Show how the right answer comes about, for a seed or an input of RPG or the maze
    #[command(
        override_usage = "\
isaac-lab explain SEED [--json] [--svg FILE]
       isaac-lab explain rpg [FILE] [--json]
       isaac-lab explain maze-tower [FILE] [--json] [--round K]",
        after_help = "\
Examples:
  isaac-lab explain ZZZZ-ZZZZ
  isaac-lab explain zzzzzzzz --json --svg dungeon.svg
  isaac-lab explain maze-tower input.txt --round 2
  isaac-lab explain rpg < input.txt"
    )]
    Explain(Explain),

    /// List every rand() call of a seed, and the statement's counts R1 to R12
    #[command(after_help = "Example:\n  isaac-lab trace ZZZZ-ZZZZ")]
    Trace(Trace),

    /// List the seeds that pass every filter, in order
    #[command(after_help = "\
Examples:
  isaac-lab find --needs red-potion --limit 5
  isaac-lab find --verdict game-over --rooms 20 --with shop,curse --range 0..100000 --json
  isaac-lab find --without shop --seeds seeds.txt")]
    Find(Find),

    /// Count the verdicts over a range of seeds
    #[command(
        after_help = "Examples:\n  isaac-lab census --range 0..2^24\n  isaac-lab census --checkpoint census.json --json"
    )]
    Census(Census),

    /// Check the submission's answers against the reference model
    #[command(after_help = "\
Examples:
  isaac-lab verify --range 0..10000
  isaac-lab verify --skip-maps --checkpoint verify.json
  isaac-lab find --needs curse --limit 100 | isaac-lab verify --seeds -

Exit status: 0 they agree, 1 they differ, 2 the comparison could not run.")]
    Verify(Verify),
}

#[derive(Args)]
pub struct Judged {
    #[arg(value_parser = values::problem())]
    pub problem: &'static Problem,
    /// Whose allowance of time and memory to give [default: taken from the command]
    #[arg(long, alias = "lang", ignore_case = true)]
    language: Option<Language>,
    /// Wall-clock time for one case, with nothing added [default: the problem's, with the allowance]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    time_limit: Option<f64>,
    /// Resident memory of the program and its children, likewise
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=1 << 20), allow_negative_numbers = true)]
    memory_limit: Option<u64>,
    /// After a failure, make no further runs to find the fault
    #[arg(long)]
    pub no_diagnosis: bool,
    /// Show every case and every finding in full, not only what fits on one screen
    #[arg(long, short)]
    pub verbose: bool,
    /// The program and its arguments, passed on as they are
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Judged {
    /// The lines that are left for a report which has taken so many.
    pub fn lines_left(&self, taken: usize) -> usize {
        if self.verbose {
            usize::MAX
        } else {
            failure::SCREEN.saturating_sub(taken)
        }
    }

    pub fn submission(&self) -> Result<judging::Submission> {
        let program = judging::Options {
            command: &self.command,
            language: self.language,
            seconds: self.time_limit,
            megabytes: self.memory_limit,
        };
        judging::Submission::new(self.problem, &program, terminal::warn)
    }
}

#[derive(Args)]
pub struct Judge {
    /// A folder of cases from oj, Kattis, Polygon or cargo-compete [default: the built-in cases]
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Run only this case, or those that begin so if it ends in *; may be given again
    #[arg(long, value_name = "NAME")]
    pub case: Vec<String>,
    /// Run every built-in case, however many time out
    #[arg(long)]
    pub all: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub program: Judged,
}

#[derive(Args)]
pub struct Cases {
    #[arg(value_parser = values::problem())]
    pub problem: &'static Problem,
    /// It is made if it is missing
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
}

#[derive(Args)]
pub struct Stress {
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    pub runs: u64,
    /// The same K gives the same inputs
    #[arg(long, value_name = "K", default_value_t = 0)]
    pub rng_seed: u64,
    /// Where to save a failing case [default: failures/PROBLEM]
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub program: Judged,
}

#[derive(Args)]
pub struct Trace {
    /// Like ABCD-1234; lower case, and a space or nothing for the dash, will do
    #[arg(required = true, num_args = 1..=2)]
    pub seed: Vec<OsString>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Explain {
    /// A seed like ABCD-1234; or a problem, and the file with its input [default: stdin]
    #[arg(required = true, value_name = "WHAT")]
    pub words: Vec<OsString>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Also draw the seed in this file, which must be new or end in .svg; - prints the picture alone
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Show only this round of the maze, counted from 1
    #[arg(long, value_name = "K")]
    pub round: Option<usize>,
}

#[derive(Args)]
pub struct Sweep {
    /// Values of S1, B excluded; 2^K is a number too [default: 0..2^31]
    #[arg(long, value_name = "A..B", value_parser = parse_range, allow_hyphen_values = true)]
    range: Option<Range<u64>>,
    /// Worker threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Sweep {
    pub fn range(&self) -> Range<u64> {
        self.range.clone().unwrap_or(0..STATES)
    }

    pub fn start_threads(&self) -> Result<()> {
        let threads = self.threads.map_or(0, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build_global().context("cannot start the threads")
    }
}

#[derive(Args)]
pub struct Source {
    /// Take the seeds from this file, one a line, or from stdin for -
    #[arg(long, value_name = "FILE", conflicts_with = "range")]
    pub seeds: Option<PathBuf>,
    #[command(flatten)]
    pub sweep: Sweep,
}

impl Source {
    pub fn open(&self) -> Result<Seeds> {
        match &self.seeds {
            Some(path) => Seeds::listed_in(path),
            None => Ok(Seeds::Range(self.sweep.range())),
        }
    }
}

#[derive(Args)]
pub struct Find {
    /// The verdict; a stuck seed has no dungeon
    #[arg(long, ignore_case = true)]
    pub verdict: Option<Verdict>,
    /// N, the rooms beside the start and any devil or angel room: one number, or A..B with B excluded
    #[arg(long, value_name = "N", value_parser = values::rooms)]
    pub rooms: Option<Range<u64>>,
    /// Rooms that the dungeon has
    #[arg(long, value_name = "KIND", value_delimiter = ',', ignore_case = true)]
    pub with: Vec<Feature>,
    /// Rooms that it lacks
    #[arg(long, value_name = "KIND", value_delimiter = ',', ignore_case = true)]
    pub without: Vec<Feature>,
    /// The game can be won, but not without this
    #[arg(long, value_name = "WHAT", value_delimiter = ',', ignore_case = true)]
    pub needs: Vec<Need>,
    /// Stop after this many seeds
    #[arg(long, value_name = "COUNT")]
    pub limit: Option<usize>,
    /// Print a JSON object for each seed, one a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub source: Source,
}

impl Find {
    pub fn filter(&self) -> Filter {
        let mut all = Vec::from_iter(self.verdict.map(Condition::Verdict));
        all.extend(self.rooms.clone().map(Condition::Rooms));
        all.extend(self.with.iter().copied().map(Condition::With));
        all.extend(self.without.iter().copied().map(Condition::Without));
        all.extend(self.needs.iter().copied().map(Condition::Needs));
        Filter(all)
    }
}

#[derive(Args)]
pub struct Census {
    #[command(flatten)]
    pub sweep: Sweep,
    /// Save progress in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    pub source: Source,
    /// Check each dungeon and verdict, but draw no map
    #[arg(long)]
    pub skip_maps: bool,
    /// Take only every K-th value of the range
    #[arg(long, value_name = "K", default_value_t = 1, conflicts_with = "seeds")]
    #[arg(value_parser = value_parser!(u64).range(1..=STATES))]
    pub every: u64,
    /// Save progress in this file, and resume from it
    #[arg(long, value_name = "FILE", conflicts_with = "seeds")]
    pub checkpoint: Option<PathBuf>,
    /// Check all seeds, and write the model's digest of each slice to this file; FILE.checkpoint resumes it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seeds", "range", "every", "checkpoint"])]
    pub digests: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}
