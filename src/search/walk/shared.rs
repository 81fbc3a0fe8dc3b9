//! Finishes a walk on several threads, with the result that one thread would have had.
//!
//! What is left of the walk is a row of pieces, in the order in which one thread would take them. Each thread works on
//! the first free piece for a short time, and puts in its place a report followed by the remainder, cut up again. Reports
//! count only once they reach the front of the row, so work past the first solution or fault is never seen.

use super::records::Word;
use super::stack::Stack;
use super::trail::Trail;
use super::{Halt, Pause, Walk};
use crate::limits::{Limit, Limits};
use crate::search::run::{Counted, Findings, Meter, Search, Shift, Task};
use crate::search::{Observer, Path, Problem, Statistics, Stop, Unobserved, Wanted, Width};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const SLICE: Duration = Duration::from_millis(2);
/// A slice lasts this much longer for each word of the stack, so that copying stays a small part of it.
const SLICE_FOR_EACH_WORD: Duration = Duration::from_nanos(200);
const MOST_PORTIONS: usize = 16;

pub fn finish<P: Problem, O: Observer, const INFORMED: bool>(
    walk: &mut Walk<P, INFORMED>,
    search: &mut Search<'_, P, O>,
) -> Result<(), Stop> {
    let row = &Row(Mutex::new(split(walk, search.meter.limits)?.into()));
    let (options, limits, horizon) = (search.options, search.meter.limits, walk.horizon);
    let lists_goals = search.solutions.counts_states_once();
    let helpers = search.helpers();
    let hire = |number: usize| {
        let (problem, alarm) = (search.problem.clone(), search.meter.alarm.clone());
        move |shift: &mut Shift<'_>, between_slices: &mut dyn FnMut() -> bool| {
            let mut unobserved = Unobserved;
            let mut own = Search::alone(problem, options, Meter::new(limits, alarm, None), &mut unobserved);
            let mut walk = Walk::<P, INFORMED> { horizon, ..Walk::new(&mut own) };
            while shift.goes_on() && between_slices() {
                let portion = row.claim(number);
                shift.pace(portion.is_some());
                if let Some(portion) = portion {
                    row.replace(number, work_on(&portion, &mut walk, &mut own, lists_goals));
                }
            }
        }
    };
    let tasks =
        (1..=helpers).map(&hire).map(|work| Box::new(|shift: &mut Shift<'_>| work(shift, &mut || true)) as Task);
    let (tasks, mut own_work) = (tasks.collect(), Some(hire(0)));

    let mut result = Ok(());
    let Search { crew, meter, findings, solutions, .. } = search;
    let mut take_reports = || -> Result<bool, Stop> {
        while let Some(report) = row.take_report() {
            meter.statistics.expanded += report.statistics.expanded;
            meter.statistics.generated += report.statistics.generated;
            findings.merge(report.findings);
            walk.leaves += report.leaves;
            walk.least_beyond = walk.least_beyond.into_iter().chain(report.least_beyond).min();
            solutions.merge(report.goals, walk.width.words())?;
            if let Some(path) = report.ending.transpose()? {
                solutions.count(path.last())?;
                solutions.keep(path)?;
                return Ok(false);
            }
        }
        meter.tick()?;
        Ok(!row.lock().is_empty())
    };
    crew.work(tasks, &mut |shift| {
        let work = own_work.take().expect("the lead works one shift");
        work(shift, &mut || take_reports().map_err(|stop| result = Err(stop)).unwrap_or(false));
    });
    result
}

struct Row<C>(Mutex<VecDeque<Piece<C>>>);

enum Piece<C> {
    Free(Portion),
    /// By the thread of this number.
    Claimed(usize),
    Done(Box<Report<C>>),
}

/// Some of the untried nodes of a stack, with all that lies below them in the tree.
struct Portion {
    snapshot: Arc<Snapshot>,
    untried: Range<usize>,
}

struct Snapshot {
    stack: Stack,
    path: Trail,
}

struct Report<C> {
    statistics: Statistics,
    findings: Findings,
    least_beyond: Option<C>,
    leaves: u64,
    goals: Counted,
    /// The solution or the stop that ends the whole walk.
    ending: Option<Result<Path, Stop>>,
}

impl<C> Row<C> {
    fn lock(&self) -> MutexGuard<'_, VecDeque<Piece<C>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn claim(&self, thread: usize) -> Option<Portion> {
        let mut pieces = self.lock();
        let free = pieces.iter_mut().find(|piece| matches!(piece, Piece::Free(_)))?;
        let Piece::Free(portion) = std::mem::replace(free, Piece::Claimed(thread)) else { return None };
        Some(portion)
    }

    fn replace(&self, thread: usize, replacement: Vec<Piece<C>>) {
        let mut pieces = self.lock();
        let claimed = pieces.iter().position(|piece| matches!(piece, Piece::Claimed(owner) if *owner == thread));
        let Some(claimed) = claimed else { return };
        pieces.remove(claimed);
        if matches!(&replacement[0], Piece::Done(report) if report.ending.is_some()) {
            pieces.truncate(claimed);
        }
        replacement.into_iter().rev().for_each(|piece| pieces.insert(claimed, piece));
    }

    fn take_report(&self) -> Option<Box<Report<C>>> {
        let Piece::Done(report) = self.lock().pop_front_if(|piece| matches!(piece, Piece::Done(_)))? else {
            return None;
        };
        Some(report)
    }
}

