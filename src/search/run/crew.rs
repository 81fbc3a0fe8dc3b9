//! The threads that help a long search.

use crate::limits::Limit;
use rayon::{ThreadPool, ThreadPoolBuilder, Yield};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

/// How long a search runs alone. Starting threads takes a small part of this.
const TIME_ALONE: Duration = Duration::from_millis(8);
const YIELDS_BEFORE_SLEEP: u32 = 2000;
const SLEEP: Duration = Duration::from_micros(100);

#[derive(Clone)]
pub enum Crew {
    /// No thread has been needed yet.
    Uncalled(Option<NonZeroUsize>),
    Alone,
    Helpers(Arc<ThreadPool>),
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
            let pool = (helpers > 0).then(|| ThreadPoolBuilder::new().num_threads(helpers).build().ok().map(Arc::new));
            *self = pool.flatten().map_or(Crew::Alone, Crew::Helpers);
        }
        self.size() - 1
    }

    /// How many threads there are now, with this one.
    pub fn size(&self) -> usize {
        if let Crew::Helpers(pool) = self { pool.current_num_threads() + 1 } else { 1 }
    }

    /// Runs `lead` on this thread and one of `tasks` on each helper. The shift is over as soon as any of them returns.
    pub fn work(&self, tasks: Vec<Task<'_>>, lead: &mut dyn FnMut(&mut Shift<'_>)) {
        let (is_over, tasks) = (&AtomicBool::new(false), Pile::new(tasks.into_iter()));
        let Crew::Helpers(pool) = self else { return lead(&mut Shift::new(is_over)) };
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| tasks.take().into_iter().for_each(|task| task(&mut Shift::new(is_over))));
            lead(&mut Shift::new(is_over));
        });
    }

    /// Does `work` on each item, on this thread and on helpers that are idle or [lend a hand](Shift::lend_a_hand). Returns
    /// one of the errors, if there are any.
    pub fn deal<T>(
        &self,
        mut items: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), Limit> + Sync,
    ) -> Result<(), Limit> {
        let hands = items.len().min(self.size());
        let (Crew::Helpers(pool), 2..) = (self, hands) else { return items.try_for_each(work) };
        let (items, failure, busy) = (Pile::new(items), OnceLock::new(), Arc::new(()));
        let play = || std::iter::from_fn(|| items.take()).try_for_each(&work).map_err(|limit| failure.set(limit));
        pool.in_place_scope(|scope| {
            for token in (1..hands).map(|_| busy.clone()) {
                scope.spawn(move |_| drop((play(), token)));
            }
            _ = play();
            // The scope would wait too, but asleep, and waking takes as long as the work.
            while Arc::strong_count(&busy) > 1 {
                thread::yield_now();
            }
        });
        failure.into_inner().map_or(Ok(()), Err)
    }
}

/// Items for several threads to take from.
struct Pile<Items>(Mutex<Items>);

impl<Items: Iterator> Pile<Items> {
    fn new(items: Items) -> Self {
        Pile(Mutex::new(items))
    }

    fn take(&self) -> Option<Items::Item> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).next()
    }
}

/// One thread's part in [`Crew::work`].
pub struct Shift<'a> {
    is_over: &'a AtomicBool,
    idle: u32,
}

impl<'a> Shift<'a> {
    fn new(is_over: &'a AtomicBool) -> Self {
        Shift { is_over, idle: 0 }
    }

    /// Helps with what the lead is [dealing](Crew::deal), and returns whether there was anything.
    pub fn lend_a_hand(&self) -> bool {
        rayon::yield_now() == Some(Yield::Executed)
    }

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
