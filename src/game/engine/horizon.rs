//! Where a search stops looking.

use crate::game::Player;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Horizon {
    pub ply: usize,
    pub guess: Guess,
}

/// What an unfinished position at the horizon is taken to be worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Guess {
    Zero,
    Evaluation,
    /// The worst number for this player, who can therefore count on whatever the search finds.
    Against(Player),
}

impl Horizon {
    pub const END: Horizon = Horizon { ply: usize::MAX, guess: Guess::Zero };

    #[inline(always)]
    pub fn is_end(self) -> bool {
        self.ply == Horizon::END.ply
    }
}
