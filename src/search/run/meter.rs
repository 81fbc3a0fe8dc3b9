//! Counts the work and holds it to the limits.

use crate::limits::{Alarm, Limit, Limits};
use crate::search::{Progress, Statistics};
use std::time::{Duration, Instant};

/// The time that is aimed at between two checks.
const CHECK_EVERY: Duration = Duration::from_micros(250);
const CHECK_MEMORY_EVERY: Duration = Duration::from_millis(2);
const LONGEST_STRIDE: u64 = 1 << 14;

pub struct Meter<'a> {
    pub statistics: Statistics,
    pub limits: &'a Limits,
    pub alarm: Alarm,
    progress: Option<&'a Progress>,
    max_nodes: u64,
    /// The number of expansions at which to check next, `stride` after the last check.
    next_check: u64,
    stride: u64,
    began: Instant,
    checked: Instant,
    checked_memory: Instant,
}

impl<'a> Meter<'a> {
    pub fn new(limits: &'a Limits, alarm: Alarm, progress: Option<&'a Progress>) -> Self {
        let now = Instant::now();
        Meter {
            statistics: Statistics::default(),
            limits,
            alarm,
            progress,
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            next_check: 0,
            stride: 1,
            began: now,
            checked: now,
            checked_memory: now,
        }
    }

    /// Counts an expansion, if the limit on nodes allows one more.
    #[inline(always)]
    pub fn admit(&mut self) -> Result<(), Limit> {
        if self.statistics.expanded >= self.max_nodes {
            return Err(Limit::Nodes);
        }
        self.statistics.expanded += 1;
        Ok(())
    }

    pub fn nodes_left(&self) -> u64 {
        self.max_nodes - self.statistics.expanded
    }

    /// How many expansions may go by without a word to the meter.
    #[inline(always)]
    pub fn nodes_until_due(&self) -> u64 {
        self.next_check.min(self.max_nodes).saturating_sub(self.statistics.expanded)
    }

    /// Tests the other limits. It is cheap enough for every step.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Limit> {
        if self.is_due() { self.check() } else { Ok(()) }
    }

    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.statistics.expanded >= self.next_check || self.alarm.is_ringing()
    }

    #[cold]
    pub fn check(&mut self) -> Result<(), Limit> {
        let now = Instant::now();
        self.stride = if now - self.checked < CHECK_EVERY { 2 * self.stride } else { self.stride / 2 };
        self.stride = self.stride.clamp(1, LONGEST_STRIDE);
        self.next_check = self.statistics.expanded + self.stride;
        self.checked = now;
        self.publish();
        if now - self.checked_memory >= CHECK_MEMORY_EVERY {
            self.checked_memory = now;
            self.limits.reserve(0)?;
        }
        self.limits.poll()
    }

    pub fn publish(&self) {
        if let Some(progress) = self.progress {
            progress.publish(self.statistics);
        }
    }

    /// The time from the beginning to the last check.
    pub fn age(&self) -> Duration {
        self.checked - self.began
    }

    /// Begins again from nothing, and returns the counts so far.
    pub fn restart(&mut self) -> Statistics {
        self.began = Instant::now();
        self.checked = self.began;
        self.next_check = self.stride;
        std::mem::take(&mut self.statistics)
    }
}
