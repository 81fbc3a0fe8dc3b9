//! A reusable buffer of successors, one column for each attribute.

use super::table::words::nth;
use super::{Cost, Fault, Move, Width};

#[derive(Debug, Clone)]
pub struct Successors<C> {
    words: usize,
    len: usize,
    // The columns are as long as the capacity, so that room can be handed out.
    states: Vec<u64>,
    moves: Vec<Move>,
    costs: Vec<C>,
    estimates: Vec<C>,
}

/// Where the next successor goes in each column, for generated code.
pub(crate) struct Room<C> {
    pub states: *mut u64,
    pub moves: *mut Move,
    pub costs: *mut C,
    pub estimates: *mut C,
}

impl<C: Cost> Successors<C> {
    /// An empty buffer for states of `words` words.
    pub fn new(words: usize) -> Self {
        Successors { words, len: 0, states: Vec::new(), moves: Vec::new(), costs: Vec::new(), estimates: Vec::new() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn push(&mut self, by: Move, cost: C, state: &[u64]) {
        self.make_room(1);
        self.states[self.len * self.words..][..state.len()].copy_from_slice(state);
        (self.moves[self.len], self.costs[self.len]) = (by, cost);
        self.len += 1;
    }

    /// Room for at least `count` more successors of `words` words. [`commit`](Self::commit) keeps those that were written.
    #[inline(always)]
    pub(crate) fn room(&mut self, count: usize, words: usize) -> Room<C> {
        assert!(words == self.words, "the buffer is for states of another width");
        self.make_room(count);
        Room {
            states: self.states.as_mut_ptr().wrapping_add(self.len * words),
            moves: self.moves.as_mut_ptr().wrapping_add(self.len),
            costs: self.costs.as_mut_ptr().wrapping_add(self.len),
            estimates: self.estimates.as_mut_ptr().wrapping_add(self.len),
        }
    }

    #[inline(always)]
    pub(crate) fn commit(&mut self, count: usize) {
        self.len += count;
    }

    // These are for the hottest loops, and do not check that an index is below the length.

    #[inline(always)]
    pub(super) fn state_of(&self, width: impl Width, index: usize) -> &[u64] {
        nth(width, &self.states, index)
    }

    #[inline(always)]
    pub(super) fn estimate(&self, index: usize) -> C {
        self.estimates[index]
    }

    #[inline(always)]
    pub(super) fn cost(&self, index: usize) -> C {
        self.costs[index]
    }

    #[inline(always)]
    pub(super) fn move_at(&self, index: usize) -> Move {
        self.moves[index]
    }

    /// All the states, one after another.
    #[inline]
    pub fn states(&self) -> &[u64] {
        &self.states[..self.len * self.words]
    }

    #[inline]
    pub fn state(&self, index: usize) -> &[u64] {
        &self.states()[index * self.words..][..self.words]
    }

    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.len]
    }

    #[inline]
    pub fn costs(&self) -> &[C] {
        &self.costs[..self.len]
    }

    /// Meaningful only for successors that came from `expand_estimated`.
    #[inline]
    pub fn estimates(&self) -> &[C] {
        &self.estimates[..self.len]
    }

    /// Fills in the estimates from index `first` on. After a fault those successors are dropped.
    pub fn estimate_from(
        &mut self,
        first: usize,
        mut estimate: impl FnMut(&[u64]) -> Result<C, Fault>,
    ) -> Result<(), Fault> {
        for index in first..self.len {
            self.estimates[index] = estimate(self.state(index)).inspect_err(|_| self.len = first)?;
        }
        Ok(())
    }

    /// Of the successors from index `first` on, keeps those that are wanted. After a fault all of them are dropped.
    pub fn retain_from(
        &mut self,
        first: usize,
        mut is_wanted: impl FnMut(&[u64]) -> Result<bool, Fault>,
    ) -> Result<(), Fault> {
        let (words, mut kept) = (self.words, first);
        for index in first..self.len {
            if is_wanted(self.state(index)).inspect_err(|_| self.len = first)? {
                self.states.copy_within(index * words..(index + 1) * words, kept * words);
                (self.moves[kept], self.costs[kept]) = (self.moves[index], self.costs[index]);
                self.estimates[kept] = self.estimates[index];
                kept += 1;
            }
        }
        self.len = kept;
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        if self.len + more > self.moves.len() {
            self.grow(self.len + more);
        }
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        let capacity = needed.max(self.moves.len() + self.moves.len() / 2);
        self.states.resize(capacity * self.words, 0);
        self.moves.resize(capacity, Move::default());
        self.costs.resize(capacity, C::ZERO);
        self.estimates.resize(capacity, C::ZERO);
    }
}
