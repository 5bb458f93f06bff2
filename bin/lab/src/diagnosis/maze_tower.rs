//! The maze's steps and finer rules, and the inputs that call on them.

use super::finding::Note;
use super::finding::Rule::{self, *};
use super::steps::{Blame, Class, Game, Profile, Seen};
use super::subject::{Subject, Trial};
use crate::faults::Fault;
use crate::faults::maze_tower::{self as faults};
use anyhow::Result;
use itertools::{Itertools, iproduct};
use models::Random;
use models::maze_tower::inputs::JUDGE_SIDE;
use models::maze_tower::maze::Maze;
use models::maze_tower::rounds::{self, DEADLY, Event, dies, runs};
use rand::{RngExt, SeedableRng};
use std::collections::BTreeSet;

pub static GAME: Game = Game {
    profile,
    inputs,
    near,
    step,
    rules_of_fault,
    first_edge: Spiral,
    refines,
};

fn maze(input: &str) -> Maze {
    Maze::parse(input).expect("only allowed inputs are tried")
}

/// An edge case counts even in the last round, where it can no longer score: a program may crash on it.
fn profile(input: &str) -> Profile {
    let maze = maze(input);
    let (n, rounds, room) = (maze.n(), maze.attacks.len(), maze.n().pow(2) - 1);
    let (mut rules, mut waves) = (BTreeSet::from([Shot]), 0);
    let mut has_wave = false;
    let mut add = |rule: Rule, holds: bool| rules.extend(holds.then_some(rule));
    let is_near_death = |run: &[usize]| run.len() + 1 >= DEADLY;
    rounds::play(&maze, |round, _, event| {
        let is_last = round + 1 == rounds;
        match event {
            Event::Begins(line) => {
                waves = 0;
                // A program may let such a run die before the shot.
                has_wave |= runs(line).any(dies);
                add(Spiral, line.len() > room - (n - 1));
                add(FullBoard, line.len() == room);
            }
            // The last of several shots only reads the board.
            Event::Shot { cells, .. } => {
                add(CloseUp, cells.contains(&0) && (!is_last || rounds == 1))
            }
            Event::ClosedUp(_) => {}
            Event::Wave { before, .. } => {
                waves += 1;
                add(RunDies, true);
                has_wave = true;
                add(LaterRound, round > 0);
                add(Chain, waves > 1);
                add(SameTime, runs(before).filter(|run| dies(run)).count() > 1);
            }
            Event::Paired { before, pairs } => {
                add(ShortLine, (1..DEADLY).contains(&before.len()));
                add(EmptyBoard, before.is_empty());
                add(FullBoard, pairs.len() >= room);
                add(Cut, pairs.len() > room);
            }
        }
        if let Event::ClosedUp(line) | Event::Wave { after: line, .. } = event {
            // A run of three in the last round could die of a bug in that round's shot.
            has_wave |= is_last && runs(line).any(is_near_death);
            // A wave that miscounts could kill any monsters that have equal neighbours.
            has_wave |= rounds == 1 && runs(line).any(|run| run.len() > 1);
            add(FirstRun, runs(line).next().is_some_and(is_near_death));
            add(LastRun, runs(line).next_back().is_some_and(is_near_death));
        }
    });
    add(Size, n > 9 || rounds > 8);
    let has = |rule: Rule| rules.contains(&rule);
    let class = match rules.last() {
        Some(&edge) if edge >= GAME.first_edge => Class::Edge(edge),
        _ if rounds > 1 && has_wave => Class::Again(RunDies),
        _ if rounds > 1 => Class::UpTo(Pairs),
        _ if has_wave => Class::UpTo(RunDies),
        _ => Class::UpTo(Shot),
    };
    // A wave in a later round stands for the pairs that lead to it.
    rules.extend((rounds > 1 && !has(LaterRound)).then_some(Pairs));
    Profile { class, rules }
}

/// A badly closed line shows only later, in the waves or in the next round. So games whose shot
/// leaves no gap are the best evidence for those steps.
fn step(program: &mut Subject, failures: &[Seen]) -> Result<Blame> {
    let without_a_gap = |step: Rule| {
        failures.iter().find(|(profile, _)| {
            profile.class == Class::UpTo(step) && !profile.rules.contains(&CloseUp)
        })
    };
    let simplest @ (profile, failure) = &failures[0];
    let (seen, step, note) = match (profile.class, without_a_gap(RunDies), without_a_gap(Pairs)) {
        (Class::UpTo(Shot), ..) => (simplest, Shot, None),
        (_, Some(waves), Some(_)) => (waves, Undecided, Some(Note::WavesAndPairsFail)),
        (_, None, Some(pairs)) => (pairs, Pairs, None),
        (Class::UpTo(_), _, None) if passes_after_another_shot(program, failure)? => {
            (simplest, CloseUp, Some(Note::RightAfterAnotherShot))
        }
        // No run dies here: three may have, or the pairs were wrong.
        (Class::Again(_), ..) if !profile.rules.contains(&RunDies) => {
            (simplest, Undecided, Some(Note::NeedsSeveralRounds))
        }
        (Class::UpTo(step) | Class::Again(step) | Class::Edge(step), ..) => (simplest, step, None),
    };
    Ok((seen.clone(), step, note))
}

