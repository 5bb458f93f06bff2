//! `isaac-lab census`.

use crate::cli::{args, terminal};
use crate::explore::Choice;
use crate::explore::census::{Census, Group, Report, Row};
use crate::explore::checkpoint::{self, Resumable};
use anyhow::Result;
use std::io::{self, Write};

pub fn run(args: &args::Census) -> Result<()> {
    let file = args.checkpoint.as_deref();
    let mut census = checkpoint::open(file, Census::new(args.sweep.range()))?;
    if file.is_some() {
        census.sign();
    }
    if let Err(error) = terminal::check_source() {
        terminal::warn(&error.to_string());
    }
    args.sweep.start_threads()?;
    let bar = terminal::progress("seeds", Some(census.remaining()));
    checkpoint::finish(&mut census, file, |seeds, _| {
        bar.inc(seeds);
        Ok(())
    })?;
    drop(bar);
    if args.json {
        terminal::print_json(&census.report())
    } else {
        Ok(print(&census.report())?)
    }
}

fn print(report: &Report) -> io::Result<()> {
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
