//! A set of narrow states at four bytes each, which stays in the cache much longer than the index.
//!
//! A state is scrambled in a way that can be undone. The high bits of the result pick a bucket, and only the others need
//! to be stored.

use super::block::{Block, prefetch};
use super::index::{AHEAD, RUN};
use super::words::GOLDEN_RATIO;
use crate::limits::{Limit, Limits};
use rustc_hash::FxHashSet;

const SLOTS: usize = 16;
/// States for each bucket, on average, at which the set grows. Until then few find their bucket full.
const LOAD: usize = 12;
const REMAINDER_BITS: u32 = 31;
const FEWEST_BUCKETS: usize = 1 << 6;
/// Up to this many buckets the set grows fourfold, since time matters more than memory.
const SMALL: usize = 1 << 14;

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
    overflow: FxHashSet<u64>,
}

impl Remainders {
    /// Whether what is left of `count` states of so many bits fits the slots.
    pub fn would_serve(state_bits: usize, count: usize) -> bool {
        state_bits <= (buckets_for(count).ilog2() + REMAINDER_BITS) as usize
    }

    /// A set of `states`, with room for `count`.
    pub fn new(state_bits: usize, states: &[u64], count: usize, limits: &Limits) -> Result<Remainders, Limit> {
        u32::try_from(count).map_err(|_| Limit::Memory)?;
        let (buckets, unused) = (buckets_for(count), 64 - state_bits.max(1));
        limits.reserve_if_large(buckets * size_of::<Bucket>())?;
        let mut set = Remainders {
            factor: (GOLDEN_RATIO >> unused | 1) << unused,
            buckets: Block::zeroed(buckets)?,
            shift: 64 - buckets.ilog2(),
            overflow: FxHashSet::default(),
        };
        for (number, run) in states.chunks(RUN).enumerate() {
            if number % 1024 == 1023 {
                limits.poll()?;
            }
            for (place, &state) in run.iter().enumerate() {
                set.prefetch(run[(place + AHEAD).min(run.len() - 1)]);
                set.insert(state);
            }
        }
        Ok(set)
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        LOAD << (64 - self.shift)
    }

    /// As [`Index::add_all`](super::index::Index::add_all).
    pub fn add_all(&mut self, states: &mut [u64], mut len: usize, run: &[u64]) -> usize {
        run.iter().take(AHEAD).for_each(|&state| self.prefetch(state));
        let (buckets, factor, shift) = (&self.buckets[..], self.factor, self.shift);
        let (mut doubtful, mut doubts) = ([0; RUN], 0);
        // The first pass has no branch on what it finds, and in the second nearly every state is new.
        let mut look_up = |state: u64| {
            let scrambled = state.wrapping_mul(factor);
            doubtful[doubts % RUN] = state;
            doubts +=
                usize::from(slots_with(&buckets[(scrambled >> shift) as usize], remainder(scrambled, shift)) == 0);
        };
        let (early, late) = run.split_at(run.len().saturating_sub(AHEAD));
        for (&state, &later) in early.iter().zip(&run[late.len()..]) {
            prefetch(buckets, (later.wrapping_mul(factor) >> shift) as usize);
            look_up(state);
        }
        late.iter().copied().for_each(look_up);
        for &state in &doubtful[..doubts] {
            states[len] = state;
            len += usize::from(self.insert(state));
        }
        len
    }

    #[inline(always)]
    fn prefetch(&self, state: u64) {
        prefetch(&self.buckets, (state.wrapping_mul(self.factor) >> self.shift) as usize);
    }

    /// Returns whether the state is new.
    #[inline(always)]
    fn insert(&mut self, state: u64) -> bool {
        let scrambled = state.wrapping_mul(self.factor);
        let (bucket, remainder) =
            (&mut self.buckets[(scrambled >> self.shift) as usize], remainder(scrambled, self.shift));
        let place = (slots_with(bucket, remainder) | slots_with(bucket, 0)).trailing_zeros() as usize;
        match bucket.0.get_mut(place) {
            Some(slot) => std::mem::replace(slot, remainder) == 0,
            None => self.overflow.insert(scrambled),
        }
    }
}

fn buckets_for(count: usize) -> usize {
    let buckets = count.div_ceil(LOAD).next_power_of_two().max(FEWEST_BUCKETS);
    if buckets < SMALL && buckets.ilog2() % 2 != SMALL.ilog2() % 2 { 2 * buckets } else { buckets }
}

#[inline(always)]
fn remainder(scrambled: u64, shift: u32) -> u32 {
    (scrambled >> (shift - REMAINDER_BITS)) as u32 | 1 << REMAINDER_BITS
}

/// Bit `i` is set if slot `i` holds `value`.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn slots_with(bucket: &Bucket, value: u32) -> u32 {
    use std::arch::x86_64::{
        __m128i, _mm_cmpeq_epi32, _mm_movemask_epi8, _mm_packs_epi16, _mm_packs_epi32, _mm_set1_epi32,
    };
    let quarters: [__m128i; 4] = bytemuck::cast(bucket.0);
    // SAFETY: SSE2 is part of x86-64.
    unsafe {
        let [a, b, c, d] = quarters.map(|quarter| _mm_cmpeq_epi32(quarter, _mm_set1_epi32(value as i32)));
        _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(a, b), _mm_packs_epi32(c, d))) as u32
    }
}

/// Bit `i` is set if slot `i` holds `value`.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn slots_with(bucket: &Bucket, value: u32) -> u32 {
    bucket.0.iter().enumerate().fold(0, |bits, (slot, &own)| bits | u32::from(own == value) << slot)
}
