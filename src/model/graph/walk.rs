//! Reading the graph's structure.

use super::{Graph, NodeId, Op, Scalar};
use crate::model::CellId;
use rustc_hash::FxHashSet;

impl Graph {
    /// Each node that can be reached from `roots` through nodes that are `wanted`, once.
    pub fn reachable(
        &self,
        roots: impl IntoIterator<Item = Scalar>,
        wanted: impl Fn(NodeId) -> bool,
    ) -> impl Iterator<Item = NodeId> {
        let mut pending: Vec<NodeId> = roots.into_iter().filter_map(Scalar::node).collect();
        let mut seen = FxHashSet::default();
        std::iter::from_fn(move || {
            let node = std::iter::from_fn(|| pending.pop()).find(|&node| wanted(node) && seen.insert(node))?;
            pending.extend(self.op(node).operands().filter_map(Scalar::node));
            Some(node)
        })
    }

    /// As [`conjuncts`](Self::conjuncts), with conjunctions among the parts taken apart too.
    pub fn all_conjuncts(&self, test: Scalar) -> Vec<Scalar> {
        let is_conjunction = |part: &Scalar| matches!(self.op_of(*part), Some(Op::All(_)));
        let parts = self.conjuncts(test);
        if !parts.iter().any(is_conjunction) {
            return parts;
        }
        let conjunctions = self.reachable([test], |node| is_conjunction(&node.into()));
        let mut parts: Vec<Scalar> = conjunctions.flat_map(|node| self.op(node).operands()).collect();
        parts.retain(|part| !is_conjunction(part));
        parts.sort_unstable();
        parts.dedup();
        parts
    }

    /// The cell whose code `scalar` is, if that is always the same cell.
    pub fn fixed_cell(&self, scalar: Scalar) -> Option<CellId> {
        match self.op_of(scalar)? {
            &Op::Cell { cell: Scalar::Const(cell), .. } => Some(CellId(cell as u32)),
            _ => None,
        }
    }
}
