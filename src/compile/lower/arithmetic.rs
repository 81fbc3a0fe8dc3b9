//! Arithmetic on numbers, tuples and strings, with its faults.

use super::{Chore, Lowered, Lowerer, Stop};
use crate::check::tree::{Arithmetic, Expr, Step, Type};
use crate::compile::terms::{Kind, Term, as_real};
use crate::model::graph::{Binary, Scalar, Unary};
use crate::source::{Diagnostic, Span};

/// A term, and the text that it came from.
#[derive(Clone)]
pub(in crate::compile) struct Operand {
    pub term: Term,
    pub span: Span,
}

const COMPUTING: &str = "be computed with";

impl Lowerer {
    pub(super) fn arithmetic_chain(&mut self, first: &Expr, steps: &[Step<Arithmetic>], ty: &Type) -> Lowered<Term> {
        self.spend_on(Chore::Operation, steps.len(), first.span)?;
        match ty {
            Type::Set(_) => return self.set_chain(first, steps),
            Type::Text => return self.text_chain(first, steps),
            _ => {}
        }
        let mut result = self.operand(first)?;
        for step in steps {
            let right = self.operand(&step.operand)?;
            let span = joint(result.span, right.span);
            result = Operand { term: self.arithmetic(step.operation, result, right)?, span };
        }
        Ok(result.term)
    }

    fn text_chain(&mut self, first: &Expr, steps: &[Step<Arithmetic>]) -> Lowered<Term> {
        let (mut joined, mut span, held) = (String::new(), first.span, self.budget.values);
        for part in [first].into_iter().chain(steps.iter().map(|step| &step.operand)) {
            span = joint(span, part.span);
            let number = self.scalar(part, COMPUTING)?.1.constant().ok_or(Stop::Varies(span))?;
            let text = self.strings.text(number);
            self.hold(text.len() as u64 / 8, span)?;
            joined += &text;
        }
        self.budget.values = held;
        self.built_string(&joined, span)
    }

    #[inline]
    pub fn operand(&mut self, expr: &Expr) -> Lowered<Operand> {
        Ok(Operand { term: self.lower(expr)?, span: expr.span })
    }

    pub(super) fn negate(&mut self, operand: &Expr, span: Span) -> Lowered<Term> {
        let operand = self.operand(operand)?;
        self.arithmetic(Arithmetic::Multiply, Operand { term: Term::int(-1), span }, operand)
    }

    #[inline]
    pub fn arithmetic(&mut self, operation: Arithmetic, left: Operand, right: Operand) -> Lowered<Term> {
        match (&left.term, &right.term) {
            (&Term::Scalar(Kind::Int, one), &Term::Scalar(Kind::Int, other)) if operation != Arithmetic::Divide => {
                Ok(Term::Scalar(Kind::Int, self.on_ints(operation, one, other, joint(left.span, right.span))?))
            }
            _ if let Some(pair) = on_constant_pairs(operation, &left.term, &right.term) => Ok(pair),
            _ => self.on_others(operation, left, right),
        }
    }

    fn on_others(&mut self, operation: Arithmetic, left: Operand, right: Operand) -> Lowered<Term> {
        let span = joint(left.span, right.span);
        let one = self.present(left.term, left.span, COMPUTING)?;
        let other = self.present(right.term, right.span, COMPUTING)?;
        let apply = |this: &mut Self, one: &Term, other: &Term| {
            let (one, other) =
                (Operand { term: one.clone(), span: left.span }, Operand { term: other.clone(), span: right.span });
            this.arithmetic(operation, one, other)
        };
        match (&one, &other) {
            (Term::Tuple(parts), _) | (_, Term::Tuple(parts)) => {
                let part = |term: &Term, index: usize| {
                    if let Term::Tuple(parts) = term { parts[index].clone() } else { term.clone() }
                };
                let parts = (0..parts.len()).map(|index| apply(self, &part(&one, index), &part(&other, index)));
                Ok(Term::Tuple(parts.collect::<Lowered<_>>()?))
            }
            (Term::Scalar(Kind::Int, _), Term::Scalar(Kind::Int, _)) if operation != Arithmetic::Divide => {
                apply(self, &one, &other)
            }
            (&Term::Scalar(kind, one), &Term::Scalar(other_kind, other)) => {
                let (one, other) = (as_real(&mut self.graph, kind, one), as_real(&mut self.graph, other_kind, other));
                Ok(Term::Scalar(Kind::Real, self.on_reals(operation, one, other, span)?))
            }
            _ => Err(self.unexpected(span, "arithmetic on numbers")),
        }
    }

    #[inline]
    pub(super) fn on_ints(
        &mut self,
        operation: Arithmetic,
        left: Scalar,
        right: Scalar,
        span: Span,
    ) -> Lowered<Scalar> {
        match (left, right) {
            (Scalar::Const(left), Scalar::Const(right)) if let Some(result) = without_fault(operation, left, right) => {
                Ok(Scalar::Const(result))
            }
            _ => self.on_any_ints(operation, left, right, span),
        }
    }

