//! A reusable buffer of successors, one column for each attribute.

use super::table::words::{nth, nth_mut};
use super::{Cost, Fault, Move, Width};
use crate::limits::{Limit, Limits};
use std::ops::Range;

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

    /// Makes room for `count` successors in all, if the limits allow it.
    pub(super) fn reserve(&mut self, count: usize, limits: &Limits) -> Result<(), Limit> {
        if count > self.moves.len() {
            limits.reserve_if_large((count - self.moves.len()) * self.bytes_for_each())?;
            self.resize(count);
        }
        Ok(())
    }

    /// A copy of some of the successors.
    pub(super) fn part(&self, range: Range<usize>, limits: &Limits) -> Result<Self, Limit> {
        limits.reserve_if_large(range.len() * self.bytes_for_each())?;
        Ok(Successors {
            words: self.words,
            len: range.len(),
            states: self.states[range.start * self.words..range.end * self.words].to_vec(),
            moves: self.moves[range.clone()].to_vec(),
            costs: self.costs[range.clone()].to_vec(),
            estimates: self.estimates[range].to_vec(),
        })
    }

    pub(super) fn set_estimate(&mut self, index: usize, estimate: C) {
        self.estimates[index] = estimate;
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

    /// Drops the last successor, which can be read until another is added.
    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.len -= 1;
    }

    /// Appends those of `others` whose state, cost and estimate are wanted, from the last to the first.
    #[inline(always)]
    pub(super) fn extend_reversed<const ESTIMATED: bool>(
        &mut self,
        width: impl Width,
        others: &Successors<C>,
        mut is_wanted: impl FnMut(&[u64], C, C) -> bool,
    ) {
        self.make_room(others.len);
        let mut len = self.len;
        for index in (0..others.len).rev() {
            let (state, cost) = (others.state_of(width, index), others.costs[index]);
            let estimate = if ESTIMATED { others.estimates[index] } else { C::ZERO };
            nth_mut(width, &mut self.states, len).copy_from_slice(state);
            (self.moves[len], self.costs[len]) = (others.moves[index], cost);
            if ESTIMATED {
                self.estimates[len] = estimate;
            }
            len += usize::from(is_wanted(state, cost, estimate));
        }
        self.len = len;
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
        self.resize(needed.max(self.moves.len() + self.moves.len() / 2));
    }

    fn bytes_for_each(&self) -> usize {
        8 * self.words + size_of::<Move>() + 2 * size_of::<C>()
    }

    fn resize(&mut self, capacity: usize) {
        self.states.resize(capacity * self.words, 0);
        self.moves.resize(capacity, Move::default());
        self.costs.resize(capacity, C::ZERO);
        self.estimates.resize(capacity, C::ZERO);
    }
}
