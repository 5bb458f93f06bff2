//! Which of the maze's rules each step of a game calls on.

use super::inputs::Maze;
use super::rounds::{self, DEADLY, Event, Run, merged, monsters, runs_of};
use crate::problem::ladder::Step;
use itertools::Itertools;

/// The place in the line of the cell beside the tower, for each direction.
const BESIDE_TOWER: [usize; 4] = [4, 2, 0, 6];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Shot,
    Order,
    Range,
    Miss,
    LastMonster,
    Gap,
    NoGap,
    GapAtTheEnd,
    RunOfThree,
    RunOfFour,
    LongRun,
    PlayAfterWave,
    MeetingAfterWave,
    WaveAfterMiss,
    Meeting,
    FirstRun,
    LastRun,
    SeveralRuns,
    Chain,
    SameTime,
    Pairs,
    ShorterLine,
    SmallestSide,
    LastLeg,
    LastCell,
    Overflow,
    RoundAfterOverflow,
    ShortLine,
    Emptied,
    RoundOnEmpty,
    MiddlingSize,
    LargestSize,
}

/// Whatever happens in a game is needed, even in the last round, where it can no longer score: a
/// program may crash on it.
pub fn of_game(input: &str) -> Vec<Need> {
    let mut all = Vec::new();
    if let Some(maze) = Maze::parse(input) {
        each_step(&maze, |_, needs, _| {
            for &need in needs {
                if !all.contains(&need) {
                    all.push(need);
                }
            }
        });
    }
    all
}

/// The steps of the first round. A failure is shrunk to the round in which it begins.
pub fn of_steps(input: &str) -> Vec<Step<Need>> {
    let mut steps = Vec::new();
    if let Some(maze) = Maze::parse(input) {
        each_step(&maze, |round, needs, result| {
            if round == 0 {
                // The order of the cells is under every step, so it sets none apart.
                let own = needs.iter().filter(|&&need| need != Need::Order);
                steps.push(Step {
                    needs: own.copied().collect(),
                    sequels: sequels(&maze, result).iter().map(Maze::to_string).collect(),
                });
            }
        });
    }
    steps
}

