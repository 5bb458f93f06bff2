//! `isaac-lab explain`.

use super::{args, values};
use crate::isaac::seed::Seed;
use crate::problem::{problem_named, read_input};
use crate::report::terminal::{self, show, warn};
use crate::report::{seed, svg, walk};
use anyhow::{Context, Error, Result, bail};
use judge::text::difference::difference;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

/// Whether our pasted file is right on the input.
pub fn run(args: &args::Explain) -> Result<bool> {
    let named = args.words[0].to_str().and_then(problem_named);
    let problem = named
        .or(problem_named("isaac"))
        .context("no such problem")?;
    if args.svg.is_some() && problem.name != "isaac" {
        bail!("--svg draws only Isaac's seeds");
    } else if args.round.is_some() && problem.name != "maze-tower" {
        bail!("--round is for maze-tower alone");
    } else if args.json && args.svg.as_ref().is_some_and(|path| path == "-") {
        bail!("--json and `--svg -` cannot share stdout");
    }
    let input = match named {
        Some(problem) => input(&args.words[1..], problem.name == "isaac")?,
        None => format!("{}\n", values::seed(&args.words)?).into(),
    };
    let (ours, right) = ((problem.run)(&input), problem.answer(&input));
    let text = String::from_utf8_lossy(&input);
    let agree = ours.as_ref().ok() == right.as_ref();
    match problem.name {
        // Isaac's explanation comes from the pasted file's own solver.
        "isaac" if !agree => {}
        "isaac" => of_seed(Seed::parse(&input).map_err(Error::msg)?, args)?,
        _ if right.is_none() => drop(ours.clone().map_err(Error::msg)?),
        "rpg" => show(&walk::rpg::explain(&text)?, args.json)?,
        _ => show(&walk::maze_tower::explain(&text, args.round)?, args.json)?,
    }
    if !agree {
        let [right, ours] = [right, ours.ok()].map(|output| output.unwrap_or("(refused)".into()));
        let lines = difference(&right, &ours, usize::MAX / 2, usize::MAX, right.len()).join("\n");
        let heading = "The pasted file that this lab was built from is wrong on this input";
        writeln!(io::stderr(), "{heading}:\n{lines}")?;
    }
    Ok(agree)
}

/// The words name a file or, for Isaac, a seed. Any eight letters spell one, so a word may be both.
/// The file wins.
fn input(words: &[OsString], may_be_a_seed: bool) -> Result<Vec<u8>> {
    let file = words.first().map(Path::new).filter(|&file| file != "-");
    if let Some(word) = file.filter(|_| may_be_a_seed) {
        let seed = values::seed(words);
        if !word.exists() || word.is_dir() {
            let seed = seed.context("there is no such file")?.to_string();
            if words.len() == 1 && *word != *seed {
                warn(&format!(
                    "{word:?} is no file, and is taken for the seed {seed}"
                ));
            }
            return Ok((seed + "\n").into());
        } else if let (Ok(seed), 1) = (seed, words.len()) {
            warn(&format!(
                "{word:?} is read as a file, not as the seed {seed}"
            ));
        }
    }
    if words.len() > 1 {
        bail!("only one file can be explained");
    }
    terminal::prompt_if_typed(file);
    read_input(file)
}

fn of_seed(seed: Seed, args: &args::Explain) -> Result<()> {
    let explanation = seed::explain(seed)?;
    match &args.svg {
        Some(path) if path == "-" => {
            return Ok(io::stdout().write_all(svg::render(&explanation).as_bytes())?);
        }
        Some(path) => svg::save(&explanation, path)?,
        None => {}
    }
    if args.json {
        terminal::print_json(&seed::in_json(&explanation))
    } else {
        Ok(seed::print(&explanation)?)
    }
}
