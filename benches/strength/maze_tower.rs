//! The maze with one fault: some slip in one step, made only under some condition.

use crate::Study;
use isaac::problem::{Model, Random};
use isaac::reference::maze_tower::inputs::Maze;
use isaac::reference::maze_tower::rounds::{Run, merged, monsters, runs_of};
use isaac::reference::maze_tower::{MazeTower, ladder, spiral};
use itertools::{Itertools, iproduct};
use rand::SeedableRng;

const RANDOM: usize = 200;
const SMALL: usize = 1500;
const PICKS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slip {
    // Of one cell in range.
    Misses,
    HitUnscored,
    // Of one run in a wave.
    Spared,
    ThreeDie,
    Unscored,
    LeavesOne,
    WaitsAWave,
    // Of one run as it becomes a pair.
    Dropped,
    Swapped,
    // Of the whole line, at the end of a round.
    StaleTail,
    LosesLastPair,
    Uncut,
}

/// An item is the cell or the run in question. Counts start at 1.
#[derive(Clone, Copy, Debug)]
enum When {
    Always,
    FirstItem,
    LastItem,
    ItemFrom(usize),
    Value(u8),
    LengthFrom(u32),
    Wave(usize),
    WaveFrom(usize),
    AfterADeath,
    Direction(usize),
    /// The round's shot has killed so many monsters so far.
    Kills(usize),
    /// The round begins with no more monsters than this.
    LineUpTo(usize),
    FullBoard,
    Side(usize),
    RoundFrom(usize),
    LastRound,
}

/// Where in a game a slip could be made.
#[derive(Clone, Copy)]
struct Moment<'a> {
    maze: &'a Maze,
    round: usize,
    is_full: bool,
    length: usize,
    kills: usize,
    wave: usize,
    after_a_death: bool,
}

#[derive(Clone, Copy, Debug)]
struct Variant(Slip, When);

impl Variant {
    /// `run` is item number `item` of `items`.
    fn makes(self, slip: Slip, now: Moment, (item, items): (usize, usize), run: Run) -> bool {
        self.0 == slip
            && match self.1 {
                When::Always => true,
                When::FirstItem => item == 1,
                When::LastItem => item == items,
                When::ItemFrom(least) => item >= least,
                When::Value(value) => run.value == value,
                When::LengthFrom(least) => run.length >= least,
                When::Wave(wave) => now.wave == wave,
                When::WaveFrom(least) => now.wave >= least,
                When::AfterADeath => now.after_a_death,
                When::Direction(direction) => now.maze.attacks[now.round - 1][0] == direction,
                When::Kills(kills) => now.kills == kills,
                When::LineUpTo(most) => now.length <= most,
                When::FullBoard => now.is_full,
                When::Side(n) => now.maze.n() == n,
                When::RoundFrom(least) => now.round >= least,
                When::LastRound => now.round == now.maze.attacks.len(),
            }
    }

    fn score(self, maze: &Maze, targets: &[Vec<usize>]) -> usize {
        let cells = maze.n() * maze.n() - 1;
        let mut line = maze.line().iter().map(|&cell| cell as u8).collect_vec();
        let mut score = 0;
        for (round, &[direction, range]) in (1..).zip(&maze.attacks) {
            let mut now = Moment {
                maze,
                round,
                is_full: line.len() >= cells,
                length: line.len(),
                kills: 0,
                wave: 0,
                after_a_death: false,
            };
            for (item, &place) in (1..=range).zip(&targets[direction]) {
                let Some(cell) = line.get_mut(place) else {
                    break;
                };
                let run = Run {
                    length: 1,
                    value: *cell,
                };
                let makes = |slip| self.makes(slip, now, (item, range), run);
                if !makes(Slip::Misses) {
                    score += run.worth() * usize::from(!makes(Slip::HitUnscored));
                    *cell = 0;
                    now.kills += 1;
                }
            }
            let mut runs = runs_of(&line);
            while let Some(survivors) = self.wave(&runs, &mut now, &mut score) {
                runs = survivors;
            }
            line = self.paired(&runs, now, cells);
        }
        score
    }

