//! Watching a textbook algorithm at work.

use crate::game::{Player, Worth};
use crate::search::Move;

pub trait Observer {
    fn observe(&mut self, event: Event);
}

/// The observer that costs nothing.
#[derive(Debug, Clone, Copy, Default)]
pub struct Unobserved;

impl Observer for Unobserved {
    #[inline(always)]
    fn observe(&mut self, _: Event) {}
}

impl<F: FnMut(Event)> Observer for F {
    fn observe(&mut self, event: Event) {
        self(event);
    }
}

/// One step. `Enter` and `Leave` nest like brackets, and every other event is about the innermost open position.
///
/// Worths and windows are the first player's, or under [negamax](super::Algorithm::is_negamax) those of the player to
/// move in that position.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Event<'a> {
    /// A position is visited, `ply` moves below the root. The root has no move, and only alpha-beta has a window.
    Enter { state: &'a [u64], by: Option<Move>, ply: usize, turn: Player, window: Option<Window> },
    /// The move that was just searched is the best so far.
    Improve { by: Move, worth: Worth },
    /// That move has narrowed the window to this. If α ≥ β, the remaining moves are cut off.
    Narrow(Window),
    /// A move that is cut off, and the position that is therefore not visited.
    Cut { by: Move, state: &'a [u64] },
    /// The position's worth is returned.
    Leave { worth: Worth, leaf: Option<Leaf> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Window {
    pub alpha: Worth,
    pub beta: Worth,
}

/// Why a position's moves are not searched.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leaf {
    /// The game is over.
    End,
    /// The depth is used up, so the worth is the evaluation's.
    Horizon,
}
