//! RPG as a search over the two stats, with one mistake that it makes under some condition.

use Mistake::*;
use itertools::Itertools;
use models::rpg::plan::{Quest, Stats, cost};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    NeedsBothStats,
    /// This stat must exceed its threshold.
    MustExceed(usize),
    /// A quest is done only if all before it in the input are.
    InOrder,
    OneStatOnly,
    OnePointShort,
    OnePointExtra,
    /// Each point raises both stats.
    PointsForBoth,
    /// The points of the quests that a step opens help to pay for it.
    PaysAfterwards,
    /// Points in hand from before the last step are lost.
    SavesNothing,
    OnlyCheapestStep,
    /// The memo's key is the number of quests done, the points spent, or one stat.
    MemoOnDone,
    MemoOnCost,
    MemoOnStat(usize),
}

pub const MISTAKES: [Mistake; 15] = [
    NeedsBothStats,
    MustExceed(0),
    MustExceed(1),
    InOrder,
    OneStatOnly,
    OnePointShort,
    OnePointExtra,
    PointsForBoth,
    PaysAfterwards,
    SavesNothing,
    OnlyCheapestStep,
    MemoOnDone,
    MemoOnCost,
    MemoOnStat(0),
    MemoOnStat(1),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Always,
    BothRaised,
    StatsEqual,
    Leads(usize),
    StatFrom(usize),
    EarnedFrom(usize),
    DoneFrom(usize),
}

pub fn answer(quests: &[Quest], mistake: Mistake, when: When) -> usize {
    Search {
        quests,
        mistake,
        when,
        met: FxHashSet::default(),
    }
    .most_from([1, 1], 0)
}

struct Search<'a> {
    quests: &'a [Quest],
    mistake: Mistake,
    when: When,
    met: FxHashSet<[usize; 3]>,
}

fn threshold(quest: &Quest, stat: usize, mistake: Option<Mistake>) -> usize {
    quest[stat] + usize::from(mistake == Some(MustExceed(stat)))
}

impl Search<'_> {
    /// The quests that are done at these stats, and their points.
    fn done(&self, stats: Stats, mistake: Option<Mistake>) -> (usize, usize) {
        let (mut done, mut earned) = (0, 0);
        for quest in self.quests {
            let [strong, clever] =
                [0, 1].map(|stat| stats[stat] >= threshold(quest, stat, mistake));
            if (strong && clever) || ((strong || clever) && mistake != Some(NeedsBothStats)) {
                (done, earned) = (done + 1, earned + quest[2]);
            } else if mistake == Some(InOrder) {
                break;
            }
        }
        (done, earned)
    }

    fn mistake_at(&self, stats: Stats) -> Option<Mistake> {
        let holds = match self.when {
            When::Always => true,
            When::BothRaised => stats[0] > 1 && stats[1] > 1,
            When::StatsEqual => stats[0] == stats[1],
            When::Leads(stat) => stats[stat] > stats[1 - stat],
            When::StatFrom(least) => stats[0].max(stats[1]) >= least,
            When::EarnedFrom(least) => self.done(stats, None).1 >= least,
            When::DoneFrom(least) => self.done(stats, None).0 >= least,
        };
        holds.then_some(self.mistake)
    }

    /// `saved` is what was in hand just after the step to here, before its quests paid.
    fn most_from(&mut self, stats: Stats, saved: usize) -> usize {
        let mistake = self.mistake_at(stats);
        let (done, earned) = self.done(stats, mistake);
        let key = match mistake {
            Some(MemoOnDone) => [1, done, 0],
            Some(MemoOnCost) => [1, cost(stats), 0],
            Some(MemoOnStat(stat)) => [1, stats[stat], 0],
            _ => [0, stats[0], stats[1]],
        };
        if !self.met.insert(key) {
            return 0;
        }
        // Raising a stat until it opens a quest is the only step that a search needs.
        let step = |stat: usize| {
            let (mut next, other) = (stats, 1 - stat);
            let helps = |quest: &&Quest| {
                mistake == Some(NeedsBothStats) || stats[other] < threshold(quest, other, mistake)
            };
            let quests = self.quests.iter().filter(helps);
            let thresholds = quests.map(|quest| threshold(quest, stat, mistake));
            next[stat] = thresholds.filter(|&one| one > stats[stat]).min()?;
            (mistake != Some(OneStatOnly) || stats[other] == 1).then_some(next)
        };
        let mut steps = (0..2).filter_map(step).collect_vec();
        if mistake == Some(OnlyCheapestStep) {
            steps = Vec::from_iter(steps.into_iter().min_by_key(|&next| cost(next)));
        }
        let mut most = done;
        for next in steps {
            let budget = match mistake {
                Some(OnePointShort) => earned.saturating_sub(1),
                Some(OnePointExtra) => earned + 1,
                Some(PointsForBoth) => earned + next[0].min(next[1]) - 1,
                Some(PaysAfterwards) => self.done(next, None).1,
                Some(SavesNothing) => earned.saturating_sub(saved),
                _ => earned,
            };
            if cost(next) <= budget {
                most = most.max(self.most_from(next, earned.saturating_sub(cost(next))));
            }
        }
        most
    }
}
