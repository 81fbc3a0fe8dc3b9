//! Finds the move that would have a wanted effect, if it were not ruled out.

use super::trials::Detail;
use crate::check::tree::{Expr, Operator, OperatorId, Statement};
use crate::compile::Attempt;
use crate::compile::lower::{Conjunction, Flow, Lowered, Lowerer, Stop};
use crate::compile::moves::Reach;
use crate::model::Value;

/// It is only a hint, so it must not take long.
const MAX_INSTANCES_TRIED: usize = 50_000;

impl Lowerer {
    /// Of the blocked instances after which `seen` would have a wanted value, the one that fewest `require`s block.
    pub fn near_miss(&mut self, seen: &Expr, is_wanted: &dyn Fn(&Value) -> bool) -> Lowered<Option<Attempt>> {
        let module = self.module.clone();
        let mut best: Option<(usize, Attempt)> = None;
        let mut tried = 0;
        for (id, operator) in (0..).map(OperatorId).zip(&module.operators) {
            let unguarded = keeping_only(operator, None);
            let search = self.in_frame([], |this| {
                this.each_instance(&operator.parameters.binders, &mut Vec::new(), &mut |this, arguments| {
                    tried += 1;
                    if this.value_after(&unguarded, seen).is_ok_and(|value| is_wanted(&value))
                        && let Ok(attempt @ Attempt { obstacle: Some(_), .. }) = this.attempt(id, operator, arguments)
                    {
                        let is_blocking = |require: &usize| {
                            let alone = keeping_only(operator, Some(*require));
                            !matches!(this.obstacle(&alone, arguments, Detail::Bare), Ok(None))
                        };
                        let blocks = (0..requires(operator)).filter(is_blocking).count();
                        if best.as_ref().is_none_or(|(fewest, _)| blocks < *fewest) {
                            best = Some((blocks, attempt));
                        }
                    }
                    Ok(if tried < MAX_INSTANCES_TRIED { Flow::Continue } else { Flow::Break })
                })
            });
            if let Err(stop @ Stop::Limit(_)) = search {
                return Err(stop);
            }
        }
        Ok(best.map(|(_, attempt)| attempt))
    }

    fn value_after(&mut self, operator: &Operator, seen: &Expr) -> Lowered<Value> {
        let store = self.store.clone();
        let value = self
            .run_body(operator, Reach::Whole, &mut Conjunction::default())
            .and_then(|_| self.in_frame([], |this| this.lower(seen).and_then(|term| this.export(&term, seen.span))));
        self.store = store;
        value
    }
}

fn requires(operator: &Operator) -> usize {
    operator.stages.iter().flatten().filter(|statement| matches!(statement, Statement::Require(_))).count()
}

/// The operator without its `require`s, but for the one at this position among them.
fn keeping_only(operator: &Operator, kept: Option<usize>) -> Operator {
    let (mut operator, mut positions) = (operator.clone(), 0..);
    for stage in &mut operator.stages {
        stage.retain(|statement| !matches!(statement, Statement::Require(_)) || positions.next() == kept);
    }
    operator
}
