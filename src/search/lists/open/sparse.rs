//! A queue for priorities of any size, which is quickest when many items share one.
//!
//! Items of one priority share a linked list, and a heap orders the lists. A small cache finds the list that a new item
//! may join. If it has forgotten, a second list of that priority is begun, which costs time but never the order.

use super::{Priority, Queued};
use crate::limits::{Limit, Limits};
use crate::search::Ties;
use crate::search::table::words::hash;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const CACHE_BITS: u32 = 10;
const NONE: u32 = u32::MAX;

pub struct Heap {
    ties: Ties,
    lists: BinaryHeap<Reverse<List>>,
    lists_begun: u64,
    links: Vec<Link>,
    /// The first of the links that are not in use.
    free: u32,
    cache: Vec<Cached>,
}

/// Never empty.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct List {
    priority: Priority,
    /// Orders the lists of one priority.
    turn: u64,
    /// A link without an item, which leads to the first.
    head: u32,
}

#[derive(Clone, Copy)]
struct Link {
    item: u32,
    next: u32,
}

#[derive(Clone, Copy)]
struct Cached {
    priority: Priority,
    head: u32,
    /// The link after which a new item goes.
    place: u32,
}

impl Heap {
    pub fn new(ties: Ties) -> Heap {
        let cache = vec![Cached { priority: Priority::default(), head: NONE, place: NONE }; 1 << CACHE_BITS];
        Heap { ties, lists: BinaryHeap::new(), lists_begun: 0, links: Vec::new(), free: NONE, cache }
    }

    pub fn push(&mut self, item: u32, priority: Priority, limits: &Limits) -> Result<(), Limit> {
        let slot = cache_slot(priority);
        if self.cache[slot].head == NONE || self.cache[slot].priority != priority {
            let head = self.begin_list(priority, limits)?;
            self.cache[slot] = Cached { priority, head, place: head };
        }
        let place = self.cache[slot].place as usize;
        let next = if self.ties == Ties::Fifo { NONE } else { self.links[place].next };
        let link = self.new_link(Link { item, next }, limits)?;
        self.links[place].next = link;
        if self.ties == Ties::Fifo {
            self.cache[slot].place = link;
        }
        Ok(())
    }

    pub fn pop(&mut self) -> Option<Queued> {
        let Reverse(List { priority, head, .. }) = *self.lists.peek()?;
        let first = self.links[head as usize].next;
        let Link { item, next } = self.links[first as usize];
        self.links[head as usize].next = next;
        self.release(first);
        if next == NONE {
            self.lists.pop();
            self.release(head);
            let cached = &mut self.cache[cache_slot(priority)];
            if cached.head == head {
                cached.head = NONE;
            }
        }
        Some(Queued { item, priority })
    }

    #[inline(always)]
    pub fn least(&self) -> Option<Priority> {
        self.lists.peek().map(|list| list.0.priority)
    }

    /// The item that would come next.
    #[inline]
    pub fn peek(&self) -> Option<u32> {
        let first = self.links[self.lists.peek()?.0.head as usize].next;
        Some(self.links[first as usize].item)
    }

    /// Every item, in the order in which they would come.
    pub fn in_order(&self) -> impl Iterator<Item = Queued> {
        self.lists.clone().into_sorted_vec().into_iter().rev().flat_map(|Reverse(list)| {
            let links =
                std::iter::successors(Some(&self.links[list.head as usize]), |link| self.links.get(link.next as usize));
            links.skip(1).map(move |link| Queued { item: link.item, priority: list.priority })
        })
    }

    fn begin_list(&mut self, priority: Priority, limits: &Limits) -> Result<u32, Limit> {
        if self.lists.len() == self.lists.capacity() {
            let capacity = limits.next_capacity::<List>(self.lists.len(), self.lists.len() + 1)?;
            self.lists.try_reserve_exact(capacity - self.lists.len()).map_err(|_| Limit::Memory)?;
        }
        let head = self.new_link(Link { item: NONE, next: NONE }, limits)?;
        self.lists_begun += 1;
        let turn = if self.ties == Ties::Fifo { self.lists_begun } else { !self.lists_begun };
        self.lists.push(Reverse(List { priority, turn, head }));
        Ok(head)
    }

    #[inline]
    fn new_link(&mut self, link: Link, limits: &Limits) -> Result<u32, Limit> {
        if self.free != NONE {
            let reused = self.free;
            self.free = std::mem::replace(&mut self.links[reused as usize], link).next;
            return Ok(reused);
        }
        if self.links.len() >= NONE as usize {
            return Err(Limit::Memory);
        }
        limits.make_room(&mut self.links, 1)?;
        self.links.push(link);
        Ok(self.links.len() as u32 - 1)
    }

    #[inline]
    fn release(&mut self, link: u32) {
        self.links[link as usize].next = std::mem::replace(&mut self.free, link);
    }
}

#[inline]
fn cache_slot(priority: Priority) -> usize {
    (hash(&[priority.rank, priority.tie_break]) >> (64 - CACHE_BITS)) as usize
}
