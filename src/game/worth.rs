//! What a position is worth: a number, or a win or a loss that outranks every number.

use super::{Payoff, Player};
use std::fmt::{self, Display};
use std::ops::Neg;

/// One ordered scale for scores, evaluations, wins and the ends of a search window.
///
/// A number is kept as the bits of its magnitude with its sign in front, which orders like the number itself. The
/// patterns above the largest real are wins, quicker ones higher. So comparing is one instruction, and every worth has
/// a [next](Self::next) one, which a null window needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worth(i64);

const LARGEST_NUMBER: i64 = f64::MAX.to_bits() as i64;

impl Worth {
    pub const ZERO: Worth = Worth(0);
    /// Above everything that a position can be worth.
    pub const INFINITY: Worth = Worth(i64::MAX);
    /// A win that is already on the board, or one whose distance is not counted.
    pub const WIN: Worth = Worth(i64::MAX - 1);

    #[inline]
    pub fn number(number: f64) -> Worth {
        let magnitude = (number.abs().to_bits() as i64).min(LARGEST_NUMBER);
        Worth(if number < 0.0 { -magnitude } else { magnitude })
    }

    /// What a game that is over is worth.
    #[inline]
    pub fn of_outcome(outcome: f64, payoff: Payoff) -> Worth {
        match payoff {
            Payoff::WinOrLose if outcome > 0.0 => Worth::WIN,
            Payoff::WinOrLose if outcome < 0.0 => -Worth::WIN,
            _ => Worth::number(outcome),
        }
    }

    /// Whether this is a win or a loss, and not a number.
    #[inline]
    pub fn is_decisive(self) -> bool {
        self.0.abs() > LARGEST_NUMBER && !self.is_infinite()
    }

    #[inline]
    pub fn is_infinite(self) -> bool {
        self.0.abs() == i64::MAX
    }

    /// The number, with a win as 1 and a loss as -1.
    pub fn value(self) -> f64 {
        let magnitude = match self.0.abs() {
            i64::MAX => f64::INFINITY,
            bits if bits > LARGEST_NUMBER => 1.0,
            bits => f64::from_bits(bits as u64),
        };
        if self.0 < 0 { -magnitude } else { magnitude }
    }

    /// How many moves away a win or a loss is.
    pub fn distance(self) -> Option<usize> {
        self.is_decisive().then(|| (Worth::WIN.0 - self.0.abs()) as usize)
    }

    /// Turns the first player's worth into `player`'s, and back.
    #[inline]
    pub fn for_player(self, player: Player) -> Worth {
        if player == Player::First { self } else { -self }
    }

    /// The same result seen from `moves` moves earlier: a win or a loss is that much further off.
    #[inline]
    pub fn delayed(self, moves: usize) -> Worth {
        self.shifted(-(moves as i64))
    }

    /// The inverse of [`delayed`](Self::delayed).
    #[inline]
    pub(super) fn hastened(self, moves: usize) -> Worth {
        self.shifted(moves as i64)
    }

    #[inline]
    fn shifted(self, by: i64) -> Worth {
        if self.is_decisive() { Worth(self.0 + self.0.signum() * by) } else { self }
    }

    #[inline]
    pub(super) fn next(self) -> Worth {
        Worth(self.0 + 1)
    }

    #[inline]
    pub(super) fn previous(self) -> Worth {
        Worth(self.0 - 1)
    }

    /// Above `self` and at most `upper`. Both are wins, or both losses.
    pub(super) fn halfway_to(self, upper: Worth) -> Worth {
        Worth(upper.0 - (upper.0 - self.0) / 2)
    }

    #[inline]
    pub(super) fn to_bits(self) -> u64 {
        self.0 as u64
    }

    #[inline]
    pub(super) fn from_bits(bits: u64) -> Worth {
        Worth(bits as i64)
    }
}

impl Neg for Worth {
    type Output = Worth;

    #[inline]
    fn neg(self) -> Worth {
        Worth(-self.0)
    }
}

/// As in a game tree drawn by hand: `3`, `0.5`, `win`, `loss`, `+∞` or `-∞`.
impl Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.is_infinite(), self.is_decisive(), self.0 > 0) {
            (true, _, true) => f.pad("+∞"),
            (true, _, false) => f.pad("-∞"),
            (_, true, true) => f.pad("win"),
            (_, true, false) => f.pad("loss"),
            // Sums of tenths would otherwise show their rounding errors.
            _ if self.value().abs() < 1e6 => f.pad(&((self.value() * 1e9).round() / 1e9 + 0.0).to_string()),
            _ => f.pad(&self.value().to_string()),
        }
    }
}
