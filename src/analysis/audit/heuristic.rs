//! What a state graph shows of each heuristic.
//!
//! In a part of the space a way to a goal may be missing, so a remaining cost is an upper bound. A counterexample
//! found there still holds; the lack of one proves nothing.

use crate::analysis::{Halt, exceeds, space};
use crate::compile::Program;
use crate::search::{Amount, Control, Cost, Edge, Path, StateGraph, StateId};

#[derive(Debug, Clone)]
pub struct Appraisal {
    pub at_start: Amount,
    /// In how many states.
    pub overestimates: usize,
    /// The one with the least remaining cost, and of those the nearest to the start.
    pub overestimate: Option<Overestimate>,
    /// The one nearest to the start.
    pub inconsistency: Option<Inconsistency>,
    /// It needs the whole space, and a state in it that has a remaining cost above zero.
    pub informedness: Option<Informedness>,
    /// By position, the admissible heuristics that this admissible one is never below and somewhere above.
    pub dominates: Vec<usize>,
    /// By position, the others that have its value in every state.
    pub equals: Vec<usize>,
}

#[derive(Debug, Clone)]
pub struct Overestimate {
    /// From the start to the state.
    pub path: Path,
    pub estimate: Amount,
    /// A cheapest way on from there to a goal.
    pub rest: Path,
}

#[derive(Debug, Clone)]
pub enum Inconsistency {
    /// The last move of `path` lowers the estimate by more than it costs.
    Drop { path: Path, cost: Amount, before: Amount, after: Amount },
    /// No move does, but the estimate is above zero at the goal where `path` ends.
    AtGoal { path: Path, estimate: Amount },
}

/// Over the states that have a remaining cost above zero.
#[derive(Debug, Clone, Copy)]
pub struct Informedness {
    /// The mean of the estimate divided by that cost.
    pub mean_ratio: f64,
    /// The share of them in which the two are equal.
    pub exact_share: f64,
}

pub(super) fn appraisals<C: Cost>(
    program: &Program,
    graph: &StateGraph<C>,
    remaining: &[Option<C>],
    control: &Control,
) -> Result<Vec<Appraisal>, Halt> {
    let (mut appraisals, mut tables) = (Vec::new(), Vec::new());
    for heuristic in 0..program.module().heuristics.len() {
        let estimates = space::estimates(program, graph, heuristic, control)?;
        appraisals.push(appraise(graph, remaining, &estimates));
        tables.push(estimates);
    }
    let is_above = |one: usize, other: usize| tables[one].iter().zip(&tables[other]).any(|(a, b)| a.exceeds(*b));
    for one in (0..tables.len()).filter(|_| graph.is_complete()) {
        for other in (0..tables.len()).filter(|&other| other != one && !is_above(other, one)) {
            control.limits.poll()?;
            if !is_above(one, other) {
                appraisals[one].equals.push(other);
            } else if appraisals[one].overestimate.is_none() {
                appraisals[one].dominates.push(other);
            }
        }
    }
    Ok(appraisals)
}

pub(super) fn appraise<C: Cost>(graph: &StateGraph<C>, remaining: &[Option<C>], estimates: &[C]) -> Appraisal {
    let estimate = |id: StateId| estimates[id.index()].amount();
    let smallest = space::overestimated(estimates, remaining).min_by_key(|id| remaining[id.index()]);
    let drop = space::steep_edges(graph, estimates).next().map(|edge| Inconsistency::Drop {
        path: extended(&graph.path_to(edge.from), graph, &[edge]),
        cost: edge.cost.amount(),
        before: estimate(edge.from),
        after: estimate(edge.to),
    });
    let at_goal = || {
        let goal = space::estimated_goals(graph, estimates).next()?;
        Some(Inconsistency::AtGoal { path: graph.path_to(goal), estimate: estimate(goal) })
    };
    Appraisal {
        at_start: estimate(StateId::START),
        overestimates: space::overestimated(estimates, remaining).count(),
        overestimate: smallest.map(|id| Overestimate {
            path: graph.path_to(id),
            estimate: estimate(id),
            rest: cheapest_from(id, graph, remaining),
        }),
        inconsistency: drop.or_else(at_goal),
        informedness: informedness(estimates, remaining).filter(|_| graph.is_complete()),
        dominates: Vec::new(),
        equals: Vec::new(),
    }
}

fn informedness<C: Cost>(estimates: &[C], remaining: &[Option<C>]) -> Option<Informedness> {
    let (mut states, mut ratios, mut exact) = (0.0, 0.0, 0.0);
    for (estimate, cost) in estimates.iter().zip(remaining) {
        let Some(cost) = cost.filter(|&cost| cost > C::ZERO) else { continue };
        let (estimate, cost) = (estimate.amount(), cost.amount());
        states += 1.0;
        ratios += estimate.to_f64() / cost.to_f64();
        exact += f64::from(!exceeds(estimate, cost) && !exceeds(cost, estimate));
    }
    (states > 0.0).then(|| Informedness { mean_ratio: ratios / states, exact_share: exact / states })
}

fn cheapest_from<C: Cost>(from: StateId, graph: &StateGraph<C>, remaining: &[Option<C>]) -> Path {
    let start = Path::new(graph.state(from).to_vec(), Vec::new(), C::ZERO.amount());
    extended(&start, graph, &space::cheapest_way(graph, remaining, from))
}

fn extended<C: Cost>(path: &Path, graph: &StateGraph<C>, edges: &[Edge<C>]) -> Path {
    let states = path.states().chain(edges.iter().map(|edge| graph.state(edge.to)));
    let moves = path.moves().iter().copied().chain(edges.iter().map(|edge| edge.by));
    let added = edges.iter().fold(C::ZERO, |sum, edge| sum.saturating_plus(edge.cost));
    let cost = match (path.cost(), added.amount()) {
        (Amount::Whole(cost), Amount::Whole(added)) => Amount::Whole(cost.saturating_add(added)),
        (cost, added) => Amount::Real(cost.to_f64() + added.to_f64()),
    };
    Path::new(states.flatten().copied().collect(), moves.collect(), cost)
}
