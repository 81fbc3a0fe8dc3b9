//! Equality and order.

use super::arithmetic::Operand;
use super::reduction::Reducer;
use super::{Chore, Conjunction, Lowered, Lowerer, Sequence};
use crate::check::tree::{Comparison, Expr, ExprKind, Step};
use crate::compile::terms::{Candidate, Kind, Members, Set, Term, as_real};
use crate::model::graph::{Binary, Scalar};
use crate::source::Span;
use std::rc::Rc;

/// Inside an `expect`, reals this close in proportion are equal.
const TOLERANCE: f64 = 1e-9;

impl Lowerer {
    pub(super) fn comparison_chain(&mut self, first: &Expr, steps: &[Step<Comparison>], span: Span) -> Lowered<Scalar> {
        let mut left = self.operand(first)?;
        if let [step] = steps {
            let right = self.operand(&step.operand)?;
            let holds = self.compare(step.operation, left, right, span)?;
            if self.store.is_unknown_start() && compares_variable_with_constant(first, &step.operand) {
                *self.can_hold.entry(span).or_default() |= holds != Scalar::FALSE;
            }
            return Ok(holds);
        }
        self.spend_on(Chore::Operation, steps.len(), span)?;
        let mut all = Conjunction::default();
        for step in steps {
            all.test(self, |this| {
                let right = this.operand(&step.operand)?;
                this.compare(step.operation, std::mem::replace(&mut left, right.clone()), right, span)
            })?;
        }
        Ok(all.holds(&mut self.graph))
    }

    fn compare(&mut self, comparison: Comparison, left: Operand, right: Operand, span: Span) -> Lowered<Scalar> {
        let holds = match comparison {
            Comparison::Equal | Comparison::NotEqual => self.equal(&left.term, &right.term, span)?,
            _ => {
                let (left, right) = (self.orderable(left.term, left.span)?, self.orderable(right.term, right.span)?);
                match comparison {
                    Comparison::Less | Comparison::AtLeast => self.precedes(&left, &right, span)?,
                    _ => self.precedes(&right, &left, span)?,
                }
            }
        };
        let is_negated = matches!(comparison, Comparison::NotEqual | Comparison::AtMost | Comparison::AtLeast);
        Ok(if is_negated { self.graph.not(holds) } else { holds })
    }

    /// The term, with a fault where it or a part of it is `none`.
    pub(super) fn orderable(&mut self, term: Term, span: Span) -> Lowered<Term> {
        match self.present(term, span, "be ordered")? {
            Term::Tuple(parts) if parts.iter().any(|part| !matches!(part, Term::Scalar(..))) => {
                Ok(Term::Tuple(parts.iter().map(|part| self.orderable(part.clone(), span)).collect::<Lowered<_>>()?))
            }
            other => Ok(other),
        }
    }

    pub fn equal(&mut self, left: &Term, right: &Term, span: Span) -> Lowered<Scalar> {
        Ok(match (left, right) {
            (&Term::Scalar(kind, one), &Term::Scalar(other_kind, other))
                if kind == Kind::Real || other_kind == Kind::Real =>
            {
                let (one, other) = (as_real(&mut self.graph, kind, one), as_real(&mut self.graph, other_kind, other));
                if self.are_close(one, other) { Scalar::TRUE } else { self.graph.binary(Binary::RealEqual, one, other) }
            }
            (&Term::Scalar(_, one), &Term::Scalar(_, other)) => self.graph.equal(one, other),
            (Term::Tuple(ones), Term::Tuple(others)) => {
                let mut all = Conjunction::default();
                for (one, other) in ones.iter().zip(&others[..]) {
                    all.test(self, |this| this.equal(one, other, span))?;
                }
                all.holds(&mut self.graph)
            }
            (Term::None | Term::Maybe(_), _) | (_, Term::None | Term::Maybe(_)) => {
                let ((is_none, one), (other_is_none, other)) = (left.optional(), right.optional());
                if let (Some(&Term::Scalar(kind, one)), Some(&Term::Scalar(other_kind, other))) = (one, other)
                    && kind != Kind::Real
                    && other_kind != Kind::Real
                    && let Some(same) = self.graph.tabulate([is_none, other_is_none, one, other], are_equal)
                {
                    return Ok(same);
                }
                let both_none = self.graph.and(is_none, other_is_none);
                let (Some(one), Some(other)) = (one, other) else { return Ok(both_none) };
                let (same, either_none) = (self.equal(one, other, span)?, self.graph.or(is_none, other_is_none));
                let same_value = self.graph.and_not(same, either_none);
                self.graph.or(both_none, same_value)
            }
            (Term::Set(one), Term::Set(other)) => {
                let is_listed = |set: &&Rc<Set>| matches!(set.members, Members::Listed(_));
                self.spend_on(
                    Chore::Member,
                    [one, other].into_iter().find(is_listed).map_or(0, |set| set.len() as usize),
                    span,
                )?;
                one.is_equal(other).into()
            }
            (Term::Pick(_), other) => self.test_by_case(left, span, &mut |this, one| this.equal(&one, other, span))?,
            (_, Term::Pick(_)) => self.equal(right, left, span)?,
            _ => self.arrays_equal(left, right, span)?,
        })
    }

