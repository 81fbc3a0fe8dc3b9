//! Runs an operator's statements, stage by stage, once its parameters are bound.

use super::changes::Changes;
use crate::check::tree::{Condition, Expr, Operator, Statement, Type};
use crate::compile::lower::{Chore, Conjunction, Lowered, Lowerer};
use crate::compile::terms::{Kind, Term, as_real};
use crate::model::graph::{Binary, Scalar};
use crate::model::{Quantity, Write};
use crate::source::{Diagnostic, Span};

/// How far a trial goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::compile) enum Reach {
    /// To the end, or to the first `require` that is sure to fail.
    Whole,
    /// To the label, whatever the `require`s say.
    Label,
}

/// What running an operator's statements gave. The lowerer is left in the state that they led to.
#[derive(Default)]
pub(in crate::compile) struct Trial<'a> {
    /// The `require` that is sure to fail, with its locals still bound.
    pub blocked_by: Option<&'a Condition>,
    /// Neither is forced yet.
    pub cost: Option<Term>,
    pub label: Option<Term>,
}

impl Lowerer {
    /// Adds each `require` to `guard`.
    pub fn run_body<'a>(
        &mut self,
        operator: &'a Operator,
        reach: Reach,
        guard: &mut Conjunction,
    ) -> Lowered<Trial<'a>> {
        let mut trial = Trial::default();
        let mut keeps_turn = Scalar::FALSE;
        for stage in &operator.stages {
            let has_label = stage.iter().any(|statement| matches!(statement, Statement::Label(_)));
            let mut changes = Changes::default();
            for statement in stage {
                match statement {
                    Statement::Require(condition) if reach == Reach::Whole => {
                        guard.test(self, |this| this.condition(&condition.test))?;
                        trial.blocked_by = guard.has_failed().then_some(condition);
                    }
                    Statement::Cost(cost) if reach == Reach::Whole => {
                        trial.cost = Some(self.defer(|this| this.amount(cost, "cost"))?);
                    }
                    Statement::Label(label) if reach == Reach::Label => {
                        return Ok(Trial { label: Some(self.lower_lazily(label)?), ..trial });
                    }
                    Statement::Effect(_) | Statement::If { .. } | Statement::For(..)
                        if reach == Reach::Label && has_label => {}
                    // Only a label can use a string that is built from the state.
                    Statement::Let(_, value) if reach == Reach::Whole && value.builds_text() => {}
                    _ => drop(guard.then(self, |this| this.gather_effects(statement, Scalar::TRUE, &mut changes))?),
                }
                if guard.has_failed() {
                    return Ok(trial);
                }
            }
            let Some(writes) = guard.then(self, |this| this.settle(&changes))? else { return Ok(trial) };
            let copied = self.store.advance(writes);
            self.spend_on(Chore::Member, copied, operator.name.span)?;
            if let Some(game) = &self.module.game {
                keeps_turn = self.graph.any(changes.assigns(game.turn).chain([keeps_turn]));
            }
        }
        self.pass_turn(keeps_turn);
        Ok(trial)
    }

    fn pass_turn(&mut self, is_kept: Scalar) {
        let Some(turn) = self.module.game.as_ref().map(|game| game.turn) else { return };
        if let Term::Scalar(_, player) = self.variable(turn) {
            let cell = Scalar::Const(self.variables[turn.index()].first_cell);
            let write = Write { when: self.graph.not(is_kept), cell, code: self.graph.not(player) };
            self.store.advance(vec![write]);
        }
    }

    /// A cost or an estimate: a number of the expression's type, with a fault where it is negative.
    pub fn amount(&mut self, expr: &Expr, what: &str) -> Lowered<Term> {
        let (mut kind, mut number) = self.scalar(expr, &format!("be the {what}"))?;
        if expr.ty == Type::Real {
            // Adding zero turns a negative zero into the usual one.
            let real = as_real(&mut self.graph, kind, number);
            (kind, number) = (Kind::Real, self.graph.binary(Binary::RealAdd, real, Scalar::real(0.0)));
        }
        let is_negative =
            self.graph.binary(if kind == Kind::Real { Binary::RealLess } else { Binary::Less }, number, Scalar::ZERO);
        let amount = Term::Scalar(kind, number);
        let checked = self.forbid(is_negative, |this| {
            Diagnostic::error(expr.span, format!("the {what} is {}, but it must be zero or more", this.show(&amount)))
                .help(format!("`max(0, …)` or `abs(…)` keeps the {what} from going negative"))
        });
        checked.map(|()| amount).map_err(|stop| self.describe(stop, expr))
    }

    /// The unforced result of [`amount`](Self::amount), for the model.
    pub fn quantity(&mut self, amount: Term, span: Span) -> Lowered<Quantity> {
        let mut is_real = false;
        let amount = self.checked(|this| {
            let (kind, number) = this.force(amount).and_then(|term| this.scalar_of(term, span, "be a number"))?;
            is_real = kind == Kind::Real;
            Ok(number)
        })?;
        Ok(Quantity { amount, is_real })
    }
}
