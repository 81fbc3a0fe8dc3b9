//! Bounds on the words that a node can yield.

/// Both ends are included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const ANY: Range = Range { low: i64::MIN, high: i64::MAX };
    pub const BOOL: Range = Range { low: 0, high: 1 };

    pub fn only(value: i64) -> Range {
        Range { low: value, high: value }
    }

    /// The positions in a collection of `count` things; just 0 if it is empty.
    pub fn below(count: i64) -> Range {
        Range { low: 0, high: count.max(1) - 1 }
    }

    /// The range of some exact results, unless one of them needs more than 64 bits.
    pub fn exact(results: impl IntoIterator<Item = i128>) -> Option<Range> {
        let bounds = results.into_iter().map(|result| i64::try_from(result).ok().map(Range::only));
        bounds.reduce(|all, next| Some(all?.hull(next?)))?
    }

    pub fn of(values: impl IntoIterator<Item = i64>) -> Range {
        values.into_iter().map(Range::only).reduce(Range::hull).unwrap_or(Range::only(0))
    }

    pub fn hull(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// How many words it has, up to `u64::MAX`.
    pub fn len(self) -> u64 {
        self.high.abs_diff(self.low).saturating_add(1)
    }

    pub fn values(self) -> std::ops::RangeInclusive<i64> {
        self.low..=self.high
    }

    pub fn covers(self, other: Range) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub fn meets(self, other: Range) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    pub fn contains(self, value: i64) -> bool {
        self.covers(Range::only(value))
    }

    pub fn magnitude(self) -> u64 {
        self.low.unsigned_abs().max(self.high.unsigned_abs())
    }

    /// The range of an operation whose extremes are at the corners, unless it can overflow.
    pub fn corners(self, other: Range, operation: impl Fn(i128, i128) -> i128) -> Option<Range> {
        let ends = |range: Range| [i128::from(range.low), i128::from(range.high)];
        Range::exact(ends(self).into_iter().flat_map(|left| ends(other).map(|right| operation(left, right))))
    }

    /// These cell numbers, in the form of [`Info::cells`](super::Info::cells).
    pub fn cell_bits(self) -> u128 {
        if self.len() >= 128 { u128::MAX } else { ((1u128 << self.len()) - 1).rotate_left((self.low % 128) as u32) }
    }
}
