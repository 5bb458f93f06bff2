//! `isaac-lab trace`.

use crate::{args, terminal};
use anyhow::Result;
use isaac::reference::isaac::{generate, rules::Rules};
use itertools::Itertools;
use serde_json::json;
use std::io::Write;

/// What each of R1 to R12 counts.
const STEPS: [&str; 12] = [
    "N",
    "layout",
    "normal rooms",
    "boss",
    "secret",
    "treasure",
    "second treasure",
    "shop",
    "devil or angel",
    "sacrifice",
    "curse",
    "remaining normal rooms",
];

pub fn run(args: &args::OneSeed) -> Result<()> {
    let seed = args.seed()?;
    let (dungeon, draws) = generate(seed.0, &Rules::default());
    let counts = (1..=STEPS.len())
        .map(|step| draws.iter().filter(|draw| draw.step == step).count())
        .collect_vec();
    let numbered = || draws.iter().zip(1..);
    if args.json {
        let draws = numbered().map(|(d, number)| json!({"number": number, "step": d.step, "value": d.value, "purpose": d.purpose, "result": d.result}));
        let trace = json!({"seed": seed.to_string(), "stuck": dungeon.is_none(), "draws": draws.collect_vec(), "counts": counts});
        return Ok(terminal::print_json(&trace)?);
    }
    let out = &mut terminal::stdout();
    writeln!(out, "{seed}\ncall  count      rand()  purpose -> result")?;
    for (draw, number) in numbered() {
        writeln!(
            out,
            "{number:>4}  R{:<4} {:>11}  {} -> {}",
            draw.step, draw.value, draw.purpose, draw.result
        )?;
    }
    if dungeon.is_none() {
        writeln!(
            out,
            "\nSTUCK: no legal cell is left, so the layout draws for ever. R2 counts the calls up to here."
        )?;
    }
    writeln!(out)?;
    for (step, name) in
        STEPS
            .iter()
            .enumerate()
            .take(if dungeon.is_some() { STEPS.len() } else { 2 })
    {
        let total: usize = counts[..=step].iter().sum();
        writeln!(
            out,
            "{:<3} = {:>3}  (total {total:>3})  {name}",
            format!("R{}", step + 1),
            counts[step]
        )?;
    }
    Ok(())
}
