//! The entry points of search for a goal.
#![allow(unused_variables)]

use super::{Control, Observer, Options, Outcome, Path, Problem, Unobserved};
use std::ops::ControlFlow;

/// Searches for what `options` asks.
pub fn solve<P: Problem>(problem: P, options: &Options, control: &Control) -> Outcome {
    solve_each(problem, options, control, &mut |_| ControlFlow::Continue(()))
}

/// As [`solve`]; under [`Wanted::All`](super::Wanted::All) each solution goes to `each` as it is found. If `each`
/// breaks, the search ends as if interrupted.
pub fn solve_each<P: Problem>(
    problem: P,
    options: &Options,
    control: &Control,
    each: &mut dyn FnMut(&Path) -> ControlFlow<()>,
) -> Outcome {
    solve_observed(problem, options, control, each, &mut Unobserved)
}

/// As [`solve_each`], telling `observer` every step.
pub fn solve_observed<P: Problem, O: Observer>(
    problem: P,
    options: &Options,
    control: &Control,
    each: &mut dyn FnMut(&Path) -> ControlFlow<()>,
    observer: &mut O,
) -> Outcome {
    todo!()
}
