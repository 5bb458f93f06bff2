//! Data on disk, temporary files, and saving.

pub mod data;
pub mod saving;
pub mod temporary;
