//! What a search may use, and what it tells other threads while it runs.

use crate::limits::Limits;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};

/// The default sets no limit and uses every core.
#[derive(Debug, Clone, Default)]
pub struct Control {
    /// The limit on nodes bounds [`Statistics::expanded`].
    pub limits: Limits,
    /// `None` is one for each core. No thread is started until a run has lasted long enough to gain.
    pub threads: Option<NonZeroUsize>,
    pub progress: Progress,
}

impl From<Limits> for Control {
    fn from(limits: Limits) -> Control {
        Control { limits, ..Control::default() }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Statistics {
    /// States whose moves were generated.
    pub expanded: u64,
    /// Successors, duplicates included.
    pub generated: u64,
    /// Distinct states in memory; 0 for the algorithms that keep only a path.
    pub stored: u64,
}

/// The statistics of the running search, a few milliseconds old at most. Clones share them, so another thread may read.
#[derive(Debug, Clone, Default)]
pub struct Progress(Arc<Mutex<Statistics>>);

impl Progress {
    pub fn statistics(&self) -> Statistics {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn publish(&self, statistics: Statistics) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = statistics;
    }
}
