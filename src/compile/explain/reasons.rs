//! Narrows a false condition down to the part, and the values, that make it so.

use crate::check::tree::{Aggregate, Binders, Expr, ExprKind, Operands};
use crate::compile::lower::{Flow, Lowered, Lowerer, Stop};
use crate::compile::{Reading, Reason};
use crate::model::Value;
use crate::model::graph::Scalar;
use crate::source::Span;
use rustc_hash::FxHashSet;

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
                let (module, known) = (self.module.clone(), readings.len());
                let body = &module.defs[def.index()].body;
                let culprit = self.in_frame(terms, |this| this.narrow(body, truth, readings))?;
                // The arguments' values belong under the call, unless the body has more to say.
                Ok(if culprit == body.span && readings.len() == known { whole } else { culprit })
            }
            (ExprKind::Aggregate(Aggregate::Distinct, operands), false) => {
                let repeated = self.first_repeated(operands)?;
                readings.extend(repeated.map(|value| Reading { text: "the repeated value".to_owned(), value }));
                Ok(whole)
            }
            _ => self.read_parts(condition, readings).map(|()| whole),
        })
    }

    fn first_repeated(&mut self, operands: &Operands) -> Lowered<Option<Value>> {
        let mut values = Vec::new();
        let mut gather = |this: &mut Self, operand: &Expr| {
            let term = this.lower(operand)?;
            this.export(&term, operand.span).map(|value| values.push(value))
        };
        let gathered = match operands {
            Operands::Collection(collection) => gather(self, collection),
            Operands::Several(several) => several.iter().try_for_each(|operand| gather(self, operand)),
            Operands::Each(item, Binders { binders, filter }) => self
                .each_binding(binders, filter.as_deref(), Scalar::TRUE, &mut |this, _| {
                    gather(this, item).map(|()| Flow::Continue)
                })
                .map(drop),
        };
        if let Err(stop @ (Stop::Limit(_) | Stop::TooLarge(_))) = gathered {
            return Err(stop);
        }
        // A fault lies after the repetition, where `distinct` itself did not look.
        let is_collection = matches!(operands, Operands::Collection(_));
        let values = if is_collection { values.into_iter().flat_map(cells).collect() } else { values };
        let mut seen = FxHashSet::default();
        Ok(values.into_iter().find(|value| *value != Value::None && !seen.insert(value.to_string())))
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

/// The characters of a string, or the cells of an array however deeply it nests.
fn cells(collection: Value) -> Vec<Value> {
    let inside = |value| if matches!(value, Value::Array(_)) { cells(value) } else { vec![value] };
    match collection {
        Value::Text(text) => text.chars().map(|character| Value::Text(character.to_string().into())).collect(),
        Value::Array(entries) => entries.into_iter().flat_map(|entry| inside(entry.value)).collect(),
        _ => Vec::new(),
    }
}
