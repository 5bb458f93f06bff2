//! The command line.

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, value_parser};
use isaac::explore::filter::Need;
use isaac::explore::seeds::{STATES, Seeds, parse_range};
use isaac::explore::{Feature, SIZES, Verdict};
use isaac::isaac::seed::Seed;
use isaac::problem::{PROBLEMS, Problem};
use isaac::reference::Limits;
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
    /// Run a program on test cases, and name its mistake
    #[command(after_help = "\
Examples:
  isaac-lab judge isaac -- python3 solution.py
  isaac-lab judge maze-tower --time-limit 3 -- java Main
  isaac-lab judge rpg --cases test --json -- ./a.out

Exit status: 0 accepted, 1 not accepted, 2 the judge could not run.
This is no sandbox: the program runs with your rights. Linux only.")]
    Judge(Judge),

    /// Run a program on random inputs; shrink, diagnose and save the first failure
    #[command(after_help = "\
Examples:
  isaac-lab stress isaac -- python3 solution.py
  isaac-lab stress maze-tower --runs 5000 --rng-seed 7 -- ./a.out

Exit status: 0 every run passed, 1 one failed, 2 the test could not run.
This is no sandbox: the program runs with your rights. Linux only.")]
    Stress(Stress),

    /// Show a seed's map and verdict, with a winning route or the reason there is none
    #[command(
        after_help = "Examples:\n  isaac-lab explain ZZZZ-ZZZZ\n  isaac-lab explain zzzzzzzz --json --svg dungeon.svg"
    )]
    Explain(Explain),

    /// List every rand() call of a seed, and the statement's counts R1 to R12
    #[command(after_help = "Example:\n  isaac-lab trace ZZZZ-ZZZZ")]
    Trace(OneSeed),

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

    /// Compare the submission's whole output with the reference model's
    #[command(after_help = "\
Examples:
  isaac-lab verify --range 0..10000
  isaac-lab find --needs curse --limit 100 | isaac-lab verify --seeds -

Exit status: 0 they agree, 1 they differ, 2 the comparison could not run.")]
    Verify(Source),
}

#[derive(Args)]
pub struct Program {
    #[arg(value_parser = PossibleValuesParser::new(PROBLEMS.iter().map(|problem| problem.name))
        .try_map(|name| Problem::named(&name).context("no such problem")))]
    pub problem: &'static Problem,
    /// Wall-clock time for one case [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<f64>,
    /// Resident memory of the program and its children [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=1 << 20), allow_negative_numbers = true)]
    memory_limit: Option<u64>,
    /// The program and its arguments, passed on as they are
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

impl Program {
    pub fn limits(&self) -> Limits {
        let Limits { seconds, megabytes } = self.problem.model.limits();
        Limits {
            seconds: self.time_limit.unwrap_or(seconds),
            megabytes: self.memory_limit.unwrap_or(megabytes),
        }
    }
}

#[derive(Args)]
pub struct Judge {
    /// A folder of NAME.in with NAME.out or NAME.ans [default: the built-in cases]
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub program: Program,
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
    pub program: Program,
}

#[derive(Args)]
pub struct OneSeed {
    /// Like ABCD-1234; lower case, and a space or nothing for the dash, will do
    #[arg(required = true, num_args = 1..=2)]
    seed: Vec<OsString>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl OneSeed {
    /// An unquoted `ABCD 1234` arrives as two arguments.
    pub fn seed(&self) -> Result<Seed> {
        let text = self.seed.join(" ".as_ref());
        Seed::parse(text.as_encoded_bytes())
            .map_err(|message| anyhow!("bad seed {text:?}: {message}"))
    }
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub one: OneSeed,
    /// Also draw it in this file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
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
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_global()
            .context("cannot start the threads")
    }
}

#[derive(Args)]
pub struct Source {
    /// Take the seeds from this file, one a line, or from stdin for -
    #[arg(long, value_name = "FILE", conflicts_with = "range")]
    seeds: Option<PathBuf>,
    #[command(flatten)]
    sweep: Sweep,
}

impl Source {
    /// Also starts the threads that will work on them.
    pub fn open(&self) -> Result<Seeds> {
        self.sweep.start_threads()?;
        self.seeds
            .as_deref()
            .map_or_else(|| Ok(Seeds::Range(self.sweep.range())), Seeds::listed_in)
    }
}

#[derive(Args)]
pub struct Find {
    /// The verdict
    #[arg(long, ignore_case = true)]
    pub verdict: Option<Verdict>,
    /// N, the rooms beside the start and any devil or angel room: one number, or A..B with B excluded
    #[arg(long, value_name = "N", value_parser = rooms)]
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

fn seconds(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|seconds| (0.001..=86_400.0).contains(seconds))
        .context("expected 0.001 to 86400 seconds")
}

fn rooms(text: &str) -> Result<Range<u64>> {
    let range = text
        .parse()
        .map(|n: u64| n..n.saturating_add(1))
        .or_else(|_| parse_range(text))?;
    let possible = SIZES.into_iter().any(|n| range.contains(&(n as u64)));
    ensure!(
        possible,
        "N is always from {} to {}, and a range excludes its end",
        SIZES.start(),
        SIZES.end()
    );
    Ok(range)
}
