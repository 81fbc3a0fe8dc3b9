//! What a game search found, and how much that proves.

use super::{Player, Worth};
use crate::search::{Move, Path};

#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    pub assessment: Assessment,
    /// Best play from the position, as far as the search saw. It has a move unless the game is over or the depth is 0.
    pub line: Path,
    /// Whether the line ends in a position that it has met before, so that best play goes on for ever.
    pub is_endless: bool,
    /// How many moves ahead the search looked, unless it went to the end of the game.
    pub depth: Option<usize>,
    /// Positions visited, the root included. One that is visited twice counts twice.
    pub positions: u64,
    /// Every move of the position in move order, if they were asked for.
    pub first_moves: Vec<FirstMove>,
}

impl Verdict {
    pub fn best_move(&self) -> Option<Move> {
        self.line.moves().first().copied()
    }
}

/// A position's worth to the first player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Assessment {
    pub worth: Worth,
    /// Whether this is proved to be the result of best play, and so owes nothing to an evaluation.
    pub is_exact: bool,
}

impl Assessment {
    pub fn exact(worth: Worth) -> Assessment {
        Assessment { worth, is_exact: true }
    }

    /// Who is proved to win. Nobody is in a draw or an estimate.
    pub fn winner(self) -> Option<Player> {
        let leader = if self.worth > Worth::ZERO { Player::First } else { Player::Second };
        (self.is_exact && self.worth != Worth::ZERO).then_some(leader)
    }
}

/// What the position is worth if this move is made, and best play follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FirstMove {
    pub by: Move,
    pub assessment: Assessment,
}
