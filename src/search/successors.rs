//! A reusable buffer of successors, one column for each attribute.

use super::{Cost, Fault, Move};

#[derive(Debug, Clone)]
pub struct Successors<C> {
    words: usize,
    len: usize,
    // The columns are as long as the capacity, so that room can be handed out as plain slices.
    states: Vec<u64>,
    moves: Vec<Move>,
    costs: Vec<C>,
    estimates: Vec<C>,
}

/// Room at the end of a buffer, for a problem that writes many successors at once.
pub struct Slots<'a, C> {
    pub states: &'a mut [u64],
    pub moves: &'a mut [Move],
    pub costs: &'a mut [C],
    pub estimates: &'a mut [C],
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
        let slots = self.room(1);
        slots.states[..state.len()].copy_from_slice(state);
        slots.moves[0] = by;
        slots.costs[0] = cost;
        self.len += 1;
    }

    /// Room for at least `count` more successors. [`commit`](Self::commit) keeps those that were written.
    #[inline(always)]
    pub fn room(&mut self, count: usize) -> Slots<'_, C> {
        if self.len + count > self.moves.len() {
            self.grow(self.len + count);
        }
        Slots {
            states: &mut self.states[self.len * self.words..],
            moves: &mut self.moves[self.len..],
            costs: &mut self.costs[self.len..],
            estimates: &mut self.estimates[self.len..],
        }
    }

    #[inline(always)]
    pub fn commit(&mut self, count: usize) {
        self.len += count;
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

    #[cold]
    fn grow(&mut self, needed: usize) {
        let capacity = needed.max(self.moves.len() + self.moves.len() / 2);
        self.states.resize(capacity * self.words, 0);
        self.moves.resize(capacity, Move::default());
        self.costs.resize(capacity, C::ZERO);
        self.estimates.resize(capacity, C::ZERO);
    }
}
