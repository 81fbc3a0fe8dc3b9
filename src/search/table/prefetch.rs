//! Hints that start to fetch `items[index]` from memory. Any index is harmless.

/// Into the nearest cache.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    fetch::<true, T>(items.as_ptr().wrapping_add(index));
}

/// Into the second cache, which can have more requests under way.
#[inline(always)]
pub fn prefetch_far<T>(items: &[T], index: usize) {
    fetch::<false, T>(items.as_ptr().wrapping_add(index));
}

#[inline(always)]
fn fetch<const IS_NEAR: bool, T>(_address: *const T) {
    // SAFETY: SSE is part of x86-64, and a prefetch never faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        if IS_NEAR {
            _mm_prefetch::<_MM_HINT_T0>(_address.cast())
        } else {
            _mm_prefetch::<_MM_HINT_T1>(_address.cast())
        }
    }
    // SAFETY: a prefetch never faults and changes nothing.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) _address, options(nostack, readonly, preserves_flags));
    }
}
