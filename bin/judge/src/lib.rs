//! The one judge behind `cargo test`, the benchmarks and the lab. It knows no problem by name.
//!
//! Each module uses only those above it. The last also gives the others' results their `Display`.
//!
//! | Module | Job |
//! |---|---|
//! | [`files`] | data on disk, temporary files, saving |
//! | [`run`] | one program, under limits, with all that it starts |
//! | [`problem`] | the problems, their settings and their cases |
//! | [`build`] | a file, built as its online judge would |
//! | [`verdict`] | the verdict on one input, made in [`verdict::Rules::judge`] |
//! | [`trial`] | a solution on a stored case, in a stress test, or on a batch |
//! | [`timing`] | a program that has passed, run again to be timed |
//! | [`report`] | what the user is told |

pub mod build;
pub mod files;
pub mod problem;
pub mod report;
pub mod run;
pub mod timing;
pub mod trial;
pub mod verdict;

pub use judge_text as text;
