//! RPG with one fault: some slip in a search over the two stats, made only under some condition.

use crate::Study;
use isaac::problem::{Model, Random};
use isaac::reference::rpg::inputs::Quests;
use isaac::reference::rpg::plan::{Quest, Stats, cost, greedy, is_open};
use isaac::reference::rpg::{Rpg, ladder};
use itertools::{Itertools, iproduct};
use rand::SeedableRng;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

const RANDOM: usize = 300;
const SMALL: usize = 3000;
const PICKS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slip {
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
enum When {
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
enum Variant {
    Search(Slip, When),
    ReadsOnly(usize),
    /// A value of this column is read as one more or less, if it is at least so large.
    Misreads(usize, isize, usize),
    Greedy(usize),
}

struct Search<'a> {
    quests: &'a [Quest],
    fault: Option<(Slip, When)>,
    met: FxHashSet<[usize; 3]>,
}

impl Search<'_> {
    fn answer(quests: &[Quest], fault: Option<(Slip, When)>) -> usize {
        let met = FxHashSet::default();
        Search { quests, fault, met }.most_from([1, 1], 0)
    }

    fn earned(&self, stats: Stats) -> usize {
        let open = self.quests.iter().filter(|quest| is_open(quest, stats));
        open.map(|quest| quest[2]).sum()
    }

    fn slip_at(&self, stats: Stats, done: usize, earned: usize) -> Option<Slip> {
        let (slip, when) = self.fault?;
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
        holds.then_some(slip)
    }

    /// `saved` is what was in hand just after the step to here, before its quests paid.
    fn most_from(&mut self, stats: Stats, saved: usize) -> usize {
        let shut = self.quests.iter().filter(|quest| !is_open(quest, stats));
        let (done, earned) = (self.quests.len() - shut.clone().count(), self.earned(stats));
        let slip = self.slip_at(stats, done, earned);
        let key = match slip {
            Some(Slip::MemoOnDone) => [1, done, 0],
            Some(Slip::MemoOnCost) => [1, cost(stats), 0],
            Some(Slip::MemoOnStat(stat)) => [1, stats[stat], 0],
            _ => [0, stats[0], stats[1]],
        };
        if !self.met.insert(key) || slip == Some(Slip::StateDropped) {
            return 0;
        }
        // Raising a stat to its next threshold is the only step that a search needs.
        let step = |stat: usize| {
            let mut next = stats;
            next[stat] = shut.clone().map(|quest| quest[stat]).min()?;
            (slip != Some(Slip::NeverRaises(stat))).then_some(next)
        };
        let mut steps = (0..2).filter_map(step).collect_vec();
        if slip == Some(Slip::OnlyCheapestStep) {
            steps = steps
                .into_iter()
                .min_by_key(|&next| cost(next))
                .into_iter()
                .collect();
        }
        let mut most = done;
        for next in steps {
            let budget = match slip {
                Some(Slip::OnePointShort) => earned.saturating_sub(1),
                Some(Slip::OnePointExtra) => earned + 1,
                Some(Slip::PaysAfterwards) => self.earned(next),
                Some(Slip::SavesNothing) => earned - saved,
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
    fn answer(self, quests: &[Quest]) -> usize {
        match self {
            Variant::Search(slip, when) => Search::answer(quests, Some((slip, when))),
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

pub fn study() -> Study {
    use Slip::*;
    let slips = [
        NeverRaises(0),
        NeverRaises(1),
        OnePointShort,
        OnePointExtra,
        PaysAfterwards,
        SavesNothing,
        OnlyCheapestStep,
        StateDropped,
        MemoOnDone,
        MemoOnCost,
        MemoOnStat(0),
        MemoOnStat(1),
    ];
    let mut whens = vec![
        When::Always,
        When::AtStart,
        When::BothRaised,
        When::StatsEqual,
        When::OneQuestLeft,
    ];
    whens.extend([0, 1].map(When::Leads));
    whens.extend([10, 256, 1000].map(When::StatFrom));
    whens.extend([128, 1000, 2000].map(When::EarnedFrom));
    whens.extend([4, 16, 32].map(When::DoneFrom));
    let mut variants = iproduct!(slips, whens)
        .map(|(slip, when)| Variant::Search(slip, when))
        .collect_vec();
    variants.extend([10, 20, 31, 32, 40, 49].map(Variant::ReadsOnly));
    let misreadings = iproduct!(0..3, [-1, 1], [1, 2, 100, 1000]);
    variants.extend(misreadings.map(|(column, by, least)| Variant::Misreads(column, by, least)));
    variants.extend((0..5).map(Variant::Greedy));

    let mut random = Random::seed_from_u64(1315);
    let sizes = (1..=100).chain([100; 50]).cycle().take(RANDOM);
    let mut pool = sizes
        .map(|size| Rpg.random_input(&mut random, size))
        .collect_vec();
    pool.extend((0..SMALL).map(|_| ladder::small(&mut random).to_string()));
    pool.extend((0..RANDOM).map(|_| Quests::close_call(&mut random, 100).to_string()));
    Study {
        variants: variants
            .iter()
            .map(|variant| format!("{variant:?}"))
            .collect(),
        catches: Box::new(move |input| {
            let Quests(quests) = Quests::parse(input).expect("they are quests");
            let right = Search::answer(&quests, None);
            variants
                .iter()
                .map(|variant| variant.answer(&quests) != right)
                .collect()
        }),
        required: 0,
        pool,
        random: RANDOM,
        given: Vec::new(),
        picks: PICKS,
    }
}
