//! Turns a checked module into a model. The meaning of each construct is written here, once.

mod build;
mod explain;
mod lower;
mod moves;
mod probe;
mod program;
mod rules;
mod terms;
mod variables;

pub use probe::{Context, GoalPart, GoalProbe, Hurdle, OperatorProbe};
pub use program::Program;

use crate::check::tree::OperatorId;
use crate::limits::Limit;
use crate::model::Value;
use crate::source::{Diagnostic, Span};
use std::sync::Arc;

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
