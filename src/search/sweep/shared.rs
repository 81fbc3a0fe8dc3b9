//! Finishes a sweep on several threads, with the result that one thread would have had.
//!
//! Every thread expands batches, and the first thread alone takes them in, in order. When it falls behind, all threads look
//! up the successors that are waiting, each in its own part of the table.

use super::{Asking, Batch, Flow, Inspector, Quota, Sweep};
use crate::limits::{Alarm, Limit};
use crate::search::run::{Search, Shift, Task};
use crate::search::{Cost, Observer, Problem, Stop, Width};
use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Words of successors that a job is meant to give.
const JOB_WORDS: u64 = 4096;
const MOST_STATES_IN_A_JOB: u64 = 1024;
/// A job that gives this many words ends early, and the first thread does the rest of it.
const MOST_WORDS_IN_A_JOB: usize = 1 << 16;
const JOBS_FOR_EACH_THREAD: usize = 8;
/// Fewer jobs are not worth looking up together.
const FEWEST_JOBS_FORESEEN: usize = 6;

/// Whether the search has helpers, and the layer enough work for them.
pub fn would_pay<P: Problem, O: Observer>(sweep: &Sweep, search: &mut Search<'_, P, O>) -> bool {
    sweep.queue.len() > 1 && search.helpers() > 0 && sweep.queue.len() > job_size(search)
}

fn job_size<P: Problem, O>(search: &Search<'_, P, O>) -> usize {
    let statistics = search.meter.statistics;
    let words_from_a_state =
        (statistics.generated / statistics.expanded.max(1) + 1) * search.problem.width().words() as u64;
    (JOB_WORDS / words_from_a_state).clamp(1, MOST_STATES_IN_A_JOB) as usize
}

pub fn finish<'s, P: Problem, O: Observer>(
    sweep: &mut Sweep,
    search: &mut Search<'s, P, O>,
    inspect: Inspector<'_, 's, P, O>,
) -> Result<(), Stop> {
    let helpers = search.helpers();
    let desk = &Desk(Mutex::new(Trays { waiting: VecDeque::new(), done: Vec::new() }));
    let hire = |_| {
        let (mut problem, alarm) = (search.problem.clone(), search.meter.alarm.clone());
        Box::new(move |shift: &mut Shift<'_>| {
            while shift.goes_on() {
                shift.pace(shift.lend_a_hand() || desk.do_a_job(&mut problem, &alarm));
            }
        }) as Task
    };
    let tasks = (0..helpers).map(hire).collect();
    let mut lead =
        Lead { desk, ready: VecDeque::new(), spare: Vec::new(), window: JOBS_FOR_EACH_THREAD * (helpers + 1) };
    let mut result = Ok(());
    search.crew.clone().work(tasks, &mut |shift| {
        result = lead.run(sweep, search, shift, inspect);
    });
    result
}

struct Desk<C>(Mutex<Trays<C>>);

struct Trays<C> {
    waiting: VecDeque<Job<C>>,
    done: Vec<Job<C>>,
}

struct Job<C> {
    indices: Range<usize>,
    /// A copy, since the sweep's own states move as they grow.
    states: Vec<u64>,
    asking: Asking,
    batch: Batch<C>,
}

impl<C: Cost> Desk<C> {
    fn lock(&self) -> MutexGuard<'_, Trays<C>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether a job was waiting.
    fn do_a_job<P: Problem<Cost = C>>(&self, problem: &mut P, alarm: &Alarm) -> bool {
        let Some(mut job) = self.0.try_lock().ok().and_then(|mut trays| trays.waiting.pop_front()) else {
            return false;
        };
        let quota = Quota { expansions: u64::MAX, successors: MOST_WORDS_IN_A_JOB / problem.width().words(), alarm };
        job.batch.fill(problem, &job.states, job.asking, quota);
        self.lock().done.push(job);
        true
    }

