use crate::diagnosis::{diagnose, rules};
use isaac::reference::rpg::ladder::{LADDER, Need};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    MemoOfQuestsToCome,
    MemoByTheSum,
    OneFreePoint,
    PaidByEachStat,
    AtLeastOne,
}

/// A search that raises either stat to its next threshold.
struct Search<'a> {
    quests: Vec<&'a [usize]>,
    faults: &'a [Fault],
    memo: HashMap<[usize; 2], usize>,
}

impl Search<'_> {
    /// `done` quests were done before these stats were reached.
    fn most(&mut self, stats: [usize; 2], done: usize) -> usize {
        use Fault::*;
        let has = |fault| self.faults.contains(&fault);
        let key = if has(MemoByTheSum) {
            [stats[0] + stats[1], 0]
        } else {
            stats
        };
        let counted = if has(MemoOfQuestsToCome) { done } else { 0 };
        if let Some(known) = self.memo.get(&key) {
            return counted + known;
        }
        let met = |quest: &[usize]| (0..2).filter(|&stat| stats[stat] >= quest[stat]).count();
        let (open, shut): (Vec<&[usize]>, Vec<_>) = self.quests.iter().partition(|q| met(q) > 0);
        let times = |quest| if has(PaidByEachStat) { met(quest) } else { 1 };
        let earned: usize = open.iter().map(|quest| quest[2] * times(quest)).sum();
        let is_free = has(OneFreePoint) && !open.is_empty();
        let points = earned + usize::from(is_free) + 2 - stats[0] - stats[1];
        let mut most = open.len();
        for stat in 0..2 {
            let next = shut.iter().map(|quest| quest[stat]).min();
            if let Some(level) = next.filter(|level| level - stats[stat] <= points) {
                let mut raised = stats;
                raised[stat] = level;
                most = most.max(self.most(raised, open.len()));
            }
        }
        self.memo.insert(key, most - counted);
        most
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn each_fault_of_a_search_gives_one_rule() {
    use Fault::*;
    let table: [(&[Fault], &[&str]); 6] = [
        (&[], &[]),
        (&[MemoOfQuestsToCome], &["same-stats"]),
        (&[MemoByTheSum], &["same-stats"]),
        (&[OneFreePoint], &["points"]),
        (&[PaidByEachStat], &["points"]),
        (&[AtLeastOne, PaidByEachStat], &["none-open", "points"]),
    ];
    for (faults, expected) in table {
        let diagnosis = diagnose("rpg", |input, _| {
            let numbers = input.split_whitespace().map(|word| word.parse().unwrap());
            let numbers: Vec<usize> = numbers.skip(1).collect();
            let mut search = Search {
                quests: numbers.chunks(3).collect(),
                faults,
                memo: HashMap::new(),
            };
            let least = usize::from(faults.contains(&AtLeastOne));
            Some(format!("{}\n", search.most([1, 1], 0).max(least)))
        });
        assert_eq!(
            rules(&diagnosis),
            expected,
            "{faults:?}: {}",
            diagnosis.text
        );
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_program_that_opens_no_quest_is_told_apart_from_one_that_ignores_its_input() {
    let diagnosis = diagnose("rpg", |input, _| {
        let numbers = input.split_whitespace().skip(1);
        let numbers: Vec<usize> = numbers.map(|word| word.parse().unwrap()).collect();
        let is_open = |quest: &&[usize]| 1 > quest[0] || 1 > quest[1];
        Some(format!("{}\n", numbers.chunks(3).filter(is_open).count()))
    });
    assert_eq!(rules(&diagnosis), ["open"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_rule_that_mostly_holds_points_to_the_search() {
    for (one_in, id) in [(1, "order"), (8, "choice")] {
        let diagnosis = diagnose("rpg", |input, answer| {
            let is_unlucky = crc32fast::hash(input.as_bytes()).is_multiple_of(one_in);
            let errs = is_unlucky && (LADDER.needs)(input).contains(&Need::AnyOrder);
            let answer: usize = answer.trim().parse().unwrap();
            Some(format!("{}\n", answer - usize::from(errs)))
        });
        assert_eq!(rules(&diagnosis), [id]);
    }
}
