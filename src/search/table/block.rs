//! Zeroed arrays that move to huge pages once they are large. That spares most page faults and TLB misses.

use crate::limits::{Limit, Limits};
use crate::search::run::Crew;
use bytemuck::Zeroable;
use memmap2::MmapMut;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

const HUGE_PAGE: usize = 2 << 20;
/// Clearing one huge page takes about as long as faulting in this many bytes of small ones.
const WORTH_A_HUGE_PAGE: usize = 256 << 10;

#[derive(Debug)]
pub struct Block<T> {
    /// The first of `len` initialised items in `backing`.
    first: NonNull<T>,
    len: usize,
    backing: Backing<T>,
}

#[derive(Debug)]
enum Backing<T> {
    Heap(Vec<T>),
    Pages(MmapMut),
}

// SAFETY: a block owns its items, as a `Vec` does.
unsafe impl<T: Send> Send for Block<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Block<T> {}

impl<T: Zeroable + Copy> Block<T> {
    pub fn new() -> Self {
        Vec::new().into()
    }

    /// At least `len` items. Large blocks take up memory only as they are written.
    pub fn zeroed(len: usize) -> Result<Self, Limit> {
        if len.saturating_mul(size_of::<T>()) < WORTH_A_HUGE_PAGE {
            return Ok(vec![T::zeroed(); len].into());
        }
        let pages = MmapMut::map_anon(Self::mapped_bytes(len)?).map_err(|_| Limit::Memory)?;
        // The advice is refused where there are no huge pages, and small ones serve.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Block::over(Backing::Pages(pages)))
    }

    /// Grows to at least `len` items, keeping those that it has.
    #[inline(always)]
    pub fn reach(&mut self, len: usize, limits: &Limits) -> Result<(), Limit> {
        if len <= self.len { Ok(()) } else { self.grow(len, limits) }
    }

    #[cold]
    fn grow(&mut self, needed: usize, limits: &Limits) -> Result<(), Limit> {
        let len = limits.next_capacity::<T>(self.len, needed)?;
        #[cfg(target_os = "linux")]
        if let Backing::Pages(pages) = &mut self.backing {
            let anywhere = memmap2::RemapOptions::new().may_move(true);
            // SAFETY: the mapping is anonymous, so all of its new length is backed, and nothing borrows from it.
            unsafe { pages.remap(Self::mapped_bytes(len)?, anywhere) }.map_err(|_| Limit::Memory)?;
            (self.first, self.len) = self.backing.items();
            return Ok(());
        }
        let mut larger = Block::zeroed(len)?;
        larger[..self.len].copy_from_slice(self);
        *self = larger;
        Ok(())
    }

    /// Has each thread fault in one of the huge pages from the item `first` on, which one thread alone would wait for in
    /// turn. Those items are not in use. Returns where the pages end.
    #[cold]
    pub(super) fn warm_up(&mut self, first: usize, crew: &Crew) -> Result<usize, Limit>
    where
        T: Send,
    {
        let page = HUGE_PAGE / size_of::<T>();
        let first = first.next_multiple_of(page).min(self.len);
        // A small block is not to take up much more than it holds.
        let end = self.len.min(first + (crew.size() * page).min(first));
        crew.deal(self[first..end].chunks_mut(page), |items| {
            items[0] = T::zeroed();
            Ok(())
        })?;
        Ok(end)
    }

    fn mapped_bytes(len: usize) -> Result<usize, Limit> {
        len.checked_mul(size_of::<T>()).and_then(|bytes| bytes.checked_next_multiple_of(HUGE_PAGE)).ok_or(Limit::Memory)
    }

    fn over(mut backing: Backing<T>) -> Self {
        let (first, len) = backing.items();
        Block { first, len, backing }
    }
}

impl<T: Zeroable + Copy> From<Vec<T>> for Block<T> {
    fn from(items: Vec<T>) -> Self {
        Block::over(Backing::Heap(items))
    }
}

impl<T> Backing<T> {
    fn items(&mut self) -> (NonNull<T>, usize) {
        const { assert!(align_of::<T>() <= 4096, "a page must be aligned for the items") };
        match self {
            Backing::Heap(items) => (NonNull::from(&mut items[..]).cast(), items.len()),
            Backing::Pages(pages) => (NonNull::from(&mut pages[..]).cast(), pages.len() / size_of::<T>()),
        }
    }
}

impl<T> Deref for Block<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `backing` holds `len` aligned items at `first`, each zero (which is valid) or written since.
        unsafe { std::slice::from_raw_parts(self.first.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Block<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and the borrow of `self` is exclusive.
        unsafe { std::slice::from_raw_parts_mut(self.first.as_ptr(), self.len) }
    }
}
