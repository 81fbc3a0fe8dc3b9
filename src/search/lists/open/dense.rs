//! A bucket for each small priority, and three levels of bits that say which are not empty.

use super::{Priority, Queued};
use crate::limits::{Limit, Limits};
use crate::search::Ties;
use std::collections::VecDeque;

const TIE_BITS: u32 = 7;
const KEY_BITS: u32 = 18;
/// A bucket with room for more items gives its memory back when it is empty.
const LARGE_BUCKET: usize = 1 << 12;
const NO_KEY: usize = usize::MAX;

pub struct Buckets {
    ties: Ties,
    /// By key, as far as any has been used.
    buckets: Vec<VecDeque<u32>>,
    least: usize,
    /// A bit for each key, one for each word of those, and one for each word of those.
    keys: Vec<u64>,
    words: [u64; 64],
    summary: u64,
}

impl Buckets {
    pub fn new(ties: Ties) -> Buckets {
        Buckets { ties, buckets: Vec::new(), least: NO_KEY, keys: Vec::new(), words: [0; 64], summary: 0 }
    }

    /// A number that sorts as the priority does, if that is small enough.
    #[inline(always)]
    pub fn key(Priority { rank, tie_break }: Priority) -> Option<usize> {
        (rank >> (KEY_BITS - TIE_BITS) | tie_break >> TIE_BITS == 0).then_some((rank << TIE_BITS | tie_break) as usize)
    }

    #[inline(always)]
    pub fn least(&self) -> Option<Priority> {
        (self.least != NO_KEY).then(|| priority(self.least))
    }

    #[inline(always)]
    pub fn push(&mut self, item: u32, key: usize, limits: &Limits) -> Result<(), Limit> {
        if self.buckets.get(key).is_none_or(|bucket| bucket.len() == bucket.capacity()) {
            self.grow(key, limits)?;
        }
        match self.ties {
            Ties::Fifo => self.buckets[key].push_back(item),
            Ties::Lifo => self.buckets[key].push_front(item),
        }
        self.keys[key / 64] |= 1 << (key % 64);
        self.words[key / 4096 % 64] |= 1 << (key / 64 % 64);
        self.summary |= 1 << (key / 4096 % 64);
        self.least = self.least.min(key);
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Queued> {
        let key = self.least;
        let bucket = self.buckets.get_mut(key)?;
        let item = bucket.pop_front()?;
        if bucket.is_empty() {
            self.strike(key);
        }
        Some(Queued { item, priority: priority(key) })
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<u32> {
        self.buckets.get(self.least)?.front().copied()
    }

    pub fn in_order(&self) -> impl Iterator<Item = Queued> {
        let used = self.keys.iter().enumerate().filter(|&(_, &bits)| bits != 0);
        let keys = used.flat_map(|(word, _)| 64 * word..self.buckets.len().min(64 * word + 64));
        keys.flat_map(|key| self.buckets[key].iter().map(move |&item| Queued { item, priority: priority(key) }))
    }

    /// Notes that the least bucket is empty, and finds the next.
    #[inline]
    fn strike(&mut self, key: usize) {
        if self.buckets[key].capacity() > LARGE_BUCKET {
            self.buckets[key] = VecDeque::new();
        }
        let (mut word, top) = (key / 64, key / 4096 % 64);
        self.keys[word] &= !(1 << (key % 64));
        if self.keys[word] == 0 {
            self.words[top] &= !(1 << (word % 64));
            self.summary &= !(u64::from(self.words[top] == 0) << top);
            if self.summary == 0 {
                self.least = NO_KEY;
                return;
            }
            let top = self.summary.trailing_zeros() as usize;
            word = 64 * top + self.words[top].trailing_zeros() as usize;
        }
        self.least = 64 * word + self.keys[word].trailing_zeros() as usize;
    }

    #[cold]
    fn grow(&mut self, key: usize, limits: &Limits) -> Result<(), Limit> {
        if key >= self.buckets.len() {
            self.buckets.resize(key + 1, VecDeque::new());
            self.keys.resize(key / 64 + 1, 0);
        }
        let bucket = &mut self.buckets[key];
        let capacity = if bucket.len() < 64 {
            2 * bucket.len() + 4
        } else {
            limits.next_capacity::<u32>(bucket.len(), bucket.len() + 1)?
        };
        bucket.try_reserve_exact(capacity - bucket.len()).map_err(|_| Limit::Memory)
    }
}

#[inline(always)]
fn priority(key: usize) -> Priority {
    Priority { rank: key as u64 >> TIE_BITS, tie_break: key as u64 % (1 << TIE_BITS) }
}
