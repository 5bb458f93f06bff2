//! `isaac-lab trace`.

use crate::cli::{args, terminal};
use crate::explore::trace::{table, trace};
use anyhow::Result;
use models::isaac::step::Step;
use std::io::Write;

pub fn run(args: &args::Trace) -> Result<()> {
    let trace = trace(args.seed()?.0);
    if args.json {
        return terminal::print_json(&trace);
    }
    let out = &mut terminal::stdout();
    writeln!(out, "{}\n{}", trace.seed, table(&trace.draws))?;
    if trace.stuck {
        writeln!(
            out,
            "STUCK: no legal cell is left, so the layout draws for ever. \
             R2 counts the calls up to here.\n"
        )?;
    }
    let steps_made = if trace.stuck { 2 } else { trace.counts.len() };
    let mut total = 0;
    for (step, (name, count)) in
        (1..=steps_made).zip(Step::N.onwards().map(Step::name).zip(trace.counts))
    {
        total += count;
        writeln!(out, "R{step:<2} = {count:>3}  (total {total:>3})  {name}")?;
    }
    Ok(())
}
