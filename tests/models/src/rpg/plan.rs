//! Every pair of stats worth having, and a best way through them.

use itertools::{Itertools, iproduct};

/// A quest's STR, INT and PNT.
pub type Quest = [usize; 3];
/// Strength and intelligence.
pub type Stats = [usize; 2];

pub fn is_open(quest: &Quest, stats: Stats) -> bool {
    stats[0] >= quest[0] || stats[1] >= quest[1]
}

/// The points that it takes to have these stats.
pub fn cost(stats: Stats) -> usize {
    stats[0] - 1 + stats[1] - 1
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub stats: Stats,
    /// The quests that are open at these stats, and their points.
    pub done: usize,
    pub earned: usize,
    pub is_reached: bool,
    /// The cell from which it is reached, unless it is the first.
    previous: Option<usize>,
}

/// A cell for each strength and each intelligence that is 1 or some quest's threshold.
pub fn table(quests: &[Quest]) -> Vec<Cell> {
    let levels = |stat: usize| {
        let thresholds = quests.iter().map(|quest| quest[stat].max(1));
        thresholds.chain([1]).sorted().dedup().collect_vec()
    };
    let (strengths, intelligences) = (levels(0), levels(1));
    let mut by_intelligence = quests.to_vec();
    by_intelligence.sort_by_key(|quest| quest[1]);
    let mut cells: Vec<Cell> = Vec::new();
    for &strength in &strengths {
        let is_strong = |quest: &&Quest| quest[0] <= strength;
        let (strong, rest): (Vec<Quest>, Vec<_>) = by_intelligence.iter().partition(is_strong);
        let mut done = strong.len();
        let mut earned: usize = strong.iter().map(|quest| quest[2]).sum();
        let mut rest = rest.into_iter().peekable();
        for (column, &intelligence) in intelligences.iter().enumerate() {
            while let Some(quest) = rest.next_if(|quest| quest[1] <= intelligence) {
                done += 1;
                earned += quest[2];
            }
            let (index, stats) = (cells.len(), [strength, intelligence]);
            let left = (column > 0).then(|| index - 1);
            let above = index.checked_sub(intelligences.len());
            let pays = |&at: &usize| cells[at].is_reached && cells[at].earned >= cost(stats);
            let previous = left.filter(pays).or(above.filter(pays));
            cells.push(Cell {
                stats,
                done,
                earned,
                is_reached: index == 0 || previous.is_some(),
                previous,
            });
        }
    }
    cells
}

/// The quests of a best game in order, each by its index and with the stats held when it is done.
pub fn best_order(quests: &[Quest], table: &[Cell]) -> Vec<(usize, Stats)> {
    let reached = table.iter().filter(|cell| cell.is_reached);
    let best = reached.min_by_key(|cell| (std::cmp::Reverse(cell.done), cost(cell.stats)));
    let way_back = std::iter::successors(best, |cell| Some(&table[cell.previous?])).collect_vec();
    let (mut order, mut held) = (Vec::new(), [1, 1]);
    let mut is_done = vec![false; quests.len()];
    for (cell, (index, quest)) in iproduct!(way_back.iter().rev(), quests.iter().enumerate()) {
        if !is_done[index] && is_open(quest, cell.stats) {
            // A stat is raised only when a quest calls for it.
            let stat = usize::from(cell.stats[0] < quest[0]);
            if !is_open(quest, held) {
                held[stat] = quest[stat];
            }
            is_done[index] = true;
            order.push((index, held));
        }
    }
    order
}
