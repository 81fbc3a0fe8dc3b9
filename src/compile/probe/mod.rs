//! Models that are derived from a program in order to ask one thing of many states.
//!
//! A probe has the program's states, and its moves are its answers. So it runs on the ordinary kernel, at full speed.

mod goal;
mod operator;
mod parts;

pub use goal::{Context, GoalPart, GoalProbe};
pub use operator::{Hurdle, OperatorProbe};

use super::Program;
use super::lower::{Lowered, Lowerer, Stop};
use crate::limits::{Limit, Limits};

impl Program {
    /// Lowers over every state at once. There is no result if the model cannot be compiled that way.
    fn derive<T>(&self, limits: &Limits, work: impl FnOnce(&mut Lowerer) -> Lowered<T>) -> Result<Option<T>, Limit> {
        let mut lowerer = self.lowerer.borrow_mut();
        lowerer.enter(None);
        lowerer.renew_budget_within(limits);
        let result = lowerer.in_frame([], work);
        (lowerer.copies, lowerer.loops) = (1, 0);
        match result {
            Err(Stop::Limit(limit)) => Err(limit),
            result => Ok(result.ok()),
        }
    }
}
