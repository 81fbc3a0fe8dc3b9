//! Tries operators' instances one by one in a known state.

use crate::check::tree::{Binder, Condition, Expr, Operator, Statement};
use crate::compile::lower::{Conjunction, Flow, Lowered, Lowerer, Stop};
use crate::compile::moves::{Reach, parameter_order};
use crate::compile::terms::Term;
use crate::compile::{Obstacle, ObstacleKind, Reason};
use crate::model::Value;
use crate::model::graph::Scalar;
use crate::source::Diagnostic;
use std::rc::Rc;

pub(super) type Visit<'a> = &'a mut dyn FnMut(&mut Lowerer, &[Term]) -> Lowered<Flow>;

/// Whether an obstacle comes with its values, which takes longer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Bare,
    WithReason,
}

impl Lowerer {
    /// Whether any move is applicable. All are tried, so a fault in any of them counts.
    pub fn has_move(&mut self) -> Lowered<bool> {
        let mut has_move = false;
        for operator in &self.module.clone().operators {
            self.in_frame([], |this| {
                this.each_instance(&operator.parameters.binders, &mut Vec::new(), &mut |this, arguments| {
                    has_move |= this.obstacle(operator, arguments, Detail::Bare)?.is_none();
                    Ok(Flow::Continue)
                })
            })?;
        }
        Ok(has_move)
    }

    /// Meets the fault that generating the moves does, if there is one.
    pub fn try_moves(&mut self) -> Lowered<()> {
        let module = self.module.clone();
        let Some(game) = &module.game else { return self.has_move().map(drop) };
        for rule in &game.end_rules {
            if self.end_rule(rule, &mut { Scalar::ZERO })? == Scalar::TRUE {
                return Ok(());
            }
        }
        let has_move = self.has_move()?;
        self.ensure(has_move.into(), |_| {
            Diagnostic::error(game.span, "the game is not over, but the player to move has no move").help(
                "add an end rule, such as `draw when stuck` or `win opponent when stuck`, or an operator that passes",
            )
        })
    }

    /// Binds the parameters to each of their values, in move order. The `where` is not tested.
    pub(super) fn each_instance(
        &mut self,
        binders: &[Binder],
        arguments: &mut Vec<Term>,
        visit: Visit,
    ) -> Lowered<Flow> {
        let Some((binder, rest)) = binders.split_first() else {
            self.renew_budget();
            return visit(self, arguments);
        };
        let (sequence, span) = (self.source(&binder.source, parameter_order(&binder.source))?, binder.source.span);
        for position in 0..self.bound(&sequence) {
            let member = self.written_out(&sequence, position, span)?.term;
            self.bind(&binder.pattern, member.clone(), span)?;
            arguments.push(member);
            let flow = crate::limits::with_stack(|| self.each_instance(rest, arguments, visit))?;
            arguments.pop();
            if flow == Flow::Break {
                return Ok(flow);
            }
        }
        Ok(Flow::Continue)
    }

    /// What rules out the instance whose parameters are bound.
    pub(super) fn obstacle(
        &mut self,
        operator: &Operator,
        arguments: &[Term],
        detail: Detail,
    ) -> Lowered<Option<Obstacle>> {
        let store = self.store.clone();
        let result = self.first_obstacle(operator, detail);
        self.store = store;
        let Err(Stop::Fault(mut fault)) = result else { return result };
        let label = self.label(operator, arguments).or_else(|_| self.spelling(operator, arguments));
        let label = label.unwrap_or_else(|_| operator.name.text.to_string());
        let described = Rc::make_mut(&mut fault);
        described.diagnostic.message = format!("in the move `{label}`, {}", described.diagnostic.message);
        described.is_described = true;
        Err(Stop::Fault(fault))
    }

    fn first_obstacle(&mut self, operator: &Operator, detail: Detail) -> Lowered<Option<Obstacle>> {
        let blocked = |this: &mut Self, kind, name: &Option<String>, test: &Expr| {
            let reason = match detail {
                Detail::Bare => Reason { culprit: test.span, readings: Vec::new() },
                Detail::WithReason => this.reason(test)?,
            };
            Ok(Some(Obstacle { kind, name: name.clone(), span: test.span, reason }))
        };
        if let Some(filter) = &operator.parameters.filter
            && self.condition(filter)? == Scalar::FALSE
        {
            return blocked(self, ObstacleKind::Parameter, &None, filter);
        }
        let trial = self.run_body(operator, Reach::Whole, &mut Conjunction::default())?;
        if let Some(Condition { name, test }) = trial.blocked_by {
            return blocked(self, ObstacleKind::Require, name, test);
        }
        let module = self.module.clone();
        for Condition { name, test } in &module.constraints {
            if self.standalone(test)? == Scalar::FALSE {
                return self.in_frame([], |this| blocked(this, ObstacleKind::Constraint, name, test));
            }
        }
        module.assertions.iter().filter(|it| it.test.reads_state).try_for_each(|assertion| self.assert(assertion))?;
        trial.cost.map(|cost| self.force(cost)).transpose()?;
        Ok(None)
    }

    /// The name of the instance whose parameters are bound.
    pub fn label(&mut self, operator: &Operator, arguments: &[Term]) -> Lowered<String> {
        if !has_label(operator) {
            return self.spelling(operator, arguments);
        }
        let store = self.store.clone();
        let trial = self.run_body(operator, Reach::Label, &mut Conjunction::default());
        self.store = store;
        Ok(self.export(&trial?.label.unwrap_or(Term::None), operator.name.span)?.unquoted().to_string())
    }

    /// The instance as in `move(1, C)`.
    pub(super) fn spelling(&mut self, operator: &Operator, arguments: &[Term]) -> Lowered<String> {
        let (name, values) = (&operator.name.text, self.export_each(operator, arguments)?);
        Ok(if values.is_empty() { name.to_string() } else { format!("{name}{}", Value::Tuple(values).unquoted()) })
    }

    pub fn export_each(&mut self, operator: &Operator, arguments: &[Term]) -> Lowered<Vec<Value>> {
        arguments.iter().map(|argument| self.export(argument, operator.name.span)).collect()
    }
}

pub(super) fn has_label(operator: &Operator) -> bool {
    operator.stages.iter().flatten().any(|statement| matches!(statement, Statement::Label(_)))
}
