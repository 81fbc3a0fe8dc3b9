//! Sets of packed states.
#![allow(unused_variables)]

use super::Width;
use crate::limits::{Limit, Limits};

/// Numbers distinct states in the order in which they come. Keep what you know of them in arrays beside it.
#[derive(Debug)]
pub struct StateTable<W> {
    pub width: W,
}

/// A state's position in a [`StateTable`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StateId(pub u32);

impl StateId {
    pub const START: StateId = StateId(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Inserted {
    pub id: StateId,
    pub is_new: bool,
}

impl<W: Width> StateTable<W> {
    /// An empty table that grows on demand, within `limits`.
    pub fn new(width: W, limits: &Limits) -> Self {
        StateTable { width }
    }

    pub fn len(&self) -> usize {
        todo!()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn insert(&mut self, state: &[u64]) -> Result<Inserted, Limit> {
        todo!()
    }

    pub fn find(&self, state: &[u64]) -> Option<StateId> {
        todo!()
    }

    pub fn state(&self, id: StateId) -> &[u64] {
        todo!()
    }

    /// Starts to fetch the memory that inserting or finding `state` will read.
    pub fn prefetch(&self, state: &[u64]) {}
}
