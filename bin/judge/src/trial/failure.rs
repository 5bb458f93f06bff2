//! A solution's failure on one input, with all that is needed to see the bug.

use crate::verdict::{Case, Code, Judgement};
use std::path::PathBuf;

/// The error of a trial. `report` has the words for it.
#[derive(Clone, Debug)]
pub struct Failure {
    pub case: Case,
    pub judgement: Judgement,
    pub notes: Vec<Note>,
}

/// Where a failure comes from, or what has become of it.
#[derive(Clone, Debug)]
pub enum Note {
    OnlyWithCrlf {
        judge: String,
    },
    /// By the generator, from this number.
    Generated(u64),
    /// The statement allows no such input.
    BeyondTheStatement,
    /// The search for a shorter input has ended with this error.
    SearchEnded(String),
    Saved(PathBuf),
    NotSaved(String),
    /// Its output may be accepted as the snapshot of this test.
    Offered(String),
}

impl Failure {
    pub fn new(case: &Case, judgement: Judgement) -> Failure {
        Failure {
            case: case.clone(),
            judgement,
            notes: Vec::new(),
        }
    }

    pub fn code(&self) -> Code {
        self.judgement.verdict.code()
    }
}
