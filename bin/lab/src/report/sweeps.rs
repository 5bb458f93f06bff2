//! The results of `census` and `verify`.

use super::terminal;
use crate::explore::census::{Census, Count, Search};
use crate::explore::filter::{Condition, Fact};
use crate::explore::verify::{Depth, Tally};
use crate::explore::{Choice, Feature, SIZES, Verdict, source, spelled};
use crate::isaac::seed::Seed;
use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;
use std::io::{self, Write};

/// A census as it is shown.
#[derive(Serialize)]
struct Report {
    range: [u64; 2],
    clear: u64,
    game_over: u64,
    stuck: usize,
    by_n: Vec<Row>,
    by_kind: Vec<Row>,
    stuck_seeds: Vec<String>,
    nodes: u64,
    mixes_searches: bool,
    of_another_source: bool,
    largest_searches: Vec<LargeSearch>,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    group: Group,
    #[serde(flatten)]
    count: Count,
    clear_rate: Option<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Group {
    N(usize),
    Kind(Feature),
}

#[derive(Serialize)]
struct LargeSearch {
    #[serde(serialize_with = "spelled")]
    seed: Seed,
    nodes: u32,
    verdict: Verdict,
}

impl Report {
    fn of(census: &Census) -> Report {
        let (tally, total) = (&census.tally, census.tally.total());
        let row = |(group, &count): (Group, &Count)| Row {
            group,
            count,
            clear_rate: count.clear_rate(),
        };
        let kinds = Feature::all().map(Group::Kind);
        let search = |search: &Search| LargeSearch {
            seed: Seed(search.s1),
            nodes: search.nodes,
            verdict: Verdict::clear_if(search.clear),
        };
        Report {
            range: [census.start, census.end],
            clear: total.clear,
            game_over: total.dungeons - total.clear,
            stuck: tally.stuck.len(),
            by_n: SIZES.map(Group::N).zip(&tally.by_n).map(row).collect(),
            by_kind: kinds.zip(&tally.by_kind).map(row).collect(),
            stuck_seeds: tally.stuck.iter().map(|&s1| Seed(s1).to_string()).collect(),
            nodes: tally.nodes,
            of_another_source: census.source_crc32 != Some(source::checksum()),
            mixes_searches: census.searches.len() > 1,
            largest_searches: tally.largest.iter().map(search).collect(),
        }
    }
}

pub fn census(census: &Census, json: bool) -> Result<()> {
    let report = Report::of(census);
    if json {
        terminal::print_json(&report)
    } else {
        Ok(print_census(&report)?)
    }
}

fn print_census(report: &Report) -> io::Result<()> {
    let (out, [start, end]) = (&mut terminal::stdout(), report.range);
    writeln!(out, "S1 in {start}..{end}")?;
    if report.of_another_source {
        writeln!(
            out,
            "These counts are not all by this src/main.rs: the checkpoint names another, or none."
        )?;
    }
    writeln!(out, "{:<16}{:>11}", "clear", report.clear)?;
    writeln!(out, "{:<16}{:>11}", "game over", report.game_over)?;
    writeln!(out, "{:<16}{:>11}", "stuck", report.stuck)?;
    print_table(out, "N", &report.by_n)?;
    print_table(out, "with a room", &report.by_kind)?;

    writeln!(
        out,
        "\nlargest searches, of {} positions in all",
        report.nodes
    )?;
    if report.mixes_searches {
        let cause = "the solver was edited between two runs";
        writeln!(out, "these node figures mix two searches or more: {cause}")?;
    }
    for search in &report.largest_searches {
        let verdict = search.verdict.name();
        writeln!(out, "{} {:>6}  {verdict}", search.seed, search.nodes)?;
    }
    let none = if report.stuck == 0 { ": none" } else { "" };
    writeln!(out, "\nstuck seeds{none}")?;
    for row in report.stuck_seeds.chunks(8) {
        writeln!(out, "{}", row.join(" "))?;
    }
    Ok(())
}

fn print_table(out: &mut impl Write, title: &str, rows: &[Row]) -> io::Result<()> {
    writeln!(
        out,
        "\n{title:<16}{:>11}{:>12}{:>9}",
        "dungeons", "clear", "rate"
    )?;
    for row in rows {
        let name = match row.group {
            Group::N(n) => n.to_string(),
            Group::Kind(kind) => kind.word(),
        };
        let percent = |rate| format!("{:.2}%", 100.0 * rate);
        let rate = row.clear_rate.map_or("-".into(), percent);
        let (dungeons, clear) = (row.count.dungeons, row.count.clear);
        writeln!(out, "{name:<16}{dungeons:>11}{clear:>12}{rate:>9}")?;
    }
    Ok(())
}

const PROOFS: [&str; 5] = [
    "CLEAR: a greedy route wins",
    "CLEAR: the full search finds a route that wins",
    "GAME OVER: all attack and coins do not add up",
    "GAME OVER: the full search finds no win",
    "stuck: there is no dungeon",
];

#[derive(Serialize)]
struct Verified<'a> {
    #[serde(flatten)]
    tally: &'a Tally,
    of_another_source: bool,
}