    fn on_any_ints(&mut self, operation: Arithmetic, left: Scalar, right: Scalar, span: Span) -> Lowered<Scalar> {
        let graph = &mut self.graph;
        let (result, overflows) = match operation {
            Arithmetic::Add => (graph.add(left, right), graph.binary(Binary::AddOverflows, left, right)),
            Arithmetic::Subtract => (graph.subtract(left, right), graph.binary(Binary::SubtractOverflows, left, right)),
            Arithmetic::Multiply => {
                (graph.binary(Binary::Multiply, left, right), graph.binary(Binary::MultiplyOverflows, left, right))
            }
            Arithmetic::Mod => (graph.binary(Binary::Mod, left, right), Scalar::FALSE),
            Arithmetic::Div | Arithmetic::Divide => {
                let (is_least, negates) =
                    (graph.equal(left, Scalar::Const(i64::MIN)), graph.equal(right, Scalar::Const(-1)));
                (graph.binary(Binary::Div, left, right), graph.and(is_least, negates))
            }
        };
        if matches!(operation, Arithmetic::Div | Arithmetic::Mod) {
            let is_zero = graph.equal(right, Scalar::ZERO);
            self.forbid(is_zero, |_| division_by_zero(span))?;
        }
        self.forbid_overflow(overflows, span)?;
        Ok(result)
    }

    fn on_reals(&mut self, operation: Arithmetic, left: Scalar, right: Scalar, span: Span) -> Lowered<Scalar> {
        let op = match operation {
            Arithmetic::Add => Binary::RealAdd,
            Arithmetic::Subtract => Binary::RealSubtract,
            Arithmetic::Multiply => Binary::RealMultiply,
            Arithmetic::Divide => Binary::RealDivide,
            Arithmetic::Div | Arithmetic::Mod => return Err(self.unexpected(span, "a division of ints")),
        };
        if op == Binary::RealDivide {
            let is_zero = self.graph.binary(Binary::RealEqual, right, Scalar::real(0.0));
            self.forbid(is_zero, |_| division_by_zero(span))?;
        }
        let result = self.graph.binary(op, left, right);
        self.finite(result, span)
    }

    #[inline]
    pub(super) fn forbid_overflow(&mut self, overflows: Scalar, span: Span) -> Lowered<()> {
        self.forbid(overflows, |this| {
            Diagnostic::error(span, format!("`{}` overflows", this.quote(span)))
                .help("an int has 64 bits, so it stays within about 9.2 * pow(10, 18) of zero")
        })
    }

    /// `real`, with a fault where it is infinite or no number at all.
    pub(super) fn finite(&mut self, real: Scalar, span: Span) -> Lowered<Scalar> {
        if !self.graph.magnitude(real).is_finite() {
            let size = self.graph.unary(Unary::RealAbs, real);
            let is_finite = self.graph.binary(Binary::RealLess, size, Scalar::real(f64::INFINITY));
            self.ensure(is_finite, |this| {
                Diagnostic::error(span, format!("`{}` has no finite real value", this.quote(span)))
                    .help("a real stays within about pow(10, 308) of zero, and a negative number has only whole powers")
            })?;
        }
        Ok(real)
    }
}

/// A short cut for the commonest constants.
#[inline]
fn without_fault(operation: Arithmetic, left: i64, right: i64) -> Option<i64> {
    match operation {
        Arithmetic::Add => left.checked_add(right),
        Arithmetic::Subtract => left.checked_sub(right),
        Arithmetic::Multiply => left.checked_mul(right),
        _ => None,
    }
}

/// The same for squares and directions, of which a board game computes many thousands.
fn on_constant_pairs(operation: Arithmetic, left: &Term, right: &Term) -> Option<Term> {
    let pair = |term: &Term| match *term {
        Term::Scalar(Kind::Int, Scalar::Const(factor)) => Some([factor; 2]),
        Term::Tuple(ref parts) => match parts[..] {
            [Term::Scalar(Kind::Int, Scalar::Const(one)), Term::Scalar(Kind::Int, Scalar::Const(other))] => {
                Some([one, other])
            }
            _ => None,
        },
        _ => None,
    };
    let (ones, others) = (pair(left)?, pair(right)?);
    let part = |index: usize| without_fault(operation, ones[index], others[index]).map(Term::int);
    Some(Term::Tuple([part(0)?, part(1)?].into()))
}

/// The text of a whole operation. A replaced parameter's may lie in another file.
fn joint(left: Span, right: Span) -> Span {
    if left.file == right.file && left.start <= right.end { left.to(right) } else { left }
}

fn division_by_zero(span: Span) -> Diagnostic {
    Diagnostic::error(span, "division by zero")
        .help("test the divisor first: conditions and `require`s are evaluated in order")
}
