//! The trait that every game search works on.

use crate::search::{Fault, Problem};

/// A two-player, zero-sum game. As a [`Problem`], a position that is over is a goal and has no successors, and every
/// other position has at least one. Costs mean nothing.
pub trait Game: Problem + 'static {
    fn payoff(&self) -> Payoff;

    fn turn(&self, state: &[u64]) -> Player;

    /// What the game is worth to the first player, if it is over.
    fn outcome(&mut self, state: &[u64]) -> Result<Option<f64>, Fault>;

    /// What an unfinished position is thought to be worth to the first player.
    fn evaluate(&mut self, _state: &[u64]) -> Result<f64, Fault> {
        Ok(0.0)
    }

    /// The outcome if it is clear without generating moves. `None` says nothing, so this is only ever a short cut.
    fn obvious_outcome(&mut self, state: &[u64]) -> Result<Option<f64>, Fault> {
        self.outcome(state)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Player {
    First,
    Second,
}

/// How outcomes compare with evaluations.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Payoff {
    /// Outcomes are 1, 0 and -1, and a win outranks every evaluation.
    WinOrLose,
    /// Outcomes and evaluations are on one scale.
    Score,
}

impl Player {
    pub fn other(self) -> Player {
        if self == Player::First { Player::Second } else { Player::First }
    }

    /// 0 for the first player and 1 for the second.
    pub fn index(self) -> usize {
        self as usize
    }
}
