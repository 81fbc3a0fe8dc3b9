//! What a search found, and how much that proves.

use super::{Algorithm, Amount, Move, Path, Statistics};
use crate::limits::Limit;

#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    pub verdict: Verdict,
    /// The algorithm that was asked for, or the one that the engine chose.
    pub algorithm: Algorithm,
    /// What was proved of `solution`.
    pub guarantee: Guarantee,
    /// The answer. When every solution is listed it is the first of them, and when they are counted there is none. A
    /// search that was stopped leaves here the best that it had, if any.
    pub solution: Option<Path>,
    /// How many solutions were found.
    pub count: u64,
    pub statistics: Statistics,
    /// The first sign that the heuristic is at fault, if the search happened to meet one.
    pub flaw: Option<Flaw>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    Solved,
    /// Proved: no goal is reachable.
    Unsolvable,
    /// There is no solution within the stated bounds, and this one hid part of the space.
    Cut(Bound),
    Stopped(Stop),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Depth,
    Cost,
    /// The cost limit, where the heuristic was believed: there is no solution within it if that is admissible.
    EstimatedCost,
}

/// Why a piece of work ended before it had an answer.
#[derive(Debug, Clone, PartialEq)]
pub enum Stop {
    Limit(Limit),
    Fault(Box<FaultSite>),
    /// The answer depends on a path whose cost is too large to represent.
    CostOverflow,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Limit(limit)
    }
}

/// Where the problem could not answer.
#[derive(Debug, Clone, PartialEq)]
pub struct FaultSite {
    /// From the start to the state that was asked about.
    pub path: Path,
    pub question: Question,
}

/// What a search asks of a state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Moves,
    Goal,
    Estimate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Guarantee {
    Cheapest,
    /// No solution has fewer moves.
    Shortest,
    CheapestIfAdmissible,
    None,
}

impl Guarantee {
    pub fn name(self) -> &'static str {
        match self {
            Guarantee::Cheapest => "cheapest",
            Guarantee::Shortest => "shortest",
            Guarantee::CheapestIfAdmissible => "cheapest-if-admissible",
            Guarantee::None => "none",
        }
    }
}

/// Evidence against a heuristic.
#[derive(Debug, Clone, PartialEq)]
pub enum Flaw {
    /// A move lowers the estimate by more than it costs. The heuristic may still be admissible.
    Inconsistent { from: Vec<u64>, by: Move, to: Vec<u64>, cost: Amount, before: Amount, after: Amount },
    /// It overestimates at this goal, where nothing remains to be paid.
    NonZeroAtGoal { state: Vec<u64>, estimate: Amount },
    /// It led to a solution of cost `misled`, which a search without it then bettered.
    Misleading { misled: Amount },
}
