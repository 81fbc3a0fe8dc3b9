//! One cache line of the index.

pub const SLOTS: usize = 12;

/// The ids of up to twelve states, each with a byte of its hash. Slots fill from the first, and a free one has tag 0.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub struct Bucket {
    /// Those past the slots stay 0.
    pub tags: [u8; 16],
    pub ids: [u32; SLOTS],
}

// SAFETY: the fields are integers.
unsafe impl bytemuck::Zeroable for Bucket {}

impl Bucket {
    /// Bit `i` is set if slot `i` has `tag` or is free. Bit [`SLOTS`] is always set.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn candidates(&self, tag: u8) -> u32 {
        use std::arch::x86_64::{__m128i, _mm_cmpeq_epi8, _mm_movemask_epi8, _mm_or_si128, _mm_set1_epi8};
        let tags: __m128i = bytemuck::cast(self.tags);
        // SAFETY: SSE2 is part of x86-64.
        unsafe {
            let having = |tag: u8| _mm_cmpeq_epi8(tags, _mm_set1_epi8(tag as i8));
            _mm_movemask_epi8(_mm_or_si128(having(tag), having(0))) as u32
        }
    }

    /// Bit `i` is set if slot `i` has `tag` or is free. Bit [`SLOTS`] is always set.
    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    pub fn candidates(&self, tag: u8) -> u32 {
        self.tags.iter().enumerate().fold(0, |bits, (slot, &own)| bits | u32::from((own == tag) | (own == 0)) << slot)
    }
}
