//! What the transposition table knows of a position, and how that is packed into words.

use crate::game::Worth;

/// The bounds are for the player to move in the position, with wins counted from there.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub lower: Worth,
    pub upper: Worth,
    /// How many moves deep the position was searched.
    pub depth: u32,
    /// Whether the bounds rest on no position at the horizon.
    pub is_proved: bool,
    /// Its position in move order.
    pub best_move: Option<usize>,
    /// The logarithm of the positions that it took.
    pub effort: u8,
}

/// A worth if it is inside the window that was searched, and else a bound on it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Found {
    pub worth: Worth,
    /// Whether it rests on no position at the horizon, and so would stand however deep the search went.
    pub is_proved: bool,
}

impl Found {
    #[inline(always)]
    pub fn proved(worth: Worth) -> Found {
        Found { worth, is_proved: true }
    }
}

impl Entry {
    /// The depth of a search to the end of the game.
    pub const UNLIMITED: u32 = u32::MAX;

    /// The result of searching the position `depth` deep at `ply`, if the entry settles it.
    #[inline(always)]
    pub fn answer(self, depth: u32, ply: usize, alpha: Worth, beta: Worth) -> Option<Found> {
        let (lower, upper) = (self.lower.delayed(ply), self.upper.delayed(ply));
        let worth = if lower >= beta || lower == upper { Some(lower) } else { Some(upper).filter(|_| upper <= alpha) };
        worth.filter(|_| self.holds_at(depth)).map(|worth| Found { worth, is_proved: self.is_proved })
    }

    /// As the other player sees it.
    #[inline(always)]
    pub fn negated(self) -> Entry {
        Entry { lower: -self.upper, upper: -self.lower, ..self }
    }

    #[inline(always)]
    pub fn combined_with(self, old: Entry) -> Entry {
        let kept = Entry { best_move: self.best_move.or(old.best_move), effort: self.effort.max(old.effort), ..self };
        if !old.holds_at(self.depth) {
            return kept;
        }
        let is_proved = self.is_proved && old.is_proved;
        Entry { lower: self.lower.max(old.lower), upper: self.upper.min(old.upper), is_proved, ..kept }
    }

    /// Whether a search `depth` deep would find a worth within these bounds. A deeper entry does not serve: the result
    /// would be better informed, but no longer that of minimax to the depth that was asked for.
    #[inline(always)]
    fn holds_at(self, depth: u32) -> bool {
        self.depth == depth || self.is_proved && self.depth < depth
    }
}

/// The last word of a packed entry is never 0. Its bit 0 is set, bits 1 to 5 are the effort, and bits 6 to 13 the best
/// move, counted from 1, or 0 if there is none that fits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    /// A word for each bound comes first. In the last word, bit 14 is `is_proved` and bits 32 to 63 are the depth.
    Full,
    /// One word, for a search to the end of a game that is won, drawn or lost. Bits 14 to 38 are the lower bound and
    /// bits 39 to 63 the upper.
    Compact,
}

const BOUND_BITS: u32 = 25;

impl Packing {
    #[inline(always)]
    pub fn words(self) -> usize {
        if self == Packing::Full { 3 } else { 1 }
    }

    #[inline(always)]
    pub fn pack(self, entry: Entry, words: &mut [u64]) {
        let best_move = entry.best_move.and_then(|index| u8::try_from(index + 1).ok()).unwrap_or(0);
        let common = 1 | u64::from(entry.effort.min(31)) << 1 | u64::from(best_move) << 6;
        if self == Packing::Full {
            let details = common | u64::from(entry.is_proved) << 14 | u64::from(entry.depth) << 32;
            words.copy_from_slice(&[entry.lower.to_bits(), entry.upper.to_bits(), details]);
        } else {
            // A bound that does not fit is forgotten.
            let lower = narrow(entry.lower).unwrap_or(-NARROW_INFINITY) as u64 & ((1 << BOUND_BITS) - 1);
            let upper = narrow(entry.upper).unwrap_or(NARROW_INFINITY) as u64;
            words[0] = common | lower << 14 | upper << (14 + BOUND_BITS);
        }
    }

    #[inline(always)]
    pub fn unpack(self, words: &[u64]) -> Entry {
        let last = words[words.len() - 1];
        let (effort, best_move) = ((last >> 1) as u8 & 31, usize::from((last >> 6) as u8).checked_sub(1));
        if self == Packing::Full {
            let (lower, upper) = (Worth::from_bits(words[0]), Worth::from_bits(words[1]));
            Entry { lower, upper, depth: (last >> 32) as u32, is_proved: last >> 14 & 1 == 1, best_move, effort }
        } else {
            let [lower, upper] = [last << BOUND_BITS, last].map(|bits| widen(bits as i64 >> (64 - BOUND_BITS)));
            Entry { lower, upper, depth: Entry::UNLIMITED, is_proved: true, best_move, effort }
        }
    }
}

/// A narrow bound keeps its distance from infinity, and 0 is a draw.
const NARROW_INFINITY: i64 = (1 << (BOUND_BITS - 1)) - 1;
const NARROWING: i64 = i64::MAX - NARROW_INFINITY;

#[inline(always)]
fn narrow(worth: Worth) -> Option<i64> {
    let bits = worth.to_bits() as i64;
    (bits == 0 || bits.abs() > NARROWING).then(|| bits - bits.signum() * NARROWING)
}

#[inline(always)]
fn widen(narrow: i64) -> Worth {
    Worth::from_bits((narrow + narrow.signum() * NARROWING) as u64)
}
