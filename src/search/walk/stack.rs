//! The nodes that a walk has yet to try.

use crate::limits::{Limit, Limits};
use crate::search::table::words::difference;
use crate::search::{Cost, Move, Successors, Width};
use std::ops::Range;

/// Nodes for which there is room beyond those that the limits were asked about.
const SPARE_NODES: usize = 1024;
/// So many depths are written at once, whether or not there are that many nodes.
const RUN: usize = 4;

pub struct Stack<C> {
    /// The last is the next to be tried. Its parent is on the path.
    pub nodes: Successors<C>,
    /// By node. When it has no room left, it is time to ask the limits again.
    depths: Vec<u32>,
}

/// The children that are not worth trying.
pub struct Sieve<'a, C> {
    /// Those equal to this state, if `drops_parent`.
    pub parent: &'a [u64],
    pub drops_parent: bool,
    /// Those of an informed walk whose `f`, counting from this `g`, is greater.
    pub g: C,
    pub max_f: C,
}

impl<C: Cost> Stack<C> {
    pub fn new(words: usize) -> Self {
        Stack { nodes: Successors::new(words), depths: vec![0] }
    }

    /// Leaves only the start, whose estimate is `h`.
    pub fn start_at(&mut self, start: &[u64], h: C) {
        self.nodes.clear();
        self.nodes.push(Move::default(), C::ZERO, start);
        self.nodes.set_estimate(0, h);
        self.depths[0] = 0;
    }

    #[inline(always)]
    pub fn depth(&self, index: usize) -> u32 {
        self.depths[index]
    }

    /// Says at what depth the nodes from `first` on are.
    #[inline(always)]
    pub fn set_depths(&mut self, first: usize, depth: u32, limits: &Limits) -> Result<(), Limit> {
        match self.depths.get_mut(first..first + RUN).filter(|_| self.nodes.len() <= first + RUN) {
            Some(run) => run.fill(depth),
            None => self.set_many_depths(first, depth, limits)?,
        }
        Ok(())
    }

    /// Pushes those of `children` that pass the sieve, the first on top, with no branch on which they are. Returns the
    /// least `f` of all.
    #[inline(always)]
    pub fn push_children<const INFORMED: bool>(
        &mut self,
        width: impl Width,
        children: &Successors<C>,
        sieve: Sieve<'_, C>,
    ) -> C {
        let mut least_f = C::MAX;
        self.nodes.extend_reversed::<INFORMED>(width, children, |state, cost, h| {
            let mut passes = difference(state, sieve.parent) | u64::from(!sieve.drops_parent) != 0;
            if INFORMED {
                let f = sieve.g.saturating_plus(cost).saturating_plus(h);
                least_f = least_f.min(f);
                passes &= f <= sieve.max_f;
            }
            passes
        });
        least_f
    }

    /// A copy that has only some of the nodes.
    pub fn part(&self, nodes: Range<usize>, limits: &Limits) -> Result<Stack<C>, Limit> {
        Ok(Stack { nodes: self.nodes.part(nodes.clone(), limits)?, depths: self.depths[nodes].to_vec() })
    }

    #[inline(never)]
    fn set_many_depths(&mut self, first: usize, depth: u32, limits: &Limits) -> Result<(), Limit> {
        let len = self.nodes.len();
        if len + RUN > self.depths.len() {
            let approved = len + len / 8 + 4 * RUN;
            self.nodes.reserve(approved + SPARE_NODES, limits)?;
            let more = approved - self.depths.len();
            limits.make_room(&mut self.depths, more)?;
            self.depths.resize(approved, 0);
        }
        self.depths[first..len].fill(depth);
        Ok(())
    }
}
