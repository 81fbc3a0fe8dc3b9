//! The steps of a puzzle's search.

use super::tree::Grower;
use super::{NodeId, Quota, Tree};
use crate::analysis::{Halt, Request};
use crate::compile::Program;
use crate::kernel::{self, Kernel};
use crate::search::{self, Algorithm, Amount, Control, Cost, Event, Fate, Node, Observer, Real, Retreat, Wanted, Wide};
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;

/// How many of an open list's nodes are kept.
const OPEN_NODES_KEPT: usize = 24;
/// Listing the open nodes takes time in proportion to them, so it ends once it has gone over this many.
const MAX_OPEN_NODES_READ: usize = 3_000_000;

/// Records how `request` is searched. A limit or a fault of the search ends the record, and is left for
/// [`solve`](crate::analysis::solve) to report.
pub fn trace_search(
    program: &Program,
    request: &Request,
    quota: Quota,
    control: &Control,
) -> Result<SearchTrace, Halt> {
    match kernel::has_real_costs(program.model(), request.guidance()) {
        true => record::<Real>(program, request, quota, control),
        false => record::<u64>(program, request, quota, control),
    }
}

#[derive(Debug)]
pub struct SearchTrace {
    pub algorithm: Algorithm,
    /// What `h` is multiplied by in `f`.
    pub weight: f64,
    pub tree: Tree,
    /// For each node of the tree.
    pub arrivals: Vec<Arrival>,
    pub events: Vec<SearchEvent>,
}

/// How a node stood when it was generated.
#[derive(Debug, Clone, Copy)]
pub struct Arrival {
    pub g: Amount,
    pub h: Option<Amount>,
    pub f: Option<Amount>,
    pub fate: Fate,
}

/// As [`Event`], with nodes of the tree.
#[derive(Debug)]
pub enum SearchEvent {
    Iteration(Amount),
    Generated(NodeId),
    Taken(NodeId),
    Solution(NodeId),
    Backtracked(NodeId, Retreat),
    Open(OpenNodes),
}

#[derive(Debug)]
pub struct OpenNodes {
    /// Those that would be taken first, in that order.
    pub first: Vec<NodeId>,
    pub count: usize,
}

/// One node is taken off the open list, or put on the path.
#[derive(Debug, Clone, Copy)]
pub struct Step<'a> {
    /// The bound of the iteration that it belongs to.
    pub bound: Option<Amount>,
    pub node: NodeId,
    /// What follows, up to the next step.
    pub events: &'a [SearchEvent],
}

impl SearchTrace {
    /// What comes before the first step.
    pub fn opening(&self) -> &[SearchEvent] {
        self.events.split(|event| matches!(event, SearchEvent::Taken(_))).next().unwrap_or_default()
    }

    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        let mut latest = None;
        self.events.chunk_by(|_, next| !matches!(next, SearchEvent::Taken(_))).filter_map(move |events| {
            let bound = latest;
            for event in events {
                if let SearchEvent::Iteration(next) = event {
                    latest = Some(*next);
                }
            }
            let [SearchEvent::Taken(node), events @ ..] = events else { return None };
            Some(Step { bound, node: *node, events })
        })
    }
}

fn record<C: Cost>(program: &Program, request: &Request, quota: Quota, control: &Control) -> Result<SearchTrace, Halt> {
    let options = request.search_options();
    let mut recorder = Recorder {
        grower: Grower::new(program, quota.nodes),
        arrivals: Vec::new(),
        events: Vec::new(),
        latest: FxHashMap::default(),
        current: None,
        steps_left: quota.steps,
        is_out_of_steps: false,
        open_nodes_read: 0,
        ends_at_solution: options.algorithm.is_none() && options.wanted == Wanted::First,
    };
    let kernel = Kernel::<Wide, C>::general(program.model(), request.guidance());
    let control = recorder.grower.control(control);
    let outcome = search::solve_observed(kernel, &options, &control, &mut |_| ControlFlow::Continue(()), &mut recorder);
    let Recorder { grower, arrivals, mut events, .. } = recorder;
    let tree = grower.finish()?;
    // Part of a state's successors would pass for all of them.
    if tree.is_cut && !outcome.algorithm.keeps_path_only() && !recorder.is_out_of_steps {
        events.truncate(events.iter().rposition(|event| matches!(event, SearchEvent::Taken(_))).unwrap_or(0));
    }
    Ok(SearchTrace { algorithm: outcome.algorithm, weight: options.weight, tree, arrivals, events })
}

struct Recorder<'a> {
    grower: Grower<'a>,
    arrivals: Vec<Arrival>,
    events: Vec<SearchEvent>,
    /// The last node that was kept, by its state and the bits of its `g`.
    latest: FxHashMap<(usize, u64), NodeId>,
    current: Option<NodeId>,
    steps_left: usize,
    is_out_of_steps: bool,
    open_nodes_read: usize,
    /// The engine goes on to confirm a solution, which is no part of the record.
    ends_at_solution: bool,
}

impl Observer for Recorder<'_> {
    fn observe(&mut self, event: Event<'_>) {
        if !self.grower.tree.is_cut
            && let Some(event) = self.translate(event)
        {
            self.events.push(event);
        }
    }

    fn wants_open_list(&self) -> bool {
        !self.grower.tree.is_cut && self.open_nodes_read < MAX_OPEN_NODES_READ
    }
}

impl Recorder<'_> {
    fn translate(&mut self, event: Event<'_>) -> Option<SearchEvent> {
        Some(match event {
            Event::Iteration(bound) => SearchEvent::Iteration(bound),
            Event::Generated(node, fate) => {
                let id = self.grower.add(node.state, self.current.zip(node.by))?;
                self.arrivals.push(Arrival { g: node.g, h: node.h, f: node.f, fate });
                if matches!(fate, Fate::Kept | Fate::Improved | Fate::Reopened) {
                    self.latest.insert(self.key(&node)?, id);
                }
                SearchEvent::Generated(id)
            }
            Event::Taken(_) if self.steps_left == 0 => {
                self.is_out_of_steps = true;
                self.grower.cut();
                return None;
            }
            Event::Taken(node) => {
                self.steps_left -= 1;
                self.current = self.find(&node);
                SearchEvent::Taken(self.current?)
            }
            Event::Solution(node) => {
                if self.ends_at_solution {
                    self.grower.stop_search();
                }
                SearchEvent::Solution(self.find(&node)?)
            }
            Event::Backtracked(retreat) => {
                let node = self.current?;
                self.current = self.grower.tree.nodes[node].parent;
                SearchEvent::Backtracked(node, retreat)
            }
            Event::OpenList(nodes) => {
                self.open_nodes_read += nodes.len();
                let first = nodes.iter().take(OPEN_NODES_KEPT).filter_map(|node| self.find(node)).collect();
                SearchEvent::Open(OpenNodes { first, count: nodes.len() })
            }
        })
    }

    fn find(&self, node: &Node) -> Option<NodeId> {
        self.latest.get(&self.key(node)?).copied()
    }

    fn key(&self, node: &Node) -> Option<(usize, u64)> {
        Some((self.grower.find(node.state)?, node.g.to_f64().to_bits()))
    }
}
