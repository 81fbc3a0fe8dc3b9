//! Sets of packed states.

mod block;
mod bucket;
mod claims;
mod index;
mod part;
mod prefetch;
mod remainders;
mod tuned;
mod visited;
pub(crate) mod words;

pub(crate) use block::Block;
pub(crate) use prefetch::prefetch;
pub(super) use visited::Visited;

use super::Width;
use super::run::Crew;
use crate::limits::{Limit, Limits};
use index::Index;
use words::{hash, nth, nth_mut};

/// Numbers distinct states in the order in which they come. Keep what you know of them in arrays beside it.
#[derive(Debug)]
pub struct StateTable<W> {
    width: W,
    states: Block<u64>,
    len: usize,
    index: Index,
    limits: Limits,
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
        StateTable { width, states: Block::new(), len: 0, index: Index::new(), limits: limits.clone() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// After an error the table still has its states, but may no longer find them.
    #[inline(always)]
    pub fn insert(&mut self, state: &[u64]) -> Result<Inserted, Limit> {
        let (width, state) = (self.width, &state[..self.width.words()]);
        if self.len >= self.index.capacity() {
            let states = &self.states[..self.len * width.words()];
            self.index.rebuild(width, states, self.len + 1, &Crew::Alone, &self.limits)?;
        }
        match self.index.find(width, &self.states, state, hash(state)) {
            Ok(id) => Ok(Inserted { id: StateId(id), is_new: false }),
            Err(vacancy) => {
                let id = StateId(self.len as u32);
                self.states.reach((self.len + 1) * width.words(), &self.limits)?;
                nth_mut(width, &mut self.states, self.len).copy_from_slice(state);
                self.index.fill(vacancy, id.0);
                self.len += 1;
                Ok(Inserted { id, is_new: true })
            }
        }
    }

    #[inline]
    pub fn find(&self, state: &[u64]) -> Option<StateId> {
        let state = &state[..self.width.words()];
        if self.is_empty() {
            return None;
        }
        self.index.find(self.width, &self.states, state, hash(state)).ok().map(StateId)
    }

    #[inline(always)]
    pub fn state(&self, id: StateId) -> &[u64] {
        nth(self.width, &self.states, id.index())
    }

    /// All the states, one after another.
    pub fn states(&self) -> &[u64] {
        &self.states[..self.len * self.width.words()]
    }

    /// Starts to fetch the memory that inserting or finding `state` will read.
    #[inline(always)]
    pub fn prefetch(&self, state: &[u64]) {
        self.index.prefetch(hash(&state[..self.width.words()]));
    }
}
