//! Ends a game between programs that would otherwise go on for ever.

use crate::analysis::{Halt, Walk};
use rustc_hash::FxHashMap;

/// It watches one game.
pub struct Referee {
    max_moves: usize,
    minds_repetition: bool,
    occurrences: FxHashMap<Vec<u64>, u8>,
}

/// How a game ended. All but the first are draws.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    /// By its rules, with this worth to the first player.
    Outcome(f64),
    /// A position came for the third time.
    Repetition,
    TooLong,
}

impl Referee {
    pub const DEFAULT_MAX_MOVES: usize = 1000;

    /// A repetition says nothing of how play will go on if a player moves at random.
    pub fn new(max_moves: usize, minds_repetition: bool) -> Referee {
        Referee { max_moves, minds_repetition, occurrences: FxHashMap::default() }
    }

    /// To be asked once in each position.
    pub fn ending(&mut self, walk: &mut Walk) -> Result<Option<Ending>, Halt> {
        if let Some(value) = walk.outcome()? {
            return Ok(Some(Ending::Outcome(value)));
        }
        if self.minds_repetition {
            let occurrences = self.occurrences.entry(walk.state().to_vec()).or_default();
            *occurrences += 1;
            if *occurrences == 3 {
                return Ok(Some(Ending::Repetition));
            }
        }
        Ok((walk.labels().len() >= self.max_moves).then_some(Ending::TooLong))
    }
}

impl Ending {
    /// To the first player.
    pub fn value(self) -> f64 {
        if let Ending::Outcome(value) = self { value } else { 0.0 }
    }
}
