//! The maze played on its line, with one mistake that is made under some condition.

use Mistake::*;
use itertools::Itertools;
use models::maze_tower::maze::{Maze, spiral};
use models::maze_tower::rounds::{DEADLY, runs};
use strum::{EnumIter, IntoEnumIterator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Mistake {
    // Of the spiral.
    TurnsTheOtherWay,
    StartsToTheRight,
    TopRowLeftOut,
    LastCellLeftOut,
    // Of one cell in range.
    Misses,
    HitUnscored,
    ShiftsLaterTargets,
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
    /// It is scored once, and stays.
    ScoredButKept,
    /// It survives a wave with one monster left.
    CutToOne,
    // Of one run as it becomes a pair.
    Dropped,
    Swapped,
    // Of the line of pairs. Behind it stays the line from before the pairs, or from before the shot.
    StaleTail,
    StaleBoard,
    LosesLastPair,
    Uncut,
    MonsterOnEmptyBoard,
    /// The points of the waves are summed in a variable that is never cleared.
    ScoresEarlierWavesAgain,
    WavesBeforeTheShot,
}

/// An item is the cell or the run in question. Counts start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Always,
    FirstItem,
    LastItem,
    ItemFrom(usize),
    Value(usize),
    LengthFrom(usize),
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
}

pub fn known() -> impl Iterator<Item = (Mistake, When)> {
    let only_at_an_end = [Misses, Unscored, ScoredButKept, CutToOne, Dropped];
    let always = Mistake::iter().filter(move |mistake| !only_at_an_end.contains(mistake));
    let at_the_end = only_at_an_end.map(|mistake| (mistake, When::LastItem));
    let spared = [When::LastItem, When::FirstItem, When::WaveFrom(2)].map(|when| (Spared, when));
    let always = always.map(|mistake| (mistake, When::Always));
    always.chain(at_the_end).chain(spared)
}

/// Item number `.0` of `.1`, and its monsters.
type Item<'a> = (usize, usize, &'a [usize]);

struct Game<'a> {
    maze: &'a Maze,
    mistake: Mistake,
    when: When,
    /// The cells from the tower outwards; 0 is a gap.
    line: Vec<usize>,
    /// The same, as the round began.
    first_line: Vec<usize>,
    round: usize,
    kills: usize,
    wave: usize,
    after_a_death: bool,
}

pub fn score(maze: &Maze, mistake: Mistake, when: When) -> usize {
    let mut game = Game {
        maze,
        mistake,
        when,
        line: Vec::new(),
        first_line: Vec::new(),
        round: 1,
        kills: 0,
        wave: 0,
        after_a_death: false,
    };
    let last = maze.n() - 1;
    let place = |(row, column): (usize, usize)| match () {
        () if game.makes_in_line(TurnsTheOtherWay) => (last - row, column),
        () if game.makes_in_line(StartsToTheRight) => (last - row, last - column),
        () => (row, column),
    };
    let places = spiral(maze.n()).into_iter().map(place).collect_vec();
    game.line = Vec::from_iter(places.iter().map(|&(row, column)| maze.grid[row][column]));
    while game.line.pop_if(|cell| *cell == 0).is_some() {}

    let (mut total, mut wave_points) = (0, 0);
    for (round, &attack) in (1..).zip(&maze.attacks) {
        (game.round, game.first_line) = (round, game.line.clone());
        (game.kills, game.wave, game.after_a_death) = (0, 0, false);
        if game.makes_in_line(WavesBeforeTheShot) {
            game.play_waves(&mut total);
        }
        total += game.shoot(&places, attack);
        if !game.makes_in_line(ScoresEarlierWavesAgain) {
            wave_points = 0;
        }
        game.play_waves(&mut wave_points);
        total += wave_points;
        game.pair();
    }
    total
}

/// Nothing behind a gap is seen.
fn seen_runs(line: &[usize]) -> Vec<&[usize]> {
    runs(line).take_while(|run| run[0] != 0).collect()
}

