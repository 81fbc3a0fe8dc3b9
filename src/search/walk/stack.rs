//! The nodes on a walk's path, and their siblings that have yet to be tried.

use crate::limits::{Limit, Limits};
use crate::search::table::words::{difference, nth, nth_mut};
use crate::search::{Cost, Move, Successors, Width};
use std::hint::select_unpredictable;

/// The position that follows the last node.
pub const END: u32 = u32::MAX;

/// A node's children lie right above it, the first on top. What lies above the current node is free.
#[derive(Clone)]
pub struct Stack<C> {
    pub entries: Vec<Entry<C>>,
    pub states: Vec<u64>,
}

#[derive(Clone, Copy)]
pub struct Entry<C> {
    pub g: C,
    pub h: C,
    pub depth: u32,
    pub by: Move,
    /// The position of the node to try once this one and all below it in the tree are done.
    pub then: u32,
}

/// The successors that are not worth a place on the stack.
#[derive(Clone, Copy)]
pub struct Sieve<C> {
    /// Those equal to the state at this position, if `drops_parent`.
    pub parent: usize,
    pub drops_parent: bool,
    /// Those of an informed walk whose `f` is greater.
    pub max_f: C,
}

pub struct Pushed<C> {
    /// The position of the node to try next.
    pub next: u32,
    pub least_f: C,
}

impl<C: Cost> Stack<C> {
    pub fn with_root(state: Vec<u64>, h: C) -> Self {
        Stack { entries: vec![Entry { g: C::ZERO, h, depth: 0, by: Move::default(), then: END }], states: state }
    }

    /// Puts the children of the node at `position` above it, with no branch on which of them pass the sieve.
    #[inline(always)]
    pub fn push_children<const INFORMED: bool>(
        &mut self,
        width: impl Width,
        position: usize,
        children: &Successors<C>,
        sieve: Sieve<C>,
        limits: &Limits,
    ) -> Result<Pushed<C>, Limit> {
        let count = children.len();
        if position + 1 + count > self.entries.len() {
            self.grow(width.words(), position + 1 + count, limits)?;
        }
        let Entry { g, depth, then, .. } = self.entries[position];
        let (below, above) = self.states.split_at_mut((position + 1) * width.words());
        let parent = nth(width, below, sieve.parent);
        let entries = &mut self.entries[position + 1..];
        let (states, moves) = (children.states(), children.moves());
        let (costs, estimates) = (children.costs(), children.estimates());
        let (mut kept, mut next, mut least_f) = (0, then, C::MAX);
        for index in (0..count).rev() {
            let state = nth(width, states, index);
            let g = g.saturating_plus(costs[index]);
            let h = if INFORMED { estimates[index] } else { C::ZERO };
            let mut passes = difference(state, parent) | u64::from(!sieve.drops_parent) != 0;
            if INFORMED {
                let f = g.saturating_plus(h);
                least_f = least_f.min(f);
                passes &= f <= sieve.max_f;
            }
            entries[kept] = Entry { g, h, depth: depth + 1, by: moves[index], then: next };
            nth_mut(width, above, kept).copy_from_slice(state);
            kept += usize::from(passes);
            next = select_unpredictable(passes, (position + kept) as u32, next);
        }
        Ok(Pushed { next, least_f })
    }

    #[cold]
    fn grow(&mut self, words: usize, needed: usize, limits: &Limits) -> Result<(), Limit> {
        let len = self.entries.len();
        let more = (needed - len).max(len / 8);
        if len + more >= END as usize {
            return Err(Limit::Memory);
        }
        limits.make_room(&mut self.entries, more)?;
        self.entries.resize(len + more, self.entries[0]);
        limits.make_room(&mut self.states, more * words)?;
        self.states.resize((len + more) * words, 0);
        Ok(())
    }

    /// Becomes a copy of the first `len` nodes of `other`.
    pub fn copy_from(&mut self, other: &Stack<C>, len: usize, words: usize, limits: &Limits) -> Result<(), Limit> {
        if len > self.entries.len() {
            self.grow(words, len, limits)?;
        }
        self.entries[..len].copy_from_slice(&other.entries[..len]);
        self.states[..len * words].copy_from_slice(&other.states[..len * words]);
        Ok(())
    }
}