    /// `None` if nothing dies.
    fn wave(self, runs: &[Run], now: &mut Moment, score: &mut usize) -> Option<Vec<Run>> {
        let (mut survivors, mut deaths) = (Vec::with_capacity(runs.len()), 0);
        now.wave += 1;
        now.after_a_death = false;
        for (item, &run) in (1..).zip(runs) {
            let makes = |slip| self.makes(slip, *now, (item, runs.len()), run);
            let is_spared = makes(Slip::Spared) || (deaths > 0 && makes(Slip::WaitsAWave));
            let dies = (run.dies() && !is_spared) || (run.length == 3 && makes(Slip::ThreeDie));
            if !dies {
                survivors.push(run);
            } else if makes(Slip::LeavesOne) {
                survivors.push(Run { length: 1, ..run });
            }
            *score += run.worth() * usize::from(dies && !makes(Slip::Unscored));
            deaths += usize::from(dies);
            now.after_a_death = dies;
        }
        (deaths > 0).then(|| merged(survivors.into_iter()))
    }

    fn paired(self, runs: &[Run], now: Moment, cells: usize) -> Vec<u8> {
        let mut line = Vec::with_capacity(2 * runs.len());
        for (item, &run) in (1..).zip(runs) {
            let makes = |slip| self.makes(slip, now, (item, runs.len()), run);
            let length = run.length.min(255) as u8;
            if makes(Slip::Swapped) {
                line.extend([run.value, length]);
            } else if !makes(Slip::Dropped) {
                line.extend([length, run.value]);
            }
        }
        let Some(&last) = runs.last() else {
            return line;
        };
        let makes = |slip| self.makes(slip, now, (runs.len(), runs.len()), last);
        if makes(Slip::StaleTail) {
            line.extend(monsters(runs).skip(line.len()).collect_vec());
        }
        line.truncate(match () {
            () if makes(Slip::Uncut) => 2 * cells,
            () if makes(Slip::LosesLastPair) => cells - 2,
            () => cells,
        });
        line
    }
}

/// For each direction, the places in the line of the cells in range.
fn targets(n: usize) -> Vec<Vec<usize>> {
    let (cells, middle) = (spiral(n), n / 2);
    let is_on_ray = |direction: usize, (row, column): (usize, usize)| match direction {
        0 => row == middle && column > middle,
        1 => column == middle && row > middle,
        2 => row == middle && column < middle,
        _ => column == middle && row < middle,
    };
    let ray = |direction| {
        cells
            .iter()
            .positions(|&cell| is_on_ray(direction, cell))
            .collect()
    };
    (0..4).map(ray).collect()
}

pub fn study() -> Study {
    use Slip::*;
    let slips = [
        Misses,
        HitUnscored,
        Spared,
        ThreeDie,
        Unscored,
        LeavesOne,
        WaitsAWave,
        Dropped,
        Swapped,
        StaleTail,
        LosesLastPair,
        Uncut,
    ];
    let mut whens = vec![
        When::Always,
        When::FirstItem,
        When::LastItem,
        When::AfterADeath,
        When::FullBoard,
        When::LastRound,
    ];
    whens.extend([2, 12, 128, 256].map(When::ItemFrom));
    whens.extend([1, 3].map(When::Value));
    whens.extend([3, 5, 10].map(When::LengthFrom));
    whens.extend([When::Wave(2), When::WaveFrom(3), When::WaveFrom(8)]);
    whens.extend([0, 3].map(When::Direction));
    whens.extend([0, 1, 2, 5].map(When::Kills));
    whens.extend([4, 8].map(When::LineUpTo));
    whens.extend([3, 5, 25].map(When::Side));
    whens.extend([2, 50, 100].map(When::RoundFrom));
    let variants = iproduct!(slips, whens)
        .map(|(slip, when)| Variant(slip, when))
        .collect_vec();

    let mut random = Random::seed_from_u64(2021);
    let sizes = (1..=100).chain([100; 20]).cycle().take(RANDOM);
    let mut pool = sizes
        .map(|size| MazeTower.random_input(&mut random, size))
        .collect_vec();
    pool.extend((0..SMALL).map(|_| ladder::small(&mut random).to_string()));
    Study {
        variants: variants
            .iter()
            .map(|variant| format!("{variant:?}"))
            .collect(),
        catches: Box::new(move |input| {
            let maze = Maze::parse(input).expect("it is a maze");
            let (right, targets) = (MazeTower.answer(input), targets(maze.n()));
            let output = |variant: &Variant| format!("{}\n", variant.score(&maze, &targets));
            variants
                .iter()
                .map(|variant| Some(output(variant)) != right)
                .collect()
        }),
        required: 0,
        pool,
        random: RANDOM,
        given: Vec::new(),
        picks: PICKS,
    }
}
