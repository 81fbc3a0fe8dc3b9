//! Finds the `require`s that never decide anything, by deleting each and looking for a new move.

use crate::analysis::Blockage;
use crate::analysis::space::find_state;
use crate::check::tree::OperatorId;
use crate::compile::{Hurdle, ObstacleKind, OperatorProbe, Program};
use crate::kernel::{Guidance, Kernel};
use crate::limits::{Limit, Limits};
use crate::search::{Cost, Problem, StateGraph, Successors, Wide};

/// A `require` that can be deleted, together with all the others found, without a new move or a fault in any state.
#[derive(Debug, Clone)]
pub struct IdleRequire {
    pub operator: OperatorId,
    pub require: Hurdle,
}

/// In the order of the text. Operators that never apply are passed over, since all their conditions but one are idle.
pub(super) fn idle_requires<C: Cost>(
    program: &Program,
    graph: &StateGraph<C>,
    blockages: &[Blockage],
    limits: &Limits,
) -> Result<Vec<IdleRequire>, Limit> {
    let operators = (0..program.module().operators.len() as u32).map(OperatorId);
    let mut idle = Vec::new();
    for operator in operators.filter(|id| blockages.binary_search_by_key(id, |it| it.operator).is_err()) {
        let (first, mut deleted) = (idle.len(), Vec::new());
        // Of two that say the same, the later is the needless one.
        for require in program.hurdles(operator).into_iter().rev().filter(|it| it.kind == ObstacleKind::Require) {
            deleted.push(require.span);
            match program.probe_without(operator, &deleted, limits)? {
                Some(probe) if has_same_moves(program, operator, &probe, graph, limits)? => {
                    idle.insert(first, IdleRequire { operator, require });
                }
                _ => drop(deleted.pop()),
            }
        }
    }
    Ok(idle)
}

/// Deleting a condition takes no move away, so it is enough to count them.
fn has_same_moves<C: Cost>(
    program: &Program,
    operator: OperatorId,
    probe: &OperatorProbe,
    graph: &StateGraph<C>,
    limits: &Limits,
) -> Result<bool, Limit> {
    let moves = program.model().moves_of(operator);
    let mut kernel = Kernel::<Wide, C>::general(&probe.model, Guidance::default());
    let mut out = Successors::new(probe.model.words());
    let differs = |id| {
        out.clear();
        let before = graph.edges(id).filter(|edge| moves.contains(&edge.by)).count();
        kernel.expand(graph.state(id), &mut out).is_err() || out.len() != before
    };
    Ok(find_state(graph, limits, differs)?.is_none())
}
