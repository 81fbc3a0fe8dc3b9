//! The transposition table: bounds on the worth of positions that were searched before.

use super::entry::{Entry, Packing};
use crate::limits::Limits;
use crate::search::Width;
use crate::search::table::words::{difference, hash};
use crate::search::table::{Block, prefetch};

/// Buckets of whole states, so a hit is never a false one. A slot is the state's words and then the entry's.
///
/// It grows on demand up to its bound. When the places of a bucket are all taken, a new entry pushes out the one that
/// took the least effort.
pub(super) struct Table<W> {
    width: W,
    packing: Packing,
    slots: Block<u64>,
    capacity: usize,
    used: usize,
    /// The number of entries at which it tries to grow.
    crowded: usize,
    max_bytes: usize,
    limits: Limits,
}

const PLACES: usize = 4;
const FIRST_CAPACITY: usize = 1 << 8;
/// Below this size growth is by a factor of four, to save copying, and then by two, to save memory.
const LARGE_BYTES: usize = 16 << 20;

impl<W: Width> Table<W> {
    pub fn new(width: W, packing: Packing, max_bytes: usize, limits: &Limits) -> Self {
        let (slots, limits) = (Block::new(), limits.clone());
        Table { width, packing, slots, capacity: 0, used: 0, crowded: 0, max_bytes, limits }
    }

    pub fn emptied(&self) -> Self {
        Table::new(self.width, self.packing, self.max_bytes, &self.limits)
    }

    /// The number of entries, unless the table has reached its bound.
    pub fn len_while_growing(&self) -> Option<usize> {
        (self.crowded != usize::MAX).then_some(self.used)
    }

    #[inline(always)]
    pub fn prefetch(&self, state: &[u64]) {
        prefetch(&self.slots, self.first_place(state) * self.stride());
    }

    #[inline(always)]
    pub fn find(&self, state: &[u64]) -> Option<Entry> {
        let (words, stride) = (self.width.words(), self.stride());
        let first = self.first_place(state);
        for place in first..first + PLACES {
            let slot = self.slots.get(place * stride..(place + 1) * stride).filter(|slot| !is_empty(slot))?;
            if difference(&slot[..words], state) == 0 {
                return Some(self.packing.unpack(&slot[words..]));
            }
        }
        None
    }

    #[inline(always)]
    pub fn store(&mut self, state: &[u64], entry: Entry) {
        if self.used >= self.crowded {
            self.grow();
        }
        if self.capacity > 0 {
            self.place(state, entry);
        }
    }

    #[inline(always)]
    fn place(&mut self, state: &[u64], mut entry: Entry) {
        let (words, stride, first) = (self.width.words(), self.stride(), self.first_place(state));
        let slot_at = |place: usize| &self.slots[place * stride..][..stride];
        let stored = |place| self.packing.unpack(&slot_at(place)[words..]);
        let places = first..first + PLACES;
        let place =
            match places.clone().find(|&at| is_empty(slot_at(at)) || difference(&slot_at(at)[..words], state) == 0) {
                Some(place) if is_empty(slot_at(place)) => {
                    self.used += 1;
                    place
                }
                Some(place) => {
                    entry = entry.combined_with(stored(place));
                    place
                }
                None => places.min_by_key(|&place| stored(place).effort).unwrap_or(first),
            };
        let slot = &mut self.slots[place * stride..][..stride];
        slot[..words].copy_from_slice(&state[..words]);
        self.packing.pack(entry, &mut slot[words..]);
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.width.words() + self.packing.words()
    }

    /// The places of a one-word state with a compact entry fill one cache line.
    #[inline(always)]
    fn first_place(&self, state: &[u64]) -> usize {
        let hash = hash(&state[..self.width.words()]);
        ((u128::from(hash) * (self.capacity / PLACES) as u128) >> 64) as usize * PLACES
    }

    /// If the bound or the memory limit forbids it, the table stays as it is for good.
    #[cold]
    fn grow(&mut self) {
        let (words, stride) = (self.width.words(), self.stride());
        let slot_bytes = stride * size_of::<u64>();
        let factor = if self.capacity * slot_bytes < LARGE_BYTES { 4 } else { 2 };
        let capacity = (factor * self.capacity).max(FIRST_CAPACITY).min(self.max_bytes / slot_bytes / PLACES * PLACES);
        self.crowded = usize::MAX;
        if capacity <= self.capacity {
            return;
        }
        let reserved = self.limits.reserve_if_large(capacity * slot_bytes);
        let Ok(slots) = reserved.and_then(|()| Block::zeroed(capacity * stride)) else { return };
        let old = std::mem::replace(&mut self.slots, slots);
        (self.capacity, self.used, self.crowded) = (capacity, 0, capacity / 2);
        for (index, slot) in old.chunks_exact(stride).enumerate() {
            // The search is about to end, and moving a large table would make it late.
            if index % (1 << 16) == 0 && self.limits.poll().is_err() {
                return;
            }
            if !is_empty(slot) {
                self.place(&slot[..words], self.packing.unpack(&slot[words..]));
            }
        }
    }
}

#[inline(always)]
fn is_empty(slot: &[u64]) -> bool {
    slot[slot.len() - 1] == 0
}
