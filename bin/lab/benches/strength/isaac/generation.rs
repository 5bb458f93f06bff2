//! Generators with one fault: a draw added or skipped, a list out of order, a number off by one.

use itertools::{Itertools, iproduct};
use models::isaac::dungeon::{Dungeon, Kind};
use models::isaac::generate::{Furnisher, generate_with};
use models::isaac::random::Dice;
use models::isaac::rules::Rules;
use models::isaac::step::Step;

#[derive(Clone, Copy, Debug)]
enum Mistake {
    ExtraDraw,
    /// The step's draws are made, and then used again by the next.
    DrawsReused,
    StepSkipped,
    SpecialReversed,
}

#[derive(Clone, Copy, Debug)]
enum When {
    Always,
    N(usize),
    SpecialHolds(usize),
    /// With N above 15, or not.
    SpecialIsEmpty(bool),
    Has(Kind),
    Lacks(Kind),
    TwoTreasures,
}

impl When {
    fn holds(self, work: &Furnisher) -> bool {
        match self {
            When::Always => true,
            When::N(n) => work.dungeon.n == n,
            When::SpecialHolds(count) => work.special.len() == count,
            When::SpecialIsEmpty(large) => {
                work.special.is_empty() && (work.dungeon.n > 15) == large
            }
            When::Has(kind) => work.dungeon.has(kind),
            When::Lacks(kind) => !work.dungeon.has(kind),
            When::TwoTreasures => work.dungeon.count(Kind::Treasure) == 2,
        }
    }
}

pub struct Variant {
    pub name: String,
    rules: Rules,
    /// Just before this step.
    mistake: Option<(Step, Mistake, When)>,
}

impl Variant {
    pub fn generate(&self, seed: u64) -> Option<Dungeon> {
        let mut reused = None;
        generate_with(&mut Dice::new(seed, &self.rules), |work| {
            work.dice.next = reused.take().unwrap_or(work.dice.next);
            let mistake = self
                .mistake
                .filter(|&(step, _, when)| step == work.dice.step && when.holds(work));
            match mistake.map(|(_, mistake, _)| mistake) {
                Some(Mistake::ExtraDraw) => _ = work.dice.rand(),
                Some(Mistake::DrawsReused) => reused = Some(work.dice.next),
                Some(Mistake::StepSkipped) => return false,
                Some(Mistake::SpecialReversed) => work.special.reverse(),
                None => {}
            }
            true
        })
    }
}

pub fn variants() -> Vec<Variant> {
    let mut whens = vec![When::Always, When::TwoTreasures];
    whens.extend([10, 14, 15, 16, 20].map(When::N));
    whens.extend([1, 2].map(When::SpecialHolds));
    whens.extend([false, true].map(When::SpecialIsEmpty));
    whens.extend([Kind::Devil, Kind::Angel, Kind::Sacrifice, Kind::Curse].map(When::Has));
    whens.extend([Kind::Treasure, Kind::Shop].map(When::Lacks));
    let mistakes = [
        Mistake::ExtraDraw,
        Mistake::DrawsReused,
        Mistake::StepSkipped,
        Mistake::SpecialReversed,
    ];
    let mistaken =
        iproduct!(Step::Boss.onwards(), mistakes, whens).map(|(step, mistake, when)| Variant {
            name: format!("{mistake:?} at {step:?} when {when:?}"),
            rules: Rules::default(),
            mistake: Some((step, mistake, when)),
        });
    let changed = changed_rules().into_iter().map(|(name, rules)| Variant {
        name,
        rules,
        mistake: None,
    });
    mistaken.chain(changed).collect()
}

fn changed_rules() -> Vec<(String, Rules)> {
    let mut all = Vec::new();
    let mut add = |name: String, change: &dyn Fn(&mut Rules)| {
        let mut rules = Rules::default();
        change(&mut rules);
        all.push((name, rules));
    };
    for (one, other) in (0..4).tuple_combinations() {
        add(format!("growth order, {one} for {other}"), &|r| {
            r.growth_order.swap(one, other)
        });
        add(format!("reward order, {one} for {other}"), &|r| {
            r.reward_order.swap(one, other)
        });
    }
    for by in [-1, 1] {
        add(format!("top edge {by:+}"), &|r| r.board.0.0 += by);
        add(format!("left edge {by:+}"), &|r| r.board.0.1 += by);
        add(format!("bottom edge {by:+}"), &|r| r.board.1.0 += by);
        add(format!("right edge {by:+}"), &|r| r.board.1.1 += by);
        let shifted = |n: &mut usize| *n = n.wrapping_add_signed(by as isize);
        add(format!("second treasure's N {by:+}"), &|r| {
            shifted(&mut r.second_treasure_from)
        });
        add(format!("certain shop's N {by:+}"), &|r| {
            shifted(&mut r.shop_certain_up_to)
        });
    }
    // Each place where `require` rises, moved by one either way.
    let require = Rules::default().require;
    for rise in (1..require.len()).filter(|&at| require[at] != require[at - 1]) {
        for (from, to) in [(rise - 1, rise), (rise, rise - 1)] {
            let list = require.to_vec().leak();
            list[to] = list[from];
            let list = &*list;
            add(format!("require[{to}] = {}", list[to]), &|r| {
                r.require = list
            });
        }
    }
    all
}
