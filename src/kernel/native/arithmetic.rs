//! Code for arithmetic. Rare operations call the evaluator's own definitions.

use super::emitter::Emitter;
use crate::kernel::plan::{CellFunction, Cube};
use crate::model::graph::{Binary, Scalar, Unary};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use std::collections::BTreeMap;

/// Fewer terms of one kind are added one by one.
const FEWEST_GROUPED: usize = 3;

extern "C" fn apply_unary(op: Unary, operand: i64) -> i64 {
    op.apply(operand)
}

extern "C" fn apply_binary(op: Binary, left: i64, right: i64) -> i64 {
    op.apply(left, right)
}

impl Emitter<'_> {
    pub fn unary(&mut self, op: Unary, operand: Scalar) -> Value {
        let is_of_real = matches!(op, Unary::ToInt | Unary::RealAbs | Unary::Sqrt);
        let operand = if is_of_real { self.real(operand) } else { self.word(operand) };
        match op {
            Unary::Abs => self.ins().iabs(operand),
            Unary::ToReal => self.ins().fcvt_from_sint(F64, operand),
            Unary::ToInt => self.ins().fcvt_to_sint_sat(I64, operand),
            Unary::RealAbs => self.ins().fabs(operand),
            Unary::Sqrt => self.ins().sqrt(operand),
            Unary::Floor | Unary::Ceil | Unary::Round => {
                let op = self.constant(op as i64);
                self.call(apply_unary as *const (), &[op, operand])
            }
        }
    }

    pub fn binary(&mut self, op: Binary, left: Scalar, right: Scalar) -> Value {
        if is_on_reals(op) {
            let (left, right) = (self.real(left), self.real(right));
            return self.on_reals(op, left, right);
        }
        let (dividends, divisors) = (self.graph.range(left), self.graph.range(right));
        let (left, right) = (self.word(left), self.word(right));
        if !matches!(op, Binary::Div | Binary::Mod) || dividends.low < 0 || divisors.low < 1 {
            return self.on_words(op, left, right);
        }
        let is_short = |number: i64| u32::try_from(number).is_ok();
        let quotient = if divisors.len() == 1 && divisors.low > 1 && is_short(divisors.low) && is_short(dividends.high)
        {
            // Exact for numbers of 32 bits (Lemire, Kaser and Kurz, 2019).
            let reciprocal = self.constant((u64::MAX / divisors.low as u64 + 1) as i64);
            self.ins().umulhi(left, reciprocal)
        } else {
            let one = self.constant(1);
            let divisor = self.ins().umax(right, one);
            self.ins().udiv(left, divisor)
        };
        if op == Binary::Div {
            return quotient;
        }
        let whole = self.ins().imul(quotient, right);
        self.ins().isub(left, whole)
    }

    /// `op` on two words, as a word.
    pub fn combine(&mut self, op: Binary, left: Value, right: Value) -> Value {
        let result = if is_on_reals(op) {
            let [left, right] = [left, right].map(|word| self.ins().bitcast(F64, MemFlagsData::new(), word));
            self.on_reals(op, left, right)
        } else {
            self.on_words(op, left, right)
        };
        self.as_word(result)
    }

    /// Terms on single cells are looked up a group of cells at a time, and cubes of one weight are counted as bits.
    pub fn sum(&mut self, terms: &[Scalar]) -> Value {
        let (mut on_cells, mut others): (Vec<_>, Vec<_>) =
            terms.iter().partition(|&&term| CellFunction::of(&self.graph, term).is_some());
        let mut parts = Vec::new();
        if on_cells.len() >= FEWEST_GROUPED {
            let functions = on_cells.drain(..).filter_map(|term| CellFunction::of(&self.graph, term));
            let by_code = functions.map(|term| (term.cell, term.values().collect())).collect();
            parts.extend(self.by_groups(by_code, i64::wrapping_add, Self::add));
        }
        others.append(&mut on_cells);

        let mut by_weight: BTreeMap<i64, Vec<(Scalar, Cube)>> = BTreeMap::new();
        if others.len() > FEWEST_GROUPED {
            others.retain(|&term| {
                let counted = self.as_counted_cube(term);
                counted.map(|(weight, cube)| by_weight.entry(weight).or_default().push((term, cube))).is_none()
            });
        }
        for (weight, counted) in by_weight {
            if counted.len() <= FEWEST_GROUPED {
                others.extend(counted.iter().map(|&(term, _)| term));
                continue;
            }
            for chunk in counted.chunks(64) {
                let bits = self.bits(&chunk.iter().map(|&(_, cube)| cube).collect::<Vec<_>>());
                let count = self.ins().popcnt(bits);
                parts.push(self.affine(count, weight, 0));
            }
        }
        let mut total = parts.into_iter().reduce(|total, part| self.add(total, part));
        for term in others {
            let term = self.word(term);
            total = Some(total.map_or(term, |total| self.ins().iadd(total, term)));
        }
        total.expect("a sum has terms")
    }

    /// The weight and the cube of a term that is that weight where the cube holds, and 0 elsewhere.
    fn as_counted_cube(&mut self, term: Scalar) -> Option<(i64, Cube)> {
        let function = self.graph.function(term).filter(|it| it.domain.values() == (0..=1) && it.at(0) == 0)?;
        let (weight, test) = (function.at(1), function.base.into());
        Some((weight, self.cubes.single(&mut self.graph, test)?))
    }

    fn on_words(&mut self, op: Binary, left: Value, right: Value) -> Value {
        match op {
            Binary::Add => self.ins().iadd(left, right),
            Binary::Multiply => self.ins().imul(left, right),
            Binary::Min => self.ins().smin(left, right),
            Binary::Max => self.ins().smax(left, right),
            Binary::Xor => self.ins().bxor(left, right),
            Binary::Equal => self.ins().icmp(IntCC::Equal, left, right),
            Binary::Less => self.ins().icmp(IntCC::SignedLessThan, left, right),
            _ => {
                let op = self.constant(op as i64);
                self.call(apply_binary as *const (), &[op, left, right])
            }
        }
    }

    fn on_reals(&mut self, op: Binary, left: Value, right: Value) -> Value {
        match op {
            Binary::RealAdd => self.ins().fadd(left, right),
            Binary::RealSubtract => self.ins().fsub(left, right),
            Binary::RealMultiply => self.ins().fmul(left, right),
            Binary::RealDivide => self.ins().fdiv(left, right),
            Binary::RealEqual => self.ins().fcmp(FloatCC::Equal, left, right),
            Binary::RealLess => self.ins().fcmp(FloatCC::LessThan, left, right),
            _ => {
                let order = if op == Binary::RealMin { FloatCC::GreaterThan } else { FloatCC::LessThan };
                let takes_right = self.ins().fcmp(order, left, right);
                self.ins().select(takes_right, right, left)
            }
        }
    }
}

/// Whether the processor has an instruction for it, on reals.
fn is_on_reals(op: Binary) -> bool {
    use Binary::{RealAdd, RealDivide, RealEqual, RealLess, RealMax, RealMin, RealMultiply, RealSubtract};
    matches!(op, RealAdd | RealSubtract | RealMultiply | RealDivide | RealEqual | RealLess | RealMin | RealMax)
}
