//! Operators: their statements, their effects, and their instances as the model's actions.

mod body;
mod changes;
mod effects;
mod instances;
mod repetition;
mod rivals;

pub(super) use body::Reach;
pub(super) use effects::{StoreCell, Target};
pub(super) use instances::{Instances, parameter_order};
