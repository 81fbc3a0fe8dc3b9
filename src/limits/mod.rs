//! Bounds on time, memory and nodes, shared by the compiler and every search.

mod alarm;
mod memory;
mod units;

pub use alarm::Alarm;
pub use memory::memory_in_use;
pub use units::{duration, size};

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// What a piece of work may use. The default sets no limit but that of the machine's memory.
#[derive(Debug, Clone, Default)]
pub struct Limits {
    pub deadline: Option<Instant>,
    /// Bytes, for the whole process. `None` is 80% of what the process may have.
    pub memory: Option<u64>,
    pub nodes: Option<u64>,
    /// Set from any thread to stop the work.
    pub interrupt: Arc<AtomicBool>,
}

/// The limit that cut a piece of work short.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    Nodes,
    Interrupt,
}

impl Limits {
    /// Tests the clock and the interrupt flag. It costs some tens of nanoseconds.
    pub fn poll(&self) -> Result<(), Limit> {
        if self.interrupt.load(Ordering::Relaxed) {
            return Err(Limit::Interrupt);
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Limit::Time),
            _ => Ok(()),
        }
    }

    /// Tests whether the process may grow by `bytes`. It asks the operating system, so call it for large steps only.
    pub fn reserve(&self, bytes: usize) -> Result<(), Limit> {
        self.spare_memory(memory_in_use().saturating_add(bytes as u64)).map(drop)
    }

    /// How many bytes are sure to be left if the process uses `used`.
    pub fn spare_memory(&self, used: u64) -> Result<u64, Limit> {
        self.memory.unwrap_or_else(|| memory::default_limit(used)).checked_sub(used).ok_or(Limit::Memory)
    }

    /// Makes room in `items` for `additional` more, if the memory limit allows.
    #[inline(always)]
    pub fn make_room<T>(&self, items: &mut Vec<T>, additional: usize) -> Result<(), Limit> {
        if items.capacity() - items.len() >= additional { Ok(()) } else { self.enlarge(items, additional) }
    }

    #[cold]
    fn enlarge<T>(&self, items: &mut Vec<T>, additional: usize) -> Result<(), Limit> {
        let capacity = self.next_capacity::<T>(items.capacity(), items.len().saturating_add(additional))?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| Limit::Memory)
    }

    /// The capacity to which an array may grow in order to hold `needed` items. A large one grows in small steps, so
    /// that little of the allowance goes unused.
    pub fn next_capacity<T>(&self, capacity: usize, needed: usize) -> Result<usize, Limit> {
        let step = if capacity * size_of::<T>() < 8 * LARGE_STEP { capacity } else { capacity / 4 };
        let next = needed.max(capacity + step);
        // Linux moves the pages of a large array. Elsewhere the old copy and the new exist side by side.
        let growth = if cfg!(target_os = "linux") { next - capacity } else { next };
        self.reserve_if_large(growth.saturating_mul(size_of::<T>()))?;
        Ok(next)
    }

    /// Does `work` on each item and its position, and polls now and then. An item should take microseconds.
    pub(crate) fn polling<T>(
        &self,
        items: impl Iterator<Item = T>,
        mut work: impl FnMut(usize, T),
    ) -> Result<(), Limit> {
        items.enumerate().try_for_each(|(position, item)| {
            work(position, item);
            if position % 512 == 511 { self.poll() } else { Ok(()) }
        })
    }

    /// As [`reserve`](Self::reserve), letting small steps pass unasked.
    pub fn reserve_if_large(&self, bytes: usize) -> Result<(), Limit> {
        if bytes < LARGE_STEP { Ok(()) } else { self.reserve(bytes) }
    }
}

/// Bytes of growth that are worth a question to the operating system.
const LARGE_STEP: usize = 1 << 20;

/// The stack of a thread that compiles. A program's main thread may have as little as 1 MB.
pub(crate) const STACK_BYTES: usize = 64 << 20;

/// Runs one level of a recursive walk, on a new stack if this one is nearly used up.
#[inline]
pub(crate) fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(512 << 10, 4 << 20, level)
}
