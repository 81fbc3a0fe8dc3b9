//! The verdict on a game that can repeat itself, by retrograde analysis.

use crate::game::trail::Trail;
use crate::game::walk::Walk;
use crate::game::{Assessment, FirstMove, Game, Resumed, Retrograde, Verdict};
use crate::search::{StateGraph, StateId, Stop};

/// `None` if more than `max_states` positions can be reached from the root.
pub(super) fn solve<G: Game>(walk: &mut Walk<G>, every_move: bool, max_states: usize) -> Result<Option<Verdict>, Stop> {
    walk.restart(u64::MAX);
    let mut control = walk.control.clone();
    control.limits.nodes = control.limits.nodes.map(|allowed| allowed.saturating_sub(walk.positions));
    let game = Resumed { problem: walk.game.clone(), start: walk.trail.last().to_vec() };
    let graph = StateGraph::build_up_to(game, max_states, &control)
        .inspect_err(|_| walk.positions += control.progress.statistics().expanded)?;
    walk.positions += graph.state_count() as u64;
    if !graph.is_complete() {
        return Ok(None);
    }
    let analysis = Retrograde::analyse(walk.game, &graph, &control)?;

    let mut line = Trail::new(walk.game.width(), graph.state(StateId::START));
    let mut id = StateId::START;
    while let Some(edge) = analysis.best_move(&graph, id).filter(|_| line.repeated_ply().is_none()) {
        id = edge.to;
        line.push(edge.by, graph.state(id));
    }
    let first_moves = graph.edges(StateId::START).filter(|_| every_move).map(|edge| FirstMove {
        by: edge.by,
        assessment: Assessment::exact(analysis.assessment(edge.to).worth.delayed(1)),
    });
    Ok(Some(Verdict {
        assessment: analysis.assessment(StateId::START),
        line: line.to_path(),
        is_endless: line.repeated_ply().is_some(),
        depth: None,
        positions: walk.positions,
        first_moves: first_moves.collect(),
    }))
}
