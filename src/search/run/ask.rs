//! Asks a problem two questions at once, and after a fault finds out which of them, if any, is to blame.

use crate::search::{Cost, Problem, Question, Successors};

/// Whether `state` is a goal. If it is not, its successors are appended to `out`.
#[inline(always)]
pub fn expand_unless_goal<P: Problem>(
    problem: &mut P,
    state: &[u64],
    out: &mut Successors<P::Cost>,
) -> Result<bool, Question> {
    let first = out.len();
    let is_goal = match problem.visit(state, out) {
        Ok(false) => return Ok(false),
        Ok(true) => Ok(true),
        Err(_) => match problem.is_goal(state) {
            Ok(true) => Ok(true),
            Ok(false) => Err(Question::Moves),
            Err(_) => Err(Question::Goal),
        },
    };
    out.truncate(first);
    is_goal
}

/// Whether `state` is a goal. Either way its successors are appended to `out`.
#[inline(always)]
pub fn visit<P: Problem>(problem: &mut P, state: &[u64], out: &mut Successors<P::Cost>) -> Result<bool, Question> {
    problem.visit(state, out).map_err(|_| if problem.is_goal(state).is_ok() { Question::Moves } else { Question::Goal })
}

/// Appends successors and their estimates to `out`, and returns whether all of those are known.
///
/// An estimate that faults is given as [`Cost::MAX`]. The search asks for it again if it ever needs it.
#[inline(always)]
pub fn expand_estimated<P: Problem>(
    problem: &mut P,
    state: &[u64],
    estimate: P::Cost,
    out: &mut Successors<P::Cost>,
) -> Result<bool, Question> {
    match problem.expand_estimated(state, estimate, out) {
        Ok(()) => Ok(true),
        Err(_) => estimate_one_by_one(problem, state, out).map(|()| false),
    }
}

/// As [`expand_estimated`], with estimates of 0.
#[inline(never)]
pub fn expand_unguided<P: Problem>(
    problem: &mut P,
    state: &[u64],
    out: &mut Successors<P::Cost>,
) -> Result<(), Question> {
    let first = out.len();
    let expanded = problem.expand(state, out).and_then(|()| out.estimate_from(first, |_| Ok(P::Cost::ZERO)));
    expanded.map_err(|_| Question::Moves)
}

#[cold]
fn estimate_one_by_one<P: Problem>(
    problem: &mut P,
    state: &[u64],
    out: &mut Successors<P::Cost>,
) -> Result<(), Question> {
    let first = out.len();
    problem.expand(state, out).map_err(|_| Question::Moves)?;
    let estimated = out.estimate_from(first, |successor| Ok(problem.estimate(successor).unwrap_or(P::Cost::MAX)));
    estimated.map_err(|_| Question::Estimate)
}
