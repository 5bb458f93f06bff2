//! The harness and the judge behind it, tried from outside: on scratch copies of the package, with
//! solutions and helpers that misbehave.
#![cfg(unix)]

mod benchmarks;
mod building;
mod checkers;
mod checkout;
mod comparing;
mod contract;
mod crates;
mod files;
mod interactors;
mod judges;
#[cfg(target_os = "linux")]
mod limits;
mod misbehaving;
mod next_problem;
mod reports;
mod stress;
mod unchecked;
