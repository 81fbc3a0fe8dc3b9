//! Finds the operators that never apply, and what stops each.

use super::Halt;
use crate::check::tree::OperatorId;
use crate::compile::{Attempt, Hurdle, OperatorProbe, Program};
use crate::kernel::{Guidance, Kernel};
use crate::limits::{Limit, Limits};
use crate::search::{Cost, Move, Problem, StateGraph, StateId, Successors, Wide};

/// Each takes a pass over all the states, so later ones are only named.
const MOST_EXPLAINED: usize = 20;
/// Without its conditions every instance of an operator is a successor; these may take up no more words than this.
const MOST_SUCCESSOR_WORDS: usize = 1 << 22;
/// The example of a blocked move is chosen among this many.
const MOST_EXAMPLES: usize = 32;

/// An operator that has no move in any state that was seen.
#[derive(Debug, Clone)]
pub struct Blockage {
    pub operator: OperatorId,
    /// It is not looked for past a budget.
    pub cause: Option<Cause>,
}

#[derive(Debug, Clone)]
pub enum Cause {
    /// A parameter's set is always empty.
    NoInstance,
    /// This stops every instance that gets so far, such as `example`, which does after `depth` moves.
    Hurdle { hurdle: Hurdle, example: Box<Attempt>, depth: usize },
}

pub(super) fn blockages<C: Cost>(
    program: &Program,
    graph: &StateGraph<C>,
    limits: &Limits,
) -> Result<Vec<Blockage>, Halt> {
    let blockage = |(position, operator)| {
        let cause = if position < MOST_EXPLAINED { cause(program, graph, operator, limits)? } else { None };
        Ok(Blockage { operator, cause })
    };
    unused(program, graph, limits)?.into_iter().enumerate().map(blockage).collect()
}

fn unused<C: Cost>(program: &Program, graph: &StateGraph<C>, limits: &Limits) -> Result<Vec<OperatorId>, Limit> {
    let model = program.model();
    let mut unused: Vec<_> = (0..program.module().operators.len() as u32).map(OperatorId).collect();
    let mut strike = |by| {
        if let Ok(position) = unused.binary_search(&model.operator_of(by)) {
            unused.remove(position);
        }
        unused.is_empty()
    };
    // The graph lacks the moves that lead out of it.
    let (mut kernel, mut out) =
        (Kernel::<Wide, C>::general(model, Guidance::default()), Successors::new(model.words()));
    super::space::find_state(graph, limits, |id| {
        out.clear();
        match graph.is_cut(id) {
            true => kernel.expand(graph.state(id), &mut out).is_ok() && out.moves().iter().any(|&by| strike(by)),
            false => graph.edges(id).any(|edge| strike(edge.by)),
        }
    })?;
    Ok(unused)
}

/// Adds the hurdles one by one, until no instance is left.
fn cause<C: Cost>(
    program: &Program,
    graph: &StateGraph<C>,
    operator: OperatorId,
    limits: &Limits,
) -> Result<Option<Cause>, Halt> {
    let hurdles = program.hurdles(operator);
    let mut furthest: Option<Runner> = None;
    let mut stopped_by = hurdles.last();
    for passed in 0..hurdles.len() {
        let probe = program.probe_past(operator, passed, limits)?;
        let is_affordable = |it: &OperatorProbe| it.model.moves as usize * it.model.words() <= MOST_SUCCESSOR_WORDS;
        let Some(probe) = probe.filter(is_affordable) else { return Ok(None) };
        let Some(runner) = first_runner(probe, graph, limits)? else {
            stopped_by = hurdles[..passed].last();
            break;
        };
        furthest = Some(runner);
    }
    let Some((Runner { probe, state, moves }, hurdle)) = furthest.zip(stopped_by.cloned()) else {
        return Ok(Some(Cause::NoInstance));
    };
    let depth = graph.depth(state);
    let attempt = |by| program.attempt(&probe, graph.state(state), by);
    let first =
        attempt(moves[0]).map_err(|failure| Halt::failure_on(program, failure, &graph.path_to(state), depth))?;
    let example = moves[1..]
        .iter()
        .filter_map(|&by| attempt(by).ok())
        .fold(first, |best, other| if reach(&other, &hurdle) > reach(&best, &hurdle) { other } else { best });
    Ok(Some(Cause::Hurdle { hurdle, example: example.into(), depth }))
}

/// How far into the text of `hurdle` a move gets. Under `item = Key and at = 5`, the telling move is that of the key.
fn reach(attempt: &Attempt, hurdle: &Hurdle) -> Option<u32> {
    let culprit = attempt.obstacle.as_ref()?.reason.culprit;
    let is_within = culprit.file == hurdle.span.file && (hurdle.span.start..hurdle.span.end).contains(&culprit.start);
    // A part that lies elsewhere is in a `def`, and so hardly a plain test of a parameter.
    Some(if is_within { culprit.start } else { hurdle.span.end })
}

/// The first moves of a probe, in the first state that has any.
struct Runner {
    probe: OperatorProbe,
    state: StateId,
    moves: Vec<Move>,
}

fn first_runner<C: Cost>(
    probe: OperatorProbe,
    graph: &StateGraph<C>,
    limits: &Limits,
) -> Result<Option<Runner>, Limit> {
    let mut kernel = Kernel::<Wide, C>::general(&probe.model, Guidance::default());
    let mut out = Successors::new(probe.model.words());
    let has_move = |id| kernel.expand(graph.state(id), &mut out).is_ok() && !out.is_empty();
    let state = super::space::find_state(graph, limits, has_move)?;
    Ok(state.map(|state| Runner { probe, state, moves: out.moves().iter().copied().take(MOST_EXAMPLES).collect() }))
}
