//! All that the lab says about its results, as text, as JSON and as a picture.

pub mod diagnosis;
pub(crate) mod failure;
pub(crate) mod json;
pub(crate) mod judge;
mod mistakes;
mod notes;
mod obstacles;
mod rules;
pub(crate) mod seed;
pub(crate) mod svg;
pub(crate) mod sweeps;
pub(crate) mod terminal;
pub(crate) mod trace;
pub(crate) mod walk;
