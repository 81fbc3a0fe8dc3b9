//! What a move costs: a whole number or a real, zero or more.

use std::cmp::Ordering;
use std::fmt::{self, Debug};

/// The kernel writes costs as 64-bit words, so the trait is sealed to `u64` and [`Real`].
pub trait Cost: Copy + Ord + Debug + Send + Sync + bytemuck::Pod + sealed::Sealed {
    const ZERO: Self;
    const ONE: Self;
    /// Stands for every sum that is too large to represent.
    const MAX: Self;
    const IS_REAL: bool;

    /// The sum, or `None` if it cannot be represented.
    fn plus(self, other: Self) -> Option<Self>;
    fn to_f64(self) -> f64;
    fn amount(self) -> Amount;

    /// The sum, or [`MAX`](Self::MAX).
    fn saturating_plus(self, other: Self) -> Self;
    /// The greatest cost that is less, for a cost above zero.
    fn just_below(self) -> Self;
    /// The greatest cost that is within `limit`, allowing for the rounding in a sum of reals.
    fn within(limit: Amount) -> Self;
    /// Whether it is more than `other`; for reals, by more than one part in 10^9.
    fn exceeds(self, other: Self) -> bool;
    /// A word that sorts as the cost does.
    fn rank(self) -> u64;
}

/// The share by which rounding is taken to change a sum of reals.
pub(super) const ROUNDING: f64 = 1e-12;

/// A cost of either kind, for results and options that should not be generic.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Amount {
    Whole(u64),
    Real(f64),
}

impl Amount {
    pub fn to_f64(self) -> f64 {
        match self {
            Amount::Whole(whole) => whole as f64,
            Amount::Real(real) => real,
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Amount::Whole(whole) => fmt::Display::fmt(whole, formatter),
            Amount::Real(real) => fmt::Display::fmt(real, formatter),
        }
    }
}

/// A finite real, zero or more.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Real(pub f64);

// SAFETY: `Real` is a transparent wrapper of an `f64`, for which every bit pattern is valid.
unsafe impl bytemuck::Zeroable for Real {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Real {}

impl Eq for Real {}

impl Ord for Real {
    #[inline]
    fn cmp(&self, other: &Real) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Real {
    #[inline]
    fn partial_cmp(&self, other: &Real) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Cost for u64 {
    const ZERO: u64 = 0;
    const ONE: u64 = 1;
    const MAX: u64 = u64::MAX;
    const IS_REAL: bool = false;

    fn plus(self, other: u64) -> Option<u64> {
        self.checked_add(other)
    }

    fn to_f64(self) -> f64 {
        self as f64
    }

    fn amount(self) -> Amount {
        Amount::Whole(self)
    }

    #[inline(always)]
    fn saturating_plus(self, other: u64) -> u64 {
        self.saturating_add(other)
    }

    fn just_below(self) -> u64 {
        self.saturating_sub(1)
    }

    fn within(limit: Amount) -> u64 {
        match limit {
            Amount::Whole(whole) => whole,
            Amount::Real(real) => real as u64,
        }
    }

    #[inline(always)]
    fn exceeds(self, other: u64) -> bool {
        self > other
    }

    #[inline(always)]
    fn rank(self) -> u64 {
        self
    }
}

impl Cost for Real {
    const ZERO: Real = Real(0.0);
    const ONE: Real = Real(1.0);
    const MAX: Real = Real(f64::INFINITY);
    const IS_REAL: bool = true;

    fn plus(self, other: Real) -> Option<Real> {
        Some(Real(self.0 + other.0)).filter(|sum| sum.0.is_finite())
    }

    fn to_f64(self) -> f64 {
        self.0
    }

    fn amount(self) -> Amount {
        Amount::Real(self.0)
    }

    #[inline(always)]
    fn saturating_plus(self, other: Real) -> Real {
        Real(self.0 + other.0)
    }

    fn just_below(self) -> Real {
        Real(self.0.next_down())
    }

    fn within(limit: Amount) -> Real {
        Real(limit.to_f64() * (1.0 + ROUNDING))
    }

    #[inline(always)]
    fn exceeds(self, other: Real) -> bool {
        self.0 > other.0 * (1.0 + 1e-9)
    }

    #[inline(always)]
    fn rank(self) -> u64 {
        self.0.abs().to_bits()
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for u64 {}
    impl Sealed for super::Real {}
}
