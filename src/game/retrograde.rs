//! Retrograde analysis: values flow backwards from the ends of a game, so cycles do no harm.

use super::{Assessment, Game, Player, Worth};
use crate::search::{Control, Cost, Edge, FaultSite, Question, Reversed, StateGraph, StateId, Stop};
use std::cmp::Reverse;
use std::collections::VecDeque;

/// The result of best play from every position of a game's graph. Endless play is a draw.
#[derive(Debug)]
pub struct Retrograde {
    positions: Vec<Position>,
}

#[derive(Debug, Clone, Copy)]
struct Position {
    /// Zero until a player is known to be able to force more.
    worth: Worth,
    /// The moves that it takes to force `worth`.
    distance: u32,
    /// The moves not yet known to end in the opponent's favour.
    escapes: u32,
    turn: Player,
}

const POSITIONS_BETWEEN_POLLS: usize = 4096;

impl Retrograde {
    /// `graph` is the complete graph of `game`.
    pub fn analyse<G: Game>(game: &mut G, graph: &StateGraph<G::Cost>, control: &Control) -> Result<Self, Stop> {
        control.limits.reserve(graph.state_count() * (size_of::<Position>() + size_of::<StateId>()))?;
        let mut positions = Vec::with_capacity(graph.state_count());
        let mut ends = Vec::new();
        for id in graph.ids() {
            if id.index() % POSITIONS_BETWEEN_POLLS == 0 {
                control.limits.poll()?;
            }
            let (state, escapes) = (graph.state(id), graph.edges(id).len() as u32);
            let mut worth = Worth::ZERO;
            if escapes == 0 {
                let fault = || Stop::Fault(Box::new(FaultSite { path: graph.path_to(id), question: Question::Goal }));
                worth = Worth::of_outcome(game.outcome(state).ok().flatten().ok_or_else(fault)?, game.payoff());
            }
            if worth != Worth::ZERO {
                ends.push(id);
            }
            positions.push(Position { worth, distance: 0, escapes, turn: game.turn(state) });
        }
        let mut analysis = Retrograde { positions };
        analysis.spread_all(ends, &graph.reversed(control)?, control)?;
        Ok(analysis)
    }

    /// What the position is worth to the first player. A win is the quickest, against the slowest loss.
    pub fn assessment(&self, id: StateId) -> Assessment {
        let position = self.positions[id.index()];
        Assessment::exact(position.worth.delayed(position.distance as usize))
    }

    /// The first of the best moves, unless the game is over. The player who is ahead gets nearer to the end by it.
    pub fn best_move<C: Cost>(&self, graph: &StateGraph<C>, id: StateId) -> Option<Edge<C>> {
        let here = self.positions[id.index()];
        graph.edges(id).find(|edge| {
            let next = self.positions[edge.to.index()];
            next.worth == here.worth && (here.worth == Worth::ZERO || next.distance + 1 == here.distance)
        })
    }

    /// Spreads each result in turn, the largest first, so that a position gets the most that can be forced from it.
    fn spread_all<C: Cost>(
        &mut self,
        mut ends: Vec<StateId>,
        reversed: &Reversed<C>,
        control: &Control,
    ) -> Result<(), Stop> {
        let worth = |id: &StateId| self.positions[id.index()].worth;
        ends.sort_by_key(|id| (Reverse(worth(id).max(-worth(id))), worth(id)));
        let results: Vec<&[StateId]> = ends.chunk_by(|one, other| worth(one) == worth(other)).collect();
        let mut settled = 0;
        for ends in results {
            let mut queue: VecDeque<StateId> = ends.iter().copied().collect();
            while let Some(id) = queue.pop_front() {
                if settled % POSITIONS_BETWEEN_POLLS == 0 {
                    control.limits.poll()?;
                }
                settled += 1;
                self.settle_predecessors(id, reversed, &mut queue);
            }
        }
        Ok(())
    }

    /// The player whom a result favours needs one move that leads to it; the other must have no way out.
    fn settle_predecessors<C: Cost>(&mut self, id: StateId, reversed: &Reversed<C>, queue: &mut VecDeque<StateId>) {
        let Position { worth, distance, .. } = self.positions[id.index()];
        for edge in reversed.edges_into(id) {
            let before = &mut self.positions[edge.from.index()];
            if before.worth != Worth::ZERO {
                continue;
            }
            before.escapes -= 1;
            if worth.for_player(before.turn) > Worth::ZERO || before.escapes == 0 {
                (before.worth, before.distance) = (worth, distance + 1);
                queue.push_back(edge.from);
            }
        }
    }
}
