//! What the user is told, by the harness and by the lab.

pub mod failure;
pub mod say;
pub mod shell;
pub mod usage;
mod verdict;
