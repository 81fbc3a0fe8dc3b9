//! Search over any [`Problem`]. Nothing here knows the language.

mod algorithms;
mod control;
mod cost;
mod explore;
mod graph;
mod lists;
mod observer;
mod options;
mod outcome;
mod path;
mod perft;
mod problem;
mod run;
mod second_look;
mod solve;
mod successors;
mod sweep;
pub(crate) mod table;
mod walk;

pub use control::{Control, Progress, Statistics};
pub use cost::{Amount, Cost, Real};
pub use explore::{Exploration, explore};
pub use graph::{Edge, Reversed, StateGraph};
pub use observer::{Event, Fate, Node, Observer, Retreat, Unobserved};
pub use options::{Algorithm, Options, SolutionKind, Ties, UnknownAlgorithm, Wanted};
pub use outcome::{Bound, FaultSite, Flaw, Guarantee, Outcome, Question, Stop, Verdict};
pub use path::Path;
pub use perft::perft;
pub use problem::{Fault, Fixed, Move, Problem, Wide, Width};
pub use solve::{solve, solve_each, solve_observed};
pub(crate) use successors::Room;
pub use successors::Successors;
pub use table::{Inserted, StateId, StateTable};
pub use walk::Descent;
pub(crate) use walk::{Aim, Gait, Landing, Ledger, Tally, Word};
