//! A set of narrow states at four bytes each, which stays in the cache much longer than the index.
//!
//! A state is scrambled in a way that can be undone. The high bits of the result pick a bucket, and only the others need
//! to be stored.

use super::block::Block;
use super::part::{Part, RUN, Run, Sought};
use super::tuned::tuned;
use super::words::GOLDEN_RATIO;
use crate::limits::{Limit, Limits};
use crate::search::Fixed;
use crate::search::run::Crew;
use rustc_hash::FxHashSet;
use std::sync::{Mutex, PoisonError};

const SLOTS: usize = 16;
/// States for each bucket, on average, at which the set grows. Until then few find their bucket full.
const LOAD: usize = 12;
/// The set starts out as large as will stay in the cache.
const FIRST_BUCKETS: usize = 1 << 14;
/// Fewer states are not worth that much memory.
const FEWEST_STATES: usize = 1 << 12;
const REMAINDER_BITS: u32 = 31;
const TAKEN: u32 = 1 << REMAINDER_BITS;
/// One thread splits this many buckets at a time, which fill a huge page.
const SPLIT_AT_ONCE: usize = 1 << 14;

/// Slots fill from the first. A free one is 0, and a remainder has its top bit set.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Bucket([u32; SLOTS]);

// SAFETY: the fields are integers.
unsafe impl bytemuck::Zeroable for Bucket {}

pub struct Remainders {
    /// An odd number of as many bits as a state, moved to the top of the word. Multiplying by it scrambles a state.
    factor: u64,
    buckets: Block<Bucket>,
    /// A power of two of the buckets are in use, and a scrambled state shifted by this much picks one.
    shift: u32,
    /// The scrambled states whose buckets were full.
    overflow: Mutex<FxHashSet<u64>>,
}

/// One thread's part of the set.
pub struct Share<'a> {
    part: Part<'a, Bucket>,
    factor: u64,
    overflow: &'a Mutex<FxHashSet<u64>>,
}

impl Remainders {
    /// Whether `count` states are enough, and what is left of so many bits fits the slots.
    pub fn would_serve(state_bits: usize, count: usize) -> bool {
        count >= FEWEST_STATES && state_bits <= (buckets_for(count).ilog2() + REMAINDER_BITS) as usize
    }

    /// A set of `states`, with room for `count`.
    pub fn new(state_bits: usize, states: &[u64], count: usize, crew: &Crew, limits: &Limits) -> Result<Self, Limit> {
        u32::try_from(count).map_err(|_| Limit::Memory)?;
        let (buckets, unused) = (buckets_for(count), 64 - state_bits.max(1));
        limits.reserve_if_large(buckets * size_of::<Bucket>())?;
        let mut set = Remainders {
            factor: (GOLDEN_RATIO >> unused | 1) << unused,
            buckets: Block::zeroed(buckets)?,
            shift: 64 - buckets.ilog2(),
            overflow: Mutex::default(),
        };
        crew.deal(set.parts(crew.size()), |mut share| {
            let mut run = Run::new();
            limits.polling(states.chunks(RUN), |_, states| share.add_all(states, &mut run, (), |(), _, _| {}))
        })?;
        Ok(set)
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        LOAD << (64 - self.shift)
    }

    /// Makes room for `count` states. The buckets are split where they are, in one pass through memory.
    pub fn grow(&mut self, count: usize, crew: &Crew, limits: &Limits) -> Result<(), Limit> {
        u32::try_from(count).map_err(|_| Limit::Memory)?;
        self.buckets.reach(buckets_for(count), limits)?;
        while self.capacity() < count {
            // The upper half of what is left goes to buckets that have been split already, or were never in use.
            for bits in (1..=64 - self.shift).rev() {
                let (left, free) = self.buckets[..2 << bits].split_at_mut(1 << bits);
                let stretches = left[1 << (bits - 1)..].chunks(SPLIT_AT_ONCE).zip(free.chunks_mut(2 * SPLIT_AT_ONCE));
                crew.deal(stretches, |(old, new)| {
                    old.iter().zip(new.as_chunks_mut().0).for_each(|(bucket, halves)| split(bucket, halves));
                    if old.len() == SPLIT_AT_ONCE { limits.poll() } else { Ok(()) }
                })?;
            }
            let first = self.buckets[0];
            split(&first, &mut self.buckets.as_chunks_mut().0[0]);
            self.shift -= 1;
        }
        let overflow = std::mem::take(self.overflow.get_mut().unwrap_or_else(PoisonError::into_inner));
        let mut whole = self.whole();
        overflow.into_iter().for_each(|scrambled| _ = whole.insert(scrambled, 0));
        Ok(())
    }

