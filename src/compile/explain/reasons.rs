//! Narrows a false condition down to the part, and the values, that make it so.

use crate::check::tree::{Binders, Expr, ExprKind};
use crate::compile::lower::{Flow, Lowered, Lowerer};
use crate::compile::{Reading, Reason};
use crate::model::graph::Scalar;
use crate::source::Span;

impl Lowerer {
    /// Why `condition`, which is false in the known state, is so.
    pub fn reason(&mut self, condition: &Expr) -> Lowered<Reason> {
        let mut readings = Vec::new();
        let culprit = self.narrow(condition, false, &mut readings)?;
        Ok(Reason { culprit, readings })
    }

    /// Gathers the values that give `condition` its `truth`, and returns the smallest part that is false.
    fn narrow(&mut self, condition: &Expr, truth: bool, readings: &mut Vec<Reading>) -> Lowered<Span> {
        let whole = condition.span;
        crate::limits::with_stack(|| match (&condition.kind, truth) {
            (ExprKind::Not(inner), _) => self.narrow(inner, !truth, readings).map(|_| whole),
            (ExprKind::And(parts), false) | (ExprKind::Or(parts), true) => {
                for part in parts {
                    if self.condition(part)? == truth.into() {
                        return self.narrow(part, truth, readings);
                    }
                }
                Ok(whole)
            }
            (ExprKind::And(parts) | ExprKind::Or(parts), _) => {
                parts.iter().try_for_each(|part| self.narrow(part, truth, readings).map(drop)).map(|()| whole)
            }
            (ExprKind::Implies(premise, conclusion), false) => {
                self.narrow(premise, true, readings)?;
                self.narrow(conclusion, false, readings)
            }
            (ExprKind::Forall(binders, body), false) | (ExprKind::Exists(binders, body), true) => {
                Ok(self.witness(binders, body, truth, readings)?.unwrap_or(whole))
            }
            (ExprKind::If(test, then, otherwise), _) => {
                let is_taken = self.condition(test)? == Scalar::TRUE;
                self.narrow(test, is_taken, readings)?;
                self.narrow(if is_taken { then } else { otherwise }, truth, readings)
            }
            (ExprKind::Let(pattern, value, body), _) => {
                let term = self.lower_lazily(value)?;
                self.bind(pattern, term, value.span)?;
                self.narrow(body, truth, readings)
            }
            (ExprKind::Call(def, arguments), _) => {
                let terms =
                    arguments.iter().map(|argument| self.lower_lazily(argument)).collect::<Lowered<Vec<_>>>()?;
                arguments.iter().try_for_each(|argument| self.read_parts(argument, readings))?;
                let module = self.module.clone();
                self.in_frame(terms, |this| this.narrow(&module.defs[def.index()].body, truth, readings))
            }
            _ => self.read_parts(condition, readings).map(|()| whole),
        })
    }

    /// Narrows `body` at the first binding that gives it `truth`.
    fn witness(
        &mut self,
        binders: &Binders,
        body: &Expr,
        truth: bool,
        readings: &mut Vec<Reading>,
    ) -> Lowered<Option<Span>> {
        let mut culprit = None;
        self.each_binding(&binders.binders, binders.filter.as_deref(), Scalar::TRUE, &mut |this, _| {
            if this.condition(body)? != truth.into() {
                return Ok(Flow::Continue);
            }
            binders.binders.iter().for_each(|binder| this.read_pattern(&binder.pattern, readings));
            culprit = Some(this.narrow(body, truth, readings)?);
            Ok(Flow::Break)
        })?;
        Ok(culprit)
    }
}