pub fn verify(tally: &Tally, depth: Depth, json: bool, of_another_source: bool) -> Result<()> {
    if json {
        return terminal::print_json(&Verified {
            tally,
            of_another_source,
        });
    }
    if of_another_source {
        writeln!(io::stdout(), "For another src/main.rs:")?;
    }
    Ok(print_tally(tally, depth)?)
}

fn print_tally(tally: &Tally, depth: Depth) -> io::Result<()> {
    let out = &mut terminal::stdout();
    if depth == Depth::SkipMaps {
        let clear = [tally.clear_by_greedy_route, tally.clear_by_search];
        let lost = [tally.game_over_by_sum, tally.game_over_by_search];
        let counts = clear.into_iter().chain(lost).chain([tally.stuck]);
        for (count, proof) in counts.zip(PROOFS) {
            writeln!(out, "{count:>10}  {proof}")?;
        }
    }
    let (compared, differ) = (tally.compared, tally.differ);
    writeln!(
        out,
        "{compared} seeds compared with the reference model, {differ} differ"
    )
}

/// Why `find` could find nothing.
pub fn contradiction(conditions: &[Condition]) -> String {
    let (mut flags, mut facts) = (Vec::new(), Vec::new());
    for condition in conditions {
        match condition {
            Condition::Verdict(verdict) => flags.push(format!("--verdict {}", verdict.word())),
            Condition::Rooms(rooms) => flags.push(format!("--rooms {rooms:?}")),
            Condition::With(kind) => flags.push(format!("--with {}", kind.word())),
            Condition::Without(kind) => flags.push(format!("--without {}", kind.word())),
            Condition::Needs(need) => flags.push(format!("--needs {}", need.word())),
            Condition::Fact(fact) => facts.push(match fact {
                Fact::WinsNeedAShop => "no game is won without a shop",
                Fact::DevilOrAngel => "a dungeon has a devil or an angel room, never both",
                Fact::CurseNeedsDevil => "a curse room comes only with a devil room",
                Fact::StuckFrom17 => "every stuck seed has N >= 17, as the census shows",
                Fact::SecondTreasureFrom15 => "a second treasure room takes N >= 15",
                Fact::SecretComesFirst => "the secret room is assigned before any treasure room",
                Fact::TreasureComesNext => {
                    "the first treasure room is assigned before the later kinds"
                }
                Fact::SmallDungeonsShop => {
                    "for N <= 15 the shop is assigned before any sacrifice or curse room"
                }
            }),
        }
    }
    let reasons = if facts.is_empty() {
        "they contradict each other".into()
    } else {
        facts.iter().join("; ")
    };
    format!("no seed can match {}: {reasons}", flags.join(" and "))
}
