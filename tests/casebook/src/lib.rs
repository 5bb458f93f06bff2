//! What the harness, the benchmarks and the lab share: it finds problems and their cases, builds
//! and runs a solution as a judge does, and compares outputs.

pub mod build;
pub mod digest;
pub mod folder;
pub mod package;
pub mod saving;
pub mod testing;
pub mod text;
