//! What is told of one fault.

use super::examinee::Trial;
use serde::Serialize;
use std::fmt;

/// The name of a rule. The first five are no rules of a game, and are the same for every problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Id {
    Varies, Output, Crash, Time, Undecided,
    // Isaac.
    Layout, Require, Boss, Secret, Treasure, SecondTreasure, Shop, DevilAngel, Sacrifice, Curse,
    Drawing, Play,
    // RPG.
    Open, EitherStat, Shut, NoneOpen, Points, Order, Saving, SpentOnce, SameStats, BothStats,
    Choice, Reachable, LargeStats,
    // The maze.
    Shot, Spiral, CloseUp, RunDies, Chain, FirstRun, LastRun, SameTime, Pairs, LaterRound,
    FullBoard, Cut, ShortLine, EmptyBoard,
    // Both of those.
    Size,
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// An id, and the rule in a sentence. One id may have a sentence for each side of its rule.
pub type Rule = (Id, &'static str);

/// A rule that a program breaks, with the smallest input known to show it: the witness.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub id: Id,
    pub rule: &'static str,
    pub input: String,
    pub expected: String,
    pub output: String,
    /// What else the runs show, in sentences.
    pub notes: Vec<String>,
    /// An input like the witness that does without the rule, and that the program passes.
    pub like_input: Option<String>,
    /// How the right answer comes about.
    pub walk_through: String,
    /// The same without its pictures.
    #[serde(skip)]
    pub brief_walk_through: String,
    /// A command that explains the witness, and one that runs the program on it.
    pub command: String,
    pub reproduce: String,
}

impl Finding {
    pub fn new((id, rule): Rule, witness: &Trial) -> Finding {
        Finding {
            id,
            rule,
            input: witness.input.clone(),
            expected: witness.expected.clone(),
            output: witness.reply.output.clone(),
            notes: Vec::new(),
            like_input: None,
            walk_through: String::new(),
            brief_walk_through: String::new(),
            command: String::new(),
            reproduce: String::new(),
        }
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Finding {
        self.notes.push(note.into());
        self
    }

    pub fn heading(&self) -> String {
        match self.id {
            Id::Undecided => self.rule.into(),
            id => format!("breaks rule `{id}`: {}", self.rule),
        }
    }
}
