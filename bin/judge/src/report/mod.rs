//! What the user is told.

pub mod say;
pub mod shell;
pub mod usage;
