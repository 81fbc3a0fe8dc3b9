//! Search over any [`Problem`]. Nothing here knows the language.

mod cost;
mod problem;
mod successors;

pub use cost::{Cost, Real};
pub use problem::{Fault, Fixed, Move, Problem, Wide, Width};
pub use successors::{Slots, Successors};
