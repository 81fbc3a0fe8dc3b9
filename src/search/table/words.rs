//! Operations on packed states, which unroll when the width is fixed.

use crate::search::Width;

/// The state at `index` among `states`, which lie one after another.
#[inline(always)]
pub fn nth(width: impl Width, states: &[u64], index: usize) -> &[u64] {
    let first = index * width.words();
    &states[first..first + width.words()]
}

#[inline(always)]
pub fn nth_mut(width: impl Width, states: &mut [u64], index: usize) -> &mut [u64] {
    let first = index * width.words();
    &mut states[first..first + width.words()]
}

/// Zero if the states are equal. It does not branch on their words.
#[inline(always)]
pub fn difference(one: &[u64], other: &[u64]) -> u64 {
    one.iter().zip(other).fold(0, |bits, (one, other)| bits | (one ^ other))
}

pub const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
/// By how much [`quick_hash`] rotates between words.
pub const QUICK_ROTATION: u32 = 26;

/// Weaker than [`hash`], for a table that is mostly empty.
#[inline(always)]
pub fn quick_hash(state: &[u64]) -> u64 {
    state.iter().fold(0, |mixed: u64, &word| (mixed.rotate_left(QUICK_ROTATION) ^ word).wrapping_mul(GOLDEN_RATIO))
}

/// The high bits are the well-mixed ones.
#[inline(always)]
pub fn hash(state: &[u64]) -> u64 {
    const KEYS: [u64; 3] = [0x243F_6A88_85A3_08D3, GOLDEN_RATIO, 0xD6E8_FEB8_6659_FD93];
    let fold = |one: u64, other: u64| {
        let product = u128::from(one) * u128::from(other);
        product as u64 ^ (product >> 64) as u64
    };
    let (pairs, rest) = state.as_chunks::<2>();
    // The sum keeps the earlier words even if a factor happens to be zero.
    let mixed = pairs.iter().fold(KEYS[0], |mixed, &[low, high]| fold(mixed ^ low, KEYS[1] ^ high).wrapping_add(mixed));
    rest.iter().fold(mixed, |mixed, &word| fold(mixed ^ word, KEYS[1])).wrapping_mul(KEYS[2])
}
