//! A compiled model, with the means to name, draw and explain its states and moves.

use super::build::{Built, build};
use super::lower::{Lowered, Lowerer, Stop};
use super::terms::{Kind, Term};
use super::{Activity, Attempt, Failure, Instance, Oracle, Reason, Variable};
use crate::check::tree::{Expr, Module, Operator, VariableId};
use crate::limits::Limits;
use crate::model::graph::Scalar;
use crate::model::{Evaluator, Mobility, Model, Value};
use crate::search::Move;
use crate::source::{Diagnostic, Sources};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::sync::Arc;

/// A compiled model together with what it was made from.
///
/// It stays on its thread; its [`Model`] can go anywhere.
pub struct Program {
    module: Arc<Module>,
    sources: Sources,
    model: Arc<Model>,
    /// For each action, its operator's arguments.
    arguments: Vec<Vec<Term>>,
    warnings: Vec<Diagnostic>,
    pub(super) lowerer: RefCell<Lowerer>,
    evaluator: RefCell<Evaluator>,
}

impl Program {
    /// Also tests the start against the constraints and assertions.
    pub fn compile(module: Arc<Module>, sources: Sources, limits: &Limits) -> Result<Program, Failure> {
        let mut lowerer = Lowerer::new(module.clone(), sources.clone(), limits);
        let Built { model, arguments, warnings } = build(&mut lowerer)?;
        Ok(Program {
            module,
            sources,
            model: model.into(),
            arguments,
            warnings,
            lowerer: lowerer.into(),
            evaluator: RefCell::default(),
        })
    }

    pub fn module(&self) -> &Arc<Module> {
        &self.module
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// The warnings that need values, such as a comparison that a base set makes always false.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub fn variables(&self, state: &[u64]) -> Vec<Variable> {
        let variable = |(id, variable): (u32, &crate::check::tree::Variable)| {
            let value = self.in_state(state, |lowerer| {
                let term = lowerer.variable(VariableId(id));
                lowerer.export(&term, variable.name.span)
            });
            Variable { name: variable.name.text.clone(), value: value.unwrap_or(Value::None) }
        };
        (0..).zip(&self.module.variables).map(variable).collect()
    }

    /// The value of one of the module's expressions that has no free locals: a query, a `show`, the goal, the body of a
    /// `def` without parameters.
    pub fn evaluate(&self, expr: &Expr, state: &[u64]) -> Result<Value, Failure> {
        self.in_state(state, |lowerer| lowerer.lower(expr).and_then(|term| lowerer.export(&term, expr.span)))
    }

    /// Tests a condition of an `expect` in the start state. `None` means that it holds.
    pub fn test(&self, condition: &Expr, oracle: Oracle) -> Result<Option<Reason>, Failure> {
        let mut answers = FxHashMap::default();
        loop {
            // The oracle may use this program, so the evaluation stops to ask, and starts again with the answer.
            let mut asked = None;
            let result = self.in_state(&self.model.start, |lowerer| {
                lowerer.answers = Some(answers.clone());
                let result = why_not(lowerer, condition);
                lowerer.answers = None;
                if let Err(Stop::Question(question)) = result {
                    asked = Some(question);
                }
                result
            });
            let Some(question) = asked else { return result };
            answers.insert(question, self.fact_term(&oracle(question)?));
        }
    }

    /// Why a condition without free locals, such as the goal, is false in `state`. `None` means that it holds.
    pub fn why_not(&self, condition: &Expr, state: &[u64]) -> Result<Option<Reason>, Failure> {
        self.in_state(state, |lowerer| why_not(lowerer, condition))
    }

    /// The instance behind a move that is applicable in `state`.
    pub fn instance(&self, state: &[u64], by: Move) -> Instance {
        let arguments = self.with_move(state, by, Lowerer::export_each).unwrap_or_default();
        Instance { operator: self.model.operator_of(by), arguments }
    }

    /// The name of a move that is applicable in `state`.
    pub fn label(&self, state: &[u64], by: Move) -> Result<String, Failure> {
        self.with_move(state, by, Lowerer::label)
    }

    /// The [`label`](Self::label), and a mask of the state's bits that decide it. There is none if the move's arguments
    /// depend on the state.
    pub fn label_and_bits(&self, state: &[u64], by: Move) -> Result<(String, Option<Vec<u64>>), Failure> {
        self.with_move(state, by, |lowerer, operator, arguments| {
            lowerer.bits_read =
                operator.parameters.binders.iter().all(|binder| !binder.source.reads_state).then(Vec::new);
            let (label, bits) = (lowerer.label(operator, arguments), lowerer.bits_read.take());
            Ok((label?, bits))
        })
    }

    /// Tries the instances that could be meant by `label` in `state`, applicable or not: those that have that label
    /// (white space aside), or the one that it spells out, even with an argument outside its set.
    pub fn attempts(&self, state: &[u64], label: &str) -> Result<Vec<Attempt>, Failure> {
        self.in_state(state, |lowerer| lowerer.attempts(label))
    }

