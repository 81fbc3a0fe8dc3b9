//! The part of a search tree that is kept for showing.

use crate::analysis::{Halt, Snapshot};
use crate::compile::{Failure, Program};
use crate::search::{Control, Move, Path, Progress};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The states of one tree hold at most this many values between them.
const MAX_VALUES: usize = 3_000_000;

/// Nodes in the order of their making. A search that starts afresh has several roots.
#[derive(Debug, Default)]
pub struct Tree {
    /// Each state once, however many nodes it has.
    pub states: Vec<Snapshot>,
    pub nodes: Vec<Branch>,
    /// Whether there was no room for all that the search did.
    pub is_cut: bool,
}

/// A position in [`Tree::nodes`].
pub type NodeId = usize;

#[derive(Debug)]
pub struct Branch {
    /// A position in [`Tree::states`].
    pub state: usize,
    pub parent: Option<NodeId>,
    /// The move from the parent; empty at a root.
    pub label: String,
    pub depth: usize,
}

/// How much of a search is recorded.
#[derive(Debug, Clone, Copy)]
pub struct Quota {
    pub steps: usize,
    pub nodes: usize,
}

impl Tree {
    /// A path as a tree without forks, cut off after `max_nodes`.
    pub fn of_path(program: &Program, path: &Path, max_nodes: usize) -> Result<Tree, Halt> {
        let mut grower = Grower::new(program, max_nodes);
        let mut last = grower.add(path.state(0), None);
        for (state, &by) in path.states().skip(1).zip(path.moves()) {
            last = last.and_then(|parent| grower.add(state, Some((parent, by))));
        }
        grower.finish()
    }

    /// `node`, its parent, and so on up to a root.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn snapshot(&self, node: NodeId) -> &Snapshot {
        &self.states[self.nodes[node].state]
    }
}

/// Grows a tree while a search runs, and stops that search when the tree is full.
pub(super) struct Grower<'a> {
    program: &'a Program,
    pub tree: Tree,
    packed: Vec<Arc<[u64]>>,
    known: FxHashMap<Arc<[u64]>, usize>,
    max_nodes: usize,
    values: usize,
    stop: Arc<AtomicBool>,
    halt: Option<Halt>,
}

impl<'a> Grower<'a> {
    pub fn new(program: &'a Program, max_nodes: usize) -> Self {
        let (tree, packed, known, stop) = Default::default();
        Grower { program, tree, packed, known, max_nodes, values: 0, stop, halt: None }
    }

    /// The limits of `control`, for the search that this is to stop.
    pub fn control(&self, control: &Control) -> Control {
        let mut control = Control { progress: Progress::default(), ..control.clone() };
        control.limits.interrupt = self.stop.clone();
        control
    }

    /// The new node, unless the tree is full or a `label` or a `show` meets a fault.
    pub fn add(&mut self, state: &[u64], from: Option<(NodeId, Move)>) -> Option<NodeId> {
        if self.tree.is_cut || self.tree.nodes.len() >= self.max_nodes || self.values > MAX_VALUES {
            self.cut();
            return None;
        }
        let added = self.try_add(state, from);
        added.map_err(|halt| self.halt = Some(halt)).inspect_err(|()| self.cut()).ok()
    }

    pub fn find(&self, state: &[u64]) -> Option<usize> {
        self.known.get(state).copied()
    }

    pub fn cut(&mut self) {
        self.tree.is_cut = true;
        self.stop_search();
    }

    pub fn stop_search(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn finish(self) -> Result<Tree, Halt> {
        self.halt.map_or(Ok(self.tree), Err)
    }

    fn try_add(&mut self, state: &[u64], from: Option<(NodeId, Move)>) -> Result<NodeId, Halt> {
        let mut branch = Branch { state: self.packed.len(), parent: None, label: String::new(), depth: 0 };
        if let Some((parent, by)) = from {
            let above = &self.tree.nodes[parent];
            let label = self.program.label(&self.packed[above.state], by);
            branch.label = label.map_err(|failure| self.halt_at(parent, failure))?;
            (branch.parent, branch.depth) = (Some(parent), above.depth + 1);
        }
        let (node, known) = (self.tree.nodes.len(), self.find(state));
        branch.state = known.unwrap_or(branch.state);
        self.tree.nodes.push(branch);
        if known.is_none() {
            self.packed.push(state.into());
            self.known.insert(self.packed[self.packed.len() - 1].clone(), self.packed.len() - 1);
            let snapshot = Snapshot::take(self.program, state).map_err(|failure| self.halt_at(node, failure))?;
            self.values += snapshot.size();
            self.tree.states.push(snapshot);
        }
        Ok(node)
    }

    fn halt_at(&self, node: NodeId, failure: Failure) -> Halt {
        let mut moves: Vec<String> = self.tree.ancestry(node).map(|node| self.tree.nodes[node].label.clone()).collect();
        moves.pop();
        moves.reverse();
        Halt::failure_at(self.program, failure, moves, &self.packed[self.tree.nodes[node].state])
    }
}
