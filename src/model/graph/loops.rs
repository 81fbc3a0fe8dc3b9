//! Loops, for binders that are too long to write out.

use super::{Binary, Graph, Op, Range, Scalar};

/// How deep loops and move parameters can nest.
pub(crate) const MAX_COUNTERS: usize = 32;

/// What a loop makes of its body's values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Reduction {
    /// The first counter at which the body holds, or the count.
    First,
    Sum,
    Min,
    Max,
    Xor,
    RealSum,
    RealMin,
    RealMax,
}

impl Reduction {
    /// The result for a body that makes no difference.
    pub fn of_nothing(self, count: i64) -> i64 {
        match self {
            Reduction::First => count,
            Reduction::Sum | Reduction::Xor | Reduction::RealSum => 0,
            Reduction::Min => i64::MAX,
            Reduction::Max => i64::MIN,
            Reduction::RealMin => f64::INFINITY.to_bits() as i64,
            Reduction::RealMax => f64::NEG_INFINITY.to_bits() as i64,
        }
    }

    /// How a value joins the result; `First` stops instead.
    pub fn combiner(self) -> Option<Binary> {
        match self {
            Reduction::First => None,
            Reduction::Sum => Some(Binary::Add),
            Reduction::Min => Some(Binary::Min),
            Reduction::Max => Some(Binary::Max),
            Reduction::Xor => Some(Binary::Xor),
            Reduction::RealSum => Some(Binary::RealAdd),
            Reduction::RealMin => Some(Binary::RealMin),
            Reduction::RealMax => Some(Binary::RealMax),
        }
    }
}

impl Graph {
    /// The counter of a loop that runs at most `bound` times. Loops inside it have higher levels.
    pub fn counter(&mut self, level: u8, bound: i64) -> Scalar {
        self.intern(Op::Counter { level, bound }, Range::below(bound))
    }

    /// Reduces `body` over `0..count`; `count` is never negative, nor above its counter's bound.
    pub fn fold(&mut self, reduction: Reduction, level: u8, count: Scalar, body: Scalar) -> Scalar {
        let count = self.binary(Binary::Max, count, Scalar::ZERO);
        let (counts, terms) = (self.range(count), self.range(body));
        let nothing = Range::only(reduction.of_nothing(0));
        let range = match reduction {
            _ if count == Scalar::ZERO => nothing,
            Reduction::First if body.node().is_none() => return self.select(body, Scalar::ZERO, count),
            Reduction::First if let [steady @ Scalar::Node(_), varying] = self.split_by_counter(level, body) => {
                let first = self.fold(reduction, level, count, varying);
                return self.select(steady, first, count);
            }
            Reduction::First => counts.hull(nothing),
            Reduction::Sum => Binary::Multiply.range(counts, terms),
            Reduction::Min | Reduction::Max if counts.low > 0 => terms,
            Reduction::Min | Reduction::Max => terms.hull(nothing),
            Reduction::Xor => terms.xor_closure(),
            Reduction::RealSum | Reduction::RealMin | Reduction::RealMax => Range::ANY,
        };
        self.intern(Op::Fold { reduction, level, count, body }, range)
    }

    /// Whether `body` holds for some counter in `0..count`.
    pub fn exists(&mut self, level: u8, count: Scalar, body: Scalar) -> Scalar {
        let [steady, varying] = self.split_by_counter(level, body);
        let first = self.fold(Reduction::First, level, count, varying);
        let is_found = self.less(first, count);
        self.and(steady, is_found)
    }

    /// The part of a condition that is the same in every round, which can spare the whole loop, and the rest.
    fn split_by_counter(&mut self, level: u8, test: Scalar) -> [Scalar; 2] {
        let parts = self.all_conjuncts(test).into_iter();
        let (steady, varying): (Vec<_>, Vec<_>) = parts.partition(|&part| self.counters_read(part) >> level & 1 == 0);
        if steady.is_empty() { [Scalar::TRUE, test] } else { [self.all(steady), self.all(varying)] }
    }
}
