//! Substitution: rebuilds expressions with some nodes replaced, simplifying as it goes.

use super::logic::Operands;
use super::{Graph, NodeId, Op, Scalar};
use rustc_hash::FxHashMap;

/// What a [`Rewriter`] replaces.
pub(crate) trait Rule {
    /// Whether nothing in `node` can be affected, so that it need not be visited.
    fn spares(&self, graph: &Graph, node: NodeId) -> bool;

    /// What stands for `node` without a look at its operands.
    fn replace(&self, _node: NodeId) -> Option<Scalar> {
        None
    }

    /// What stands for a read of a cell, whose number has been rewritten already.
    fn read(&self, graph: &mut Graph, cell: Scalar, codes: i64) -> Scalar {
        graph.cell(cell, codes)
    }
}

pub(crate) struct Rewriter<R> {
    rule: R,
    done: FxHashMap<NodeId, Scalar>,
}

impl<R: Rule> Rewriter<R> {
    pub fn new(rule: R) -> Self {
        Rewriter { rule, done: FxHashMap::default() }
    }

    pub fn rewrite(&mut self, graph: &mut Graph, scalar: Scalar) -> Scalar {
        let Scalar::Node(node) = scalar else { return scalar };
        if let Some(replacement) = self.rule.replace(node) {
            return replacement;
        }
        if self.rule.spares(graph, node) {
            return scalar;
        }
        if let Some(&result) = self.done.get(&node) {
            return result;
        }
        graph.work += 1;
        let result = match graph.is_shallow(node) {
            true => self.rebuild(graph, node),
            false => crate::limits::with_stack(|| self.rebuild(graph, node)),
        };
        self.done.insert(node, result);
        result
    }

    fn rebuild(&mut self, graph: &mut Graph, node: NodeId) -> Scalar {
        let op = graph.op(node).clone();
        let mut operands = Operands::new();
        for operand in op.operands() {
            let rewritten = self.rewrite(graph, operand);
            // What a settled operand makes unnecessary is not visited.
            match (&op, rewritten) {
                (Op::All(_), Scalar::FALSE) => return Scalar::FALSE,
                (Op::Switch { options, .. }, Scalar::Const(index)) if operands.is_empty() => {
                    return self.rewrite(graph, options[index.clamp(0, options.len() as i64 - 1) as usize]);
                }
                _ => operands.push(rewritten),
            }
        }
        match op {
            Op::Cell { codes, .. } => self.rule.read(graph, operands[0], codes),
            _ if op.operands().eq(operands.iter().copied()) => node.into(),
            Op::Counter { .. } | Op::Mobility => node.into(),
            Op::Lookup { table, first, .. } => graph.lookup(table, first, operands[0]),
            Op::Search { table, .. } => graph.search(table, operands[0]),
            Op::Unary(op, _) => graph.unary(op, operands[0]),
            Op::Binary(op, ..) => graph.binary(op, operands[0], operands[1]),
            Op::All(_) => graph.all(operands),
            Op::FirstTrue(_) => graph.first_true(&operands),
            Op::Sum(_) => graph.sum(operands),
            Op::Switch { .. } => graph.switch(operands[0], &operands[1..]),
            Op::Fold { reduction, level, .. } => graph.fold(reduction, level, operands[0], operands[1]),
        }
    }
}
