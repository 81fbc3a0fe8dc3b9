//! The probe that tells which parts of the goal fail in a state.

use super::parts::{Claim, Splitter};
use crate::check::tree::OperatorId;
use crate::compile::{Program, Reading};
use crate::limits::{Limit, Limits};
use crate::model::graph::Scalar;
use crate::model::{Action, Checked, Model, Quantity, Value};
use crate::search::Move;
use crate::source::Span;
use std::sync::Arc;

pub struct GoalProbe {
    /// The goal holds where they all do. Those that hold in every state are left out.
    pub parts: Vec<GoalPart>,
    /// Its n-th move applies where the n-th part fails, and costs as much as that part is off.
    pub model: Arc<Model>,
    /// How many operations that adds to the program's model.
    pub size: usize,
}

/// One of the conditions that a goal joins with `and`, `forall` or `=` on arrays.
#[derive(Debug, Clone)]
pub struct GoalPart {
    pub span: Span,
    /// The goal wants the condition at `span` to be false.
    pub is_denied: bool,
    /// What tells it from the other parts at `span`, outermost first.
    pub context: Vec<Context>,
}

#[derive(Debug, Clone)]
pub enum Context {
    Binding(Reading),
    /// The index of the cell at which two arrays are compared.
    Cell(Vec<Value>),
    /// The use of a `def` in whose body the part lies.
    Call(Span),
}

impl Program {
    /// There is none without a goal, or if it would be too large.
    pub fn goal_probe(&self, limits: &Limits) -> Result<Option<GoalProbe>, Limit> {
        let Some(goal) = &self.module().goal else { return Ok(None) };
        self.derive(limits, |lowerer| {
            let parts = Splitter::default().parts(lowerer, Claim { condition: goal, truth: true })?;
            let actions = (0..).zip(&parts).map(|(position, part)| Action {
                operator: OperatorId(0),
                first_move: Move(position),
                loops: Vec::new(),
                guard: Checked::safe(part.fails),
                cost: Quantity { amount: Checked::safe(part.distance), is_real: false },
                writes: Vec::new(),
            });
            let model = Model {
                graph: lowerer.graph.clone(),
                actions: actions.collect(),
                moves: parts.len() as u32,
                admission: Checked::safe(Scalar::TRUE),
                ..Model::clone(self.model())
            };
            let size = model.graph.len() - self.model().graph.len();
            Ok(GoalProbe { size, parts: parts.into_iter().map(|part| part.place).collect(), model: model.into() })
        })
    }
}
