//! A best order of quests with the points spent, and why the rest stay shut.

use anyhow::{Context, Result};
use models::rpg::inputs::Quests;
use models::rpg::plan::{self, cost};
use serde::Serialize;
use std::fmt;

#[derive(Serialize)]
pub struct WalkThrough {
    pub answer: usize,
    pub steps: Vec<Deed>,
    pub shut: Vec<Shut>,
    /// At the end.
    pub points_left: usize,
}

#[derive(Serialize)]
pub struct Deed {
    /// Counted from 1.
    pub quest: usize,
    /// Held when it is done.
    pub strength: usize,
    pub intelligence: usize,
    /// The points spent just before it, those that it pays, and those in hand afterwards.
    pub spent: usize,
    pub pays: usize,
    pub points: usize,
    #[serde(skip)]
    thresholds: [usize; 2],
}

/// A quest that is never done, and how far each stat is from it at the end.
#[derive(Serialize)]
pub struct Shut {
    pub quest: usize,
    pub strength_short: usize,
    pub intelligence_short: usize,
}

pub fn explain(input: &str) -> Result<WalkThrough> {
    let quests = Quests::parse(input);
    let Quests(quests) = quests.context("bug: the model cannot read this input")?;

    let (mut steps, mut held, mut points) = (Vec::new(), [1, 1], 0);
    for (index, stats) in plan::best_order(&quests, &plan::table(&quests)) {
        let [strength, intelligence, pays] = quests[index];
        let spent = cost(stats) - cost(held);
        points = points - spent + pays;
        held = stats;
        steps.push(Deed {
            quest: index + 1,
            strength: stats[0],
            intelligence: stats[1],
            spent,
            pays,
            points,
            thresholds: [strength, intelligence],
        });
    }
    let shut = (1..)
        .zip(&quests)
        .filter(|(_, quest)| !plan::is_open(quest, held));
    let shut = shut.map(|(number, quest)| Shut {
        quest: number,
        strength_short: quest[0] - held[0],
        intelligence_short: quest[1] - held[1],
    });
    Ok(WalkThrough {
        answer: steps.len(),
        steps,
        shut: shut.collect(),
        points_left: points,
    })
}

impl fmt::Display for WalkThrough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Strength and intelligence start at 1, with no points in hand.\n")?;
        for step in &self.steps {
            // Points are spent only on the stat that opens the next quest.
            let (stat, held, needed) = match step.thresholds {
                [needed, _] if step.strength >= needed => ("strength", step.strength, needed),
                [_, needed] => ("intelligence", step.intelligence, needed),
            };
            if step.spent > 0 {
                writeln!(f, "spend {} on {stat}", step.spent)?;
            }
            let (pays, points) = (step.pays, step.points);
            write!(f, "quest {}: {stat} {held} >= {needed}; ", step.quest)?;
            writeln!(f, "it pays {pays}, which makes {points} in hand")?;
        }
        for shut in &self.shut {
            writeln!(
                f,
                "quest {} stays shut: it takes {} more strength or {} more intelligence",
                shut.quest, shut.strength_short, shut.intelligence_short
            )?;
        }
        if !self.shut.is_empty() {
            let points = self.points_left;
            writeln!(
                f,
                "The {points} in hand pay for none of those, and no other order does more."
            )?;
        }
        writeln!(f, "answer: {}", self.answer)
    }
}
