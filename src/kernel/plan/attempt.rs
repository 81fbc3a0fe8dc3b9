//! An action on its way through the planner.

use crate::check::tree::OperatorId;
use crate::model::graph::{Graph, Rewriter, Rule, Scalar, Unary};
use crate::model::{Action, Checked, Model, ParameterLoop, Write};
use crate::search::Move;

#[derive(Debug, Clone)]
pub(in crate::kernel) struct Attempt {
    pub operator: OperatorId,
    pub first_move: Move,
    pub loops: Vec<ParameterLoop>,
    pub guard: Checked,
    /// As the kernel stores it.
    pub cost: Checked,
    pub writes: Vec<Write>,
    /// What the move adds to the estimate, if the plan covers that.
    pub estimate_change: Scalar,
}

impl Attempt {
    pub fn new(graph: &mut Graph, model: &Model, action: &Action, has_real_costs: bool) -> Attempt {
        let is_game = model.game.is_some();
        let mut cost = if is_game { Scalar::Const(1) } else { action.cost.amount.value };
        if has_real_costs && (is_game || !action.cost.is_real) {
            cost = graph.unary(Unary::ToReal, cost);
        }
        Attempt {
            operator: action.operator,
            first_move: action.first_move,
            loops: action.loops.clone(),
            guard: action.guard,
            cost: Checked { value: cost, ..action.cost.amount },
            writes: action.writes.clone(),
            estimate_change: Scalar::ZERO,
        }
    }

    /// Whether it can neither apply nor fault.
    pub fn is_dead(&self) -> bool {
        self.guard == Checked::safe(Scalar::FALSE) && self.loops.iter().all(|it| it.count.fault == Scalar::FALSE)
    }

    /// Where trying the move, within its loops, may be a fault.
    pub fn fault(&self, graph: &mut Graph) -> Scalar {
        let of_cost = graph.and(self.guard.value, self.cost.fault);
        graph.or(self.guard.fault, of_cost)
    }

    /// What is needed only if the move applies.
    pub fn results(&self) -> impl Iterator<Item = Scalar> {
        let writes = self.writes.iter().flat_map(|write| [write.when, write.cell, write.code]);
        writes.chain([self.cost.value, self.estimate_change])
    }

    /// Everything that it computes, faults aside.
    pub fn scalars(&self) -> impl Iterator<Item = Scalar> {
        self.loops.iter().map(|it| it.count.value).chain([self.guard.value]).chain(self.results())
    }

    pub fn rewritten(&self, graph: &mut Graph, rewriter: &mut Rewriter<impl Rule>) -> Attempt {
        let guard = self.guard.rewritten(graph, rewriter);
        let loops = self.loops.iter().map(|it| ParameterLoop { count: it.count.rewritten(graph, rewriter), ..*it });
        let (loops, mut cost, mut writes) = (loops.collect(), Checked::safe(Scalar::ZERO), Vec::new());
        if guard.value != Scalar::FALSE {
            cost = self.cost.rewritten(graph, rewriter);
            for write in &self.writes {
                let when = rewriter.rewrite(graph, write.when);
                if when != Scalar::FALSE {
                    let (cell, code) = (rewriter.rewrite(graph, write.cell), rewriter.rewrite(graph, write.code));
                    writes.push(Write { when, cell, code });
                }
            }
        }
        Attempt { loops, guard, cost, writes, ..*self }
    }
}

impl Checked {
    pub(super) fn rewritten(self, graph: &mut Graph, rewriter: &mut Rewriter<impl Rule>) -> Checked {
        Checked { value: rewriter.rewrite(graph, self.value), fault: rewriter.rewrite(graph, self.fault) }
    }
}
