//! Finds a state's id by its hash. The states themselves lie elsewhere, so one index serves every width.
//!
//! It takes 7 to 14 bytes a state. To grow, it is thrown away and built again from the states, so that the old and the
//! new never exist side by side.

use super::block::Block;
use super::bucket::{Bucket, SLOTS};
use super::part::{Part, RUN, Run, SEGMENT, Sought};
use super::prefetch::{prefetch, prefetch_far};
use super::tuned::tuned;
use super::words::{difference, hash, nth};
use crate::limits::{Limit, Limits};
use crate::search::Width;
use crate::search::run::Crew;

/// States for each bucket, on average, at which the index grows.
const LOAD: usize = 9;
const FEWEST_BUCKETS: usize = 16;
/// Up to this many buckets the index grows fourfold, since time matters more than memory.
const SMALL: usize = 1 << 15;

#[derive(Debug)]
pub struct Index {
    buckets: Block<Bucket>,
    /// A power of two of the buckets are in use, and a hash shifted by this much picks one.
    shift: u32,
    capacity: usize,
}

/// The free slot in which a state belongs.
#[derive(Clone, Copy)]
pub struct Vacancy {
    bucket: u32,
    slot: u8,
    tag: u8,
}

/// The states that ids stand for.
pub trait Roll {
    fn state(&self, id: u32) -> &[u64];

    /// Takes in the new state from `place`, which is about to fill `vacancy`, and returns its id.
    fn enrol(&mut self, place: usize, state: &[u64], vacancy: Vacancy) -> u32;
}

impl Index {
    pub fn new() -> Index {
        Index { buckets: Block::new(), shift: 63, capacity: 0 }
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
    pub fn rebuild(
        &mut self,
        width: impl Width,
        states: &[u64],
        count: usize,
        crew: &Crew,
        limits: &Limits,
    ) -> Result<(), Limit> {
        if count >= u32::MAX as usize {
            return Err(Limit::Memory);
        }
        let buckets = Index::buckets_for(count);
        limits.reserve_if_large(Index::bytes_for(count).saturating_sub(size_of_val(&self.buckets[..])))?;
        self.buckets = Block::zeroed(buckets)?;
        self.shift = 64 - buckets.ilog2();
        self.capacity = 0;
        crew.deal(self.parts(crew.size()), |mut part| {
            let mut run = Run::new();
            limits.polling(states.chunks(RUN * width.words()), |number, states| {
                let (mut part, run) = (part.reborrow(), &mut *run);
                tuned(
                    #[inline(always)]
                    move || part.enter_all(width, states, (number * RUN) as u32, run),
                );
            })
        })?;
        self.capacity = (buckets * LOAD).min(u32::MAX as usize - 1);
        Ok(())
    }

    pub fn parts(&mut self, count: usize) -> impl ExactSizeIterator<Item = Part<'_, Bucket>> {
        Part::all_of(&mut self.buckets, self.shift, count)
    }

    pub fn whole(&mut self) -> Part<'_, Bucket> {
        Part::whole(&mut self.buckets, self.shift)
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.buckets, (hash >> self.shift) as usize);
    }

    /// The id of `state` among `states`. The index must have been built.
    #[inline(always)]
    pub fn find(&self, width: impl Width, states: &[u64], state: &[u64], hash: u64) -> Result<u32, Vacancy> {
        let is_it = |id: u32| difference(nth(width, states, id as usize), state) == 0;
        probe(&self.buckets, (hash >> self.shift) as usize, self.shift, tag(hash), is_it)
    }

    #[inline(always)]
    pub fn fill(&mut self, vacancy: Vacancy, id: u32) {
        vacancy.fill(&mut self.buckets, id);
    }
}

