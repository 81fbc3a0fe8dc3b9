//! Bounds on time, memory and nodes, shared by the compiler and every search.

mod memory;

pub use memory::memory_in_use;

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
}
