//! `isaac-lab census`.

use crate::{args, terminal};
use anyhow::Result;
use isaac::explore::census::{Census, Count, Search};
use isaac::explore::{Feature, SIZES, Verdict, checkpoint, flag_name};
use isaac::isaac::seed::Seed;
use itertools::Itertools;
use serde_json::{Value, json};
use std::io::{self, Write};

pub fn run(args: &args::Census) -> Result<()> {
    let (range, file) = (args.sweep.range(), args.checkpoint.as_deref());
    let mut census = file.map_or_else(
        || Ok(Census::new(range.clone())),
        |path| checkpoint::open(path, range.clone()),
    )?;
    args.sweep.start_threads()?;
    let bar = terminal::progress("seeds", Some(census.end - census.next));
    // Saving comes first, so that a path that cannot be written fails before any work.
    loop {
        file.map_or(Ok(()), |path| checkpoint::save(path, &census))?;
        if census.is_finished() {
            break;
        }
        let before = census.next;
        census.advance();
        bar.inc(census.next - before);
    }
    drop(bar);
    Ok(if args.json {
        terminal::print_json(&to_json(&census))
    } else {
        print(&census)
    }?)
}

fn verdict(search: &Search) -> &'static str {
    if search.clear {
        Verdict::Clear
    } else {
        Verdict::GameOver
    }
    .name()
}

fn print(
    Census {
        start, end, tally, ..
    }: &Census,
) -> io::Result<()> {
    let (out, total) = (&mut terminal::stdout(), tally.total());
    writeln!(out, "S1 in {start}..{end}")?;
    for (name, count) in [
        ("clear", total.clear),
        ("game over", total.dungeons - total.clear),
        ("stuck", tally.stuck.len() as u64),
    ] {
        writeln!(out, "{name:<16}{count:>11}")?;
    }
    let by_n = SIZES.map(|n| n.to_string()).zip(&tally.by_n).collect_vec();
    let by_kind = Feature::ALL
        .iter()
        .map(flag_name)
        .zip(&tally.by_kind)
        .collect_vec();
    for (title, rows) in [("N", by_n), ("with a room", by_kind)] {
        writeln!(
            out,
            "\n{title:<16}{:>11}{:>12}{:>9}",
            "dungeons", "clear", "rate"
        )?;
        for (name, count) in rows {
            let rate = count
                .clear_rate()
                .map_or("-".into(), |rate| format!("{:.2}%", 100.0 * rate));
            writeln!(
                out,
                "{name:<16}{:>11}{:>12}{rate:>9}",
                count.dungeons, count.clear
            )?;
        }
    }
    writeln!(
        out,
        "\nlargest searches, of {} positions in all",
        tally.nodes
    )?;
    for search in &tally.largest {
        writeln!(
            out,
            "{} {:>6}  {}",
            Seed(search.s1),
            search.nodes,
            verdict(search)
        )?;
    }
    writeln!(
        out,
        "\nstuck seeds{}",
        if tally.stuck.is_empty() { ": none" } else { "" }
    )?;
    tally
        .stuck
        .chunks(8)
        .try_for_each(|row| writeln!(out, "{}", row.iter().map(|&s1| Seed(s1)).join(" ")))
}

fn to_json(
    Census {
        start, end, tally, ..
    }: &Census,
) -> Value {
    let row = |key: &str, value: Value, count: &Count| json!({key: value, "dungeons": count.dungeons, "clear": count.clear, "clear_rate": count.clear_rate()});
    let search = |search: &Search| json!({"seed": Seed(search.s1).to_string(), "nodes": search.nodes, "verdict": verdict(search)});
    let total = tally.total();
    json!({
        "range": [start, end],
        "clear": total.clear,
        "game_over": total.dungeons - total.clear,
        "stuck": tally.stuck.len(),
        "by_n": SIZES.zip(&tally.by_n).map(|(n, count)| row("n", n.into(), count)).collect_vec(),
        "by_kind": Feature::ALL.iter().zip(&tally.by_kind).map(|(kind, count)| row("kind", flag_name(kind).into(), count)).collect_vec(),
        "stuck_seeds": tally.stuck.iter().map(|&s1| Seed(s1).to_string()).collect_vec(),
        "nodes": tally.nodes,
        "largest_searches": tally.largest.iter().map(search).collect_vec(),
    })
}