    /// A move that is ruled out in `state`, but after which `seen` would have a wanted value.
    pub fn near_miss(&self, state: &[u64], seen: &Expr, is_wanted: &dyn Fn(&Value) -> bool) -> Option<Attempt> {
        self.in_state(state, |lowerer| lowerer.near_miss(seen, is_wanted)).ok().flatten()
    }

    /// Describes the fault that a search met in `state`: the expression, the values and the move being tried.
    pub fn explain_fault(&self, state: &[u64], activity: Activity) -> Failure {
        self.fault_in(state, activity).unwrap_or_else(|| {
            let message = "the search met a fault that the model does not have";
            Failure::Mistakes(vec![
                Diagnostic::unplaced(message).help("this is a bug in `puzzle`; please report it with the file"),
            ])
        })
    }

    /// The fault that `activity` meets in `state`, if there is one.
    pub fn fault_in(&self, state: &[u64], activity: Activity) -> Option<Failure> {
        let module = &self.module;
        let result = self.in_state(state, |lowerer| match (activity, &module.goal, &module.game) {
            (Activity::Heuristic(position), ..) => lowerer.estimate(module.heuristics[position].def).map(drop),
            (Activity::Evaluation(position), _, Some(game)) => {
                lowerer.evaluation(&game.evaluations[position]).map(drop)
            }
            (Activity::Visiting, Some(goal), _) => lowerer.standalone(goal).and_then(|_| lowerer.try_moves()),
            _ => lowerer.try_moves(),
        });
        result.err()
    }

    fn in_state<T>(&self, state: &[u64], work: impl FnOnce(&mut Lowerer) -> Lowered<T>) -> Result<T, Failure> {
        let mut lowerer = self.lowerer.borrow_mut();
        lowerer.enter(Some(state));
        lowerer.renew_budget();
        lowerer.in_frame([], work).map_err(|stop| lowerer.failure(stop))
    }

    /// Runs `work` with the parameters of a move bound.
    fn with_move<T>(
        &self,
        state: &[u64],
        by: Move,
        work: fn(&mut Lowerer, &Operator, &[Term]) -> Lowered<T>,
    ) -> Result<T, Failure> {
        self.with_move_of(&self.model, &self.arguments, state, by, work)
    }

    /// For a move of this program's model or of one derived from it, whose actions have these `arguments`.
    pub(super) fn with_move_of<T>(
        &self,
        model: &Model,
        arguments: &[Vec<Term>],
        state: &[u64],
        by: Move,
        work: impl FnOnce(&mut Lowerer, &Operator, &[Term]) -> Lowered<T>,
    ) -> Result<T, Failure> {
        let position = model.action_of(by);
        let action = &model.actions[position];
        let mut evaluator = self.evaluator.borrow_mut();
        evaluator.load(state, Mobility::Free);
        action.counters(by).enumerate().for_each(|(level, counter)| evaluator.set_counter(level, counter));
        let mut settle = |scalar| Scalar::Const(evaluator.value(&model.graph, &model.layout, scalar));
        let arguments: Vec<Term> = arguments[position].iter().map(|term| term.map_scalars(&mut settle)).collect();
        let operator = &self.module.operators[action.operator.index()];
        self.in_state(state, |lowerer| {
            for (binder, argument) in operator.parameters.binders.iter().zip(&arguments) {
                lowerer.bind(&binder.pattern, argument.clone(), binder.source.span)?;
            }
            work(lowerer, operator, &arguments)
        })
    }

    fn fact_term(&self, answer: &Value) -> Term {
        match (answer, &self.module.game) {
            (&Value::Bool(truth), _) => Term::bool(truth),
            (&Value::Int(number), _) => Term::int(number),
            (&Value::Real(number), _) => Term::Scalar(Kind::Real, Scalar::real(number)),
            (Value::Enum(name), Some(game)) => {
                let is_second = self.module.enums[game.players.index()].values[0].text != *name;
                Term::Scalar(Kind::Enum(game.players), is_second.into())
            }
            _ => Term::None,
        }
    }
}

fn why_not(lowerer: &mut Lowerer, condition: &Expr) -> Lowered<Option<Reason>> {
    (lowerer.condition(condition)? == Scalar::FALSE).then(|| lowerer.reason(condition)).transpose()
}

impl Lowerer {
    pub(super) fn failure(&self, stop: Stop) -> Failure {
        Failure::Mistakes(vec![match stop {
            Stop::Limit(limit) => return Failure::Limit(limit),
            Stop::Fault(fault) => fault.diagnostic.clone(),
            Stop::Error(diagnostic) | Stop::TooLarge(diagnostic) => *diagnostic,
            Stop::Varies(span) => Diagnostic::error(span, format!("the keys of `{}` depend on the state", self.quote(span)))
                .help("an array has the same keys in every state; `forall`, `exists` and `sum(… for …)` can go over rows of any length"),
            Stop::Question(_) => Diagnostic::unplaced("a fact is known only inside `expect`"),
        }])
    }
}
