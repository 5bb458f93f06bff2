//! The harness itself, tried on scratch copies of the package with solutions that misbehave.
#![cfg(unix)]

mod benchmarks;
mod copy;
mod next_problem;
mod reports;
mod strangers;
mod unchecked;
