//! The few values that are plain to see without compiling anything.

use crate::check::checker::Checker;
use crate::check::tree::{Arithmetic, Expr, ExprKind};

/// How many expressions are looked at to find one int.
const PATIENCE: usize = 64;

impl Checker<'_> {
    /// The value of a string literal, or of a constant that names one.
    pub(super) fn plain_text<'e>(&'e self, mut expr: &'e Expr) -> Option<&'e str> {
        for _ in 0..PATIENCE {
            match &expr.kind {
                ExprKind::Text(text) => return Some(text),
                ExprKind::Constant(id) => expr = &self.module.constants[id.index()].value,
                _ => break,
            }
        }
        None
    }

    /// The value of sums and products of literals and constants.
    pub(super) fn plain_int(&self, expr: &Expr) -> Option<i64> {
        self.int_within(expr, &mut { PATIENCE })
    }

    fn int_within(&self, expr: &Expr, patience: &mut usize) -> Option<i64> {
        *patience = patience.checked_sub(1)?;
        match &expr.kind {
            ExprKind::Int(number) => Some(*number),
            ExprKind::Constant(id) => self.int_within(&self.module.constants[id.index()].value, patience),
            ExprKind::Call(def, arguments) if arguments.is_empty() => {
                self.int_within(&self.module.defs[def.index()].body, patience)
            }
            ExprKind::Negate(operand) => self.int_within(operand, patience)?.checked_neg(),
            ExprKind::Arithmetic(first, steps) => {
                steps.iter().try_fold(self.int_within(first, patience)?, |left, step| {
                    let right = self.int_within(&step.operand, patience)?;
                    match step.operation {
                        Arithmetic::Add => left.checked_add(right),
                        Arithmetic::Subtract => left.checked_sub(right),
                        Arithmetic::Multiply => left.checked_mul(right),
                        _ => None,
                    }
                })
            }
            _ => None,
        }
    }
}
