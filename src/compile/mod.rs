//! Turns a checked module into a model. The meaning of each construct is written here, once.

use crate::check::tree::{Expr, Module, OperatorId};
use crate::limits::{Limit, Limits};
use crate::model::{Model, Value};
use crate::search::Move;
use crate::source::{Diagnostic, Sources, Span};
use std::sync::Arc;

/// A compiled model together with what it was made from, so that it can name, draw and explain its states and moves.
///
/// It stays on its thread (not `Send`); its [`Model`] can go anywhere.
pub struct Program {}

/// Why compiling or evaluating gave no result.
#[derive(Debug, Clone)]
pub enum Failure {
    /// Errors, or one fault with the values that led to it.
    Mistakes(Vec<Diagnostic>),
    Limit(Limit),
}

/// A state variable's value.
#[derive(Debug, Clone)]
pub struct Variable {
    pub name: Arc<str>,
    pub value: Value,
}

/// An operator with a value for each of its binders.
#[derive(Debug, Clone, PartialEq)]
pub struct Instance {
    pub operator: OperatorId,
    pub arguments: Vec<Value>,
}

/// What comes of trying one instance in one state.
#[derive(Debug, Clone)]
pub struct Attempt {
    pub instance: Instance,
    /// Its `label` if that can be evaluated in this state, else as in `move(1, C)`.
    pub label: String,
    /// `None` if it is applicable.
    pub obstacle: Option<Obstacle>,
}

/// The first thing that rules a move out.
#[derive(Debug, Clone)]
pub struct Obstacle {
    pub kind: ObstacleKind,
    pub name: Option<String>,
    /// The whole condition, or the parameter's set.
    pub span: Span,
    pub reason: Reason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ObstacleKind {
    /// An argument is not in its parameter's set, or the `where` is false.
    Parameter,
    Require,
    Constraint,
}

/// Why a condition is false.
#[derive(Debug, Clone)]
pub struct Reason {
    /// The smallest part of it that is to blame.
    pub culprit: Span,
    /// The values that make that part false, such as `i = 1` and `on[i] = A`.
    pub readings: Vec<Reading>,
}

/// A piece of source text and its value.
#[derive(Debug, Clone)]
pub struct Reading {
    pub text: String,
    pub value: Value,
}

/// Something that an `expect` asks about the whole state space.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Question {
    States,
    Transitions,
    Goals,
    /// An int, or `none`.
    Length,
    /// A number, or `none`.
    Cost,
    Admissible(usize),
    Consistent(usize),
    Value,
    /// Answered with `Value::Enum` of the player's name, or `none`.
    Winner,
    Perft(u64),
}

/// Answers questions while a condition of an `expect` is evaluated. It is asked again for a repeated question, and may
/// use the same `Program`.
pub type Oracle<'a> = &'a mut dyn FnMut(Question) -> Result<Value, Failure>;

/// Which question about a state met a fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// The goal test or the end rules, and then the moves.
    Visiting,
    Expanding,
    Heuristic(usize),
    Evaluation(usize),
}

#[allow(unused_variables)]
impl Program {
    /// Also tests the start against the constraints and assertions.
    pub fn compile(module: Arc<Module>, sources: Sources, limits: &Limits) -> Result<Program, Failure> {
        todo!()
    }

    pub fn module(&self) -> &Arc<Module> {
        todo!()
    }
    pub fn sources(&self) -> &Sources {
        todo!()
    }
    pub fn model(&self) -> &Arc<Model> {
        todo!()
    }
    /// The warnings that need values, such as a comparison that a base set makes always false.
    pub fn warnings(&self) -> &[Diagnostic] {
        todo!()
    }

    pub fn variables(&self, state: &[u64]) -> Vec<Variable> {
        todo!()
    }
    /// The value of one of the module's expressions that has no free locals: a query, a `show`, the goal, the body of a
    /// `def` without parameters.
    pub fn evaluate(&self, expr: &Expr, state: &[u64]) -> Result<Value, Failure> {
        todo!()
    }
    /// Tests a condition of an `expect` in the start state. `None` means that it holds.
    pub fn test(&self, condition: &Expr, oracle: Oracle) -> Result<Option<Reason>, Failure> {
        todo!()
    }
    /// Why a condition without free locals, such as the goal, is false in `state`. `None` means that it holds.
    pub fn why_not(&self, condition: &Expr, state: &[u64]) -> Result<Option<Reason>, Failure> {
        todo!()
    }

    /// The instance behind a move that is applicable in `state`.
    pub fn instance(&self, state: &[u64], by: Move) -> Instance {
        todo!()
    }
    /// The name of a move that is applicable in `state`.
    pub fn label(&self, state: &[u64], by: Move) -> Result<String, Failure> {
        todo!()
    }
    /// Tries the instances that could be meant by `label` in `state`, applicable or not: those that have that label
    /// (white space aside), or the one that it spells out, even with an argument outside its set.
    pub fn attempts(&self, state: &[u64], label: &str) -> Result<Vec<Attempt>, Failure> {
        todo!()
    }

    /// Describes the fault that a search met in `state`: the expression, the values and the move being tried.
    pub fn explain_fault(&self, state: &[u64], activity: Activity) -> Failure {
        todo!()
    }
}
