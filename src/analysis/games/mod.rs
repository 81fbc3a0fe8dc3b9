//! Solving and playing a program's game.

mod referee;
mod series;
mod solver;
mod typed;

pub use referee::{Ending, Referee};
pub use series::{Agent, Record, Series, Terms};
pub use solver::{Solver, Strength, solve_by_textbook};
pub use typed::{Typed, interpret, numbers_are_arguments};
