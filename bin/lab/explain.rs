//! `isaac-lab explain`.

use crate::args;
use crate::terminal::{self, BAD, GOOD};
use anyhow::{Context, Result};
use isaac::explore::explain::{Explanation, Step, explain};
use isaac::explore::seeds::STATES;
use isaac::explore::{Verdict, svg};
use isaac::reference::isaac::dungeon::Kind;
use isaac::reference::isaac::play::{Move, Payment, Potion};
use isaac::reference::isaac::rules::{Position, Rules, Stats};
use itertools::Itertools;
use serde_json::{Value, json};
use std::fs;
use std::io::{self, Write};

pub fn run(args: &args::Explain) -> Result<()> {
    let explanation = explain(args.one.seed()?)?;
    if let Some(path) = &args.svg {
        fs::write(path, svg::render(&explanation))
            .with_context(|| format!("cannot write {path:?}"))?;
    }
    Ok(if args.one.json {
        terminal::print_json(&to_json(&explanation))
    } else {
        print(&explanation)
    }?)
}

fn print(explanation: &Explanation) -> io::Result<()> {
    let (
        Explanation {
            seed,
            verdict,
            n,
            map,
            route,
            ..
        },
        out,
    ) = (explanation, &mut terminal::stdout());
    let style = if *verdict == Verdict::Clear {
        GOOD
    } else {
        BAD
    };
    writeln!(
        out,
        "{seed} (S1 = {}, N = {n}): {style}{}{style:#}\n{map}",
        seed.0 % STATES,
        verdict.name()
    )?;
    if !route.is_empty() {
        let ((top, left), _) = explanation.bounds();
        writeln!(
            out,
            "Rooms are (row, column) on the board; the map's top left cell is ({top}, {left})."
        )?;
        writeln!(out, "step  {:<32}health attack coins bombs", "")?;
        let steps = route.iter().map(|step| (step.describe(), step.after));
        for (number, (action, after)) in [("(4, 4) start".into(), Rules::default().start)]
            .into_iter()
            .chain(steps)
            .enumerate()
        {
            let Stats {
                health,
                attack,
                coins,
                bombs,
            } = after;
            writeln!(
                out,
                "{number:>4}  {action:<32}{health:>6} {attack:>6} {coins:>5} {bombs:>5}"
            )?;
        }
    }
    if let Some(attack) = explanation.highest_attack {
        writeln!(out, "The highest attack that can be reached is {attack}.")?;
    }
    explanation
        .reasons
        .iter()
        .try_for_each(|reason| writeln!(out, "{reason}"))
}

fn to_json(explanation: &Explanation) -> Value {
    let room = |&(at, kind): &(Position, Option<Kind>)| match kind {
        Some(kind @ Kind::Normal(required)) => {
            json!({"at": at, "kind": kind.name(), "required_attack": required})
        }
        _ => json!({"at": at, "kind": kind.map(Kind::name)}),
    };
    let step = |step: &Step| match step.action {
        Move::Enter(_, None) => json!({"enter": step.room.at}),
        Move::Enter(_, Some(Payment::Health)) => json!({"enter": step.room.at, "pay": "health"}),
        Move::Enter(_, Some(Payment::Bomb)) => json!({"enter": step.room.at, "pay": "bomb"}),
        Move::Buy(Potion::Red) => json!({"buy": "red"}),
        Move::Buy(Potion::Blue) => json!({"buy": "blue"}),
    };
    let stats = |Step { after, .. }: &Step| json!({"health": after.health, "attack": after.attack, "coins": after.coins, "bombs": after.bombs});
    json!({
        "seed": explanation.seed.to_string(),
        "s1": explanation.seed.0 % STATES,
        "verdict": explanation.verdict.name(),
        "n": explanation.n,
        "rooms": explanation.rooms.iter().map(room).collect_vec(),
        "route": explanation.route.iter().map(step).collect_vec(),
        "stats": explanation.route.iter().map(stats).collect_vec(),
        "highest_attack": explanation.highest_attack,
        "reasons": explanation.reasons,
        "map": explanation.map,
    })
}
