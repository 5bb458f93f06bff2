//! The results of `census`, `verify` and `find`.

use super::terminal;
use crate::explore::census::{Census, Count, Search};
use crate::explore::filter::{Condition, Fact, Match};
use crate::explore::verify::{Depth, Verification};
use crate::explore::{Choice, Feature, SIZES, Verdict, seeds::STATES};
use crate::isaac::seed::Seed;
use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};
use std::io::{self, Write};

const NOT_OURS: &str =
    "These counts are not all by this src/main.rs: the checkpoint names another, or none.";
const MIXED: &str =
    "these node figures mix two searches or more: the solver was edited between two runs";

fn census_in_json(census: &Census) -> Value {
    let (tally, total) = (&census.tally, census.tally.total());
    let row = |key: &str, group: Value, count: &Count| {
        let rate = count.clear_rate();
        json!({key: group, "dungeons": count.dungeons, "clear": count.clear, "clear_rate": rate})
    };
    let search = |&Search { s1, nodes, clear }: &Search| {
        let verdict = Verdict::clear_if(clear).name();
        json!({"seed": Seed(s1).to_string(), "nodes": nodes, "verdict": verdict})
    };
    let (by_n, by_kind) = (SIZES.zip(&tally.by_n), Feature::all().zip(&tally.by_kind));
    json!({
        "range": [census.start, census.end],
        "clear": total.clear,
        "game_over": total.dungeons - total.clear,
        "stuck": tally.stuck.len(),
        "by_n": by_n.map(|(n, count)| row("n", n.into(), count)).collect_vec(),
        "by_kind": by_kind.map(|(kind, count)| row("kind", json!(kind), count)).collect_vec(),
        "stuck_seeds": tally.stuck.iter().map(|&s1| Seed(s1).to_string()).collect_vec(),
        "nodes": tally.nodes,
        "mixes_searches": census.mixes_searches(),
        "of_another_source": !census.is_of_this_source(),
        "largest_searches": tally.largest.iter().map(search).collect_vec(),
    })
}

pub fn census(census: &Census, json: bool) -> Result<()> {
    if json {
        return terminal::print_json(&census_in_json(census));
    }
    let (tally, total) = (&census.tally, census.tally.total());
    let out = &mut io::stdout();
    writeln!(out, "S1 in {}..{}", census.start, census.end)?;
    if !census.is_of_this_source() {
        writeln!(out, "{NOT_OURS}")?;
    }
    writeln!(out, "clear           {:>11}", total.clear)?;
    writeln!(out, "game over       {:>11}", total.dungeons - total.clear)?;
    writeln!(out, "stuck           {:>11}", tally.stuck.len())?;
    print_table("N", SIZES.map(|n| n.to_string()), &tally.by_n)?;
    let kinds = Feature::all().map(Choice::word);
    print_table("with a room", kinds, &tally.by_kind)?;

    let nodes = tally.nodes;
    writeln!(out, "\nlargest searches, of {nodes} positions in all")?;
    if census.mixes_searches() {
        writeln!(out, "{MIXED}")?;
    }
    for &Search { s1, nodes, clear } in &tally.largest {
        let verdict = Verdict::clear_if(clear).name();
        writeln!(out, "{} {nodes:>6}  {verdict}", Seed(s1))?;
    }
    let none = if tally.stuck.is_empty() { ": none" } else { "" };
    writeln!(out, "\nstuck seeds{none}")?;
    for row in tally.stuck.chunks(8) {
        writeln!(out, "{}", row.iter().copied().map(Seed).join(" "))?;
    }
    Ok(())
}

fn print_table(title: &str, names: impl Iterator<Item = String>, counts: &[Count]) -> Result<()> {
    let out = &mut io::stdout();
    writeln!(out, "\n{title:<16}   dungeons       clear     rate")?;
    for (name, count @ Count { dungeons, clear }) in names.zip(counts) {
        let percent = |rate: f64| format!("{:.2}%", 100.0 * rate);
        let rate = count.clear_rate().map_or("-".into(), percent);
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

pub fn verify(work: &Verification, json: bool) -> Result<()> {
    let (tally, out) = (&work.tally, &mut io::stdout());
    if json {
        let mut object = json!(tally);
        object["of_another_source"] = json!(!work.is_of_this_source());
        return terminal::print_json(&object);
    }
    if !work.is_of_this_source() {
        writeln!(out, "For another src/main.rs:")?;
    }
    if work.depth == Depth::SkipMaps {
        let clear = [tally.clear_by_greedy_route, tally.clear_by_search];
        let lost = [tally.game_over_by_sum, tally.game_over_by_search];
        let counts = clear.into_iter().chain(lost).chain([tally.stuck]);
        for (count, proof) in counts.zip(PROOFS) {
            writeln!(out, "{count:>10}  {proof}")?;
        }
    }
    let (compared, differ) = (tally.compared, tally.differ);
    let total = format!("{compared} seeds compared with the reference model, {differ} differ");
    Ok(writeln!(out, "{total}")?)
}

#[derive(Serialize)]
struct Found {
    seed: String,
    s1: u64,
    verdict: &'static str,
    n: usize,
    kinds: Vec<Feature>,
}

/// A line of `find`.
pub fn found(found: &Match, json: bool) -> String {
    if !json {
        return format!("{}\n", found.seed);
    }
    let object = Found {
        seed: found.seed.to_string(),
        s1: found.seed.0 % STATES,
        verdict: found.verdict.name(),
        n: found.n,
        kinds: Feature::all().filter(|&kind| found.has(kind)).collect(),
    };
    serde_json::to_string(&object).expect("it holds no map") + "\n"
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
                Fact::SecretComesFirst => "the secret room comes before any treasure room",
                Fact::TreasureComesNext => "the first treasure room comes before the later kinds",
                Fact::SmallDungeonsShop => "for N <= 15 the shop comes before the later kinds",
            }),
        }
    }
    if facts.is_empty() {
        facts.push("they contradict each other");
    }
    let (flags, facts) = (flags.join(" and "), facts.join("; "));
    format!("no seed can match {flags}: {facts}")
}
