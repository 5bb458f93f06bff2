//! What the diagnosis has found.

use super::subject::Trial;
use crate::faults::Fault;
use crate::faults::isaac::step::Step;
use serde::Serialize;

/// In each problem's list, the steps come first, and then finer rules, from the broadest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Rule {
    // Outside the game, for every problem.
    Varies, Output, Crash, Time, Memory, Undecided,
    // Isaac.
    Layout, Require, Boss, Secret, Treasure, SecondTreasure, Shop, DevilAngel, Sacrifice, Curse,
    Drawing, Play,
    // RPG.
    Open, Points, Choice, SameStats,
    Shut, EitherStat, NoneOpen, Order, Saving, BothStats, SpentOnce, Reachable, LargeStats,
    // The maze.
    Shot, CloseUp, RunDies, Pairs,
    ShortLine, LaterRound, FirstRun, LastRun, Chain, SameTime, Spiral, FullBoard, Cut, EmptyBoard,
    // Both of those.
    Size,
}

impl From<Step> for Rule {
    fn from(step: Step) -> Rule {
        match step {
            Step::N | Step::Layout => Rule::Layout,
            Step::NormalRooms | Step::RemainingRooms => Rule::Require,
            Step::Boss => Rule::Boss,
            Step::Secret => Rule::Secret,
            Step::Treasure => Rule::Treasure,
            Step::SecondTreasure => Rule::SecondTreasure,
            Step::Shop => Rule::Shop,
            Step::DevilOrAngel => Rule::DevilAngel,
            Step::Sacrifice => Rule::Sacrifice,
            Step::Curse => Rule::Curse,
        }
    }
}

/// A rule that a program breaks, with the smallest input known to show it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: Rule,
    pub failure: Trial,
    /// A near input that the program passes, and that differs in just this rule.
    pub pass: Option<String>,
    pub notes: Vec<Note>,
}

impl Finding {
    pub(super) fn new(rule: Rule, failure: &Trial, notes: Vec<Note>) -> Finding {
        Finding {
            rule,
            failure: failure.clone(),
            pass: None,
            notes,
        }
    }
}

/// What else the runs show.
#[derive(Clone, Debug)]
pub enum Note {
    /// Another run on the same input.
    AnotherRun(Box<Trial>),
    AnswerInAnotherForm,
    NoAnswer,
    SameForEveryInput,
    RightBeforeTheCrash,
    /// It ends in this way on so many inputs of all.
    Share(usize, usize),
    HangsOnSmallInputs(bool),
    /// Of the inputs of the finding's class, it fails so many of all; and it passes so many simpler ones.
    Step(usize, usize, usize),
    /// Simple games fail both in the waves and in the pairs.
    WavesAndPairsFail,
    /// It passes a game in which another shot leaves the same line.
    RightAfterAnotherShot,
    /// It passes the games of one round.
    NeedsSeveralRounds,
    /// Every seed that fails has this N.
    OnlyN(usize),
    /// The maps are those that so many draws too many give, made in or between these steps.
    Draws(isize, Step, Step),
    FirstWrongStep,
    /// It misses so many wins, and calls so many lost games won.
    Verdicts(usize, usize),
}

/// Why a diagnosis has no finding, or may lack one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    AgreesWithTheModel,
    NeverStarted,
    NoFailureCameAgain,
    OutOfRuns,
}

#[derive(Debug, Default)]
pub struct Diagnosis {
    /// In the order in which to mend them.
    pub findings: Vec<Finding>,
    /// The known mistakes that give all the program's outputs.
    pub matches: Vec<Fault>,
    /// Whether those are enough wrong outputs to rule out chance.
    pub is_firm: bool,
    pub limit: Option<Limit>,
}
