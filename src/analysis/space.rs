//! A program's whole state graph, and what it proves of a heuristic.

use super::Halt;
use crate::compile::Program;
use crate::kernel::{Guidance, Kernel};
use crate::search::{Amount, Control, Cost, FaultSite, Problem, Question, StateGraph, StateId, Stop, Wide};

const STATES_BETWEEN_POLLS: usize = 1024;

/// `Real` serves as the cost of any model, and `u64` unless [`has_real_costs`](crate::kernel::has_real_costs).
pub fn state_graph<C: Cost>(program: &Program, control: &Control) -> Result<StateGraph<C>, Halt> {
    StateGraph::build(Kernel::<Wide, C>::general(program.model(), Guidance::default()), control)
        .map_err(|stop| Halt::stop(program, Guidance::default(), stop))
}

/// A heuristic's estimate for each state of `graph`, by index.
pub fn estimates<C: Cost>(
    program: &Program,
    graph: &StateGraph<C>,
    heuristic: usize,
    control: &Control,
) -> Result<Vec<C>, Halt> {
    let guidance = Guidance { heuristic: Some(heuristic), evaluation: None };
    let mut kernel = Kernel::<Wide, C>::general(program.model(), guidance);
    control.limits.reserve(graph.state_count() * size_of::<C>())?;
    let estimate = |id: StateId| {
        if id.index().is_multiple_of(STATES_BETWEEN_POLLS) {
            control.limits.poll()?;
        }
        let site = || FaultSite { path: graph.path_to(id), question: Question::Estimate };
        kernel.estimate(graph.state(id)).map_err(|_| Halt::stop(program, guidance, Stop::Fault(Box::new(site()))))
    };
    graph.ids().map(estimate).collect()
}

/// Whether `amount` is more than `bound`. Reals are equal within one part in 10^9.
pub fn exceeds(amount: Amount, bound: Amount) -> bool {
    match (amount, bound) {
        (Amount::Whole(amount), Amount::Whole(bound)) => amount > bound,
        _ => amount.to_f64() - bound.to_f64() > 1e-9 * amount.to_f64(),
    }
}

pub(super) fn is_admissible<C: Cost>(estimates: &[C], remaining: &[Option<C>]) -> bool {
    let is_too_high =
        |(estimate, cost): (&C, &Option<C>)| cost.is_some_and(|cost| exceeds(estimate.amount(), cost.amount()));
    !estimates.iter().zip(remaining).any(is_too_high)
}

pub(super) fn is_consistent<C: Cost>(graph: &StateGraph<C>, estimates: &[C]) -> bool {
    let estimate = |id: StateId| estimates[id.index()];
    let mut edges = graph.ids().flat_map(|id| graph.edges(id));
    graph.goals().all(|goal| !exceeds(estimate(goal).amount(), C::ZERO.amount()))
        && !edges.any(|edge| {
            edge.cost.plus(estimate(edge.to)).is_some_and(|bound| exceeds(estimate(edge.from).amount(), bound.amount()))
        })
}
