//! What the harness, the benchmarks and the lab share: it finds problems and their cases, builds
//! and runs a solution as a judge does, and compares outputs.

pub mod build;
pub mod difference;
pub mod digest;
pub mod driver;
pub mod failure;
pub mod folder;
pub mod helper;
pub mod package;
pub mod run;
pub mod saving;
pub mod settings;
pub mod solution;
pub mod testing;
pub mod text;
pub mod timing;
pub mod tolerance;