/// Whether it passes a game in which another first shot leaves the same line. The later steps get
/// the same work in both, so they are not what went wrong.
fn passes_after_another_shot(program: &mut Subject, failure: &Trial) -> Result<bool> {
    let maze = maze(&failure.input);
    let line = first_closed_line(&maze);
    // The cells beside the tower: the direction that hits each, and its place in the line.
    let others = match line.len() {
        // A shot upwards misses so short a line, and leaves nothing to close up.
        ..=6 => vec![(3, line.clone())],
        _ => [(2, 0), (1, 2), (0, 4), (3, 6)]
            .map(|(direction, place)| (direction, [&line[..place], &[1], &line[place..]].concat()))
            .into(),
    };
    for (direction, start) in others {
        let attacks = [&[[direction, 1]], &maze.attacks[1..]].concat();
        let other = Maze::new(maze.n(), &start, &attacks);
        let input = other.to_string();
        if first_closed_line(&other) == line
            && program.problem.model.allows(&input)
            && program.trial(&input)?.is_some_and(|trial| trial.is_right())
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn first_closed_line(maze: &Maze) -> Vec<usize> {
    let mut first = Vec::new();
    rounds::play(maze, |round, _, event| {
        if let (0, Event::ClosedUp(line)) = (round, event) {
            first = line.to_vec();
        }
    });
    first
}

fn refines(rule: Rule, step: Rule, _: &Trial) -> bool {
    match rule {
        RunDies => step == Time,
        LaterRound | FirstRun | LastRun | Chain | SameTime => {
            matches!(step, RunDies | Undecided | Time)
        }
        _ => rule >= ShortLine,
    }
}

fn rules_of_fault(fault: Fault) -> (Rule, Rule) {
    use faults::{Mistake::*, When};
    let Fault::MazeTower(mistake, when) = fault else {
        return (Undecided, Undecided);
    };
    match (mistake, when) {
        (TurnsTheOtherWay | StartsToTheRight | TopRowLeftOut, _) => (Spiral, Spiral),
        (LastCellLeftOut, _) => (Spiral, FullBoard),
        (Misses | HitUnscored | ShiftsLaterTargets, _) => (Shot, Shot),
        (MissCountsAsGap | GapAtTheEndClearsMore | LeavesCopies | ClosesOneCellOnly, _) => {
            (CloseUp, CloseUp)
        }
        (Dropped | Swapped | StaleTail | StaleBoard, _) => (Pairs, Pairs),
        (LosesLastPair | Uncut, _) => (Pairs, Cut),
        (MonsterOnEmptyBoard, _) => (Pairs, EmptyBoard),
        (WaitsAWave, _) => (RunDies, SameTime),
        (Spared, When::WaveFrom(_)) => (RunDies, Chain),
        (Spared, When::FirstItem) => (RunDies, FirstRun),
        (Spared | Unscored | ScoredButKept, When::LastItem) => (RunDies, LastRun),
        _ => (RunDies, RunDies),
    }
}

/// The same game on a larger board, with a monster added or changed, or with one shot turned.
fn near(input: &str) -> Vec<String> {
    let maze = maze(input);
    let (n, line, attacks) = (maze.n(), &maze.line(), &maze.attacks);
    let mut all = vec![Maze::new((n + 2).min(JUDGE_SIDE), line, attacks)];
    for (place, removed, monster) in iproduct!((0..=line.len()).rev().take(60), 0..2, 1..=3) {
        let behind = line.get(place + removed..).unwrap_or_default();
        let changed = [&line[..place], &[monster], behind].concat();
        all.push(Maze::new(n, &changed, attacks));
    }
    for (round, direction) in iproduct!(0..attacks.len().min(3), 0..4) {
        let mut turned = attacks.clone();
        turned[round][0] = direction;
        all.push(Maze::new(n, line, &turned));
    }
    all.iter().map(Maze::to_string).collect()
}

fn inputs() -> Vec<String> {
    let random = &mut Random::seed_from_u64(2021);
    let mut mazes = (0..20_000).map(|_| Maze::small(random)).collect_vec();
    // With no equal neighbours, only the shot can score.
    for _ in 0..3000 {
        let maze = Maze::small(random);
        let line = maze.line().into_iter().dedup().collect_vec();
        mazes.push(Maze::new(maze.n(), &line, &maze.attacks[..1]));
    }
    // Only a line of up to six can be missed by a shot, which then leaves no gap.
    for _ in 0..3000 {
        let mut line = Maze::small(random).line();
        line.truncate(random.random_range(3..=6));
        let second = [random.random_range(0..4), random.random_range(1..=2)];
        let rounds = random.random_range(1..=2);
        mazes.push(Maze::new(5, &line, &[[3, 1], second][..rounds]));
    }
    let sizes = [30, 50, 100].repeat(10);
    mazes.extend(sizes.into_iter().map(|size| Maze::random(random, size)));
    mazes.iter().map(Maze::to_string).collect()
}
