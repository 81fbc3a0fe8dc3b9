//! The threads that help a long search.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

/// How long a search runs alone. Starting threads takes a small part of this.
const TIME_ALONE: Duration = Duration::from_millis(4);
const YIELDS_BEFORE_SLEEP: u32 = 2000;
const SLEEP: Duration = Duration::from_micros(100);

pub enum Crew {
    /// No thread has been needed yet.
    Uncalled(Option<NonZeroUsize>),
    Alone,
    Helpers(ThreadPool),
}

/// The work of one helper.
pub type Task<'a> = Box<dyn FnOnce(&mut Shift<'_>) + Send + 'a>;

impl Crew {
    /// How many threads can help a search of this age. They are started when the answer is first above zero.
    pub fn helpers(&mut self, age: Duration) -> usize {
        if let Crew::Uncalled(threads) = *self
            && age >= TIME_ALONE
        {
            let helpers = threads.or_else(|| thread::available_parallelism().ok()).map_or(0, |all| all.get() - 1);
            let pool = (helpers > 0).then(|| ThreadPoolBuilder::new().num_threads(helpers).build().ok());
            *self = pool.flatten().map_or(Crew::Alone, Crew::Helpers);
        }
        match self {
            Crew::Helpers(pool) => pool.current_num_threads(),
            _ => 0,
        }
    }

    /// Runs `lead` on this thread and `tasks` on the helpers. The shift is over as soon as any of them returns.
    pub fn work(&self, tasks: Vec<Task<'_>>, lead: &mut dyn FnMut(&mut Shift<'_>)) {
        let is_over = &AtomicBool::new(false);
        let Crew::Helpers(pool) = self else { return lead(&mut Shift { is_over, idle: 0 }) };
        pool.in_place_scope(|scope| {
            for task in tasks {
                scope.spawn(move |_| task(&mut Shift { is_over, idle: 0 }));
            }
            lead(&mut Shift { is_over, idle: 0 });
        });
    }
}

/// One thread's part in [`Crew::work`].
pub struct Shift<'a> {
    is_over: &'a AtomicBool,
    idle: u32,
}

impl Shift<'_> {
    pub fn goes_on(&self) -> bool {
        !self.is_over.load(Ordering::Relaxed)
    }

    /// Waits a little if no work was found. Most gaps are shorter than it takes to wake a sleeping thread.
    pub fn pace(&mut self, found_work: bool) {
        self.idle = if found_work { 0 } else { self.idle.saturating_add(1) };
        match self.idle {
            0 => {}
            1..YIELDS_BEFORE_SLEEP => thread::yield_now(),
            _ => thread::sleep(SLEEP),
        }
    }
}

// Also on a panic, so that nobody waits for a thread that is gone.
impl Drop for Shift<'_> {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
    }
}
