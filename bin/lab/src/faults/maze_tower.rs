//! The maze played with mistakes, each made only under some condition. It shares no rule with the
//! reference model.

use itertools::Itertools;
use models::maze_tower::maze::{Maze, spiral};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    // Of one cell in range.
    Misses,
    HitUnscored,
    LastMonsterNotShot,
    // Of the line as it closes up.
    MissCountsAsGap,
    GapAtTheEndClearsMore,
    LeavesCopies,
    ClosesOneCellOnly,
    // Of one run in a wave.
    Spared,
    ThreeDie,
    Unscored,
    LeavesOne,
    WaitsAWave,
    // Of one run as it becomes a pair.
    Dropped,
    Swapped,
    // Of the whole line, at the start or the end of a round.
    TopRowLeftOut,
    LastCellLeftOut,
    StaleTail,
    LosesLastPair,
    Uncut,
    /// The points of the waves are summed in a variable that is never cleared.
    ScoresEarlierWavesAgain,
}

/// An item is the cell or the run in question. Counts start at 1.
#[derive(Clone, Copy, Debug)]
pub enum When {
    Always,
    FirstItem,
    LastItem,
    ItemFrom(usize),
    Value(usize),
    LengthFrom(usize),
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

#[derive(Clone, Copy, Debug)]
pub struct Variant(pub Mistake, pub When);

/// Item number `.0` of `.1`, and its monsters.
type Item<'a> = (usize, usize, &'a [usize]);

struct Game<'a> {
    maze: &'a Maze,
    variants: &'a [Variant],
    /// The cells from the tower outwards; 0 is a gap.
    line: Vec<usize>,
    shot_points: usize,
    wave_points: usize,
    round: usize,
    /// Of the line, as the round began.
    length: usize,
    kills: usize,
    wave: usize,
    after_a_death: bool,
}

pub fn score(maze: &Maze, variants: &[Variant]) -> usize {
    let mut game = Game {
        maze,
        variants,
        line: maze.line(),
        shot_points: 0,
        wave_points: 0,
        round: 0,
        length: 0,
        kills: 0,
        wave: 0,
        after_a_death: false,
    };
    let (places, mut total) = (spiral(maze.n()), 0);
    for (round, &attack) in (1..).zip(&maze.attacks) {
        (game.round, game.length) = (round, game.line.len());
        (game.kills, game.wave, game.after_a_death) = (0, 0, false);
        game.shoot(&places, attack);
        // A mistake may make the waves endless.
        while game.wave <= places.len() && game.kill_runs() {}
        total += game.wave_points;
        if !game.makes_in_line(Mistake::ScoresEarlierWavesAgain) {
            game.wave_points = 0;
        }
        game.pair();
    }
    total + game.shot_points
}

