//! The operations of the graph, and what each computes.

use super::{Range, Reduction, Scalar, TableId};
use std::sync::Arc;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Cell {
        cell: Scalar,
        codes: i64,
    },
    /// A loop's counter or a move's parameter, in `0..bound`.
    Counter {
        level: u8,
        bound: i64,
    },
    Mobility,
    /// `table[index - first]`, which is always in bounds. Any function of one narrow node takes this form, `not` too.
    Lookup {
        table: TableId,
        first: i64,
        index: Scalar,
    },
    /// The position of `key` in a sorted table, or -1.
    Search {
        table: TableId,
        key: Scalar,
    },
    Unary(Unary, Scalar),
    Binary(Binary, Scalar, Scalar),
    All(Arc<[Scalar]>),
    /// The position of the first test that holds, or their number.
    FirstTrue(Arc<[Scalar]>),
    Sum(Arc<[Scalar]>),
    Switch {
        index: Scalar,
        options: Arc<[Scalar]>,
    },
    Fold {
        reduction: Reduction,
        level: u8,
        count: Scalar,
        body: Scalar,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Unary {
    Abs,
    ToReal,
    /// Of a whole real, saturating.
    ToInt,
    RealAbs,
    Sqrt,
    Floor,
    Ceil,
    Round,
}

/// Integer operations wrap round, and give 0 where they have no result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Binary {
    /// Only a loop adds with this; elsewhere there is [`Op::Sum`].
    Add,
    Multiply,
    Div,
    Mod,
    Power,
    Min,
    Max,
    Xor,
    Equal,
    Less,
    AddOverflows,
    SubtractOverflows,
    MultiplyOverflows,
    PowerOverflows,
    RealAdd,
    RealSubtract,
    RealMultiply,
    RealDivide,
    RealPower,
    RealMin,
    RealMax,
    RealEqual,
    RealLess,
}

impl Op {
    pub fn operands(&self) -> impl Iterator<Item = Scalar> + '_ {
        let (single, many): ([Option<Scalar>; 2], &[Scalar]) = match self {
            Op::Counter { .. } | Op::Mobility => ([None, None], &[]),
            &Op::Cell { cell: operand, .. }
            | &Op::Lookup { index: operand, .. }
            | &Op::Search { key: operand, .. }
            | &Op::Unary(_, operand) => ([Some(operand), None], &[]),
            &Op::Binary(_, left, right) | &Op::Fold { count: left, body: right, .. } => {
                ([Some(left), Some(right)], &[])
            }
            Op::All(operands) | Op::FirstTrue(operands) | Op::Sum(operands) => ([None, None], operands),
            Op::Switch { index, options } => ([Some(*index), None], options),
        };
        single.into_iter().flatten().chain(many.iter().copied())
    }

    pub fn search(sorted: &[i64], key: i64) -> i64 {
        sorted.binary_search(&key).map_or(-1, |position| position as i64)
    }
}

fn real(word: i64) -> f64 {
    f64::from_bits(word as u64)
}

fn word(real: f64) -> i64 {
    real.to_bits() as i64
}

fn checked_power(base: i64, exponent: i64) -> Option<i64> {
    // Past 64 only the exponent's parity matters: the base is 0, 1 or -1, or the result overflows.
    base.checked_pow(exponent.clamp(0, 64 + exponent % 2) as u32)
}

impl Unary {
    #[inline(always)]
    pub fn apply(self, operand: i64) -> i64 {
        match self {
            Unary::Abs => operand.wrapping_abs(),
            Unary::ToReal => word(operand as f64),
            Unary::ToInt => real(operand) as i64,
            Unary::RealAbs => word(real(operand).abs()),
            Unary::Sqrt => word(real(operand).sqrt()),
            Unary::Floor => word(real(operand).floor()),
            Unary::Ceil => word(real(operand).ceil()),
            Unary::Round => word(real(operand).round()),
        }
    }

    pub fn range(self, operand: Range) -> Range {
        match self {
            Unary::Abs if operand.low > i64::MIN => {
                let nearest = if operand.contains(0) { 0 } else { operand.low.abs().min(operand.high.abs()) };
                Range { low: nearest, high: operand.magnitude() as i64 }
            }
            _ => Range::ANY,
        }
    }
}

