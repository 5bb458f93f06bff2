//! RPG, played one point at a time.

pub mod inputs;
pub mod plan;

use crate::{Model, Random};
use inputs::{JUDGE_QUESTS, JUDGE_VALUE, Quests};

pub struct Rpg;

/// The model visits every pair of stats, so it takes no threshold above this.
const REACH: usize = 2000;

/// With a higher threshold that is slow, and the table of thresholds gives the answer.
const POINT_BY_POINT: usize = 60;

/// Switches for known mistakes. The statement has none of them.
#[derive(Default)]
pub struct Mistakes {
    pub needs_both_stats: bool,
    pub raises_one_stat_only: bool,
    pub overruns_table: bool,
    pub assumes_open_quest: bool,
}

/// The most quests that can be done, and the most points that can be earned.
pub fn play(quests: &[[usize; 3]], mistakes: &Mistakes) -> Option<(usize, usize)> {
    let highest = quests
        .iter()
        .map(|&[strength, intelligence, _]| strength.max(intelligence))
        .max()
        .unwrap_or(0);
    let side = (highest <= REACH).then_some(highest + 2)?;
    let mut met = vec![vec![false; side]; side];
    let mut waiting = vec![(1, 1)];
    let mut best = (0, 0);
    while let Some((strength, intelligence)) = waiting.pop() {
        // Doing a quest costs nothing, so every open one is done.
        let (mut done, mut earned) = (0, 0);
        for quest in quests {
            let (strong, clever) = (strength >= quest[0], intelligence >= quest[1]);
            let is_open = (strong && clever) || ((strong || clever) && !mistakes.needs_both_stats);
            if is_open {
                done += 1;
                earned = quest[2].saturating_add(earned);
            }
        }
        best = (best.0.max(done), best.1.max(earned));
        if earned > (strength - 1) + (intelligence - 1) {
            for (s, i) in [(strength + 1, intelligence), (strength, intelligence + 1)] {
                if s < side
                    && i < side
                    && !met[s][i]
                    && !(mistakes.raises_one_stat_only && s > 1 && i > 1)
                {
                    met[s][i] = true;
                    waiting.push((s, i));
                }
            }
        }
    }
    Some(best)
}

impl Model for Rpg {
    fn answer(&self, input: &str) -> Option<String> {
        let Quests(quests) = Quests::parse(input)?;
        let done = if quests
            .iter()
            .all(|quest| quest[0].max(quest[1]) <= POINT_BY_POINT)
        {
            play(&quests, &Mistakes::default())?.0
        } else {
            plan::table(&quests)
                .iter()
                .filter(|cell| cell.is_reached)
                .map(|cell| cell.done)
                .max()?
        };
        Some(format!("{done}\n"))
    }

    fn allows(&self, input: &str) -> bool {
        Quests::parse(input).is_some_and(|quests| {
            quests.to_string() == input
                && (1..=JUDGE_QUESTS).contains(&quests.0.len())
                && quests
                    .0
                    .iter()
                    .flatten()
                    .all(|value| (1..=JUDGE_VALUE).contains(value))
        })
    }

    fn random_input(&self, random: &mut Random, size: usize) -> String {
        let draw = match size % 4 {
            1 if size < 30 => Quests::crowded,
            3 => Quests::close_call,
            _ => Quests::random,
        };
        draw(random, size).to_string()
    }

    fn smaller_inputs(&self, input: &str) -> Vec<String> {
        Quests::parse(input)
            .iter()
            .flat_map(Quests::smaller)
            .map(|quests| quests.to_string())
            .collect()
    }
}

#[test]
fn the_table_of_thresholds_agrees_with_spending_point_by_point() {
    for run in 0..300 {
        let input = crate::nth_input(&Rpg, 1, run % 50 + run / 50 * 100);
        let Quests(quests) = Quests::parse(&input).unwrap();
        let order = plan::best_order(&quests, &plan::table(&quests));
        assert_eq!(
            play(&quests, &Mistakes::default()).unwrap().0,
            order.len(),
            "{input}"
        );
    }
}
