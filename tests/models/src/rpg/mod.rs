//! RPG, played one point at a time.

pub mod inputs;
pub mod plan;

use crate::{Model, Random};
use inputs::{JUDGE_QUESTS, JUDGE_VALUE, Quests};
use plan::{Quest, cost, is_open};

pub struct Rpg;

/// With a higher threshold, spending point by point is slow, and the table of thresholds answers.
const POINT_BY_POINT: usize = 60;

/// The most quests that can be done.
fn play(quests: &[Quest]) -> usize {
    let highest = quests.iter().map(|quest| quest[0].max(quest[1])).max();
    let side = highest.unwrap_or(0) + 2;
    let (mut met, mut waiting, mut most) = (vec![vec![false; side]; side], vec![[1, 1]], 0);
    while let Some(stats @ [strength, intelligence]) = waiting.pop() {
        // Doing a quest costs nothing, so every open one is done.
        let done = quests.iter().filter(|quest| is_open(quest, stats));
        most = most.max(done.clone().count());
        if done.map(|quest| quest[2]).sum::<usize>() > cost(stats) {
            for [s, i] in [[strength + 1, intelligence], [strength, intelligence + 1]] {
                if s < side && i < side && !std::mem::replace(&mut met[s][i], true) {
                    waiting.push([s, i]);
                }
            }
        }
    }
    most
}

impl Model for Rpg {
    fn answer(&self, input: &str) -> Option<String> {
        let Quests(quests) = Quests::parse(input)?;
        let is_low = |quest: &Quest| quest[0].max(quest[1]) <= POINT_BY_POINT;
        let done = if quests.iter().all(is_low) {
            play(&quests)
        } else {
            let cells = plan::table(&quests).into_iter();
            cells
                .filter_map(|cell| cell.is_reached.then_some(cell.done))
                .max()?
        };
        Some(format!("{done}\n"))
    }

    fn allows(&self, input: &str) -> bool {
        let is_allowed = |value: &usize| (1..=JUDGE_VALUE).contains(value);
        Quests::parse(input).is_some_and(|quests| {
            quests.to_string() == input
                && (1..=JUDGE_QUESTS).contains(&quests.0.len())
                && quests.0.iter().flatten().all(is_allowed)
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
        let smaller = Quests::parse(input).map_or(Vec::new(), |quests| quests.smaller());
        smaller.iter().map(Quests::to_string).collect()
    }
}

#[test]
fn the_table_of_thresholds_agrees_with_spending_point_by_point() {
    for run in 0..300 {
        let input = crate::nth_input(&Rpg, 1, run % 50 + run / 50 * 100);
        let Quests(quests) = Quests::parse(&input).unwrap();
        let order = plan::best_order(&quests, &plan::table(&quests));
        assert_eq!(play(&quests), order.len(), "{input}");
    }
}
