//! A program's whole state graph, and what it proves of a heuristic.

use super::Halt;
use crate::compile::Program;
use crate::kernel::{Guidance, Kernel};
use crate::limits::{Alarm, Limit, Limits};
use crate::search::{Amount, Control, Cost, Edge, FaultSite, Problem, Question, StateGraph, StateId, Stop, Wide};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

const STATES_BETWEEN_POLLS: usize = 1024;
const STATES_BETWEEN_MEMORY_TESTS: usize = 8192;

/// `Real` serves as the cost of any model, and `u64` unless [`has_real_costs`](crate::kernel::has_real_costs).
pub fn state_graph<C: Cost>(program: &Program, control: &Control) -> Result<StateGraph<C>, Halt> {
    graph_up_to(program, usize::MAX, control)
}

/// The graph on the `states` states nearest to the start, or on all if there are no more.
pub(super) fn graph_up_to<C: Cost>(program: &Program, states: usize, control: &Control) -> Result<StateGraph<C>, Halt> {
    StateGraph::build_up_to(Kernel::<Wide, C>::general(program.model(), Guidance::default()), states, control)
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
    overestimated(estimates, remaining).next().is_none()
}

pub(super) fn is_consistent<C: Cost>(graph: &StateGraph<C>, estimates: &[C]) -> bool {
    estimated_goals(graph, estimates).next().is_none() && steep_edges(graph, estimates).next().is_none()
}

/// The states whose estimate is more than their remaining cost.
pub(super) fn overestimated<C: Cost>(estimates: &[C], remaining: &[Option<C>]) -> impl Iterator<Item = StateId> {
    let is_too_high =
        |id: &StateId| remaining[id.index()].is_some_and(|cost| exceeds(estimates[id.index()].amount(), cost.amount()));
    (0..estimates.len() as u32).map(StateId).filter(is_too_high)
}

/// The goals whose estimate is not zero.
pub(super) fn estimated_goals<C: Cost>(graph: &StateGraph<C>, estimates: &[C]) -> impl Iterator<Item = StateId> {
    graph.goals().filter(|goal| exceeds(estimates[goal.index()].amount(), C::ZERO.amount()))
}

/// The moves that lower the estimate by more than they cost.
pub(super) fn steep_edges<C: Cost>(graph: &StateGraph<C>, estimates: &[C]) -> impl Iterator<Item = Edge<C>> {
    graph.ids().flat_map(|id| graph.edges(id)).filter(|edge| {
        let bound = edge.cost.plus(estimates[edge.to.index()]);
        bound.is_some_and(|bound| exceeds(estimates[edge.from.index()].amount(), bound.amount()))
    })
}

/// Of the cheapest ways from a state to a goal, the one with the fewest moves; it is empty if there is none. The search
/// is breadth first, since free moves may lead in a circle.
pub(super) fn cheapest_way<C: Cost>(graph: &StateGraph<C>, remaining: &[Option<C>], from: StateId) -> Vec<Edge<C>> {
    let wastes_nothing = |edge: &Edge<C>| match (remaining[edge.from.index()], remaining[edge.to.index()]) {
        (Some(before), Some(after)) => !exceeds(after.saturating_plus(edge.cost).amount(), before.amount()),
        _ => false,
    };
    let (mut reached_by, mut queue) = (FxHashMap::<StateId, Edge<C>>::default(), VecDeque::from([from]));
    while let Some(id) = queue.pop_front() {
        if graph.is_goal(id) {
            let backwards = std::iter::successors(reached_by.get(&id), |edge| reached_by.get(&edge.from));
            let mut way: Vec<_> = backwards.copied().collect();
            way.reverse();
            return way;
        }
        for edge in graph.edges(id).filter(|edge| edge.to != from && wastes_nothing(edge)) {
            reached_by.entry(edge.to).or_insert_with(|| {
                queue.push_back(edge.to);
                edge
            });
        }
    }
    Vec::new()
}

/// The nearest state that passes `test`.
pub(super) fn find_state<C: Cost>(
    graph: &StateGraph<C>,
    limits: &Limits,
    mut test: impl FnMut(StateId) -> bool,
) -> Result<Option<StateId>, Limit> {
    let alarm = Alarm::new(limits);
    for id in graph.ids() {
        if alarm.is_ringing() {
            limits.poll()?;
        }
        if (id.index() + 1).is_multiple_of(STATES_BETWEEN_MEMORY_TESTS) {
            limits.reserve(0)?;
        }
        if test(id) {
            return Ok(Some(id));
        }
    }
    Ok(None)
}
