//! Finds a state's id by its hash. The states themselves lie elsewhere, so one index serves every width.
//!
//! It takes 7 to 14 bytes a state. To grow, it is thrown away and built again from the states, so that the old and the
//! new never exist side by side.

use super::block::{Block, prefetch};
use super::bucket::{Bucket, SLOTS};
use super::words::{difference, hash, nth, nth_mut};
use crate::limits::{Limit, Limits};
use crate::search::Width;

/// States for each bucket, on average, at which the index grows.
const LOAD: usize = 9;
const FEWEST_BUCKETS: usize = 16;
/// Up to this many buckets the index grows fourfold, since time matters more than memory.
const SMALL: usize = 1 << 15;
/// How many states are hashed at once.
pub const RUN: usize = 512;
/// How many states ahead a bucket is fetched.
pub const AHEAD: usize = 24;

#[derive(Debug)]
pub struct Index {
    buckets: Block<Bucket>,
    /// A power of two of the buckets are in use, and a hash shifted by this much picks one.
    shift: u32,
    capacity: usize,
    hashes: Vec<u64>,
}

/// The free slot in which a state belongs.
pub struct Vacancy {
    bucket: usize,
    slot: usize,
    tag: u8,
}

impl Index {
    pub fn new() -> Index {
        Index { buckets: Block::new(), shift: 63, capacity: 0, hashes: Vec::new() }
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The size of an index with room for `count` states.
    pub fn bytes_for(count: usize) -> usize {
        Index::buckets_for(count) * size_of::<Bucket>()
    }

    fn buckets_for(count: usize) -> usize {
        let buckets = count.div_ceil(LOAD).next_power_of_two().max(FEWEST_BUCKETS);
        if buckets < SMALL && buckets.ilog2() % 2 != SMALL.ilog2() % 2 { 2 * buckets } else { buckets }
    }

    /// Starts afresh with room for `count` states, and enters `states`.
    #[cold]
    pub fn rebuild(&mut self, width: impl Width, states: &[u64], count: usize, limits: &Limits) -> Result<(), Limit> {
        if count >= u32::MAX as usize {
            return Err(Limit::Memory);
        }
        let buckets = Index::buckets_for(count);
        limits.reserve_if_large(Index::bytes_for(count).saturating_sub(size_of_val(&self.buckets[..])))?;
        self.buckets = Block::zeroed(buckets)?;
        self.shift = 64 - buckets.ilog2();
        self.capacity = 0;
        for (number, run) in states.chunks(RUN * width.words()).enumerate() {
            if number % 1024 == 1023 {
                limits.poll()?;
            }
            let len = self.hash_all(width, run);
            let (buckets, shift) = (&mut self.buckets[..buckets], self.shift);
            for (offset, (&hash, &later)) in self.hashes[..len].iter().zip(&self.hashes[AHEAD..]).enumerate() {
                prefetch(buckets, (later >> shift) as usize);
                let mut at = (hash >> shift) as usize;
                let slot = loop {
                    match buckets[at].candidates(0).trailing_zeros() as usize {
                        slot @ ..SLOTS => break slot,
                        _ => at = (at + 1) & (buckets.len() - 1),
                    }
                };
                buckets[at].tags[slot] = tag(hash);
                buckets[at].ids[slot] = (number * RUN + offset) as u32;
            }
        }
        self.capacity = (buckets * LOAD).min(u32::MAX as usize - 1);
        Ok(())
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.buckets, (hash >> self.shift) as usize);
    }

    /// The id of `state` among `states`. The index must have been built.
    #[inline(always)]
    pub fn find(&self, width: impl Width, states: &[u64], state: &[u64], hash: u64) -> Result<u32, Vacancy> {
        let (mut at, tag) = ((hash >> self.shift) as usize, tag(hash));
        loop {
            let bucket = &self.buckets[at];
            let mut candidates = bucket.candidates(tag);
            while let slot @ ..SLOTS = candidates.trailing_zeros() as usize {
                if bucket.tags[slot] == 0 {
                    return Err(Vacancy { bucket: at, slot, tag });
                }
                if difference(nth(width, states, bucket.ids[slot] as usize), state) == 0 {
                    return Ok(bucket.ids[slot]);
                }
                candidates &= candidates - 1;
            }
            at = (at + 1) & (u64::MAX >> self.shift) as usize;
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, vacancy: Vacancy, id: u32) {
        let bucket = &mut self.buckets[vacancy.bucket];
        bucket.tags[vacancy.slot] = vacancy.tag;
        bucket.ids[vacancy.slot] = id;
    }

    /// Appends the new ones among `run`, at most [`RUN`] states, to the first `len` of `states`, and returns how many
    /// there are then. Both the index and `states` must have room for them all.
    pub fn add_all<W: Width>(&mut self, width: W, states: &mut [u64], mut len: usize, run: &[u64]) -> usize {
        let count = self.hash_all(width, run);
        let mut doubtful = [0u16; RUN];
        let doubts = if len == 0 {
            every_place(&mut doubtful, count)
        } else {
            self.strike_known(width, states, run, &mut doubtful, count)
        };
        for &place in &doubtful[..doubts] {
            let state = nth(width, run, place.into());
            if let Err(vacancy) = self.find(width, states, state, self.hashes[usize::from(place)]) {
                self.fill(vacancy, len as u32);
                nth_mut(width, states, len).copy_from_slice(state);
                len += 1;
            }
        }
        len
    }

    /// Lists the places in `run` of the states that are not in the first slot that could hold them, and returns how many
    /// there are. It writes nothing to the index and has no branch on what it finds, so many lookups are under way at once.
    #[inline(never)]
    fn strike_known(
        &self,
        width: impl Width,
        states: &[u64],
        run: &[u64],
        doubtful: &mut [u16; RUN],
        count: usize,
    ) -> usize {
        let (buckets, shift, mut doubts) = (&self.buckets[..], self.shift, 0);
        let hashes = self.hashes[..count].iter().zip(&self.hashes[AHEAD..]);
        for (place, (&hash, &later)) in hashes.enumerate() {
            prefetch(buckets, (later >> shift) as usize);
            let bucket = &buckets[(hash >> shift) as usize];
            // A free slot names state 0, and a slot with another tag names another state: neither can mislead.
            let slot = (bucket.candidates(tag(hash)) | 1 << (SLOTS - 1)).trailing_zeros() as usize;
            doubtful[doubts % RUN] = place as u16;
            doubts +=
                usize::from(difference(nth(width, states, bucket.ids[slot] as usize), nth(width, run, place)) != 0);
        }
        doubts
    }

    /// Puts the hashes of `run` at the front of `hashes`, fetches the first buckets, and returns how many there are.
    #[inline(always)]
    fn hash_all(&mut self, width: impl Width, run: &[u64]) -> usize {
        let len = run.len() / width.words();
        if self.hashes.len() < len + AHEAD {
            self.hashes.resize(len + AHEAD, 0);
        }
        for (slot, state) in self.hashes.iter_mut().zip(run.chunks_exact(width.words())) {
            *slot = hash(state);
        }
        self.hashes[..len.min(AHEAD)].iter().for_each(|&hash| self.prefetch(hash));
        len
    }
}

fn every_place(places: &mut [u16; RUN], count: usize) -> usize {
    places.iter_mut().zip(0..).for_each(|(slot, place)| *slot = place);
    count
}

/// Bits that never pick the bucket, and not 0.
#[inline(always)]
fn tag(hash: u64) -> u8 {
    ((hash >> 24) as u8).max(1)
}
