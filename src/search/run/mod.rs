//! What every algorithm works with: the problem, the bounds, the meter, and a place for what it finds.

pub mod ask;
mod crew;
mod findings;
mod meter;
mod solutions;

pub use crew::{Crew, Shift, Task};
pub use findings::Findings;
pub use meter::Meter;
pub use solutions::{Counted, Listener, Solutions};

use super::{Control, Cost, Event, FaultSite, Observer, Options, Path, Problem, Question, Stop, Successors, Wanted};
use crate::limits::{Alarm, Limit};

pub struct Search<'a, P: Problem, O> {
    pub problem: P,
    pub options: &'a Options,
    pub observer: &'a mut O,
    pub meter: Meter<'a>,
    pub crew: Crew,
    pub solutions: Solutions<'a>,
    pub findings: Findings,
    pub max_depth: u32,
    /// Below [`Cost::MAX`], so that one test catches both the cost limit and an overflow.
    pub max_cost: P::Cost,
    /// Whether to drop a path when its cost plus the estimate is beyond the cost limit.
    pub trusts_estimates: bool,
}

impl<'a, P: Problem, O: Observer> Search<'a, P, O> {
    pub fn new(
        problem: P,
        options: &'a Options,
        control: &'a Control,
        listener: Option<Listener<'a>>,
        observer: &'a mut O,
    ) -> Self {
        let meter = Meter::new(&control.limits, Alarm::new(&control.limits), Some(&control.progress));
        let mut search = Search::alone(problem, options, meter, observer);
        search.solutions = Solutions::new(options.wanted, listener);
        // Listing solutions, telling an observer and stopping at an exact node all go one step at a time.
        if !O::WATCHES && options.wanted != Wanted::All && control.limits.nodes.is_none() {
            search.crew = Crew::Uncalled(control.threads);
        }
        search
    }

    /// A search that calls on no other thread.
    pub fn alone(problem: P, options: &'a Options, meter: Meter<'a>, observer: &'a mut O) -> Self {
        let representable = P::Cost::MAX.just_below();
        Search {
            problem,
            options,
            observer,
            meter,
            crew: Crew::Alone,
            solutions: Solutions::new(options.wanted, None),
            findings: Findings::default(),
            max_depth: options.depth_limit.map_or(u32::MAX, |limit| u32::try_from(limit).unwrap_or(u32::MAX)),
            max_cost: options.cost_limit.map_or(representable, |limit| P::Cost::within(limit).min(representable)),
            trusts_estimates: false,
        }
    }

    #[inline(always)]
    pub fn tell<'e>(&mut self, event: impl FnOnce() -> Event<'e>) {
        if O::WATCHES {
            self.observer.observe(event());
        }
    }

    /// How many threads can help now.
    pub fn helpers(&mut self) -> usize {
        self.crew.helpers(self.meter.age())
    }

    /// The heuristic's estimate, or 0 if the search goes without.
    pub fn estimate(&mut self, state: &[u64]) -> Result<P::Cost, Question> {
        if self.options.heuristic {
            self.problem.estimate(state).map_err(|_| Question::Estimate)
        } else {
            Ok(P::Cost::ZERO)
        }
    }

    /// As [`ask::expand_estimated`], with estimates of 0 if the search goes without the heuristic.
    #[inline(always)]
    pub fn expand_estimated(
        &mut self,
        state: &[u64],
        estimate: P::Cost,
        out: &mut Successors<P::Cost>,
    ) -> Result<bool, Question> {
        if self.options.heuristic {
            return ask::expand_estimated(&mut self.problem, state, estimate, out);
        }
        ask::expand_unguided(&mut self.problem, state, out).map(|()| true)
    }

    /// Notes that a path was dropped for costing more than [`max_cost`](Self::max_cost).
    pub fn cut_by_cost(&mut self) {
        match self.options.cost_limit {
            Some(_) => self.findings.cut_by_cost = true,
            None => self.findings.overflowed = true,
        }
    }

    /// Records a solution, and returns whether it is new. Its path is worked out only if it is wanted.
    pub fn found(&mut self, goal: &[u64], path: impl FnOnce(&mut P) -> Result<Path, Stop>) -> Result<bool, Stop> {
        if !self.solutions.count(goal)? {
            return Ok(false);
        }
        if self.options.wanted != Wanted::Count {
            let path = path(&mut self.problem)?;
            if path.cost() == P::Cost::MAX.amount() {
                return Err(Stop::CostOverflow);
            }
            self.solutions.keep(path)?;
        }
        Ok(true)
    }
}

/// A [`Stop`] at the current state, before the path to it has been worked out.
#[derive(Debug, Clone, Copy)]
pub enum Failure {
    Limit(Limit),
    Fault(Question),
}

impl Failure {
    pub fn into_stop(self, path: impl FnOnce() -> Result<Path, Stop>) -> Stop {
        match self {
            Failure::Limit(limit) => Stop::Limit(limit),
            Failure::Fault(question) => {
                path().map_or_else(|stop| stop, |path| Stop::Fault(Box::new(FaultSite { path, question })))
            }
        }
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Failure {
        Failure::Limit(limit)
    }
}

impl From<Question> for Failure {
    fn from(question: Question) -> Failure {
        Failure::Fault(question)
    }
}
