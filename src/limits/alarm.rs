//! A flag that can be tested at every step, where reading the clock would cost too much.

use super::Limits;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(4);

/// Rings soon after the deadline or an interrupt, however long each step of the work takes.
#[derive(Debug, Clone)]
pub struct Alarm(Arc<AtomicBool>);

impl Alarm {
    /// With a deadline this starts a thread, which ends once every clone of the alarm is gone.
    pub fn new(limits: &Limits) -> Alarm {
        if limits.deadline.is_none() {
            return Alarm(limits.interrupt.clone());
        }
        let ringing = Arc::new(AtomicBool::new(false));
        let (flag, watched) = (Arc::downgrade(&ringing), limits.clone());
        let watcher = thread::Builder::new().spawn(move || {
            while flag.strong_count() > 0 && watched.poll().is_ok() {
                thread::sleep(TICK);
            }
            if let Some(flag) = flag.upgrade() {
                flag.store(true, Ordering::Relaxed);
            }
        });
        // With nobody to watch the clock the alarm always rings, and its owner polls at every step.
        ringing.fetch_or(watcher.is_err(), Ordering::Relaxed);
        Alarm(ringing)
    }

    /// When it rings, [`Limits::poll`] tells why.
    #[inline(always)]
    pub fn is_ringing(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Where generated code can see whether it rings.
    pub(crate) fn address(&self) -> *const bool {
        self.0.as_ptr()
    }
}
