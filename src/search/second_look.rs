//! Small searches on the side, which settle what the main one leaves open. Each has a fixed budget of nodes, so the
//! answer is the same on every machine, and none shows in the statistics unless its answer is the one given.

use super::cost::ROUNDING;
use super::run::{Meter, Search};
use super::solve::{cheapest_without_heuristic, conclude};
use super::{
    Algorithm, Amount, Bound, Flaw, Guarantee, Observer, Options, Outcome, Problem, Stop, Unobserved, Verdict, Width,
};
use crate::limits::Limits;

/// The most states that a second look expands.
const SECOND_LOOK_NODES: u64 = 500_000;
/// It expands fewer where it would otherwise generate more than this many words of successors.
const SECOND_LOOK_WORDS: u64 = 16_000_000;
/// A census expands one state for this many of the main search.
const CENSUS_SHARE: u64 = 128;
const SMALLEST_CENSUS: u64 = 32;

/// Searches without the heuristic for a solution cheaper than the one that it led to.
pub fn confirm<P: Problem, O: Observer>(guided: Outcome, search: &Search<'_, P, O>) -> Outcome {
    let Some(solution) = &guided.solution else { return guided };
    let misled = solution.cost();
    if misled.to_f64() == 0.0 {
        return Outcome { guarantee: Guarantee::Cheapest, ..guided };
    }
    let algorithm = cheapest_without_heuristic(&search.problem);
    let mut options = Options { heuristic: false, cost_limit: None, ..search.options.clone() };
    match (algorithm, misled) {
        (Algorithm::Bfs, _) => options.depth_limit = Some(solution.length() as u64 - 1),
        (_, Amount::Whole(cost)) => options.cost_limit = Some(Amount::Whole(cost - 1)),
        (_, Amount::Real(cost)) => options.cost_limit = Some(Amount::Real(cost * (1.0 - 2.0 * ROUNDING))),
    }
    let blind = look(search, algorithm, &options, budget(search));
    match blind.verdict {
        Verdict::Solved => Outcome { flaw: Some(Flaw::Misleading { misled }), ..blind },
        Verdict::Stopped(Stop::Fault(_)) => blind,
        Verdict::Stopped(_) => guided,
        Verdict::Cut(Bound::Depth) if algorithm != Algorithm::Bfs => guided,
        Verdict::Cut(_) | Verdict::Unsolvable => Outcome { guarantee: Guarantee::Cheapest, ..guided },
    }
}

/// Searches again for a solution within the cost limit, where the heuristic said that there was none.
pub fn doubt_cut<P: Problem, O: Observer>(trusting: Outcome, search: &Search<'_, P, O>) -> Outcome {
    let algorithm = search.options.algorithm.unwrap_or_else(|| cheapest_without_heuristic(&search.problem));
    let doubting = look(search, algorithm, search.options, budget(search));
    match doubting.verdict {
        Verdict::Solved | Verdict::Stopped(Stop::Fault(_)) => {
            Outcome { flaw: doubting.flaw.or(trusting.flaw), ..doubting }
        }
        Verdict::Stopped(_) => trusting,
        verdict => Outcome { verdict, ..trusting },
    }
}

/// Iterative deepening would try every path before it gave up, and even a few hundred states have too many. So between
/// iterations a small share of the work goes to a breadth-first search, which may see all states.
#[derive(Default)]
pub struct Census {
    /// The budget of the last one.
    nodes: u64,
    is_pointless: bool,
}

impl Census {
    pub fn finds_no_goal<P: Problem, O: Observer>(&mut self, search: &mut Search<'_, P, O>) -> bool {
        let (earned, most) = (search.meter.statistics.expanded / CENSUS_SHARE, budget(search));
        if self.is_pointless || search.solutions.count > 0 || earned < (4 * self.nodes).max(SMALLEST_CENSUS) {
            return false;
        }
        self.nodes = earned.min(most);
        let verdict = look(search, Algorithm::Bfs, &Options::default(), self.nodes).verdict;
        self.is_pointless = self.nodes == most || !matches!(verdict, Verdict::Stopped(Stop::Limit(_)));
        search.findings.has_no_goal = verdict == Verdict::Unsolvable;
        search.findings.has_no_goal
    }
}

fn budget<P: Problem, O>(search: &Search<'_, P, O>) -> u64 {
    let branching = search.meter.statistics.generated / search.meter.statistics.expanded.max(1) + 1;
    let affordable = SECOND_LOOK_WORDS / branching.saturating_mul(search.problem.width().words() as u64);
    SECOND_LOOK_NODES.min(affordable).min(search.meter.nodes_left())
}

fn look<P: Problem, O>(main: &Search<'_, P, O>, algorithm: Algorithm, options: &Options, nodes: u64) -> Outcome {
    let limits = Limits { nodes: Some(nodes), ..main.meter.limits.clone() };
    let meter = Meter::new(&limits, main.meter.alarm.clone(), None);
    conclude(algorithm, &mut Search::alone(main.problem.clone(), options, meter, &mut Unobserved))
}
