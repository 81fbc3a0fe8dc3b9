//! Breadth-first search at full speed: a batch of states at a time, and nothing stored but the states.
//!
//! The set of states is also the queue. A state's parent is found again when a path is wanted, by expanding the batch
//! that it came from once more.

mod batch;
mod shared;

pub use batch::{Asking, Batch, Quota};

use super::path::Backwards;
use super::run::{Failure, Search};
use super::table::Visited;
use super::{Cost, Observer, Path, Problem, Question, Stop, Successors, Wanted, Width};
use crate::limits::{Limit, Limits};
use std::ops::{ControlFlow, Range};

const BATCH_STATES: usize = 256;
/// Where every solution's path is wanted, parents must be quick to find.
const BATCH_STATES_FOR_PATHS: usize = 8;
/// Words of successors at which a batch ends, so that it stays in the cache.
const BATCH_WORDS: usize = 1024;

pub struct Sweep {
    pub visited: Visited,
    /// How many states lie at each distance from the start, up to the layer that is being expanded.
    pub layers: Vec<u64>,
    asking: Asking,
    /// The states of the current layer that have yet to be expanded.
    queue: Range<usize>,
    origins: Vec<Origin>,
}

/// The states from `first_child` on were reached from those from `first_parent` on.
struct Origin {
    first_parent: u32,
    first_child: u32,
}

/// A batch whose successors have just joined the sweep.
pub struct Taken<'a, C> {
    pub sweep: &'a Sweep,
    pub batch: &'a Batch<C>,
    /// The index of the batch's first state.
    pub first_parent: usize,
    /// The indices of the successors that were new.
    pub children: Range<usize>,
}

pub type Flow = Result<ControlFlow<()>, Stop>;
pub type Inspector<'i, 's, P, O> = &'i mut dyn FnMut(&mut Search<'s, P, O>, Taken<'_, <P as Problem>::Cost>) -> Flow;

impl Sweep {
    pub fn new(problem: &impl Problem, asking: Asking) -> Sweep {
        let visited = Visited::new(&problem.start(), problem.state_bits());
        Sweep { visited, layers: Vec::new(), asking, queue: 0..0, origins: Vec::new() }
    }

