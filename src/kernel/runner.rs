//! Answers a kernel's questions: by native code where there is some and it does not decline, else by the interpreter.

use super::interpreter::Interpreter;
use super::native::{DescentCode, MoveCode, ValueCode};
use super::plan::{Request, plan_descent, plan_moves};
use super::tier::{Execution, Expense, Tier};
use super::{Guidance, as_cost};
use crate::model::graph::Scalar;
use crate::model::{Checked, Mobility, Model, Quantity};
use crate::search::{Aim, Cost, Descent, Fault, Gait, Successors, Width};
use std::sync::Arc;

/// What branching on a pivot adds to the code of a small model that is estimated.
const SIZE_OF_CASES: usize = 3000;
/// What splitting an action costs, in nodes.
const SIZE_OF_ACTION: usize = 40;
/// A state with many successors promises more work to come, and its own counts up to this many times.
const MOST_URGENCY: u64 = 8;

#[derive(Clone)]
pub(super) struct Runner {
    pub model: Arc<Model>,
    pub execution: Execution,
    values: [ValueTier; Value::ALL.len()],
    expansions: [Tier<MoveCode>; 4],
    descents: Descents,
    /// The walk that has just been left to do a step itself. Interpreting that step is an expense of its descents.
    stranded: Option<Gait>,
    has_real_estimates: bool,
    move_size: Option<usize>,
    interpreter: Interpreter,
}

/// The expressions that are asked for on their own.
#[derive(Clone, Copy)]
pub(super) enum Value {
    /// In a game, whether an early rule ends it.
    Goal,
    Admission,
    Estimate,
    EarlyOutcome,
    LateOutcome,
    Evaluation,
}

/// What is wanted beside the successors. A game that an early rule has ended has none.
#[derive(Clone, Copy)]
pub(super) enum Extra {
    Nothing,
    Goal,
    Estimates,
    GoalAndEstimates,
}

#[derive(Clone)]
struct ValueTier {
    expression: Checked,
    tier: Tier<ValueCode>,
}

/// By aim, and by whether cycles are checked.
#[derive(Clone)]
struct Descents([[Tier<DescentCode>; 2]; 3]);

impl Descents {
    #[inline(always)]
    fn of(&mut self, gait: Gait) -> &mut Tier<DescentCode> {
        &mut self.0[gait.aim as usize][usize::from(gait.checks_cycles)]
    }
}

impl Extra {
    fn has_goal(self) -> bool {
        matches!(self, Extra::Goal | Extra::GoalAndEstimates)
    }

    fn has_estimates(self) -> bool {
        matches!(self, Extra::Estimates | Extra::GoalAndEstimates)
    }
}

impl Value {
    const ALL: [Value; 6] =
        [Value::Goal, Value::Admission, Value::Estimate, Value::EarlyOutcome, Value::LateOutcome, Value::Evaluation];

    fn expression(self, model: &Model, guidance: Guidance) -> Option<Checked> {
        let game = model.game.as_ref();
        match self {
            Value::Goal => Some(game.map_or(model.goal, |game| game.early.is_over)),
            Value::Admission => Some(model.admission),
            Value::Estimate => Some(model.heuristics[guidance.heuristic?].amount),
            Value::EarlyOutcome => Some(game?.early.outcome()),
            Value::LateOutcome => Some(game?.late.outcome()),
            Value::Evaluation => Some(game?.evaluations[guidance.evaluation?]),
        }
    }
}

impl Runner {
    pub fn new(model: &Arc<Model>, guidance: Guidance) -> Runner {
        let expression = |value: Value| value.expression(model, guidance).unwrap_or(Checked::safe(Scalar::ZERO));
        Runner {
            model: model.clone(),
            execution: Execution::default(),
            values: Value::ALL.map(|value| ValueTier { expression: expression(value), tier: Tier::new() }),
            expansions: std::array::from_fn(|_| Tier::new()),
            descents: Descents(std::array::from_fn(|_| std::array::from_fn(|_| Tier::new()))),
            stranded: None,
            has_real_estimates: guidance.heuristic.is_some_and(|position| model.heuristics[position].is_real),
            move_size: None,
            interpreter: Interpreter::default(),
        }
    }

    #[inline(always)]
    pub fn value(&mut self, value: Value, state: &[u64], mobility: Mobility) -> Result<i64, Fault> {
        match self.values[value as usize].tier.code.as_ref().and_then(|code| code.run(state, mobility)) {
            Some(word) => Ok(word),
            None => self.interpret_value(value, state, mobility),
        }
    }

    #[inline(always)]
    pub fn estimate<C: Cost>(&mut self, state: &[u64]) -> Result<C, Fault> {
        self.value(Value::Estimate, state, Mobility::Free).map(|word| as_cost(word, self.has_real_estimates))
    }

