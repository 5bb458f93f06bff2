//! The work behind `isaac-lab`. This is no lasting interface: what is public here is so for the
//! lab's own binary, tests and benchmarks.

#![cfg(not(test))]

pub mod cli;
pub mod diagnosis;
pub mod explore;
pub mod faults;
pub mod judging;
pub mod problem;
pub mod report;

// Isaac's pasted file is mounted here too, as the lab asks its solver questions that the file's
// public interface does not.
#[path = "../../../src/main.rs"]
#[allow(dead_code)]
pub mod isaac;