impl Part<'_, Bucket> {
    /// Enrols the new ones among `states`, at most [`RUN`], that belong here. The index must have room for them all, and
    /// the roll must answer for the id 0.
    #[inline(always)]
    pub fn add_all(&mut self, width: impl Width, states: &[u64], roll: &mut impl Roll, run: &mut Run) {
        let mut own = self.reborrow();
        tuned(
            #[inline(always)]
            move || own.add_in_passes(width, states, roll, run),
        );
    }

    #[inline(always)]
    fn add_in_passes(&mut self, width: impl Width, states: &[u64], roll: &mut impl Roll, run: &mut Run) {
        self.gather(width, states, hash, run);
        // A state lies elsewhere than its bucket, so it is fetched in a pass of its own.
        let (mut suspects, mut slots) = ([0; RUN], [0; RUN]);
        self.fetch_each(run, |part, Sought { key, position, .. }| {
            let bucket = &part.buckets[part.home(key)];
            // A free slot names state 0, and a slot with another tag names another state: neither can mislead.
            let slot = (bucket.candidates(tag(key)) | 1 << (SLOTS - 1)).trailing_zeros() as usize;
            (suspects[position], slots[position]) = (bucket.ids[slot], slot as u8);
            prefetch_far(roll.state(bucket.ids[slot]), 0);
        });
        let is_state = |roll: &_, id, place| difference(Roll::state(roll, id), nth(width, states, place)) == 0;
        run.strike(|sought, _| is_state(&*roll, suspects[sought.position], sought.place));
        for Sought { key, position, place } in run.doubtful() {
            // Most often that slot was free and still is. Then no write has to wait for a search.
            let (at, slot) = (self.home(key), slots[position]);
            let found = match self.buckets[at].tags[usize::from(slot)] {
                0 => Err(Vacancy { bucket: at as u32, slot, tag: tag(key) }),
                _ => probe(self.buckets, at, self.shift, tag(key), |id| is_state(&*roll, id, place)),
            };
            if let Err(vacancy) = found {
                self.fill(vacancy, roll.enrol(place, nth(width, states, place), vacancy));
            }
        }
    }

    /// For a vacancy that was found in this part.
    #[inline(always)]
    pub fn fill(&mut self, vacancy: Vacancy, id: u32) {
        vacancy.fill(self.buckets, id);
    }

    /// For states that are known to be new, and whose ids begin at `first_id`.
    #[inline(always)]
    fn enter_all(&mut self, width: impl Width, states: &[u64], first_id: u32, run: &mut Run) {
        self.gather(width, states, hash, run);
        self.fetch_each(
            run,
            #[inline(always)]
            |part, Sought { key, place, .. }| {
                if let Err(vacancy) = probe(part.buckets, part.home(key), part.shift, 0, |_| false) {
                    Vacancy { tag: tag(key), ..vacancy }.fill(part.buckets, first_id + place as u32);
                }
            },
        );
    }
}

impl Vacancy {
    #[inline(always)]
    fn fill(self, buckets: &mut [Bucket], id: u32) {
        let bucket = &mut buckets[self.bucket as usize];
        bucket.tags[usize::from(self.slot)] = self.tag;
        bucket.ids[usize::from(self.slot)] = id;
    }
}

/// The first id with `tag` that is wanted, from the bucket `at` on. The search wraps around within one segment, which is
/// far too large to fill up by chance.
#[inline(always)]
fn probe(
    buckets: &[Bucket],
    mut at: usize,
    shift: u32,
    tag: u8,
    is_wanted: impl Fn(u32) -> bool,
) -> Result<u32, Vacancy> {
    loop {
        let bucket = &buckets[at];
        let mut candidates = bucket.candidates(tag);
        while let slot @ ..SLOTS = candidates.trailing_zeros() as usize {
            if bucket.tags[slot] == 0 {
                return Err(Vacancy { bucket: at as u32, slot: slot as u8, tag });
            }
            if is_wanted(bucket.ids[slot]) {
                return Ok(bucket.ids[slot]);
            }
            candidates &= candidates - 1;
        }
        let within = (u64::MAX >> shift) as usize & (SEGMENT - 1);
        at = at & !within | (at + 1) & within;
    }
}

/// Bits that never pick the bucket, and not 0.
#[inline(always)]
fn tag(hash: u64) -> u8 {
    ((hash >> 24) as u8).max(1)
}
