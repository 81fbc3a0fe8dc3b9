//! Builders for arithmetic and comparisons.

use super::logic::Operands;
use super::{Binary, Graph, Op, Range, Scalar, Unary};

/// A sum up to this long is merged into one that holds it; past it, merging would be quadratic.
const LONGEST_MERGED: usize = 256;
/// How far back a bound on a real is looked for.
const DEEPEST_BOUND: u32 = 6;

impl Graph {
    #[inline]
    pub fn unary(&mut self, op: Unary, operand: Scalar) -> Scalar {
        if let Some(result) = self.tabulate([operand], |[operand]| op.apply(operand)) {
            return result;
        }
        let range = match op {
            Unary::Abs if self.range(operand).low >= 0 => return operand,
            Unary::ToInt => {
                let bound = self.magnitude(operand).ceil() as i64;
                if bound < i64::MAX { Range { low: -bound, high: bound } } else { Range::ANY }
            }
            _ => op.range(self.range(operand)),
        };
        self.intern(Op::Unary(op, operand), range)
    }

    #[inline]
    pub fn binary(&mut self, op: Binary, left: Scalar, right: Scalar) -> Scalar {
        match (left, right) {
            (Scalar::Const(left), Scalar::Const(right)) => Scalar::Const(op.apply(left, right)),
            _ if op.is_commutative() && left < right => self.varying_binary(op, right, left),
            _ => self.varying_binary(op, left, right),
        }
    }

    #[inline]
    pub fn equal(&mut self, left: Scalar, right: Scalar) -> Scalar {
        self.binary(Binary::Equal, left, right)
    }

    #[inline]
    pub fn less(&mut self, left: Scalar, right: Scalar) -> Scalar {
        self.binary(Binary::Less, left, right)
    }

    pub fn at_most(&mut self, left: Scalar, right: Scalar) -> Scalar {
        let greater = self.less(right, left);
        self.not(greater)
    }

    pub fn between(&mut self, low: Scalar, value: Scalar, high: Scalar) -> Scalar {
        self.tabulate([low, value, high], |[low, value, high]| (low <= value && value <= high).into()).unwrap_or_else(
            || {
                let (above, below) = (self.at_most(low, value), self.at_most(value, high));
                self.and(above, below)
            },
        )
    }

    #[inline]
    pub fn add(&mut self, left: Scalar, right: Scalar) -> Scalar {
        match (left, right) {
            (Scalar::ZERO, other) | (other, Scalar::ZERO) => other,
            _ => self
                .tabulate([left, right], |[left, right]| left.wrapping_add(right))
                .unwrap_or_else(|| self.sum([left, right])),
        }
    }

    pub fn subtract(&mut self, left: Scalar, right: Scalar) -> Scalar {
        let negated = self.scale(right, -1);
        self.add(left, negated)
    }

    pub fn scale(&mut self, scalar: Scalar, factor: i64) -> Scalar {
        self.binary(Binary::Multiply, scalar, Scalar::Const(factor))
    }

    pub fn sum(&mut self, terms: impl IntoIterator<Item = Scalar>) -> Scalar {
        let mut flat = Operands::new();
        for term in terms {
            self.spread(term, &mut flat);
        }
        let mut constant = 0i64;
        let mut gather =
            |term: &mut Scalar| term.constant().map(|value| constant = constant.wrapping_add(value)).is_none();
        flat.retain(&mut gather);
        self.merge_by_base(&mut flat, i64::wrapping_add);
        self.merge_multiples(&mut flat);
        flat.retain(&mut gather);
        match flat[..] {
            [] => return Scalar::Const(constant),
            [only] if constant == 0 => return only,
            [only] => {
                if let Some(shifted) = self.tabulate([only], |[value]| value.wrapping_add(constant)) {
                    return shifted;
                }
            }
            _ => {}
        }
        flat.extend((constant != 0).then_some(Scalar::Const(constant)));
        let total = |end: fn(Range) -> i64| flat.iter().map(|&term| i128::from(end(self.range(term)))).sum();
        let range = Range::exact([total(|range| range.low), total(|range| range.high)]);
        self.intern(Op::Sum(flat[..].into()), range.unwrap_or(Range::ANY))
    }

    /// A bound on the absolute value of a real. It is infinite unless the real is surely finite.
    pub fn magnitude(&self, real: Scalar) -> f64 {
        self.magnitude_within(real, DEEPEST_BOUND)
    }