    /// Appends to `ready` the jobs that are done and follow on from it, or from `first_index`. Returns whether any still
    /// waits for a thread.
    fn collect(&self, ready: &mut VecDeque<Job<C>>, first_index: usize) -> bool {
        let Trays { waiting, done } = &mut *self.lock();
        loop {
            let next_index = ready.back().map_or(first_index, |job| job.indices.end);
            let Some(position) = done.iter().position(|job| job.indices.start == next_index) else {
                return !waiting.is_empty();
            };
            ready.push_back(done.swap_remove(position));
        }
    }
}

struct Lead<'a, C> {
    desk: &'a Desk<C>,
    /// Done, and the next to be taken in.
    ready: VecDeque<Job<C>>,
    spare: Vec<Job<C>>,
    /// How many jobs may be out at once.
    window: usize,
}

impl<C: Cost> Lead<'_, C> {
    fn run<'s, P: Problem<Cost = C>, O: Observer>(
        &mut self,
        sweep: &mut Sweep,
        search: &mut Search<'s, P, O>,
        shift: &mut Shift<'_>,
        inspect: Inspector<'_, 's, P, O>,
    ) -> Result<(), Stop> {
        let mut batch = Batch::new(search.problem.width().words());
        while shift.goes_on() && sweep.has_work(search)? {
            let flow = if sweep.queue.len() > job_size(search) {
                self.share_layer(sweep, search, shift, inspect)?
            } else {
                sweep.step(search, &mut batch, sweep.queue.end, inspect)?
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn share_layer<'s, P: Problem<Cost = C>, O: Observer>(
        &mut self,
        sweep: &mut Sweep,
        search: &mut Search<'s, P, O>,
        shift: &mut Shift<'_>,
        inspect: Inspector<'_, 's, P, O>,
    ) -> Flow {
        let (words, asking) = (search.problem.width().words(), sweep.asking(search));
        let (mut handed_out, mut jobs_out) = (sweep.queue.start, 0);
        while shift.goes_on() && !sweep.queue.is_empty() {
            let has_work_waiting = self.desk.collect(&mut self.ready, sweep.queue.start);
            if !has_work_waiting && self.ready.len() >= FEWEST_JOBS_FORESEEN && sweep.visited.can_foresee() {
                self.foresee(sweep, search)?;
            }
            while jobs_out < self.window && handed_out < sweep.queue.end {
                let indices = handed_out..sweep.queue.end.min(handed_out + job_size(search));
                let (mut states, batch) =
                    self.spare.pop().map_or_else(|| (Vec::new(), Batch::new(words)), |job| (job.states, job.batch));
                states.clear();
                states.extend_from_slice(&sweep.visited.states()[indices.start * words..indices.end * words]);
                (handed_out, jobs_out) = (indices.end, jobs_out + 1);
                self.desk.lock().waiting.push_back(Job { indices, states, asking, batch });
            }
            let Some(mut job) = self.ready.pop_front() else {
                shift.pace(self.desk.do_a_job(&mut search.problem, &search.meter.alarm));
                continue;
            };
            shift.pace(true);
            let mut flow = sweep.take(search, &job.batch, inspect)?;
            while flow.is_continue() && sweep.queue.start < job.indices.end {
                flow = sweep.step(search, &mut job.batch, job.indices.end, inspect)?;
            }
            if flow.is_break() {
                return Ok(flow);
            }
            jobs_out -= 1;
            self.spare.push(job);
        }
        Ok(ControlFlow::Continue(()))
    }

    fn foresee<P: Problem, O>(&self, sweep: &mut Sweep, search: &Search<'_, P, O>) -> Result<(), Limit> {
        // What a job has left undone comes before the jobs after it.
        let unfinished = self.ready.iter().position(|job| job.batch.ends.len() < job.indices.len());
        let jobs = self.ready.iter().take(unfinished.map_or(usize::MAX, |position| position + 1));
        let lists: Vec<&[u64]> = jobs.map(|job| job.batch.successors.states()).collect();
        sweep.visited.foresee(&lists, &search.crew, search.meter.limits)
    }
}