impl Game<'_> {
    fn cells(&self) -> usize {
        self.maze.n().pow(2) - 1
    }

    fn makes(&self, mistake: Mistake, item: Item) -> bool {
        self.mistake == mistake && self.holds(item)
    }

    /// The line's last run stands for it.
    fn makes_in_line(&self, mistake: Mistake) -> bool {
        self.mistake == mistake && {
            let runs = seen_runs(&self.line);
            let last = runs.last().copied().unwrap_or(&[0]);
            self.makes(mistake, (runs.len(), runs.len(), last))
        }
    }

    fn holds(&self, (item, items, run): Item) -> bool {
        match self.when {
            When::Always => true,
            When::FirstItem => item == 1,
            When::LastItem => item == items,
            When::ItemFrom(least) => item >= least,
            When::Value(value) => run[0] == value,
            When::LengthFrom(least) => run.len() >= least,
            When::WaveFrom(least) => self.wave >= least,
            When::AfterADeath => self.after_a_death,
            When::Direction(direction) => self.maze.attacks[self.round - 1][0] == direction,
            When::Kills(kills) => self.kills == kills,
            When::LineUpTo(most) => self.first_line.len() <= most,
            When::FullBoard => self.first_line.len() >= self.cells(),
            When::Side(n) => self.maze.n() == n,
            When::RoundFrom(least) => self.round >= least,
        }
    }

    /// Returns the points.
    fn shoot(&mut self, places: &[(usize, usize)], [direction, range]: [usize; 2]) -> usize {
        if self.makes_in_line(TopRowLeftOut) {
            self.line.truncate(self.cells() + 1 - self.maze.n());
        } else if self.makes_in_line(LastCellLeftOut) {
            self.line.truncate(self.cells() - 1);
        }
        let (middle, mut points) = (self.maze.n() / 2, 0);
        let is_on_ray = |&(row, column): &(usize, usize)| match direction {
            0 => row == middle && column > middle,
            1 => column == middle && row > middle,
            2 => row == middle && column < middle,
            _ => column == middle && row < middle,
        };
        for (number, place) in (1..=range).zip(places.iter().positions(is_on_ray)) {
            let place = place + self.kills * usize::from(self.makes_in_line(ShiftsLaterTargets));
            let monster = self.line.get(place).copied().unwrap_or(0);
            let makes = |mistake: Mistake| self.makes(mistake, (number, range, &[monster]));
            if monster != 0 && !makes(Misses) {
                points += monster * usize::from(!makes(HitUnscored));
                self.line[place] = 0;
                self.kills += 1;
            }
        }
        self.close_up();
        if self.makes_in_line(MissCountsAsGap) {
            self.line
                .truncate(self.line.len().saturating_sub(range - self.kills));
        }
        points
    }

    fn close_up(&mut self) {
        let old = self.line.clone();
        self.line.retain(|&cell| cell != 0);
        if self.makes_in_line(LeavesCopies) {
            self.line.extend(&old[self.line.len()..]);
        } else if self.makes_in_line(GapAtTheEndClearsMore) {
            let gaps_at_the_end = old.iter().rev().take_while(|&&cell| cell == 0).count();
            self.line
                .truncate(self.line.len().saturating_sub(gaps_at_the_end));
        } else if self.makes_in_line(ClosesOneCellOnly)
            && let Some(gap) = old.iter().position(|&cell| cell == 0)
        {
            self.line = [&old[..gap], &old[gap + 1..]].concat();
        }
    }

    fn play_waves(&mut self, points: &mut usize) {
        // A mistake may make them endless.
        while self.wave <= self.cells() && self.kill_runs(points) {}
    }

    /// Whether any died.
    fn kill_runs(&mut self, points: &mut usize) -> bool {
        let before = self.line.clone();
        let (runs, mut start, mut deaths) = (seen_runs(&before), 0, 0);
        (self.wave, self.after_a_death) = (self.wave + 1, false);
        for (number, run) in (1..).zip(&runs) {
            let makes = |mistake: Mistake| self.makes(mistake, (number, runs.len(), run));
            let is_long = run.len() >= DEADLY - usize::from(makes(ThreeDie));
            let is_scored = is_long && !makes(Spared) && !(deaths > 0 && makes(WaitsAWave));
            let dies = is_scored && !makes(ScoredButKept);
            // A run that is kept counts in the last wave alone.
            if dies || (is_scored && deaths == 0) {
                *points += run[0] * run.len() * usize::from(!makes(Unscored));
            }
            let left = match dies {
                true => usize::from(makes(LeavesOne)),
                false if deaths > 0 && makes(CutToOne) => 1,
                false => run.len(),
            };
            self.line[start + left..start + run.len()].fill(0);
            (start, deaths, self.after_a_death) =
                (start + run.len(), deaths + usize::from(dies), dies);
        }
        if deaths > 0 {
            self.close_up();
        }
        deaths > 0
    }

    fn pair(&mut self) {
        let (runs, mut pairs) = (seen_runs(&self.line), Vec::new());
        for (number, run) in (1..).zip(&runs) {
            let makes = |mistake: Mistake| self.makes(mistake, (number, runs.len(), run));
            if makes(Swapped) {
                pairs.extend([run[0], run.len()]);
            } else if !makes(Dropped) {
                pairs.extend([run.len(), run[0]]);
            }
        }
        if self.makes_in_line(StaleTail) {
            pairs.extend(self.line.iter().skip(pairs.len()));
        } else if self.makes_in_line(StaleBoard) {
            pairs.extend(self.first_line.iter().skip(pairs.len()));
        } else if self.makes_in_line(MonsterOnEmptyBoard) && pairs.is_empty() {
            pairs.push(1);
        }
        pairs.truncate(match () {
            // A line that is never cut grows exponentially.
            () if self.makes_in_line(Uncut) => 30 * self.cells(),
            () if self.makes_in_line(LosesLastPair) => self.cells() - 2,
            () => self.cells(),
        });
        self.line = pairs;
    }
}
