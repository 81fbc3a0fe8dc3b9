//! The way from the start to a state.

use super::{Amount, Cost, Move};
use crate::limits::{Limit, Limits};

/// A sequence of moves from the start, with every state on the way.
#[derive(Debug, Clone, PartialEq)]
pub struct Path {
    words: usize,
    states: Vec<u64>,
    moves: Vec<Move>,
    cost: Amount,
}

impl Path {
    /// `states` holds one state more than there are `moves`, one after another.
    pub fn new(states: Vec<u64>, moves: Vec<Move>, cost: Amount) -> Path {
        Path { words: states.len() / (moves.len() + 1), states, moves, cost }
    }

    /// The number of moves.
    pub fn length(&self) -> usize {
        self.moves.len()
    }

    pub fn cost(&self) -> Amount {
        self.cost
    }

    /// Move `i` leads from state `i` to state `i + 1`.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The state after `step` moves.
    pub fn state(&self, step: usize) -> &[u64] {
        &self.states[step * self.words..][..self.words]
    }

    /// From the start to the last state.
    pub fn states(&self) -> std::slice::ChunksExact<'_, u64> {
        self.states.chunks_exact(self.words)
    }

    pub fn last(&self) -> &[u64] {
        self.state(self.length())
    }
}

/// A path that is put together from its end.
pub(super) struct Backwards<C> {
    /// Reversed word by word, so that one reversal of the whole puts them right.
    states: Vec<u64>,
    moves: Vec<Move>,
    costs: Vec<C>,
}

impl<C: Cost> Backwards<C> {
    pub fn from(last: &[u64]) -> Self {
        Backwards { states: last.iter().rev().copied().collect(), moves: Vec::new(), costs: Vec::new() }
    }

    /// Makes room for one more state of `words` words, if the memory limit allows.
    pub fn make_room(&mut self, words: usize, limits: &Limits) -> Result<(), Limit> {
        limits.make_room(&mut self.states, words)?;
        limits.make_room(&mut self.costs, 1)
    }

    pub fn prepend(&mut self, state: &[u64], by: Move, cost: C) {
        self.states.extend(state.iter().rev());
        self.moves.push(by);
        self.costs.push(cost);
    }

    pub fn finish(mut self) -> Path {
        self.states.reverse();
        self.moves.reverse();
        let cost = self.costs.into_iter().rev().fold(C::ZERO, C::saturating_plus);
        Path::new(self.states, self.moves, cost.amount())
    }
}