impl Game<'_> {
    fn cells(&self) -> usize {
        self.maze.n().pow(2) - 1
    }

    /// Nothing behind a gap is seen.
    fn runs(&self) -> Vec<Vec<usize>> {
        let runs = self.line.chunk_by(|one, other| one == other);
        runs.take_while(|run| run[0] != 0).map(Vec::from).collect()
    }

    fn makes(&self, mistake: Mistake, item: Item) -> bool {
        let applies = |variant: &Variant| variant.0 == mistake && self.holds(variant.1, item);
        self.variants.iter().any(applies)
    }

    /// The line's last run stands for it.
    fn makes_in_line(&self, mistake: Mistake) -> bool {
        self.variants.iter().any(|variant| variant.0 == mistake) && {
            let runs = self.runs();
            let last = runs.last().map_or(&[0][..], Vec::as_slice);
            self.makes(mistake, (runs.len(), runs.len(), last))
        }
    }

    fn holds(&self, when: When, (item, items, run): Item) -> bool {
        match when {
            When::Always => true,
            When::FirstItem => item == 1,
            When::LastItem => item == items,
            When::ItemFrom(least) => item >= least,
            When::Value(value) => run[0] == value,
            When::LengthFrom(least) => run.len() >= least,
            When::Wave(wave) => self.wave == wave,
            When::WaveFrom(least) => self.wave >= least,
            When::AfterADeath => self.after_a_death,
            When::Direction(direction) => self.maze.attacks[self.round - 1][0] == direction,
            When::Kills(kills) => self.kills == kills,
            When::LineUpTo(most) => self.length <= most,
            When::FullBoard => self.length >= self.cells(),
            When::Side(n) => self.maze.n() == n,
            When::RoundFrom(least) => self.round >= least,
            When::LastRound => self.round == self.maze.attacks.len(),
        }
    }

    fn shoot(&mut self, places: &[(usize, usize)], [direction, range]: [usize; 2]) {
        if self.makes_in_line(Mistake::TopRowLeftOut) {
            self.line.truncate(self.cells() + 1 - self.maze.n());
        } else if self.makes_in_line(Mistake::LastCellLeftOut) {
            self.line.truncate(self.cells() - 1);
        }
        let middle = self.maze.n() / 2;
        let is_on_ray = |&(row, column): &(usize, usize)| match direction {
            0 => row == middle && column > middle,
            1 => column == middle && row > middle,
            2 => row == middle && column < middle,
            _ => column == middle && row < middle,
        };
        for (number, place) in (1..=range).zip(places.iter().positions(is_on_ray)) {
            let Some(&monster) = self.line.get(place) else {
                break;
            };
            let makes = |mistake| self.makes(mistake, (number, range, &[monster]));
            let is_spared = makes(Mistake::LastMonsterNotShot) && place + 1 == self.line.len();
            if !makes(Mistake::Misses) && !is_spared {
                self.shot_points += monster * usize::from(!makes(Mistake::HitUnscored));
                self.line[place] = 0;
                self.kills += 1;
            }
        }
        self.close_up();
        if self.makes_in_line(Mistake::MissCountsAsGap) {
            let misses = range - self.kills;
            self.line.truncate(self.line.len().saturating_sub(misses));
        }
    }

    fn close_up(&mut self) {
        let old = self.line.clone();
        self.line.retain(|&cell| cell != 0);
        let gaps_at_the_end = old.iter().rev().take_while(|&&cell| cell == 0).count();
        if self.makes_in_line(Mistake::LeavesCopies) {
            self.line.extend(&old[self.line.len()..]);
        } else if self.makes_in_line(Mistake::GapAtTheEndClearsMore) {
            let length = self.line.len().saturating_sub(gaps_at_the_end);
            self.line.truncate(length);
        } else if self.makes_in_line(Mistake::ClosesOneCellOnly)
            && let Some(gap) = old.iter().position(|&cell| cell == 0)
        {
            self.line = [&old[..gap], &old[gap + 1..]].concat();
        }
    }

    /// Whether any died.
    fn kill_runs(&mut self) -> bool {
        let (runs, mut start, mut deaths) = (self.runs(), 0, 0);
        (self.wave, self.after_a_death) = (self.wave + 1, false);
        for (number, run) in (1..).zip(&runs) {
            let makes = |mistake| self.makes(mistake, (number, runs.len(), run));
            let is_spared = makes(Mistake::Spared) || (deaths > 0 && makes(Mistake::WaitsAWave));
            let dies = match run.len() {
                3 => makes(Mistake::ThreeDie),
                length => length >= 4 && !is_spared,
            };
            if dies {
                let left = usize::from(makes(Mistake::LeavesOne));
                self.wave_points += run[0] * run.len() * usize::from(!makes(Mistake::Unscored));
                self.line[start + left..start + run.len()].fill(0);
                deaths += 1;
            }
            self.after_a_death = dies;
            start += run.len();
        }
        if deaths > 0 {
            self.close_up();
        }
        deaths > 0
    }

    fn pair(&mut self) {
        let (runs, mut pairs) = (self.runs(), Vec::new());
        for (number, run) in (1..).zip(&runs) {
            let makes = |mistake| self.makes(mistake, (number, runs.len(), run));
            if makes(Mistake::Swapped) {
                pairs.extend([run[0], run.len()]);
            } else if !makes(Mistake::Dropped) {
                pairs.extend([run.len(), run[0]]);
            }
        }
        if self.makes_in_line(Mistake::StaleTail) {
            pairs.extend(self.line.iter().skip(pairs.len()));
        }
        pairs.truncate(match () {
            () if self.makes_in_line(Mistake::Uncut) => 2 * self.cells(),
            () if self.makes_in_line(Mistake::LosesLastPair) => self.cells() - 2,
            () => self.cells(),
        });
        self.line = pairs;
    }
}
