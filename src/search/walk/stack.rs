//! The nodes that a walk has yet to try.

use super::records::{Records, Step};
use crate::limits::{Limit, Limits};
use crate::search::table::words::difference;
use crate::search::{Cost, Move, Successors, Width};
use std::ops::Range;

/// The stack grows by at least this many nodes.
const SPARE_NODES: usize = 64;

/// The last node is the next to be tried. Its parent is on the path.
pub struct Stack {
    pub nodes: Records,
    pub len: usize,
}

/// How the children of a node are pushed, and which of them are not worth trying.
pub struct Sieve<'a, C> {
    pub g: C,
    pub depth: u32,
    /// Those equal to this state are dropped, if `drops_grandparent`.
    pub grandparent: &'a [u64],
    pub drops_grandparent: bool,
    /// So are those of an informed walk whose `f` is greater.
    pub max_f: C,
}

impl Stack {
    pub fn new(width: impl Width) -> Self {
        Stack { nodes: Records::new(width), len: 0 }
    }

    /// Leaves only the start, whose estimate is `h`.
    pub fn start_at<C: Cost>(&mut self, width: impl Width, start: &[u64], h: C) {
        self.nodes.set(width, 0, Step { g: C::ZERO, h, by: Move::default(), mark: 0 }, start);
        self.len = 1;
    }

    #[inline(always)]
    pub fn depth(&self, width: impl Width, index: usize) -> u32 {
        self.nodes.step::<u64>(width, index).mark
    }

    #[inline(always)]
    pub fn make_room(&mut self, width: impl Width, more: usize, limits: &Limits) -> Result<(), Limit> {
        let needed = self.len + more;
        if needed > self.nodes.count() { self.nodes.grow(width, needed + SPARE_NODES, limits) } else { Ok(()) }
    }

    /// Pushes those of `children` that pass the sieve, the first on top, with no branch on which they are. Returns the
    /// least `f` of all.
    #[inline(always)]
    pub fn push_children<C: Cost, const INFORMED: bool>(
        &mut self,
        width: impl Width,
        children: &Successors<C>,
        sieve: Sieve<'_, C>,
        limits: &Limits,
    ) -> Result<C, Limit> {
        self.make_room(width, children.len(), limits)?;
        let (mut least_f, mut len) = (C::MAX, self.len);
        for index in (0..children.len()).rev() {
            let (state, g) = (children.state_of(width, index), sieve.g.saturating_plus(children.cost(index)));
            let h = if INFORMED { children.estimate(index) } else { C::ZERO };
            self.nodes.set(width, len, Step { g, h, by: children.move_at(index), mark: sieve.depth + 1 }, state);
            let mut passes = difference(state, sieve.grandparent) | u64::from(!sieve.drops_grandparent) != 0;
            if INFORMED {
                least_f = least_f.min(g.saturating_plus(h));
                passes &= g.saturating_plus(h) <= sieve.max_f;
            }
            len += usize::from(passes);
        }
        self.len = len;
        Ok(least_f)
    }

    /// A copy that has only some of the nodes.
    pub fn part(&self, width: impl Width, nodes: Range<usize>, limits: &Limits) -> Result<Stack, Limit> {
        Ok(Stack { len: nodes.len(), nodes: self.nodes.part(width, nodes, limits)? })
    }
}
