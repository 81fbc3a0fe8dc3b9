//! A priority queue that keeps the order of ties. Small whole priorities index buckets, and any others go in a heap.

mod dense;
mod sparse;

use crate::limits::{Limit, Limits};
use crate::search::Ties;
use dense::Buckets;
use sparse::Heap;

/// The least comes first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority {
    pub rank: u64,
    pub tie_break: u64,
}

#[derive(Clone, Copy)]
pub struct Queued {
    pub item: u32,
    pub priority: Priority,
}

pub struct OpenList {
    buckets: Buckets,
    heap: Heap,
}

impl OpenList {
    pub fn new(ties: Ties) -> OpenList {
        OpenList { buckets: Buckets::new(ties), heap: Heap::new(ties) }
    }

    #[inline(always)]
    pub fn push(&mut self, item: u32, priority: Priority, limits: &Limits) -> Result<(), Limit> {
        match Buckets::key(priority) {
            Some(key) => self.buckets.push(item, key, limits),
            None => self.heap.push(item, priority, limits),
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Queued> {
        if self.is_heap_first() { self.heap.pop() } else { self.buckets.pop() }
    }

    /// The item that would come next.
    #[inline(always)]
    pub fn peek(&self) -> Option<u32> {
        if self.is_heap_first() { self.heap.peek() } else { self.buckets.peek() }
    }

    /// Every item, in the order in which they would come.
    pub fn in_order(&self) -> Vec<Queued> {
        let mut all: Vec<Queued> = self.buckets.in_order().chain(self.heap.in_order()).collect();
        all.sort_by_key(|queued| queued.priority);
        all
    }

    #[inline(always)]
    fn is_heap_first(&self) -> bool {
        self.heap.least().is_some_and(|heap| self.buckets.least().is_none_or(|buckets| heap < buckets))
    }
}
