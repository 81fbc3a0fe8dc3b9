//! The reachable space, written out.

mod reversed;

pub use reversed::Reversed;

use super::path::Backwards;
use super::run::Meter;
use super::sweep::{Asking, Batch, Quota};
use super::{Control, Cost, Move, Path, Problem, StateId, StateTable, Stop, Wide, Width};
use crate::limits::{Alarm, Limit, Limits};

/// Successors that are looked up together.
const BATCH_SUCCESSORS: usize = 64;

/// Every reachable state with its moves. Ids are in breadth-first order, from [`StateId::START`].
#[derive(Debug)]
pub struct StateGraph<C> {
    table: StateTable<Wide>,
    vertices: Vec<Vertex>,
    /// The edges out of state `i` are those from `first_edges[i]` up to `first_edges[i + 1]`.
    first_edges: Vec<usize>,
    arrows: Vec<Arrow>,
    costs: Costs<C>,
    is_complete: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Edge<C> {
    pub from: StateId,
    pub to: StateId,
    pub by: Move,
    pub cost: C,
}

#[derive(Debug, Clone, Copy)]
struct Vertex {
    parent: StateId,
    depth: u32,
    is_goal: bool,
    is_cut: bool,
}

#[derive(Debug, Clone, Copy)]
struct Arrow {
    to: StateId,
    by: Move,
}

#[derive(Debug)]
enum Costs<C> {
    Uniform(C),
    ByEdge(Vec<C>),
}

impl<C: Cost> StateGraph<C> {
    /// Goals are expanded too.
    pub fn build<P: Problem<Cost = C>>(problem: P, control: &Control) -> Result<Self, Stop> {
        Self::build_up_to(problem, usize::MAX, control)
    }

    /// The graph on the first `max_states` states. Moves to the others are left out, as [`is_cut`](Self::is_cut) shows.
    pub fn build_up_to<P: Problem<Cost = C>>(
        mut problem: P,
        max_states: usize,
        control: &Control,
    ) -> Result<Self, Stop> {
        let (words, limits) = (problem.width().words(), &control.limits);
        let mut graph = StateGraph {
            table: StateTable::new(Wide(words), limits),
            vertices: vec![Vertex { parent: StateId::START, depth: 0, is_goal: false, is_cut: false }],
            first_edges: vec![0],
            arrows: Vec::new(),
            costs: problem.uniform_cost().map_or(Costs::ByEdge(Vec::new()), Costs::Uniform),
            is_complete: true,
        };
        graph.table.insert(&problem.start())?;
        let mut meter = Meter::new(limits, Alarm::new(limits), Some(&control.progress));
        let mut batch = Batch::new(words);
        while graph.first_unexpanded().index() < graph.state_count() {
            meter.tick()?;
            let queue = &graph.table.states()[graph.first_unexpanded().index() * words..];
            let quota = Quota { expansions: meter.nodes_left(), successors: BATCH_SUCCESSORS, alarm: &meter.alarm };
            batch.fill(&mut problem, queue, Asking::GoalAndMoves, quota);
            graph.take(&batch, max_states, limits)?;
            meter.statistics.expanded += batch.expanded;
            meter.statistics.generated += batch.successors.len() as u64;
            meter.statistics.stored = graph.state_count() as u64;
            if let Some(failure) = batch.failure {
                meter.publish();
                return Err(failure.into_stop(|| Ok(graph.path_to(graph.first_unexpanded()))));
            }
        }
        meter.publish();
        Ok(graph)
    }

    fn first_unexpanded(&self) -> StateId {
        StateId(self.first_edges.len() as u32 - 1)
    }

