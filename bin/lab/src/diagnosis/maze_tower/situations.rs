//! The situations that each phase of a game holds. The phases are the shot with the closing up,
//! each wave, and the pairs.

use super::maze;
use crate::diagnosis::ladder::Phase;
use Situation::*;
use itertools::Itertools;
use models::maze_tower::maze::Maze;
use models::maze_tower::rounds::{self, DEADLY, Event, Mistakes, dies, runs};

/// The place in the line of the cell beside the tower, for each direction.
const BESIDE_TOWER: [usize; 4] = [4, 2, 0, 6];

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Situation {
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
    FullBoard,
    Overflow,
    RoundAfterOverflow,
    ShortLine,
    Emptied,
    RoundOnEmpty,
    MiddlingSize,
    LargestSize,
}

/// Whatever happens in a game counts, even in the last round, where it can no longer score: a
/// program may crash on it.
pub fn of_game(input: &str) -> Vec<Situation> {
    let mut all = Vec::new();
    each_phase(&maze(input), |_, situations, _| all.extend(situations));
    all
}

/// A failure is shrunk to the round in which it begins, so the first is enough.
pub fn of_first_round(input: &str) -> Vec<Phase<Situation>> {
    let maze = maze(input);
    let (n, later, mut phases) = (maze.n(), &maze.attacks[1..], Vec::new());
    each_phase(&maze, |round, mut situations, event| {
        let sequels = match event {
            _ if round > 0 => return,
            Event::ClosedUp(line) | Event::Wave { after: line, .. } => {
                let game = |(line, direction): (Vec<usize>, usize)| {
                    Maze::new(n, &line, &[&[[direction, 1]], later].concat())
                };
                openings(line).map(game).collect()
            }
            Event::Paired { pairs, .. } if !later.is_empty() => vec![Maze::new(n, pairs, later)],
            _ => Vec::new(),
        };
        // The order of the cells is under every phase, so it sets none apart.
        situations.retain(|&situation| situation != Order);
        let sequels = sequels.iter().map(Maze::to_string).collect();
        phases.push(Phase {
            situations,
            sequels,
        });
    });
    phases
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

/// Shows each phase with its round, counted from 0, its situations, and the event that ends it.
fn each_phase(maze: &Maze, mut observe: impl FnMut(usize, Vec<Situation>, Event)) {
    let mut now = Round {
        n: maze.n(),
        rounds: maze.attacks.len(),
        ..Round::default()
    };
    rounds::play(maze, |round, _, event| {
        now.has_next = round + 1 < now.rounds;
        let mut found = match event {
            Event::Begins(_) => return,
            Event::Shot { hit, cells } => {
                return (now.hit, now.after_shot) = (hit.into(), cells.into());
            }
            Event::ClosedUp(line) => now.shot(line),
            Event::Wave { before, after } => now.wave(before, after),
            Event::Paired { before, pairs } => now.pairing(before, pairs.len()),
        };
        found.extend(now.in_any_phase());
        let found = found.into_iter().filter(|&(_, holds)| holds);
        observe(round, found.map(|found| found.0).collect(), event);
    });
}

/// Situations, each beside whether it holds.
type Checklist = Vec<(Situation, bool)>;

/// What is known of the round in play.
#[derive(Default)]
struct Round {
    n: usize,
    rounds: usize,
    has_next: bool,
    hit: Vec<usize>,
    /// The round's first line, with a gap for each monster that was shot.
    after_shot: Vec<usize>,
    /// Of any line so far, before the cut.
    longest: usize,
}

impl Round {
    fn shot(&mut self, line: &[usize]) -> Checklist {
        let cells = &self.after_shot;
        self.longest = self.longest.max(cells.len());
        let kills = cells.len() - line.len();
        let (misses, kills_last) = (self.hit.contains(&0), cells.last() == Some(&0));
        let opens_gap = cells.windows(2).any(|pair| pair[0] == 0 && pair[1] != 0);
        let long_runs = |line| runs(line).filter(|run| dies(run) && run[0] != 0);
        // Copies left behind at the tail would lengthen the last run.
        let last_run = runs(line).next_back();
        let copies_could_kill = last_run.is_some_and(|run| run.len() + kills >= DEADLY);
        let play_follows = self.play_follows(line) || copies_could_kill;
        vec![
            (Shot, kills > 0),
            (Range, self.hit.len() > 1),
            (Miss, misses),
            (LastMonster, kills_last),
            (Gap, opens_gap && play_follows),
            (NoGap, misses && play_follows),
            (GapAtTheEnd, kills_last && play_follows),
            (WaveAfterMiss, kills == 0 && runs(line).any(dies)),
            (Meeting, long_runs(line).ne(long_runs(cells))),
            (Emptied, line.is_empty()),
            (RoundOnEmpty, cells.is_empty()),
        ]
    }

    fn wave(&self, before: &[usize], after: &[usize]) -> Checklist {
        let dying = runs(before).filter(|run| dies(run)).count();
        let some_meet = runs(after).count() + dying < runs(before).count();
        let play_follows = self.play_follows(after);
        let own = [
            (RunOfFour, true),
            (LongRun, runs(before).any(|run| run.len() > DEADLY)),
            (SeveralRuns, dying > 1),
            (SameTime, dying > 1 && order_of_deaths_matters(before)),
            (Chain, runs(after).any(dies)),
            (Emptied, after.is_empty()),
            (Gap, true),
            (GapAtTheEnd, runs(before).next_back().is_some_and(dies)),
            (PlayAfterWave, play_follows || dying > 1),
            (MeetingAfterWave, play_follows && some_meet),
        ];
        [&own[..], &scan(before)].concat()
    }

    fn pairing(&mut self, line: &[usize], length: usize) -> Checklist {
        let room = self.n * self.n - 1;
        self.longest = self.longest.max(length * usize::from(self.has_next));
        let own = [
            (FullBoard, length >= room),
            (Overflow, length > room),
            (Pairs, self.has_next),
            (ShorterLine, self.has_next && length < self.after_shot.len()),
            (RoundAfterOverflow, self.has_next && length > room),
        ];
        [&own[..], &scan(line)].concat()
    }

    /// Whether the score would change if this line were a little different.
    fn play_follows(&self, line: &[usize]) -> bool {
        self.has_next || runs(line).any(is_near_death)
    }

    /// No sequel does without the board, so its situations belong to every phase.
    fn in_any_phase(&self) -> Checklist {
        let (n, rounds, room) = (self.n, self.rounds, self.n * self.n - 1);
        // With fewer than four of each value, no order of the cells could make a run.
        let places_of = |value: usize| self.after_shot.iter().filter(move |&&cell| cell == value);
        let could_make_a_run = (1..=3).any(|value| places_of(value).count() >= DEADLY);
        vec![
            (Order, rounds > 1 || could_make_a_run),
            (LastLeg, self.longest > room - (n - 1)),
            (FullBoard, self.longest >= room),
            (SmallestSide, n == 3),
            (MiddlingSize, n > 7 || rounds > 6),
            (LargestSize, n > 15 || rounds > 40),
        ]
    }
}

/// What a program meets as it looks through a line for runs.
fn scan(line: &[usize]) -> Checklist {
    vec![
        (RunOfThree, runs(line).any(|run| run.len() + 1 == DEADLY)),
        (FirstRun, runs(line).next().is_some_and(is_near_death)),
        (LastRun, runs(line).next_back().is_some_and(is_near_death)),
        (ShortLine, (1..DEADLY).contains(&line.len())),
        (Emptied, line.is_empty()),
    ]
}

fn is_near_death(run: &[usize]) -> bool {
    run.len() + 1 >= DEADLY
}

/// Whether letting one run die at a time, from either end, would leave another line.
fn order_of_deaths_matters(line: &[usize]) -> bool {
    let left = |mut line: Vec<usize>, one_run_at_a_time: bool| {
        let mistakes = Mistakes {
            one_run_at_a_time,
            ..Mistakes::default()
        };
        while let Some((survivors, _)) = rounds::wave(&line, &mistakes) {
            line = survivors;
        }
        line
    };
    let reversed = line.iter().rev().copied().collect_vec();
    let differs = |line: Vec<usize>| left(line.clone(), true) != left(line, false);
    differs(line.into()) || differs(reversed)
}
