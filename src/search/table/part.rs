//! A stretch of a table's buckets, and the passes in which a run of states is looked up in it.
//!
//! Each state belongs to one part, so threads that hold different parts never meet.

use super::prefetch::prefetch_far;
use crate::search::Width;

/// How many states are looked up at once.
pub const RUN: usize = 1024;
/// How many states ahead a bucket is fetched.
const AHEAD: usize = 48;
/// Parts begin at multiples of this many buckets.
pub const SEGMENT: usize = 256;

pub struct Part<'a, Bucket> {
    pub buckets: &'a mut [Bucket],
    /// The position of the first in the whole table.
    first: usize,
    /// A key shifted by this much picks a bucket.
    pub shift: u32,
}

/// The states of a part among [`RUN`] others, and room for the passes over them.
pub struct Run {
    len: usize,
    keys: [u64; RUN + AHEAD],
    places: [u16; RUN],
    /// Positions in the run, of the states that the first pass did not find.
    doubtful: [u16; RUN],
    doubts: usize,
}

/// A state of a run.
#[derive(Clone, Copy)]
pub struct Sought {
    pub key: u64,
    /// In the run.
    pub position: usize,
    /// Among all the states that the run was gathered from.
    pub place: usize,
}

impl<'a, Bucket> Part<'a, Bucket> {
    /// Cuts the buckets that `shift` can pick into at most `count` parts.
    pub fn all_of(buckets: &'a mut [Bucket], shift: u32, count: usize) -> impl ExactSizeIterator<Item = Self> {
        let used = &mut buckets[..1 << (64 - shift)];
        let size = used.len().div_ceil(count).next_multiple_of(SEGMENT);
        used.chunks_mut(size).enumerate().map(move |(number, buckets)| Part { buckets, first: number * size, shift })
    }

    pub fn whole(buckets: &'a mut [Bucket], shift: u32) -> Self {
        Part { buckets: &mut buckets[..1 << (64 - shift)], first: 0, shift }
    }

    /// A copy whose fields a loop can keep in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Part<'_, Bucket> {
        Part { buckets: self.buckets, first: self.first, shift: self.shift }
    }

    /// The bucket in which the search for `key` begins. It is out of bounds if another part has it.
    #[inline(always)]
    pub fn home(&self, key: u64) -> usize {
        ((key >> self.shift) as usize).wrapping_sub(self.first)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch_far(self.buckets, self.home(key));
    }

    /// Makes a run of those of `states` that belong here, and starts to fetch their first buckets.
    #[inline(always)]
    pub fn gather(&self, width: impl Width, states: &[u64], key_of: impl Fn(&[u64]) -> u64, run: &mut Run) {
        let (keys, mut len) = (states.chunks_exact(width.words()).map(key_of), 0);
        if self.buckets.len() == 1 << (64 - self.shift) {
            len = keys.len();
            run.keys.iter_mut().zip(keys).for_each(|(slot, key)| *slot = key);
            run.places[..len].iter_mut().enumerate().for_each(|(place, slot)| *slot = place as u16);
        } else {
            for (place, key) in keys.enumerate() {
                (run.keys[len % RUN], run.places[len % RUN]) = (key, place as u16);
                len += usize::from(self.home(key) < self.buckets.len());
            }
        }
        run.keys[..len.min(AHEAD)].iter().for_each(|&key| self.prefetch(key));
        run.len = len;
    }

    /// Goes over the states of `run` with their buckets on the way.
    #[inline(always)]
    pub fn fetch_each(&mut self, run: &Run, mut visit: impl FnMut(&mut Self, Sought)) {
        for position in 0..run.len.min(RUN) {
            self.prefetch(run.keys[position + AHEAD]);
            visit(self, run.at(position));
        }
    }
}

impl Run {
    pub fn new() -> Box<Run> {
        Box::new(Run { len: 0, keys: [0; RUN + AHEAD], places: [0; RUN], doubtful: [0; RUN], doubts: 0 })
    }

    /// The first pass. It has no branch on what it finds, so many lookups are under way at once. `is_known` also gets the
    /// key whose bucket is worth fetching.
    #[inline(always)]
    pub fn strike(&mut self, mut is_known: impl FnMut(Sought, u64) -> bool) {
        let mut doubts = 0;
        for position in 0..self.len.min(RUN) {
            self.doubtful[doubts % RUN] = position as u16;
            doubts += usize::from(!is_known(self.at(position), self.keys[position + AHEAD]));
        }
        self.doubts = doubts;
    }

    /// The states that were not struck, in order. Nearly all are new.
    #[inline(always)]
    pub fn doubtful(&self) -> impl Iterator<Item = Sought> {
        self.doubtful[..self.doubts].iter().map(|&position| self.at(usize::from(position) % RUN))
    }

    #[inline(always)]
    fn at(&self, position: usize) -> Sought {
        Sought { key: self.keys[position], position, place: self.places[position].into() }
    }
}