    /// Goes layer by layer from the start, showing each batch to `inspect`, until that breaks or no state is left.
    pub fn run<'s, P: Problem, O: Observer>(
        &mut self,
        search: &mut Search<'s, P, O>,
        inspect: Inspector<'_, 's, P, O>,
    ) -> Result<(), Stop> {
        let mut batch = Batch::new(search.problem.width().words());
        while self.has_work(search)? {
            if shared::would_pay(self, search) {
                return shared::finish(self, search, inspect);
            }
            if self.step(search, &mut batch, self.queue.end, inspect)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Moves on to the next layer if this one is done.
    #[inline]
    fn has_work<P: Problem, O: Observer>(&mut self, search: &mut Search<'_, P, O>) -> Result<bool, Limit> {
        if self.queue.is_empty() && self.queue.end < self.visited.len() {
            self.queue.end = self.visited.len();
            search.meter.limits.make_room(&mut self.layers, 1)?;
            self.layers.push(self.queue.len() as u64);
        }
        if self.is_at_limit(search) && self.asking == Asking::Moves {
            search.findings.cut_by_depth = true;
            return Ok(false);
        }
        Ok(!self.queue.is_empty())
    }

    fn is_at_limit<P: Problem, O>(&self, search: &Search<'_, P, O>) -> bool {
        self.layers.len() > search.max_depth as usize
    }

    fn asking<P: Problem, O>(&self, search: &Search<'_, P, O>) -> Asking {
        if self.is_at_limit(search) { Asking::Goal } else { self.asking }
    }

    /// Expands one batch from the front of the queue, ending before the state at `end`.
    fn step<'s, P: Problem, O: Observer>(
        &mut self,
        search: &mut Search<'s, P, O>,
        batch: &mut Batch<P::Cost>,
        end: usize,
        inspect: Inspector<'_, 's, P, O>,
    ) -> Flow {
        let words = search.problem.width().words();
        let most = if search.options.wanted == Wanted::All { BATCH_STATES_FOR_PATHS } else { BATCH_STATES };
        let states = &self.visited.states()[self.queue.start * words..end.min(self.queue.start + most) * words];
        let (asking, meter) = (self.asking(search), &search.meter);
        let quota = Quota { expansions: meter.nodes_left(), successors: BATCH_WORDS / words, alarm: &meter.alarm };
        batch.fill(&mut search.problem, states, asking, quota);
        self.take(search, batch, inspect)
    }

    /// Takes in a batch that was filled from the front of the queue.
    fn take<'s, P: Problem, O: Observer>(
        &mut self,
        search: &mut Search<'s, P, O>,
        batch: &Batch<P::Cost>,
        inspect: Inspector<'_, 's, P, O>,
    ) -> Flow {
        let (first_parent, first_child, limits) = (self.queue.start, self.visited.len(), search.meter.limits);
        self.visited.add_all(batch.successors.states(), &search.crew, limits)?;
        let children = first_child..self.visited.len();
        if !children.is_empty() {
            let first_child = u32::try_from(first_child).map_err(|_| Limit::Memory)?;
            limits.make_room(&mut self.origins, 1)?;
            self.origins.push(Origin { first_parent: first_parent as u32, first_child });
        }
        self.queue.start += batch.ends.len();
        search.findings.cut_by_depth |= self.is_at_limit(search) && batch.goals.len() < batch.ends.len();
        let statistics = &mut search.meter.statistics;
        statistics.expanded += batch.expanded;
        statistics.generated += batch.successors.len() as u64;
        statistics.stored = children.end as u64;

        if inspect(search, Taken { sweep: self, batch, first_parent, children })?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        if let Some(failure) = batch.failure {
            return Err(failure.into_stop(|| self.path_to(&mut search.problem, self.queue.start, limits)));
        }
        search.meter.tick()?;
        Ok(ControlFlow::Continue(()))
    }

    /// The path by which the state at `index` was first reached.
    pub fn path_to<P: Problem>(&self, problem: &mut P, mut index: usize, limits: &Limits) -> Result<Path, Stop> {
        let words = problem.width().words();
        let mut path = Backwards::from(self.visited.state(index));
        let mut successors = Successors::new(words);
        let mut origins = &self.origins[..];
        while index > 0 {
            // Most often the origin is the one just before the last.
            let is_before = |origin: &Origin| origin.first_child as usize <= index;
            if !origins.last().is_some_and(is_before) {
                origins = &origins[..origins.partition_point(is_before)];
            }
            let (origin, earlier) = origins.split_last().expect("every state but the start has an origin");
            let child = self.visited.state(index);
            let (parent, place) = (origin.first_parent as usize..index)
                .find_map(|parent| {
                    successors.clear();
                    self.asking.ask(problem, self.visited.state(parent), &mut successors).ok()?;
                    Some((parent, successors.states().chunks_exact(words).position(|state| state == child)?))
                })
                .expect("a problem gives the same successors each time");
            path.make_room(words, limits)?;
            path.prepend(self.visited.state(parent), successors.moves()[place], successors.costs()[place]);
            (index, origins) = (parent, earlier);
        }
        Ok(path.finish())
    }
}

impl<C: Cost> Taken<'_, C> {
    /// The index of the first child that is a goal. If there is one, or the test faults, the statistics are set back to
    /// where they stood when that child was generated.
    pub fn first_goal<P: Problem<Cost = C>, O>(&self, search: &mut Search<'_, P, O>) -> Result<Option<usize>, Stop> {
        let words = search.problem.width().words();
        let states = self.sweep.visited.states()[self.children.start * words..].chunks_exact(words);
        for (index, state) in self.children.clone().zip(states) {
            let is_goal = search.problem.is_goal(state);
            if is_goal != Ok(false) {
                let successors = &self.batch.successors;
                let before = successors.states().chunks_exact(words).take_while(|&other| other != state).count();
                let parent = self.batch.ends.partition_point(|&end| end <= before);
                let statistics = &mut search.meter.statistics;
                statistics.expanded -= (self.batch.ends.len() - parent - 1) as u64;
                statistics.generated -= (successors.len() - self.batch.ends[parent]) as u64;
                statistics.stored = index as u64 + 1;
                let path = || self.sweep.path_to(&mut search.problem, index, search.meter.limits);
                return is_goal.map(|_| Some(index)).map_err(|_| Failure::Fault(Question::Goal).into_stop(path));
            }
            if search.meter.alarm.is_ringing() {
                search.meter.check()?;
            }
        }
        Ok(None)
    }
}
