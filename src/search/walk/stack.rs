//! The nodes on a walk's path, and their siblings that have yet to be tried.

use crate::limits::{Limit, Limits};
use crate::search::table::words::difference;
use crate::search::{Cost, Move, Successors, Width};
use std::ops::Range;

/// Successors for which there is room beyond those that the limits were asked about.
const SPARE_NODES: usize = 1024;

pub struct Stack<C> {
    /// The start, and then the children of each node on the path. A problem appends them here directly.
    pub nodes: Successors<C>,
    /// The first `height` are in use, and the last of those is the next to be tried.
    untried: Vec<Entry<C>>,
    height: usize,
    /// With more nodes than this, it is time to ask the limits again.
    approved: usize,
}

/// A node, with what its place in the tree says of it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Entry<C> {
    pub g: C,
    pub depth: u32,
    /// The nodes from here on are of no use once this one's turn has come.
    pub family_end: u32,
    pub position: u32,
}

/// The successors that are not worth trying.
#[derive(Clone, Copy)]
pub struct Sieve<C> {
    /// Those equal to the node at this position, if `drops_parent`.
    pub parent: usize,
    pub drops_parent: bool,
    /// Those of an informed walk whose `f` is greater.
    pub max_f: C,
}

impl<C: Cost> Entry<C> {
    pub const ROOT: Entry<C> = Entry { g: C::ZERO, depth: 0, family_end: 1, position: 0 };
}

impl<C: Cost> Stack<C> {
    pub fn with_root(state: &[u64], h: C) -> Self {
        let mut nodes = Successors::new(state.len());
        nodes.push(Move::default(), C::ZERO, state);
        nodes.set_estimate(0, h);
        Stack { nodes, untried: vec![Entry::ROOT], height: 1, approved: 0 }
    }

    pub fn restart(&mut self) {
        (self.untried[0], self.height) = (Entry::ROOT, 1);
    }

    /// The next to be tried is the last.
    #[inline(always)]
    pub fn untried(&self) -> &[Entry<C>] {
        &self.untried[..self.height]
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.height == 0
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Entry<C> {
        self.height -= 1;
        let entry = self.untried[self.height];
        self.nodes.truncate(entry.family_end as usize);
        entry
    }

    /// Lines up the children of `node`, which have just been appended, with no branch on which of them pass the sieve.
    /// Returns their least `f`.
    #[inline(always)]
    pub fn push_children<const INFORMED: bool>(
        &mut self,
        width: impl Width,
        node: Entry<C>,
        sieve: Sieve<C>,
        limits: &Limits,
    ) -> Result<C, Limit> {
        let (first, end) = (node.family_end as usize, self.nodes.len());
        if end > self.approved {
            self.grow(limits)?;
        }
        let children = self.nodes.columns(width, first);
        let (parent, ignores_parent) = (self.nodes.state_of(width, sieve.parent), u64::from(!sieve.drops_parent));
        let (untried, mut height, mut least_f) = (&mut self.untried[..], self.height, C::MAX);
        let mut entry = Entry { g: node.g, depth: node.depth + 1, family_end: end as u32, position: end as u32 };
        let states = children.states.chunks_exact(width.words());
        for ((&cost, &h), state) in children.costs.iter().zip(children.estimates).zip(states).rev() {
            (entry.g, entry.position) = (node.g.saturating_plus(cost), entry.position - 1);
            let mut passes = difference(state, parent) | ignores_parent != 0;
            if INFORMED {
                let f = entry.g.saturating_plus(h);
                least_f = least_f.min(f);
                passes &= f <= sieve.max_f;
            }
            untried[height] = entry;
            height += usize::from(passes);
        }
        self.height = height;
        Ok(least_f)
    }

    /// There are never more entries than nodes.
    #[cold]
    fn grow(&mut self, limits: &Limits) -> Result<(), Limit> {
        let approved = self.nodes.len() + self.nodes.len() / 8;
        u32::try_from(approved + SPARE_NODES).map_err(|_| Limit::Memory)?;
        self.nodes.reserve(approved + SPARE_NODES, limits)?;
        let more = approved.saturating_sub(self.untried.len());
        limits.make_room(&mut self.untried, more)?;
        self.untried.resize(self.untried.len() + more, Entry::ROOT);
        self.approved = approved;
        Ok(())
    }

    /// A copy that has only some of the untried nodes.
    pub fn part(&self, untried: Range<usize>, limits: &Limits) -> Result<Stack<C>, Limit> {
        let untried = self.untried[untried].to_vec();
        let nodes = self.nodes.beginning(untried.last().map_or(0, |next| next.family_end as usize), limits)?;
        Ok(Stack { nodes, height: untried.len(), untried, approved: 0 })
    }
}
