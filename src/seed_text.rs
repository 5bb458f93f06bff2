//! Writing a seed, which the submission never has to do.

use crate::isaac::seed::Seed;
use std::fmt;

/// `XXXX-XXXX`, as the statement writes it.
impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&crate::reference::isaac::spell(self.0))
    }
}