impl Binary {
    #[inline(always)]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        let rounds_down = |remainder: i64| remainder != 0 && (remainder < 0) != (right < 0);
        match self {
            Binary::Add => left.wrapping_add(right),
            Binary::Multiply => left.wrapping_mul(right),
            Binary::Div | Binary::Mod if right == 0 => 0,
            Binary::Div => left.wrapping_div(right) - i64::from(rounds_down(left.wrapping_rem(right))),
            Binary::Mod => {
                let remainder = left.wrapping_rem(right);
                if rounds_down(remainder) { remainder + right } else { remainder }
            }
            Binary::Power => checked_power(left, right).unwrap_or(0),
            Binary::Min => left.min(right),
            Binary::Max => left.max(right),
            Binary::Xor => left ^ right,
            Binary::Equal => (left == right).into(),
            Binary::Less => (left < right).into(),
            Binary::AddOverflows => left.checked_add(right).is_none().into(),
            Binary::SubtractOverflows => left.checked_sub(right).is_none().into(),
            Binary::MultiplyOverflows => left.checked_mul(right).is_none().into(),
            Binary::PowerOverflows => checked_power(left, right).is_none().into(),
            Binary::RealAdd => word(real(left) + real(right)),
            Binary::RealSubtract => word(real(left) - real(right)),
            Binary::RealMultiply => word(real(left) * real(right)),
            Binary::RealDivide => word(real(left) / real(right)),
            Binary::RealPower => word(real(left).powf(real(right))),
            Binary::RealMin => {
                if real(right) < real(left) {
                    right
                } else {
                    left
                }
            }
            Binary::RealMax => {
                if real(left) < real(right) {
                    right
                } else {
                    left
                }
            }
            Binary::RealEqual => (real(left) == real(right)).into(),
            Binary::RealLess => (real(left) < real(right)).into(),
        }
    }

    pub fn is_commutative(self) -> bool {
        matches!(self, Binary::Multiply | Binary::Min | Binary::Max | Binary::Xor | Binary::Equal)
    }

    pub fn range(self, left: Range, right: Range) -> Range {
        let overflows = |exact: Option<Range>| if exact.is_some() { Range::only(0) } else { Range::BOOL };
        let largest_power = || checked_power(i64::try_from(left.magnitude()).ok()?.max(1), right.high);
        let by_corners = || left.corners(right, |left, right| self.apply(left as i64, right as i64).into());
        let exact = match self {
            Binary::Add => left.corners(right, |left, right| left + right),
            Binary::Multiply => left.corners(right, |left, right| left * right),
            Binary::Div if right.low > 0 => by_corners(),
            Binary::Div => Range::exact([-i128::from(left.magnitude()), left.magnitude().into()]),
            Binary::Mod => Some(Range { low: (right.low.min(-1) + 1), high: right.high.max(1) - 1 }),
            Binary::Power => largest_power().map(|high| Range { low: if left.low < 0 { -high } else { 0 }, high }),
            Binary::Min | Binary::Max | Binary::Less => by_corners(),
            Binary::Xor => Some(left.hull(right).xor_closure()),
            Binary::Equal if !left.meets(right) => Some(Range::only(0)),
            Binary::Equal | Binary::RealEqual | Binary::RealLess => Some(Range::BOOL),
            Binary::AddOverflows => Some(overflows(left.corners(right, |left, right| left + right))),
            Binary::SubtractOverflows => Some(overflows(left.corners(right, |left, right| left - right))),
            Binary::MultiplyOverflows => Some(overflows(left.corners(right, |left, right| left * right))),
            Binary::PowerOverflows => Some(overflows(largest_power().map(Range::only))),
            _ => None,
        };
        exact.unwrap_or(Range::ANY)
    }
}

impl Range {
    /// A range that holds the xor of any number of these values.
    pub(super) fn xor_closure(self) -> Range {
        match self.low {
            0.. => Range { low: 0, high: u64::MAX.checked_shr(self.high.leading_zeros()).unwrap_or(0) as i64 },
            _ => Range::ANY,
        }
    }
}
