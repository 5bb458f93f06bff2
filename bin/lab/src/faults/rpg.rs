//! RPG with one mistake, most of them in a search over the two stats and made only under some
//! condition.

use itertools::Itertools;
use models::rpg::plan::{Quest, Stats, cost, greedy, is_open};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    NeverRaises(usize),
    OnePointShort,
    OnePointExtra,
    /// The points of the quests that a step opens help to pay for it.
    PaysAfterwards,
    /// Points in hand from before the last step are lost.
    SavesNothing,
    OnlyCheapestStep,
    StateDropped,
    /// The memo's key is the number of quests done, the points spent, or one stat.
    MemoOnDone,
    MemoOnCost,
    MemoOnStat(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum When {
    Always,
    AtStart,
    BothRaised,
    StatsEqual,
    Leads(usize),
    StatFrom(usize),
    EarnedFrom(usize),
    DoneFrom(usize),
    OneQuestLeft,
}

#[derive(Clone, Copy, Debug)]
pub enum Variant {
    Right,
    Search(Mistake, When),
    ReadsOnly(usize),
    /// A value of this column is read as one more or less, if it is at least so large.
    Misreads(usize, isize, usize),
    Greedy(usize),
}

struct Search<'a> {
    quests: &'a [Quest],
    fault: Option<(Mistake, When)>,
    met: FxHashSet<[usize; 3]>,
}

impl Search<'_> {
    fn answer(quests: &[Quest], fault: Option<(Mistake, When)>) -> usize {
        let met = FxHashSet::default();
        Search { quests, fault, met }.most_from([1, 1], 0)
    }

    fn earned(&self, stats: Stats) -> usize {
        let open = self.quests.iter().filter(|quest| is_open(quest, stats));
        open.map(|quest| quest[2]).sum()
    }

    fn mistake_at(&self, stats: Stats, done: usize, earned: usize) -> Option<Mistake> {
        let (mistake, when) = self.fault?;
        let holds = match when {
            When::Always => true,
            When::AtStart => stats == [1, 1],
            When::BothRaised => stats[0] > 1 && stats[1] > 1,
            When::StatsEqual => stats[0] == stats[1] && stats[0] > 1,
            When::Leads(stat) => stats[stat] > stats[1 - stat],
            When::StatFrom(least) => stats[0].max(stats[1]) >= least,
            When::EarnedFrom(least) => earned >= least,
            When::DoneFrom(least) => done >= least,
            When::OneQuestLeft => done + 1 == self.quests.len(),
        };
        holds.then_some(mistake)
    }

    /// `saved` is what was in hand just after the step to here, before its quests paid.
    fn most_from(&mut self, stats: Stats, saved: usize) -> usize {
        let shut = self.quests.iter().filter(|quest| !is_open(quest, stats));
        let (done, earned) = (self.quests.len() - shut.clone().count(), self.earned(stats));
        let mistake = self.mistake_at(stats, done, earned);
        let key = match mistake {
            Some(Mistake::MemoOnDone) => [1, done, 0],
            Some(Mistake::MemoOnCost) => [1, cost(stats), 0],
            Some(Mistake::MemoOnStat(stat)) => [1, stats[stat], 0],
            _ => [0, stats[0], stats[1]],
        };
        if !self.met.insert(key) || mistake == Some(Mistake::StateDropped) {
            return 0;
        }
        // Raising a stat to its next threshold is the only step that a search needs.
        let step = |stat: usize| {
            let mut next = stats;
            next[stat] = shut.clone().map(|quest| quest[stat]).min()?;
            (mistake != Some(Mistake::NeverRaises(stat))).then_some(next)
        };
        let mut steps = (0..2).filter_map(step).collect_vec();
        if mistake == Some(Mistake::OnlyCheapestStep) {
            steps = steps
                .into_iter()
                .min_by_key(|&next| cost(next))
                .into_iter()
                .collect();
        }
        let mut most = done;
        for next in steps {
            let budget = match mistake {
                Some(Mistake::OnePointShort) => earned.saturating_sub(1),
                Some(Mistake::OnePointExtra) => earned + 1,
                Some(Mistake::PaysAfterwards) => self.earned(next),
                Some(Mistake::SavesNothing) => earned - saved,
                _ => earned,
            };
            if cost(next) <= budget {
                most = most.max(self.most_from(next, earned.saturating_sub(cost(next))));
            }
        }
        most
    }
}

impl Variant {
    pub fn answer(self, quests: &[Quest]) -> usize {
        match self {
            Variant::Right => Search::answer(quests, None),
            Variant::Search(mistake, when) => Search::answer(quests, Some((mistake, when))),
            Variant::ReadsOnly(count) => Search::answer(&quests[..count.min(quests.len())], None),
            Variant::Misreads(column, by, least) => {
                let mut quests = quests.to_vec();
                for quest in quests.iter_mut().filter(|quest| quest[column] >= least) {
                    quest[column] = quest[column].wrapping_add_signed(by);
                }
                Search::answer(&quests, None)
            }
            Variant::Greedy(0) => greedy(quests, |_, price| price),
            Variant::Greedy(1) => greedy(quests, |quest, _| Reverse(quest[2])),
            Variant::Greedy(2) => greedy(quests, |quest, price| price as i64 - quest[2] as i64),
            Variant::Greedy(3) => greedy(quests, |quest, price| 1000 * price / quest[2]),
            Variant::Greedy(_) => greedy(quests, |quest, _| quest[0].min(quest[1])),
        }
    }
}
