//! Finds the narrow nodes whose values would turn varying places and comparisons into constants.

use super::Attempt;
use crate::model::graph::{Graph, NodeId, Op, SMALL, Scalar};
use rustc_hash::{FxHashMap, FxHashSet};

/// So many attempts stand for all in the choice of a pivot.
const SAMPLED: usize = 16;
/// A sum of more terms is a count, which is fixed as a whole rather than term by term.
const MOST_TERMS_FIXED: usize = 3;

/// How the nodes that could be fixed are used by some expressions.
#[derive(Default)]
pub(super) struct Uses {
    by_node: FxHashMap<NodeId, Use>,
    seen: FxHashSet<(NodeId, Role)>,
}

#[derive(Default, Clone, Copy)]
struct Use {
    as_index: u32,
    as_operand: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// A test on one cell needs no fixing.
    Condition,
    Operand,
    /// It says which cell or which option is meant.
    Index,
}

/// The node that most attempts index with, or `turn` if they depend on it.
pub(super) fn common_pivot(graph: &Graph, attempts: &[Attempt], turn: Option<NodeId>) -> Option<NodeId> {
    let sampled: Vec<&Attempt> = attempts.iter().step_by(attempts.len().div_ceil(SAMPLED).max(1)).collect();
    let mut users: FxHashMap<NodeId, usize> = FxHashMap::default();
    for attempt in &sampled {
        let mut uses = Uses::default();
        uses.add(graph, attempt.guard.value, Role::Condition);
        for write in &attempt.writes {
            uses.add(graph, write.when, Role::Condition);
            uses.add(graph, write.cell, Role::Index);
            uses.add(graph, write.code, Role::Condition);
        }
        for (node, _) in uses.by_node.into_iter().filter(|&(node, used)| used.as_index > 0 || Some(node) == turn) {
            *users.entry(node).or_default() += 1;
        }
    }
    let common = users.into_iter().filter(|&(_, users)| users > 1 && 2 * users > sampled.len());
    common.max_by_key(|&(node, users)| (users, node)).map(|(node, _)| node)
}

impl Uses {
    pub fn add(&mut self, graph: &Graph, scalar: Scalar, role: Role) {
        let mut pending = vec![(scalar, role)];
        while let Some((scalar, role)) = pending.pop() {
            if scalar.node().is_none() {
                continue;
            }
            let base = graph.base(scalar);
            let is_choice = role == Role::Index || role == Role::Operand && matches!(graph.op(base), Op::FirstTrue(_));
            if role != Role::Condition && can_be_fixed(graph, base, is_choice) {
                let used = self.by_node.entry(base).or_default();
                *if role == Role::Index { &mut used.as_index } else { &mut used.as_operand } += 1;
            } else if self.seen.insert((base, role)) {
                let inner = if role == Role::Index { role } else { Role::Operand };
                match graph.op(base) {
                    &Op::Cell { cell, .. } => pending.push((cell, Role::Index)),
                    Op::All(tests) | Op::FirstTrue(tests) => {
                        pending.extend(tests.iter().map(|&it| (it, Role::Condition)))
                    }
                    Op::Switch { index, options } => {
                        pending.push((*index, if options.len() > 2 { Role::Index } else { Role::Operand }));
                        pending.extend(options.iter().map(|&option| (option, role)));
                    }
                    op => pending.extend(op.operands().map(|operand| (operand, inner))),
                }
            }
        }
    }

    /// The node to split one move on: a cell or a first place, since their cases can be told by tests on cells.
    pub fn best(&self, graph: &Graph) -> Option<NodeId> {
        let splittable = self.by_node.iter().filter(|&(&node, _)| !matches!(graph.op(node), Op::Sum(_)));
        splittable.max_by_key(|&(&node, used)| (used.as_index, used.as_operand, node)).map(|(&node, _)| node)
    }
}

fn can_be_fixed(graph: &Graph, node: NodeId, is_choice: bool) -> bool {
    let info = graph.info(node);
    let has_form = match graph.op(node) {
        Op::Cell { cell, .. } => cell.constant().is_some(),
        Op::FirstTrue(_) => is_choice,
        Op::Sum(terms) => is_choice && terms.len() > MOST_TERMS_FIXED,
        _ => false,
    };
    has_form && info.range.len() <= SMALL && info.counters == 0
}
