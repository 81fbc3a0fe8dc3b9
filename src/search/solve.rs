//! The entry points of search for a goal.

use super::run::{Findings, Listener, Search};
use super::{
    Algorithm, Bound, Control, Guarantee, Observer, Options, Outcome, Path, Problem, SolutionKind, Stop, Unobserved,
    Verdict, Wanted, algorithms, second_look,
};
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
    let algorithm = options.algorithm.unwrap_or_else(|| choose(&problem, options));
    let is_guided = algorithm.uses_heuristic() && options.heuristic;
    let mut search = Search::new(problem, options, control, Some(each as Listener), observer);
    search.trusts_estimates =
        is_guided && algorithm != Algorithm::Greedy && options.wanted == Wanted::First && options.cost_limit.is_some();
    let outcome = conclude(algorithm, &mut search);
    match outcome.verdict {
        Verdict::Cut(Bound::EstimatedCost) => second_look::doubt_cut(outcome, &search),
        _ if options.algorithm.is_none() && outcome.guarantee == Guarantee::CheapestIfAdmissible => {
            second_look::confirm(outcome, &search)
        }
        _ => outcome,
    }
}

/// The algorithm for a caller who names none.
fn choose(problem: &impl Problem, options: &Options) -> Algorithm {
    match (options.wanted, options.solution, options.heuristic) {
        (Wanted::First, SolutionKind::State, true) => Algorithm::Greedy,
        (Wanted::First, SolutionKind::State, false) => Algorithm::Dfs,
        (Wanted::First, SolutionKind::Path, true) => Algorithm::AStar,
        (_, SolutionKind::State, _) => Algorithm::Bfs,
        (_, SolutionKind::Path, _) => cheapest_without_heuristic(problem),
    }
}

pub(super) fn cheapest_without_heuristic(problem: &impl Problem) -> Algorithm {
    if problem.uniform_cost().is_some() { Algorithm::Bfs } else { Algorithm::Ucs }
}

/// Runs `algorithm` and sums up.
pub(super) fn conclude<P: Problem, O: Observer>(algorithm: Algorithm, search: &mut Search<'_, P, O>) -> Outcome {
    let result = algorithms::run(algorithm, search);
    search.meter.publish();
    let (findings, solution) = (&mut search.findings, search.solutions.best.take());
    let verdict = match result {
        Err(stop) => Verdict::Stopped(stop),
        Ok(()) if search.solutions.count == 0 => findings.failure(),
        Ok(()) if findings.overflowed && search.options.wanted != Wanted::First => Verdict::Stopped(Stop::CostOverflow),
        Ok(()) => Verdict::Solved,
    };
    let guarantee = match (&verdict, &solution) {
        (Verdict::Solved, Some(_)) => {
            guarantee(algorithm, search.options, findings, search.problem.uniform_cost().is_some())
        }
        _ => Guarantee::None,
    };
    let (count, statistics) = (search.solutions.count, search.meter.statistics);
    Outcome { verdict, algorithm, guarantee, solution, count, statistics, flaw: findings.flaw.take() }
}

/// What is proved of the solution among all solutions, also those beyond the bounds.
fn guarantee(algorithm: Algorithm, options: &Options, findings: &Findings, is_uniform: bool) -> Guarantee {
    let is_guided = options.heuristic && (algorithm == Algorithm::IdaStar || options.weight > 0.0);
    let promise = match algorithm {
        Algorithm::Backtrack | Algorithm::Dfs | Algorithm::Dls | Algorithm::Greedy => Guarantee::None,
        Algorithm::BranchAndBound if options.wanted != Wanted::First => Guarantee::None,
        Algorithm::Bfs if is_uniform && options.algorithm.is_none() => Guarantee::Cheapest,
        Algorithm::Bfs | Algorithm::Iddfs => Guarantee::Shortest,
        Algorithm::AStar if is_guided && options.weight > 1.0 => Guarantee::None,
        Algorithm::AStar | Algorithm::IdaStar if is_guided => Guarantee::CheapestIfAdmissible,
        Algorithm::AStar | Algorithm::IdaStar | Algorithm::BranchAndBound | Algorithm::Ucs => Guarantee::Cheapest,
    };
    // A cost limit may hide a shorter solution, and a depth limit a cheaper one.
    let may_hide_better = match promise {
        Guarantee::Shortest => findings.cut_by_cost || findings.overflowed,
        _ => findings.cut_by_depth,
    };
    if may_hide_better && !is_uniform { Guarantee::None } else { promise }
}
