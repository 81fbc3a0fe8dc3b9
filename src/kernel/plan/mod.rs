//! Rearranges a model's moves so that they are quick to run. All of it is rewriting of the graph; none is machine code.
//!
//! A plan need not answer for every state. Where a fault is possible it declines, and the interpreter has the last word.

mod admission;
mod after;
mod attempt;
mod cases;
mod cubes;
mod descent;
mod doubt;
mod gates;
mod ground;
mod increment;
mod pivot;
mod planner;
mod rows;

pub(super) use attempt::Attempt;
pub(super) use cubes::{CellFunction, Cube, Cubes};
pub(super) use descent::{Course, DescentPlan, SecondPass, plan_descent};
pub(super) use doubt::Evidence;
pub(super) use gates::{Gated, gated};
pub(super) use planner::{Request, plan_moves};
pub(super) use rows::Tabled;

use crate::model::graph::{Graph, NodeId, Scalar};

pub(super) struct Plan {
    pub graph: Graph,
    pub root: Block,
    /// Whether reaching a goal ends the work, as a game's end does.
    pub stops_at_goal: bool,
    pub coverage: Coverage,
}

/// What a plan does for each successor. The rest is left to its caller.
#[derive(Debug, Clone, Copy)]
pub(super) struct Coverage {
    pub admits: bool,
    pub estimates: bool,
}

pub(super) enum Block {
    /// One case for each value in the pivot's range.
    Branch {
        pivot: NodeId,
        cases: Vec<Block>,
    },
    Leaf(Leaf),
}

pub(super) struct Leaf {
    pub goal: Scalar,
    /// Where these hold, the goal test or the moves are declined.
    pub goal_doubt: Scalar,
    pub move_doubt: Scalar,
    /// In move order.
    pub runs: Vec<Run>,
}

pub(super) enum Run {
    /// Each move gets code of its own.
    Coded(Vec<Attempt>),
    /// The moves are rows of a table that one loop reads.
    Tabled(Vec<Tabled>),
}

impl Block {
    /// The most successors that the moves without loops can yield.
    pub fn most_successors(&self) -> usize {
        match self {
            Block::Branch { cases, .. } => cases.iter().map(Block::most_successors).max().unwrap_or(0),
            Block::Leaf(leaf) => (leaf.runs.iter())
                .map(|run| match run {
                    Run::Coded(attempts) => attempts.len(),
                    Run::Tabled(moves) => moves.iter().map(|tabled| tabled.rows.len()).sum(),
                })
                .sum(),
        }
    }
}
