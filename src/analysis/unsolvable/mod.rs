//! Why a puzzle has no solution. It runs only after a search has proved that, on a state graph of its own.

mod conflict;
mod survey;

use super::blockage::{Blockage, blockages};
use super::{Finding, Halt, space};
use crate::compile::{GoalPart, Program, Reason};
use crate::kernel::{self, Guidance};
use crate::search::{Control, Cost, Path, Real, StateGraph};
use survey::Survey;

/// The most states that an explanation looks at.
const MOST_STATES: u64 = 1_000_000;
/// It looks at fewer where that would be more work than this: words of successors, and operations on the goal's parts.
const MOST_WORK: u64 = 100_000_000;

#[derive(Debug, Clone)]
pub struct Explanation {
    /// How many were looked at, nearest to the start first.
    pub states: usize,
    /// If not, "never" below means "in none of those".
    pub is_complete: bool,
    /// Into how many parts the goal was split.
    pub part_count: usize,
    pub never_hold: Vec<GoalPart>,
    /// If every part holds somewhere: some that never all hold, though without any one of them the others do.
    pub never_together: Vec<GoalPart>,
    /// There is none if every state is as near as any other.
    pub nearest: Option<Nearest>,
    pub blockages: Vec<Blockage>,
}

/// The state with the fewest failing parts, then the least gap between the numbers that they compare, then the lowest
/// estimate of the first heuristic, then the fewest moves.
#[derive(Debug, Clone)]
pub struct Nearest {
    pub path: Path,
    pub failing: Vec<GoalPart>,
    /// Why the goal is false there.
    pub reason: Option<Reason>,
}

/// `finding` is that of the search which proved `program` unsolvable.
pub fn explain_unsolvable(program: &Program, finding: &Finding, control: &Control) -> Result<Explanation, Halt> {
    match kernel::has_real_costs(program.model(), Guidance::default()) {
        true => explain::<Real>(program, finding, control),
        false => explain::<u64>(program, finding, control),
    }
}

fn explain<C: Cost>(program: &Program, finding: &Finding, control: &Control) -> Result<Explanation, Halt> {
    let limits = &control.limits;
    let probe = program.goal_probe(limits)?;
    let parts = probe.as_ref().map_or(&[][..], |probe| &probe.parts);
    let branching = finding.statistics.generated / finding.statistics.expanded.max(1) + 1;
    let words_per_state = (branching + parts.len() as u64) * program.model().words() as u64;
    let work_per_state = words_per_state + probe.as_ref().map_or(0, |probe| probe.size as u64);
    let budget = MOST_STATES.min(MOST_WORK / work_per_state).min(limits.nodes.unwrap_or(u64::MAX)).max(1);
    let graph: StateGraph<C> = space::graph_up_to(program, budget as usize, control)?;

    let survey = probe.as_ref().map(|probe| Survey::take(program, probe, &graph, limits)).transpose()?;
    let Survey { failures, nearest } = survey.unwrap_or_default();
    let named = |positions: &[u32]| positions.iter().map(|&at| parts[at as usize].clone()).collect::<Vec<_>>();
    let never_hold = conflict::in_every(&failures);
    let never_together = if never_hold.is_empty() { conflict::meeting_every(&failures, limits)? } else { Vec::new() };
    let nearest = nearest.map(|nearest| {
        let goal = program.module().goal.as_ref();
        let reason = goal.and_then(|goal| program.why_not(goal, graph.state(nearest.state)).ok().flatten());
        Nearest { path: graph.path_to(nearest.state), failing: named(&nearest.failing), reason }
    });
    Ok(Explanation {
        states: graph.state_count(),
        is_complete: graph.is_complete(),
        part_count: parts.len(),
        never_hold: named(&never_hold),
        never_together: named(&never_together),
        nearest,
        blockages: blockages(program, &graph, limits)?,
    })
}