/// Walks `portion` for one slice of time. Returns a report, and then what is left.
fn work_on<P: Problem, const INFORMED: bool>(
    portion: &Portion,
    walk: &mut Walk<P, INFORMED>,
    search: &mut Search<'_, P, Unobserved>,
    lists_goals: bool,
) -> Vec<Piece<P::Cost>> {
    let (limits, words) = (search.meter.limits, walk.width.words());
    let mut remainder = Vec::new();
    if lists_goals {
        search.solutions.count_states_once(words, limits);
    }
    let mut walk_slice = || -> Result<Option<Path>, Stop> {
        let Snapshot { stack, path } = &*portion.snapshot;
        let depth = stack.depth(walk.width, portion.untried.end - 1);
        walk.stack = stack.part(walk.width, portion.untried.clone(), limits)?;
        walk.trail = path.above(walk.width, depth, limits)?;
        let len = portion.untried.len() + depth as usize;
        let slice =
            SLICE + SLICE_FOR_EACH_WORD.saturating_mul(u32::try_from(len * Word::in_all(words)).unwrap_or(u32::MAX));
        search.meter.restart();
        loop {
            match walk.advance(search, Pause::After(slice))? {
                Halt::Finished => return Ok(None),
                Halt::Paused => {
                    remainder = split(walk, limits)?;
                    return Ok(None);
                }
                Halt::Goal => {
                    let goal = walk.state();
                    search.findings.check_goal(goal, walk.step().h);
                    if search.options.wanted == Wanted::First {
                        return walk.path(limits).map(Some);
                    }
                    search.solutions.count(goal)?;
                }
            }
        }
    };
    let ending = walk_slice().transpose();
    let report = Report {
        statistics: search.meter.restart(),
        findings: std::mem::take(&mut search.findings),
        least_beyond: walk.least_beyond,
        leaves: std::mem::take(&mut walk.leaves),
        goals: search.solutions.take_count(),
        ending,
    };
    remainder.insert(0, Piece::Done(Box::new(report)));
    remainder
}

/// Cuts what is left of a paused walk into portions with equally many nodes.
fn split<P: Problem, const INFORMED: bool>(
    walk: &Walk<P, INFORMED>,
    limits: &Limits,
) -> Result<Vec<Piece<P::Cost>>, Limit> {
    let (width, count) = (walk.width, walk.stack.len);
    let path = walk.trail.above(width, walk.stack.depth(width, count - 1), limits)?;
    let (snapshot, size) =
        (Arc::new(Snapshot { stack: walk.stack.part(width, 0..count, limits)?, path }), count.div_ceil(MOST_PORTIONS));
    let portions = (1..=count).rev().step_by(size).map(|end| end.saturating_sub(size)..end);
    Ok(portions.map(|untried| Piece::Free(Portion { snapshot: snapshot.clone(), untried })).collect())
}
