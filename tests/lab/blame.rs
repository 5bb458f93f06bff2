//! One fault gives one rule, that of the step which does the damage. No fault here is catalogued.

use crate::diagnosis::{diagnose, rules};
use isaac::reference::maze_tower::inputs::Maze;
use isaac::reference::maze_tower::spiral;
use itertools::Itertools;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq)]
enum MazeFault {
    MissCountsAsGap,
    GapAtTheEndClearsMore,
    ClosingLeavesCopies,
    ClosesOneCellOnly,
    DeadRunLeavesOne,
    LastMonsterNotShot,
    TopRowLeftOut,
    LastRunSurvives,
}

/// Closes up the line. `gaps` is the number of cells that the program believes were emptied.
fn close_up(cells: &mut [usize], gaps: usize, faults: &[MazeFault]) {
    let old = cells.to_vec();
    let mut line = old.iter().copied().filter(|&cell| cell != 0).collect_vec();
    let end = old
        .iter()
        .rposition(|&cell| cell != 0)
        .map_or(0, |at| at + 1);
    let inner_gaps = end - line.len();
    if faults.contains(&MazeFault::ClosingLeavesCopies) {
        line.extend(&old[line.len()..]);
    } else if faults.contains(&MazeFault::ClosesOneCellOnly) && inner_gaps > 0 {
        line = old;
        line.remove(line.iter().position(|&cell| cell == 0).unwrap());
    } else if faults.contains(&MazeFault::GapAtTheEndClearsMore) {
        line.truncate(end.saturating_sub(gaps));
    }
    line.resize(cells.len(), 0);
    cells.copy_from_slice(&line);
}

/// The start and the length of each run before the first empty cell.
fn runs(cells: &[usize]) -> Vec<(usize, usize)> {
    let mut start = 0;
    let chunks = cells.chunk_by(|a, b| a == b).take_while(|run| run[0] != 0);
    let placed = chunks.map(|run| {
        start += run.len();
        (start - run.len(), run.len())
    });
    placed.collect()
}

/// The game on a flat array.
fn maze_score(maze: &Maze, faults: &[MazeFault]) -> usize {
    use MazeFault::*;
    let (n, has) = (maze.n(), |fault| faults.contains(&fault));
    let mut places = spiral(n);
    if has(TopRowLeftOut) {
        places.truncate(n * n - n);
    }
    let mut cells = places.iter().map(|&(r, c)| maze.grid[r][c]).collect_vec();
    let mut score = 0;
    for &[direction, range] in &maze.attacks {
        let (middle, length) = (n / 2, cells.iter().filter(|&&cell| cell != 0).count());
        let (mut kills, mut misses) = (0, 0);
        for k in 1..=range {
            let (near, far) = (middle - k, middle + k);
            let target = [(middle, far), (far, middle), (middle, near), (near, middle)][direction];
            match places.iter().position(|&place| place == target) {
                Some(at) if has(LastMonsterNotShot) && at + 1 == length => {}
                Some(at) if cells[at] != 0 => {
                    score += std::mem::take(&mut cells[at]);
                    kills += 1;
                }
                _ => misses += 1,
            }
        }
        close_up(&mut cells, kills, faults);
        if has(MissCountsAsGap) {
            cells[(length - kills).saturating_sub(misses)..].fill(0);
        }
        // A fault may make the waves endless.
        for _ in 0..cells.len() {
            let mut dying = runs(&cells);
            dying.truncate(dying.len().saturating_sub(has(LastRunSurvives).into()));
            dying.retain(|&(_, length)| length >= 4);
            if dying.is_empty() {
                break;
            }
            for &(start, length) in &dying {
                score += cells[start] * length;
                cells[start + usize::from(has(DeadRunLeavesOne))..start + length].fill(0);
            }
            close_up(&mut cells, dying.iter().map(|run| run.1).sum(), faults);
        }
        let pairs = runs(&cells).into_iter();
        let mut next = pairs
            .flat_map(|(start, length)| [length, cells[start]])
            .collect_vec();
        next.resize(cells.len(), 0);
        cells = next;
    }
    score
}

#[track_caller]
fn assert_maze_rules(faults: &[MazeFault], expected: &[&str]) {
    let diagnosis = diagnose("maze-tower", |input, _| {
        Some(format!("{}\n", maze_score(&Maze::parse(input)?, faults)))
    });
    assert_eq!(
        rules(&diagnosis),
        expected,
        "{faults:?}: {}",
        diagnosis.text
    );
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_maze_program_without_a_fault_breaks_no_rule() {
    assert_maze_rules(&[], &[]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_damaged_line_is_not_blamed_on_the_later_steps_that_show_it() {
    use MazeFault::*;
    for (fault, id) in [
        (MissCountsAsGap, "close-up"),
        (GapAtTheEndClearsMore, "close-up"),
        (ClosingLeavesCopies, "close-up"),
        (ClosesOneCellOnly, "close-up"),
        (DeadRunLeavesOne, "run-dies"),
        (LastMonsterNotShot, "shot"),
        (TopRowLeftOut, "spiral"),
    ] {
        assert_maze_rules(&[fault], &[id]);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_fault_that_shows_late_hides_no_other() {
    use MazeFault::*;
    assert_maze_rules(
        &[MissCountsAsGap, LastRunSurvives],
        &["close-up", "last-run"],
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum RpgFault {
    MemoOfQuestsToCome,
    MemoByTheSum,
    OneFreePoint,
    PaidByEachStat,
    AtLeastOne,
}

/// A search that raises either stat to its next threshold.
struct Search<'a> {
    quests: Vec<&'a [usize]>,
    faults: &'a [RpgFault],
    memo: HashMap<[usize; 2], usize>,
}

impl Search<'_> {
    /// `done` quests were done before these stats were reached.
    fn most(&mut self, stats: [usize; 2], done: usize) -> usize {
        use RpgFault::*;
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
fn each_fault_of_an_rpg_search_gives_one_rule() {
    use RpgFault::*;
    let table: [(&[RpgFault], &[&str]); 6] = [
        (&[], &[]),
        (&[MemoOfQuestsToCome], &["same-stats"]),
        (&[MemoByTheSum], &["choice"]),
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