    fn arrays_equal(&mut self, left: &Term, right: &Term, span: Span) -> Lowered<Scalar> {
        let keys = self.keys(left, span)?;
        self.spend_on(Chore::Call, 1, span)?;
        let alignment = self.align(&keys, right, span)?;
        let positions = Sequence::Set(Set::run(Kind::Int, 0, keys.len()).into());
        let difference = self.reduce(Reducer::First, &positions, true, span, &mut |this, position| {
            let position = this.scalar_of(position, span, "be a position")?.1;
            let one = this.element(left, position, span)?;
            let (one, other) = (this.force(one)?, this.aligned_element(&alignment, position, span)?);
            let same = this.equal(&one, &other, span)?;
            Ok(Candidate::when(this.graph.not(same)))
        })?;
        Ok(self.graph.not(difference.present))
    }

    /// Whether `left` comes first in ascending order, in which `none` is the least of all.
    pub(super) fn precedes(&mut self, left: &Term, right: &Term, span: Span) -> Lowered<Scalar> {
        Ok(match (left, right) {
            (Term::Scalar(Kind::Text, Scalar::Const(_)), Term::Scalar(_, Scalar::Const(_))) => {
                self.strings.order(left, right).is_lt().into()
            }
            (Term::Scalar(Kind::Text, Scalar::Node(_)), Term::Scalar(..)) => {
                self.test_by_case(left, span, &mut |this, left| this.precedes(&left, right, span))?
            }
            (Term::Scalar(Kind::Text, _), Term::Scalar(..)) => {
                self.test_by_case(right, span, &mut |this, right| this.precedes(left, &right, span))?
            }
            (&Term::Scalar(kind, one), &Term::Scalar(other_kind, other))
                if kind == Kind::Real || other_kind == Kind::Real =>
            {
                let (one, other) = (as_real(&mut self.graph, kind, one), as_real(&mut self.graph, other_kind, other));
                if self.are_close(one, other) { Scalar::FALSE } else { self.graph.binary(Binary::RealLess, one, other) }
            }
            (&Term::Scalar(_, one), &Term::Scalar(_, other)) => self.graph.less(one, other),
            (Term::Tuple(ones), Term::Tuple(others)) => {
                let mut by_later_parts = Scalar::FALSE;
                for (one, other) in ones.iter().zip(&others[..]).rev() {
                    let (less, same) = (self.precedes(one, other, span)?, self.equal(one, other, span)?);
                    let tied = self.graph.and(same, by_later_parts);
                    by_later_parts = self.graph.or(less, tied);
                }
                by_later_parts
            }
            (Term::None | Term::Maybe(_), _) | (_, Term::None | Term::Maybe(_)) => {
                let ((is_none, one), (other_is_none, other)) = (left.optional(), right.optional());
                let less = one.zip(other).map_or(Ok(Scalar::FALSE), |(one, other)| self.precedes(one, other, span))?;
                let comes_first = self.graph.or(is_none, less);
                self.graph.and_not(comes_first, other_is_none)
            }
            _ => return Err(self.unexpected(span, "something that can be ordered")),
        })
    }

    fn are_close(&self, one: Scalar, other: Scalar) -> bool {
        let real = |scalar: Scalar| scalar.constant().map(|word| f64::from_bits(word as u64));
        self.answers.is_some()
            && real(one)
                .zip(real(other))
                .is_some_and(|(one, other)| (one - other).abs() <= TOLERANCE * one.abs().max(other.abs()))
    }
}

/// Compares two words that may each be `none`.
fn are_equal([is_none, other_is_none, one, other]: [i64; 4]) -> i64 {
    (is_none == other_is_none && (is_none != 0 || one == other)).into()
}

fn compares_variable_with_constant(left: &Expr, right: &Expr) -> bool {
    fn is_variable(expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Index(array, _) | ExprKind::Path(array, _) => is_variable(array),
            kind => matches!(kind, ExprKind::Variable(_)),
        }
    }
    fn is_constant(expr: &Expr) -> bool {
        use ExprKind::{Constant, EnumValue, Int, Negate, None, Text, Tuple};
        match &expr.kind {
            Negate(operand) => is_constant(operand),
            Tuple(parts) => parts.iter().all(is_constant),
            kind => matches!(kind, Int(_) | Text(_) | None | EnumValue(..) | Constant(_)),
        }
    }
    is_variable(left) && is_constant(right) || is_constant(left) && is_variable(right)
}
