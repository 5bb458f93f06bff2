//! Data on disk, temporary files, and saving.

pub mod data;
pub(crate) mod room;
pub mod saving;
pub mod temporary;