    fn magnitude_within(&self, real: Scalar, depth: u32) -> f64 {
        let of_word =
            |word: i64| Some(f64::from_bits(word as u64).abs()).filter(|it| !it.is_nan()).unwrap_or(f64::INFINITY);
        let inner = |operand| self.magnitude_within(operand, depth - 1);
        let range = self.range(real);
        match self.op_of(real) {
            // Among reals of one sign, the order of the words is that of the magnitudes.
            _ if range.low >= 0 || range.high < 0 => of_word(range.high),
            _ if depth == 0 => f64::INFINITY,
            Some(&Op::Unary(Unary::ToReal, int)) => self.range(int).magnitude() as f64,
            Some(&Op::Unary(Unary::RealAbs | Unary::Floor | Unary::Ceil | Unary::Round, real)) => inner(real).ceil(),
            Some(&Op::Binary(Binary::RealAdd | Binary::RealSubtract, left, right)) => inner(left) + inner(right),
            Some(&Op::Binary(Binary::RealMultiply, left, right)) => inner(left).max(1.0) * inner(right).max(1.0),
            Some(&Op::Binary(Binary::RealDivide, left, Scalar::Const(right))) if of_word(right).is_normal() => {
                inner(left) / of_word(right)
            }
            Some(&Op::Lookup { table, .. }) if self.function(real).is_some() => {
                self.table(table).iter().copied().map(of_word).fold(0.0, f64::max)
            }
            _ => f64::INFINITY,
        }
    }

    /// Gathers the multiples of each wide node, so that `x + 2 - x` is known to be 2.
    fn merge_multiples(&mut self, terms: &mut Operands) {
        let mut position = 0;
        while let Some(&term) = terms.get(position) {
            if let Some(&Op::Binary(Binary::Multiply, inner, Scalar::Const(factor))) = self.op_of(term)
                && let Some(plain) = terms.iter().take(LONGEST_MERGED).position(|&other| other == inner)
            {
                terms[plain] = self.scale(inner, factor.wrapping_add(1));
                terms.remove(position);
            } else {
                position += 1;
            }
        }
    }

    /// Adds the terms of `term` to `terms`, looking through a sum and a straight-line function of one.
    fn spread(&mut self, term: Scalar, terms: &mut Operands) {
        let Some(node) = term.node() else { return terms.push(term) };
        if let &Op::Binary(Binary::Multiply, sum, Scalar::Const(factor)) = self.op(node)
            && let Some(Op::Sum(inner)) = self.op_of(sum)
        {
            return terms.extend(inner.clone().iter().map(|&part| self.scale(part, factor)));
        }
        let function = self.function(term);
        let base = function.map_or(node, |function| function.base);
        let inner = match self.op(base) {
            Op::Sum(inner) if inner.len() <= LONGEST_MERGED => inner.clone(),
            _ => return terms.push(term),
        };
        let Some(function) = function.filter(|_| base != node) else { return terms.extend_from_slice(&inner) };
        let Some(slope) = function.slope() else { return terms.push(term) };
        let low = function.domain.low;
        terms.push(Scalar::Const(function.at(low).wrapping_sub(slope.wrapping_mul(low))));
        terms.extend(inner.iter().map(|&part| self.scale(part, slope)));
    }

    /// For a commutative `op`, a constant stands on the right.
    fn varying_binary(&mut self, op: Binary, left: Scalar, right: Scalar) -> Scalar {
        let (left_range, right_range) = (self.range(left), self.range(right));
        let range = op.range(left_range, right_range);
        match (op, right) {
            _ if range.len() == 1 => return Scalar::Const(range.low),
            (Binary::Multiply | Binary::Div, Scalar::Const(1)) | (Binary::Xor, Scalar::ZERO) => return left,
            (Binary::Equal | Binary::Less, _) if left == right => return (op == Binary::Equal).into(),
            (Binary::Min, _) if left_range.high <= right_range.low => return left,
            (Binary::Min, _) if right_range.high <= left_range.low => return right,
            (Binary::Max, _) if left_range.high <= right_range.low => return right,
            (Binary::Max, _) if right_range.high <= left_range.low => return left,
            (Binary::Mod, _) if left_range.low >= 0 && left_range.high < right_range.low => return left,
            _ => {}
        }
        self.tabulate([left, right], |[left, right]| op.apply(left, right))
            .unwrap_or_else(|| self.intern(Op::Binary(op, left, right), range))
    }
}
