//! Probes that are one operator with some of its conditions left out.

use crate::check::tree::{Condition, Operator, OperatorId, Statement};
use crate::compile::lower::{Conjunction, Lowered, Lowerer};
use crate::compile::moves::Instances;
use crate::compile::terms::Term;
use crate::compile::{Attempt, Failure, ObstacleKind, Program};
use crate::limits::{Limit, Limits};
use crate::model::{Checked, Model};
use crate::search::Move;
use crate::source::Span;
use std::sync::Arc;

pub struct OperatorProbe {
    /// Its moves are instances of the one operator.
    pub model: Arc<Model>,
    /// For each action, the operator's arguments.
    arguments: Vec<Vec<Term>>,
}

/// A condition that a move must get past.
#[derive(Debug, Clone)]
pub struct Hurdle {
    pub kind: ObstacleKind,
    pub name: Option<String>,
    pub span: Span,
}

impl Program {
    /// In the order in which they are tested: the operator's `where`, its `require`s, and the constraints.
    pub fn hurdles(&self, id: OperatorId) -> Vec<Hurdle> {
        let operator = &self.module().operators[id.index()];
        let hurdle = |kind, it: &Condition| Hurdle { kind, name: it.name.clone(), span: it.test.span };
        let filter = operator.parameters.filter.iter();
        let filter = filter.map(|filter| Hurdle { kind: ObstacleKind::Parameter, name: None, span: filter.span });
        let requires = operator.stages.iter().flatten().filter_map(|statement| match statement {
            Statement::Require(condition) => Some(hurdle(ObstacleKind::Require, condition)),
            _ => None,
        });
        let constraints = self.module().constraints.iter().map(|it| hurdle(ObstacleKind::Constraint, it));
        filter.chain(requires).chain(constraints).collect()
    }

    /// The instances that get past the operator's first `passed` [`hurdles`](Self::hurdles).
    pub fn probe_past(&self, id: OperatorId, passed: usize, limits: &Limits) -> Result<Option<OperatorProbe>, Limit> {
        let mut operator = self.module().operators[id.index()].clone();
        let mut left = passed;
        let mut passes_next = || left.checked_sub(1).map(|fewer| left = fewer).is_some();
        let mut is_cut = operator.parameters.filter.take_if(|_| !passes_next()).is_some();
        for stage in &mut operator.stages {
            stage.retain(|statement| {
                is_cut |= matches!(statement, Statement::Require(_)) && !passes_next();
                // A cost may be a fault for an instance that a later hurdle stops.
                !is_cut && !matches!(statement, Statement::Cost(_))
            });
        }
        self.probe(id, operator, limits, |lowerer| {
            lowerer.checked(|this| {
                let mut all = Conjunction::default();
                for constraint in &self.module().constraints[..left] {
                    all.test(this, |this| this.standalone(&constraint.test))?;
                }
                Ok(all.holds(&mut this.graph))
            })
        })
    }

    /// The operator as if the `require`s with these conditions had been deleted. There is none if that does not compile.
    pub fn probe_without(
        &self,
        id: OperatorId,
        requires: &[Span],
        limits: &Limits,
    ) -> Result<Option<OperatorProbe>, Limit> {
        let mut operator = self.module().operators[id.index()].clone();
        for stage in &mut operator.stages {
            stage.retain(|statement| !matches!(statement, Statement::Require(it) if requires.contains(&it.test.span)));
        }
        self.probe(id, operator, limits, |_| Ok(self.model().admission))
    }

    /// Tries, under all its conditions, the instance behind a move that `probe` has in `state`.
    pub fn attempt(&self, probe: &OperatorProbe, state: &[u64], by: Move) -> Result<Attempt, Failure> {
        self.with_move_of(&probe.model, &probe.arguments, state, by, |lowerer, operator, arguments| {
            lowerer.attempt(probe.model.operator_of(by), operator, arguments)
        })
    }

    fn probe(
        &self,
        id: OperatorId,
        operator: Operator,
        limits: &Limits,
        admission: impl FnOnce(&mut Lowerer) -> Lowered<Checked>,
    ) -> Result<Option<OperatorProbe>, Limit> {
        self.derive(limits, |lowerer| {
            let mut instances = Instances::default();
            instances.add(lowerer, id, &[operator])?;
            lowerer.enter(None);
            let (admission, Instances { actions, arguments, moves }) = (admission(lowerer)?, instances);
            let model = Model { graph: lowerer.graph.clone(), actions, moves, admission, ..Model::clone(self.model()) };
            Ok(OperatorProbe { model: model.into(), arguments })
        })
    }
}
