//! Fixing the value of one narrow node, which is how moves are split.

use crate::model::graph::{Graph, NodeId, Op, Rewriter, Rule, Scalar};
use rustc_hash::FxHashMap;

/// The states in which `base` has `value`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Case {
    pub base: NodeId,
    pub value: i64,
}

pub(super) struct Fixing {
    settled: FxHashMap<NodeId, Scalar>,
    cells: u128,
}

impl Case {
    pub fn all_of(graph: &Graph, base: NodeId) -> impl Iterator<Item = Case> + use<> {
        graph.info(base).range.values().map(move |value| Case { base, value })
    }

    /// Whether a state is in this case, as tests on single cells where that can be done.
    pub fn condition(self, graph: &mut Graph) -> Scalar {
        let facts = self.facts(graph);
        graph.all(facts)
    }

    /// Simplifies expressions for the states of this case.
    pub fn rewriter(self, graph: &mut Graph) -> Rewriter<Fixing> {
        let mut truths = self.facts(graph);
        // A test that a count is at one of its ends no longer mentions the count.
        let range = graph.info(self.base).range;
        let is_count = matches!(graph.op(self.base), Op::Sum(_));
        for end in [range.low, range.high].into_iter().filter(|&end| is_count && end != self.value) {
            let is_at_end = graph.equal(self.base.into(), Scalar::Const(end));
            truths.push(graph.not(is_at_end));
        }
        let mut settled = FxHashMap::default();
        for truth in truths {
            settled.extend(truth.node().map(|node| (node, Scalar::TRUE)));
            settled.extend(graph.not(truth).node().map(|node| (node, Scalar::FALSE)));
        }
        settled.insert(self.base, Scalar::Const(self.value));
        Rewriter::new(Fixing { settled, cells: graph.info(self.base).cells })
    }

    fn facts(self, graph: &mut Graph) -> Vec<Scalar> {
        let Op::FirstTrue(tests) = graph.op(self.base).clone() else {
            return vec![graph.equal(self.base.into(), Scalar::Const(self.value))];
        };
        let (failed, rest) = tests.split_at(self.value as usize);
        failed.iter().map(|&test| graph.not(test)).chain(rest.first().copied()).collect()
    }
}

impl Rule for Fixing {
    fn spares(&self, graph: &Graph, node: NodeId) -> bool {
        graph.info(node).cells & self.cells == 0
    }

    fn replace(&self, node: NodeId) -> Option<Scalar> {
        self.settled.get(&node).copied()
    }

    fn read(&self, graph: &mut Graph, cell: Scalar, codes: i64) -> Scalar {
        let read = graph.cell(cell, codes);
        read.node().and_then(|node| self.replace(node)).unwrap_or(read)
    }
}
