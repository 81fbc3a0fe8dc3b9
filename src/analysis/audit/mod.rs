//! Holds a puzzle's heuristics and `require`s against its whole reachable space.

mod heuristic;
mod idle;

pub use heuristic::{Appraisal, Inconsistency, Informedness, Overestimate};
pub use idle::IdleRequire;

use super::blockage::{Blockage, blockages};
use super::{Halt, space};
use crate::compile::Program;
use crate::kernel::{self, Guidance};
use crate::limits::Limit;
use crate::search::{Amount, Control, Cost, Path, Real, StateGraph, StateId};

/// The most states that are audited, unless there is a limit on nodes.
pub const DEFAULT_AUDITED_STATES: u64 = 1 << 24;
/// The audit is made on ever larger parts of the space, so that it has something to show whenever a limit ends it.
const FIRST_ROUND_STATES: u64 = 1 << 9;
const GROWTH: u64 = 8;

#[derive(Debug, Clone)]
pub struct Audit {
    /// How many were looked at, nearest to the start first.
    pub states: usize,
    pub goals: usize,
    /// In the order of the module.
    pub heuristics: Vec<Appraisal>,
    /// There is none unless every reachable state was seen.
    pub space: Option<Space>,
    /// There are none if a limit came first.
    pub operators: Option<Operators>,
    /// What left the audit unfinished.
    pub limit: Option<Limit>,
}

#[derive(Debug, Clone)]
pub struct Space {
    pub least_cost: Option<Amount>,
    /// States from which no goal can be reached.
    pub dead_ends: usize,
    /// The dead ends that have no move at all.
    pub stuck: usize,
    pub nearest_dead_end: Option<Path>,
}

#[derive(Debug, Clone)]
pub struct Operators {
    pub blockages: Vec<Blockage>,
    pub idle_requires: Vec<IdleRequire>,
}

impl Audit {
    pub fn finds_overestimate(&self) -> bool {
        self.heuristics.iter().any(|heuristic| heuristic.overestimate.is_some())
    }
}

/// A limit is a [`Halt`] only if it comes before anything is known.
pub fn audit(program: &Program, control: &Control) -> Result<Audit, Halt> {
    let mut heuristics = (0..program.module().heuristics.len()).map(Some).chain([None]);
    match heuristics.any(|heuristic| kernel::has_real_costs(program.model(), Guidance { heuristic, evaluation: None }))
    {
        true => in_rounds::<Real>(program, control),
        false => in_rounds::<u64>(program, control),
    }
}

/// One heuristic, on the whole reachable space.
pub fn appraise(program: &Program, heuristic: usize, control: &Control) -> Result<Appraisal, Halt> {
    match kernel::has_real_costs(program.model(), Guidance { heuristic: Some(heuristic), evaluation: None }) {
        true => appraise_with::<Real>(program, heuristic, control),
        false => appraise_with::<u64>(program, heuristic, control),
    }
}

fn appraise_with<C: Cost>(program: &Program, heuristic: usize, control: &Control) -> Result<Appraisal, Halt> {
    let graph = space::state_graph::<C>(program, control)?;
    let remaining = graph.remaining_costs(control).map_err(|stop| Halt::stop(program, Guidance::default(), stop))?;
    Ok(heuristic::appraise(&graph, &remaining, &space::estimates(program, &graph, heuristic, control)?))
}

fn in_rounds<C: Cost>(program: &Program, control: &Control) -> Result<Audit, Halt> {
    let most = control.limits.nodes.unwrap_or(DEFAULT_AUDITED_STATES).max(1);
    let mut states = FIRST_ROUND_STATES.min(most);
    let mut audit = round::<C>(program, states, control)?;
    while audit.space.is_none() && states < most {
        states = states.saturating_mul(GROWTH).min(most);
        match round::<C>(program, states, control) {
            Ok(larger) => audit = larger,
            Err(halt) => return Ok(Audit { limit: Some(halt.into_limit()?), ..audit }),
        }
    }
    Ok(audit)
}

fn round<C: Cost>(program: &Program, states: u64, control: &Control) -> Result<Audit, Halt> {
    let graph = space::graph_up_to::<C>(program, usize::try_from(states).unwrap_or(usize::MAX), control)?;
    let remaining = graph.remaining_costs(control).map_err(|stop| Halt::stop(program, Guidance::default(), stop))?;
    let mut audit = Audit {
        states: graph.state_count(),
        goals: graph.goals().count(),
        heuristics: heuristic::appraisals(program, &graph, &remaining, control)?,
        space: None,
        operators: None,
        limit: Some(Limit::Nodes),
    };
    if graph.is_complete() {
        audit.space = Some(Space::of(&graph, &remaining));
        (audit.operators, audit.limit) = match Operators::of(program, &graph, control) {
            Ok(operators) => (Some(operators), None),
            Err(halt) => (None, Some(halt.into_limit()?)),
        };
    }
    Ok(audit)
}

impl Space {
    fn of<C: Cost>(graph: &StateGraph<C>, remaining: &[Option<C>]) -> Space {
        let dead_ends = || graph.ids().filter(|id| remaining[id.index()].is_none());
        Space {
            least_cost: remaining[StateId::START.index()].map(C::amount),
            dead_ends: dead_ends().count(),
            stuck: dead_ends().filter(|&id| graph.edges(id).len() == 0).count(),
            nearest_dead_end: dead_ends().next().map(|id| graph.path_to(id)),
        }
    }
}

impl Operators {
    fn of<C: Cost>(program: &Program, graph: &StateGraph<C>, control: &Control) -> Result<Operators, Halt> {
        let blockages = blockages(program, graph, &control.limits)?;
        let idle_requires = idle::idle_requires(program, graph, &blockages, &control.limits)?;
        Ok(Operators { blockages, idle_requires })
    }
}
