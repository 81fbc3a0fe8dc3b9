//! A graph's edges, followed backwards.

use super::{Edge, StateGraph};
use crate::limits::{Alarm, Limit, Limits};
use crate::search::lists::{OpenList, Priority, Queued};
use crate::search::{Cost, StateId, Stop, Ties};

/// The edges of a [`StateGraph`], by where they lead.
#[derive(Debug)]
pub struct Reversed<'a, C> {
    pub graph: &'a StateGraph<C>,
    /// The edges into state `i` are those from `first_sources[i]` up to `first_sources[i + 1]`.
    first_sources: Vec<usize>,
    sources: Vec<Source>,
}

#[derive(Debug, Clone, Copy)]
struct Source {
    from: StateId,
    /// The edge's place among those out of `from`.
    place: u32,
}

impl<'a, C: Cost> Reversed<'a, C> {
    pub(super) fn of(graph: &'a StateGraph<C>, limits: &Limits) -> Result<Self, Limit> {
        let mut first_sources = filled(0, graph.state_count() + 1, limits)?;
        let mut sources = filled(Source { from: StateId::START, place: 0 }, graph.edge_count(), limits)?;
        let alarm = Alarm::new(limits);
        // A counting sort: each state's entry starts at the end of its range, and moves down as the range fills.
        for arrows in graph.arrows.chunks(1 << 16) {
            limits.poll()?;
            arrows.iter().for_each(|arrow| first_sources[arrow.to.index()] += 1);
        }
        for index in 1..first_sources.len() {
            first_sources[index] += first_sources[index - 1];
        }
        for from in graph.ids().rev() {
            if alarm.is_ringing() {
                limits.poll()?;
            }
            let arrows = &graph.arrows[graph.first_edges[from.index()]..graph.first_edges[from.index() + 1]];
            for (place, arrow) in arrows.iter().enumerate().rev() {
                first_sources[arrow.to.index()] -= 1;
                sources[first_sources[arrow.to.index()]] = Source { from, place: place as u32 };
            }
        }
        Ok(Reversed { graph, first_sources, sources })
    }

    /// One for each move into the state, so a predecessor may come more than once.
    pub fn edges_into(&self, to: StateId) -> impl ExactSizeIterator<Item = Edge<C>> {
        let sources = &self.sources[self.first_sources[to.index()]..self.first_sources[to.index() + 1]];
        sources
            .iter()
            .map(|&Source { from, place }| self.graph.edge(from, self.graph.first_edges[from.index()] + place as usize))
    }

    /// Dijkstra's algorithm, from all the goals at once.
    pub(super) fn remaining_costs(&self, limits: &Limits) -> Result<Vec<Option<C>>, Stop> {
        let mut remaining = filled(None, self.graph.state_count(), limits)?;
        let (mut open, alarm) = (OpenList::new(Ties::Fifo), Alarm::new(limits));
        let priority = |cost: C| Priority { rank: cost.rank(), tie_break: 0 };
        for goal in self.graph.goals() {
            remaining[goal.index()] = Some(C::ZERO);
            open.push(goal.0, priority(C::ZERO), limits)?;
        }
        while let Some(Queued { item: id, priority: listed }) = open.pop() {
            if alarm.is_ringing() {
                limits.poll()?;
            }
            let Some(cost) = remaining[id as usize].filter(|&cost| priority(cost) == listed) else { continue };
            if cost == C::MAX {
                return Err(Stop::CostOverflow);
            }
            for edge in self.edges_into(StateId(id)) {
                let through = cost.saturating_plus(edge.cost);
                if remaining[edge.from.index()].is_none_or(|known| through < known) {
                    remaining[edge.from.index()] = Some(through);
                    open.push(edge.from.0, priority(through), limits)?;
                }
            }
        }
        Ok(remaining)
    }
}

fn filled<T: Clone>(value: T, len: usize, limits: &Limits) -> Result<Vec<T>, Limit> {
    let mut items = Vec::new();
    limits.make_room(&mut items, len)?;
    items.resize(len, value);
    Ok(items)
}
