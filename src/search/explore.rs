//! Visits every reachable state.
#![allow(unused_variables)]

use super::{Control, Move, Problem, Stop};
use std::ops::Range;

/// Counts the reachable space, asking every state for its moves and whether it is a goal. Goals are expanded too.
///
/// For each of `groups`, such as the moves of one operator, it also finds out whether any of them ever applies.
pub fn explore<P: Problem>(problem: P, groups: &[Range<Move>], control: &Control) -> Exploration {
    todo!()
}

#[derive(Debug, Clone, PartialEq)]
pub struct Exploration {
    pub states: u64,
    pub transitions: u64,
    pub goals: u64,
    /// How many states lie at each distance from the start.
    pub layers: Vec<u64>,
    /// The positions of the groups of moves of which none was applicable.
    pub unused: Vec<usize>,
    /// Why the work ended early, if it did. The counts are then of the part that was seen.
    pub stop: Option<Stop>,
}

impl Exploration {
    /// The distance from the start to the farthest state.
    pub fn depth(&self) -> usize {
        self.layers.len().saturating_sub(1)
    }
}