    pub fn parts(&mut self, count: usize) -> impl ExactSizeIterator<Item = Share<'_>> {
        let (factor, overflow) = (self.factor, &self.overflow);
        Part::all_of(&mut self.buckets, self.shift, count).map(move |part| Share { part, factor, overflow })
    }

    pub fn whole(&mut self) -> Share<'_> {
        Share { part: Part::whole(&mut self.buckets, self.shift), factor: self.factor, overflow: &self.overflow }
    }
}

impl Share<'_> {
    /// Adds those of `states`, at most [`RUN`], that belong here. It folds over the place of each that may be new, and
    /// whether it is.
    #[inline(always)]
    pub fn add_all<T>(&mut self, states: &[u64], run: &mut Run, first: T, then: impl FnMut(T, usize, bool) -> T) -> T {
        let mut own = Share { part: self.part.reborrow(), ..*self };
        tuned(
            #[inline(always)]
            move || own.add_in_passes(states, run, first, then),
        )
    }

    #[inline(always)]
    fn add_in_passes<T>(
        &mut self,
        states: &[u64],
        run: &mut Run,
        mut so_far: T,
        mut then: impl FnMut(T, usize, bool) -> T,
    ) -> T {
        let (part, factor) = (&self.part, self.factor);
        part.gather(Fixed::<1>, states, |state| state[0].wrapping_mul(factor), run);
        run.strike(|Sought { key, .. }, later| {
            part.prefetch(later);
            // With no early exit the loop is vectorised.
            let remainder = remainder(key, part.shift);
            part.buckets[part.home(key)].0.iter().fold(false, |is_there, &slot| is_there | (slot == remainder))
        });
        // The free slots are found before any is filled, so that no write has to wait for a search.
        let mut slots = [0; RUN];
        for (slot, sought) in slots.iter_mut().zip(run.doubtful()) {
            *slot = taken_slots(&part.buckets[part.home(sought.key)]);
        }
        for (&slot, Sought { key, place, .. }) in slots.iter().zip(run.doubtful()) {
            so_far = then(so_far, place, self.insert(key, slot.into()));
        }
        so_far
    }

    /// Returns whether the state is new. It is not in the slots before `first`.
    #[inline(always)]
    fn insert(&mut self, scrambled: u64, mut first: usize) -> bool {
        let remainder = remainder(scrambled, self.part.shift);
        let bucket = &mut self.part.buckets[self.part.home(scrambled)];
        while let Some(slot) = bucket.0.get_mut(first) {
            if (*slot).min(*slot ^ remainder) == 0 {
                return std::mem::replace(slot, remainder) == 0;
            }
            first += 1;
        }
        overflow(self.overflow, scrambled)
    }
}

#[cold]
fn overflow(set: &Mutex<FxHashSet<u64>>, scrambled: u64) -> bool {
    set.lock().unwrap_or_else(PoisonError::into_inner).insert(scrambled)
}

/// The highest bit of each remainder picks one of the halves.
#[inline(always)]
fn split(bucket: &Bucket, halves: &mut [Bucket; 2]) {
    *halves = [Bucket([0; SLOTS]); 2];
    let mut uppers = 0;
    for (position, &slot) in bucket.0.iter().enumerate() {
        let is_upper = slot & TAKEN >> 1 != 0;
        let target = std::hint::select_unpredictable(is_upper, SLOTS + uppers, position - uppers);
        halves[target / SLOTS % 2].0[target % SLOTS] = slot << 1 | slot & TAKEN;
        uppers += usize::from(is_upper);
    }
}

fn buckets_for(count: usize) -> usize {
    count.div_ceil(LOAD).next_power_of_two().max(FIRST_BUCKETS)
}

#[inline(always)]
fn remainder(scrambled: u64, shift: u32) -> u32 {
    (scrambled >> (shift - REMAINDER_BITS)) as u32 | TAKEN
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn taken_slots(bucket: &Bucket) -> u8 {
    use std::arch::x86_64::{__m128i, _mm_movemask_epi8, _mm_packs_epi16, _mm_packs_epi32};
    let [a, b, c, d]: [__m128i; 4] = bytemuck::cast(bucket.0);
    // SAFETY: SSE2 is part of x86-64.
    let signs = unsafe { _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(a, b), _mm_packs_epi32(c, d))) };
    signs.trailing_ones() as u8
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn taken_slots(bucket: &Bucket) -> u8 {
    bucket.0.iter().map(|slot| slot / TAKEN).sum::<u32>() as u8
}