/// What a step leaves on the board.
#[derive(Clone, Copy)]
enum Left<'a> {
    /// The round goes on with this line.
    Line(&'a [Run]),
    /// The next round begins with these cells.
    Cells(&'a [u8]),
}

/// Games that go on from a step of the first round.
fn sequels(maze: &Maze, left: Left) -> Vec<Maze> {
    let (n, later) = (maze.n(), &maze.attacks[1..]);
    match left {
        Left::Cells(_) if later.is_empty() => Vec::new(),
        Left::Cells(cells) => {
            let line = cells.iter().map(|&cell| usize::from(cell)).collect_vec();
            vec![Maze::new(n, &line, later)]
        }
        Left::Line(runs) => {
            let line = monsters(runs).map(usize::from).collect_vec();
            let games = openings(&line)
                .map(|(line, direction)| Maze::new(n, &line, &[&[[direction, 1]], later].concat()));
            games.collect()
        }
    }
}

/// Lines that one short shot turns into this one, each beside the shot's direction. A game cannot
/// begin without a shot, so it hits an extra monster or, if the line is short enough, nothing.
fn openings(line: &[usize]) -> impl Iterator<Item = (Vec<usize>, usize)> {
    let places = || BESIDE_TOWER.into_iter().enumerate();
    let miss = places().find(|&(_, place)| place >= line.len());
    let hits = places().filter_map(|(direction, place)| {
        let (before, behind) = line.split_at_checked(place)?;
        let is_apart = |value: &usize| ![before.last(), behind.first()].contains(&Some(value));
        let extra = (1..=3).find(is_apart)?;
        Some(([before, &[extra], behind].concat(), direction))
    });
    let miss = miss.map(|(direction, _)| (line.to_vec(), direction));
    miss.into_iter().chain(hits)
}

/// Shows each step with its round, counted from 0, its needs, and what it leaves. The steps are the
/// shot with the closing up, each wave, and the pairs.
fn each_step(maze: &Maze, mut observe: impl FnMut(usize, &[Need], Left)) {
    let mut now = Round {
        n: maze.n(),
        ..Round::default()
    };
    let rounds = maze.attacks.len();
    rounds::play(maze, |round, _, event| {
        now.has_next = round + 1 < rounds;
        if let Some(left) = now.follow(event) {
            now.in_any_step(rounds);
            observe(round, &now.needs, left);
            now.needs.clear();
        }
    });
}

/// What is known of the round in play.
#[derive(Default)]
struct Round {
    n: usize,
    has_next: bool,
    first_length: usize,
    /// Of any line so far, before the cut.
    longest: usize,
    killed_by_shot: usize,
    /// With fewer than four of each value, no order of the cells could.
    could_make_a_run: bool,
    /// The needs of the shot that count only if later play depends on the line that it leaves.
    if_play_follows: Vec<(Need, bool)>,
    long_runs_before_closing: Vec<Run>,
    /// Of the step in play.
    needs: Vec<Need>,
}

impl Round {
    fn add(&mut self, need: Need, is_needed: bool) {
        self.needs.extend(is_needed.then_some(need));
    }

    /// Returns what is left, if the event ends a step.
    fn follow<'a>(&mut self, event: Event<'a>) -> Option<Left<'a>> {
        match event {
            Event::Begins(cells) => {
                self.first_length = cells.iter().take_while(|&&cell| cell != 0).count();
                self.longest = self.longest.max(self.first_length);
                self.add(Need::RoundOnEmpty, self.first_length == 0);
                None
            }
            Event::Shot { hit, cells } => {
                self.shot(hit, cells);
                None
            }
            Event::ClosedUp(runs) => {
                self.closed_up(runs);
                Some(Left::Line(runs))
            }
            Event::Wave { before, after } => {
                self.wave(before, after);
                Some(Left::Line(after))
            }
            Event::Paired { runs, cells } => {
                self.paired(runs, cells.len());
                Some(Left::Cells(cells))
            }
        }
    }

    fn shot(&mut self, hit: &[u8], cells: &[u8]) {
        let line = &cells[..self.first_length];
        let (misses, kills_last) = (hit.contains(&0), line.last() == Some(&0));
        self.add(Need::Range, hit.len() > 1);
        self.add(Need::Miss, misses);
        self.add(Need::LastMonster, kills_last);
        self.killed_by_shot = hit.iter().filter(|&&cell| cell != 0).count();
        let opens_gap = line.windows(2).any(|pair| pair[0] == 0 && pair[1] != 0);
        self.if_play_follows = vec![
            (Need::Gap, opens_gap),
            (Need::NoGap, misses),
            (Need::GapAtTheEnd, kills_last),
        ];
        let count = |value: u8| line.iter().filter(|&&cell| cell == value).count();
        self.could_make_a_run = (1..=3).any(|value| count(value) >= DEADLY);
        let pieces = line.split(|&cell| cell == 0).flat_map(runs_of);
        self.long_runs_before_closing = pieces.filter(Run::dies).collect();
    }

    fn closed_up(&mut self, runs: &[Run]) {
        let long_runs = runs.iter().filter(|run| run.dies());
        self.add(
            Need::WaveAfterMiss,
            self.killed_by_shot == 0 && runs.iter().any(Run::dies),
        );
        self.add(Need::Meeting, long_runs.ne(&self.long_runs_before_closing));
        self.add(Need::Emptied, runs.is_empty());
        // Copies left behind at the tail would lengthen the last run.
        let copies_could_kill = |run: &Run| run.length as usize + self.killed_by_shot >= DEADLY;
        let play_follows = self.play_follows(runs) || runs.last().is_some_and(copies_could_kill);
        for (need, is_needed) in std::mem::take(&mut self.if_play_follows) {
            self.add(need, is_needed && play_follows);
        }
    }

    fn wave(&mut self, before: &[Run], after: &[Run]) {
        self.scans(before);
        let dying = before.iter().filter(|run| run.dies()).count();
        let several = dying > 1;
        let is_long = |run: &Run| run.length as usize > DEADLY;
        self.add(Need::RunOfFour, true);
        self.add(Need::LongRun, before.iter().any(is_long));
        self.add(Need::SeveralRuns, several);
        self.add(Need::SameTime, several && order_of_deaths_matters(before));
        self.add(Need::Chain, after.iter().any(Run::dies));
        self.add(Need::Emptied, after.is_empty());
        self.add(Need::Gap, true);
        self.add(Need::GapAtTheEnd, before.last().is_some_and(Run::dies));
        let (play_follows, some_meet) =
            (self.play_follows(after), after.len() + dying < before.len());
        self.add(Need::PlayAfterWave, play_follows || several);
        self.add(Need::MeetingAfterWave, play_follows && some_meet);
    }

    fn paired(&mut self, runs: &[Run], room: usize) {
        self.scans(runs);
        let length = 2 * runs.len();
        self.add(Need::Overflow, length >= room);
        if self.has_next {
            self.longest = self.longest.max(length);
            self.add(Need::Pairs, true);
            self.add(Need::ShorterLine, length < self.first_length);
            self.add(Need::RoundAfterOverflow, length > room);
        }
    }

    /// Whether the score would change if this line were a little different.
    fn play_follows(&self, runs: &[Run]) -> bool {
        self.has_next || runs.iter().any(is_near_death)
    }

    /// The step looks through this line for runs.
    fn scans(&mut self, runs: &[Run]) {
        let length: usize = runs.iter().map(|run| run.length as usize).sum();
        let survives_narrowly = |run: &Run| is_near_death(run) && !run.dies();
        self.add(Need::RunOfThree, runs.iter().any(survives_narrowly));
        self.add(Need::FirstRun, runs.first().is_some_and(is_near_death));
        self.add(Need::LastRun, runs.last().is_some_and(is_near_death));
        self.add(Need::ShortLine, (1..DEADLY).contains(&length));
        self.add(Need::Emptied, length == 0);
    }

    /// No sequel does without the board, so its needs belong to every step.
    fn in_any_step(&mut self, rounds: usize) {
        let (n, room) = (self.n, self.n * self.n - 1);
        self.add(Need::Order, rounds > 1 || self.could_make_a_run);
        self.add(Need::LastLeg, self.longest > room - (n - 1));
        self.add(Need::LastCell, self.longest >= room);
        self.add(Need::SmallestSide, n == 3);
        self.add(Need::MiddlingSize, n > 7 || rounds > 6);
        self.add(Need::LargestSize, n > 15 || rounds > 40);
    }
}

fn is_near_death(run: &Run) -> bool {
    run.length as usize + 1 >= DEADLY
}

/// Whether letting one run die at a time, from either end, would leave another line.
fn order_of_deaths_matters(runs: &[Run]) -> bool {
    type Victims = fn(&[Run]) -> Vec<usize>;
    let outcome = |victims: Victims| {
        let mut runs = runs.to_vec();
        while let dead @ [_, ..] = &victims(&runs)[..] {
            let alive = runs.iter().enumerate().filter(|(at, _)| !dead.contains(at));
            runs = merged(alive.map(|(_, &run)| run));
        }
        runs
    };
    let together = outcome(|runs| runs.iter().positions(Run::dies).collect());
    outcome(|runs| runs.iter().position(Run::dies).into_iter().collect()) != together
        || outcome(|runs| runs.iter().rposition(Run::dies).into_iter().collect()) != together
}
