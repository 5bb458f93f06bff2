//! What is true of a seed, and what the seeds on which a program fails have in common.

use crate::reference::isaac::dungeon::{Dungeon, Kind, START, adjacent, inside, name};
use crate::reference::isaac::generate::generate_with;
use crate::reference::isaac::random::{Dice, M};
use crate::reference::isaac::rules::Rules;
use crate::reference::isaac::trace::STEPS;
use itertools::Itertools;

/// A fact is worth telling if chance alone would put it in all the failing seeds less often.
const SIGNIFICANCE: f64 = 0.001;
const MOST_FACTS: usize = 2;

/// A seed's dungeon, and the way that it came about.
pub struct History {
    pub seed: u64,
    pub dungeon: Dungeon,
    /// `special` before each step, by the step's number.
    special: Vec<Vec<usize>>,
    /// The value from 1 to 100 of each `chance` of stage 3, beside its step and percentage.
    rolls: Vec<(usize, i64, i64)>,
}

impl History {
    pub fn of(seed: u64) -> Option<History> {
        let rules = Rules::default();
        let mut dice = Dice::new(seed, &rules);
        dice.record = Some(Vec::new());
        History::made(seed, dice, |_| {})
    }

    /// What the seed gives if so many draws too many, or too few, are made just before a step.
    pub fn shifted(seed: u64, step: usize, draws: isize) -> Option<History> {
        let rules = Rules::default();
        History::made(seed, Dice::new(seed, &rules), |dice| {
            if dice.step == step {
                let mut replay = Dice::new(seed, &rules);
                for _ in 0..dice.calls.saturating_add_signed(draws) {
                    replay.rand();
                }
                dice.next = replay.next;
            }
        })
    }

    fn made(seed: u64, mut dice: Dice, before_step: impl Fn(&mut Dice)) -> Option<History> {
        let mut special = vec![Vec::new(); 3];
        let dungeon = generate_with(&mut dice, |furnisher| {
            before_step(furnisher.dice);
            special.push(furnisher.special.clone());
            true
        })?;
        let draws = dice
            .record
            .into_iter()
            .flatten()
            .filter(|draw| draw.step > 2);
        let rolls = draws.filter_map(|draw| Some((draw.step, draw.percent?, draw.value % 100 + 1)));
        Some(History {
            seed,
            dungeon,
            special,
            rolls: rolls.collect(),
        })
    }

    /// The rooms that got their kind in one of the steps 3 to 8.
    pub fn rooms_of_step(&self, step: usize) -> impl Iterator<Item = usize> {
        let was_waiting = move |room: &usize| step == 3 || self.special[step].contains(room);
        let rooms = (1..=self.dungeon.n).filter(was_waiting);
        rooms.filter(move |room| !self.special[step + 1].contains(room))
    }

    /// Each completes "only when ...". Where two say as much, the earlier is told.
    pub fn facts(&self) -> Vec<String> {
        let (dungeon, n) = (&self.dungeon, self.dungeon.n);
        let mut facts = vec![format!("N = {n}")];
        facts.extend((11..=n).map(|least| format!("N >= {least}")));
        facts.extend((n..20).map(|most| format!("N <= {most}")));

        let mut either = |is_true: bool, yes: &str, no: &str| {
            facts.push(if is_true { yes } else { no }.into());
        };
        use Kind::{Angel, Curse, Devil, Sacrifice, Secret, Shop, Treasure};
        for kind in [Secret, Treasure, Shop, Devil, Angel, Sacrifice, Curse] {
            let (name, article) = (name(kind), if kind == Angel { "an" } else { "a" });
            let yes = format!("there is {article} {name} room");
            either(dungeon.has(kind), &yes, &format!("there is no {name} room"));
        }
        either(
            dungeon.has(Devil) || dungeon.has(Angel),
            "there is a devil or angel room",
            "there is no devil or angel room",
        );
        either(
            dungeon.count(Treasure) > 1,
            "there are two treasure rooms",
            "there is no second treasure room",
        );
        for step in 5..=12 {
            let at = format!("at the step \"{}\"", STEPS[step - 1]);
            let yes = format!("`special` is empty {at}");
            either(
                self.special[step].is_empty(),
                &yes,
                &format!("`special` is not empty {at}"),
            );
        }
        facts.extend(self.rare_facts());
        facts
    }

    fn rare_facts(&self) -> Vec<String> {
        let (dungeon, rooms) = (&self.dungeon, &self.dungeon.rooms);
        let (low, high) = Rules::default().board;
        let inner = ((low.0 + 1, low.1 + 1), (high.0 - 1, high.1 - 1));
        let mut leaves = self.special[3].iter().map(|&room| rooms[room].at);
        let last_digit_carries = self.seed % (M as u64) < self.seed % 36;
        let mut facts = [
            (self.seed >= M as u64, "the seed's value is 2^31 or more"),
            (
                last_digit_carries,
                "the last digit takes the seed's value past a multiple of 2^31",
            ),
            (
                rooms.iter().any(|room| !inside(room.at, inner)),
                "a room lies on the board's edge",
            ),
            (
                leaves.any(|at| adjacent(at, START)),
                "a room with one neighbour touches the start",
            ),
            (
                dungeon.bounding_box(false) != dungeon.bounding_box(true),
                "the start lies outside the box of the other rooms",
            ),
            (
                self.special[4..=8].iter().any(|list| list.len() == 1),
                "a choice has one element",
            ),
            (
                rooms.iter().any(|room| room.required == Some(9)),
                "a room requires attack 9",
            ),
        ]
        .iter()
        .filter(|fact| fact.0)
        .map(|fact| fact.1.to_string())
        .collect_vec();
        for &(step, percent, roll) in &self.rolls {
            if roll == percent || roll == percent + 1 {
                let step = STEPS[step - 1];
                facts.push(format!(
                    "chance({percent}) rolls exactly {roll} at the step \"{step}\""
                ));
            }
        }
        facts
    }
}

/// The few facts that hold for every failing seed and best set them apart from the others.
pub fn shared<'a>(failing: &[&'a [String]], others: &[&[String]]) -> Vec<&'a String> {
    let is_common = |fact: &&String| failing.iter().all(|facts| facts.contains(fact));
    let common = failing[0].iter().filter(is_common).collect_vec();
    let (mut chosen, mut others) = (Vec::new(), others.to_vec());
    while chosen.len() < MOST_FACTS {
        let others_with =
            |fact: &String| others.iter().filter(|facts| facts.contains(fact)).count();
        let Some(&best) = common.iter().min_by_key(|fact| others_with(fact)) else {
            break;
        };
        let share =
            (others_with(best) + failing.len()) as f64 / (others.len() + failing.len()) as f64;
        if share.powi(failing.len() as i32) > SIGNIFICANCE
            || 4 * others_with(best) > 3 * others.len()
        {
            break;
        }
        chosen.push(best);
        others.retain(|facts| facts.contains(best));
    }
    chosen
}