    fn take(&mut self, batch: &Batch<C>, max_states: usize, limits: &Limits) -> Result<(), Limit> {
        let (successors, first) = (&batch.successors, self.first_unexpanded().index());
        batch.goals.iter().for_each(|goal| self.vertices[first + goal].is_goal = true);
        (0..successors.len().min(BATCH_SUCCESSORS)).for_each(|place| self.table.prefetch(successors.state(place)));
        limits.make_room(&mut self.first_edges, batch.ends.len())?;
        limits.make_room(&mut self.vertices, successors.len())?;
        limits.make_room(&mut self.arrows, successors.len())?;
        if let Costs::ByEdge(costs) = &mut self.costs {
            limits.make_room(costs, successors.len())?;
        }
        let mut start = 0;
        for &end in &batch.ends {
            let parent = self.first_unexpanded();
            for place in std::mem::replace(&mut start, end)..end {
                let Some(to) = self.reach(successors.state(place), parent, max_states)? else { continue };
                self.arrows.push(Arrow { to, by: successors.moves()[place] });
                if let Costs::ByEdge(costs) = &mut self.costs {
                    costs.push(successors.costs()[place]);
                }
            }
            self.first_edges.push(self.arrows.len());
        }
        Ok(())
    }

    /// The id of a successor of `parent`, unless it is new and the graph is full.
    fn reach(&mut self, state: &[u64], parent: StateId, max_states: usize) -> Result<Option<StateId>, Limit> {
        if self.table.len() >= max_states {
            let id = self.table.find(state);
            self.vertices[parent.index()].is_cut |= id.is_none();
            self.is_complete &= id.is_some();
            return Ok(id);
        }
        let inserted = self.table.insert(state)?;
        if inserted.is_new {
            let depth = self.vertices[parent.index()].depth + 1;
            self.vertices.push(Vertex { parent, depth, is_goal: false, is_cut: false });
        }
        Ok(Some(inserted.id))
    }

    pub fn state_count(&self) -> usize {
        self.vertices.len()
    }

    pub fn edge_count(&self) -> usize {
        self.arrows.len()
    }

    /// Whether every reachable state is here.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Whether some of the state's moves were left out.
    pub fn is_cut(&self, id: StateId) -> bool {
        self.vertices[id.index()].is_cut
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = StateId> + ExactSizeIterator + use<C> {
        (0..self.state_count() as u32).map(StateId)
    }

    pub fn state(&self, id: StateId) -> &[u64] {
        self.table.state(id)
    }

    pub fn find(&self, state: &[u64]) -> Option<StateId> {
        self.table.find(state)
    }

    pub fn is_goal(&self, id: StateId) -> bool {
        self.vertices[id.index()].is_goal
    }

    /// Nearest first.
    pub fn goals(&self) -> impl Iterator<Item = StateId> {
        self.ids().filter(|&id| self.is_goal(id))
    }

    /// The fewest moves from the start.
    pub fn depth(&self, id: StateId) -> usize {
        self.vertices[id.index()].depth as usize
    }

    /// The moves out of a state, in move order.
    pub fn edges(&self, from: StateId) -> impl ExactSizeIterator<Item = Edge<C>> {
        (self.first_edges[from.index()]..self.first_edges[from.index() + 1]).map(move |index| self.edge(from, index))
    }

    #[inline]
    fn edge(&self, from: StateId, index: usize) -> Edge<C> {
        let Arrow { to, by } = self.arrows[index];
        let cost = match &self.costs {
            Costs::Uniform(cost) => *cost,
            Costs::ByEdge(costs) => costs[index],
        };
        Edge { from, to, by, cost }
    }

    /// A shortest path from the start.
    pub fn path_to(&self, mut id: StateId) -> Path {
        let mut path = Backwards::from(self.state(id));
        while id != StateId::START {
            let parent = self.vertices[id.index()].parent;
            let edge = self.edges(parent).find(|edge| edge.to == id).expect("a state was reached by an edge");
            path.prepend(self.state(parent), edge.by, edge.cost);
            id = parent;
        }
        path.finish()
    }

    /// Indexes the edges by where they lead.
    pub fn reversed(&self, control: &Control) -> Result<Reversed<'_, C>, Stop> {
        Ok(Reversed::of(self, &control.limits)?)
    }

    /// For each state, by index, the least cost of reaching a goal within the graph; `None` at a dead end.
    pub fn remaining_costs(&self, control: &Control) -> Result<Vec<Option<C>>, Stop> {
        self.reversed(control)?.remaining_costs(&control.limits)
    }
}
