//! The reachable space, written out.
#![allow(unused_variables)]

use super::{Control, Cost, Move, Path, Problem, StateId, Stop};

/// Every reachable state with its moves. Ids are in breadth-first order, from [`StateId::START`].
#[derive(Debug)]
pub struct StateGraph<C> {
    costs: Vec<C>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Edge<C> {
    pub from: StateId,
    pub to: StateId,
    pub by: Move,
    pub cost: C,
}

impl<C: Cost> StateGraph<C> {
    /// Goals are expanded too.
    pub fn build<P: Problem<Cost = C>>(problem: P, control: &Control) -> Result<Self, Stop> {
        Self::build_up_to(problem, usize::MAX, control)
    }

    /// The graph on the first `max_states` states. Moves to the others are left out, as [`is_cut`](Self::is_cut) shows.
    pub fn build_up_to<P: Problem<Cost = C>>(problem: P, max_states: usize, control: &Control) -> Result<Self, Stop> {
        todo!()
    }

    pub fn state_count(&self) -> usize {
        todo!()
    }

    pub fn edge_count(&self) -> usize {
        self.costs.len()
    }

    /// Whether every reachable state is here.
    pub fn is_complete(&self) -> bool {
        todo!()
    }

    /// Whether some of the state's moves were left out.
    pub fn is_cut(&self, id: StateId) -> bool {
        todo!()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = StateId> + ExactSizeIterator + use<C> {
        (0..self.state_count() as u32).map(StateId)
    }

    pub fn state(&self, id: StateId) -> &[u64] {
        todo!()
    }

    pub fn find(&self, state: &[u64]) -> Option<StateId> {
        todo!()
    }

    pub fn is_goal(&self, id: StateId) -> bool {
        todo!()
    }

    /// Nearest first.
    pub fn goals(&self) -> impl Iterator<Item = StateId> {
        self.ids().filter(|&id| self.is_goal(id))
    }

    /// The fewest moves from the start.
    pub fn depth(&self, id: StateId) -> usize {
        todo!()
    }

    /// The moves out of a state, in move order.
    pub fn edges(&self, from: StateId) -> impl ExactSizeIterator<Item = Edge<C>> {
        std::iter::empty()
    }

    /// A shortest path from the start.
    pub fn path_to(&self, id: StateId) -> Path {
        todo!()
    }

    /// Indexes the edges by where they lead.
    pub fn reversed(&self, control: &Control) -> Result<Reversed<'_, C>, Stop> {
        todo!()
    }

    /// For each state, by index, the least cost of reaching a goal within the graph; `None` at a dead end.
    pub fn remaining_costs(&self, control: &Control) -> Result<Vec<Option<C>>, Stop> {
        todo!()
    }
}

/// The edges of a [`StateGraph`], by where they lead.
#[derive(Debug)]
pub struct Reversed<'a, C> {
    pub graph: &'a StateGraph<C>,
}

impl<C: Cost> Reversed<'_, C> {
    /// One for each move into the state, so a predecessor may come more than once.
    pub fn edges_into(&self, to: StateId) -> impl ExactSizeIterator<Item = Edge<C>> {
        std::iter::empty()
    }
}