    /// Appends the successors, and returns whether `state` is known to be a goal. `estimate` is its own, if that is needed.
    #[inline(always)]
    pub fn expand<C: Cost>(
        &mut self,
        width: impl Width,
        extra: Extra,
        state: &[u64],
        estimate: C,
        out: &mut Successors<C>,
    ) -> Result<bool, Fault> {
        let first = out.len();
        let Some(code) = &mut self.expansions[extra as usize].code else { return self.interpret(extra, state, out) };
        let Some(expansion) = code.run(width, state, estimate, out) else { return self.interpret(extra, state, out) };
        let coverage = code.coverage;
        if !coverage.admits {
            self.admit_from(first, out)?;
        }
        if extra.has_estimates() && !coverage.estimates {
            self.estimate_from(first, out)?;
        }
        Ok(expansion.is_goal)
    }

    #[inline(always)]
    pub fn descend(&mut self, descent: &mut Descent<'_>) {
        let tier = self.descents.of(descent.gait);
        self.stranded = tier.may_compile().then_some(descent.gait);
        if let Some(code) = &mut tier.code {
            code.run(descent);
        }
    }

    #[inline(never)]
    fn admit_from<C: Cost>(&mut self, first: usize, out: &mut Successors<C>) -> Result<(), Fault> {
        out.retain_from(first, |successor| Ok(self.value(Value::Admission, successor, Mobility::Free)? != 0))
    }

    #[inline(never)]
    fn estimate_from<C: Cost>(&mut self, first: usize, out: &mut Successors<C>) -> Result<(), Fault> {
        out.estimate_from(first, |successor| self.estimate(successor))
    }

    /// How many nodes the code for the moves deals with. It is worked out when it is first needed.
    fn move_size(&mut self, extra: Extra) -> usize {
        let model = &self.model;
        let size = *self.move_size.get_or_insert_with(|| {
            let conditions = model.actions.iter().map(|action| action.guard).chain([model.admission]);
            let writes = model.actions.iter().flat_map(|action| &action.writes);
            let roots = (conditions.flat_map(|test| [test.value, test.fault]))
                .chain(writes.flat_map(|write| [write.when, write.cell, write.code]));
            model.graph.reachable(roots, |_| true).count() + SIZE_OF_ACTION * model.actions.len()
        });
        size + if extra.has_estimates() { SIZE_OF_CASES } else { 0 }
    }

    #[cold]
    fn interpret_value(&mut self, value: Value, state: &[u64], mobility: Mobility) -> Result<i64, Fault> {
        let (model, ValueTier { expression, tier }) = (&*self.model, &mut self.values[value as usize]);
        let before = self.interpreter.work();
        let result = self.interpreter.value(model, state, *expression, mobility);
        let size =
            expression.value.node().map_or(0, |node| model.graph.info(node).size as usize).min(model.graph.len());
        let expense = Expense { state, work: (self.interpreter.work() - before + 4) * MOST_URGENCY, size };
        if result.is_ok() {
            tier.charge(model, self.execution, expense, |evidence| ValueCode::new(model, *expression, evidence));
        }
        result
    }

    #[cold]
    fn interpret<C: Cost>(&mut self, extra: Extra, state: &[u64], out: &mut Successors<C>) -> Result<bool, Fault> {
        let (model, first, before) = (&*self.model, out.len(), self.interpreter.work());
        let request = self.request::<C>(extra);
        let is_goal = self.interpreter.value(model, state, request.goal, Mobility::Free)? != 0;
        if !is_goal || model.game.is_none() {
            self.interpreter.moves(model, state, out)?;
        }
        let size = self.move_size(extra);
        let (model, urgency) = (&*self.model, ((out.len() - first) as u64).clamp(1, MOST_URGENCY));
        let expense = Expense { state, work: (self.interpreter.work() - before) * urgency, size };
        match self.stranded.take() {
            Some(gait) => self.charge_descent::<C>(gait, expense),
            None => self.expansions[extra as usize].charge(model, self.execution, expense, |evidence| {
                MoveCode::new(model, plan_moves(model, request, evidence))
            }),
        }
        if extra.has_estimates() {
            self.estimate_from(first, out)?;
        }
        Ok(is_goal)
    }

    fn charge_descent<C: Cost>(&mut self, gait: Gait, expense: Expense) {
        let extra = match gait.aim {
            Aim::GoalByEstimates => Extra::GoalAndEstimates,
            Aim::Leaves if self.model.game.is_none() => Extra::Nothing,
            Aim::Goal | Aim::Leaves => Extra::Goal,
        };
        let (model, request) = (&*self.model, Request { is_awaited: true, ..self.request::<C>(extra) });
        let amount = self.values[Value::Estimate as usize].expression;
        let heuristic = extra.has_estimates().then_some(Quantity { amount, is_real: self.has_real_estimates });
        self.descents.of(gait).charge(model, self.execution, expense, |evidence| {
            DescentCode::new(model, plan_descent(model, gait, request, heuristic, evidence))
        });
    }

    fn request<C: Cost>(&self, extra: Extra) -> Request {
        let wanted = |value: Value, is_wanted: bool| is_wanted.then_some(self.values[value as usize].expression);
        let estimate = wanted(Value::Estimate, extra.has_estimates()).filter(|_| !C::IS_REAL);
        let goal = wanted(Value::Goal, extra.has_goal()).unwrap_or(Checked::safe(Scalar::FALSE));
        Request { goal, estimate, has_real_costs: C::IS_REAL, is_awaited: estimate.is_some() }
    }
}
