//! `+ - * / div mod` on numbers, tuples, strings and sets.

use crate::check::checker::Checker;
use crate::check::tree::{Arithmetic, Expr, ExprKind, Step, Type};
use crate::source::Span;
use crate::syntax::ast;

impl Checker<'_> {
    pub(super) fn negate(&mut self, operand: &ast::Expr, span: Span) -> Expr {
        let operand = self.expr(operand);
        if operand.ty == Type::Bool {
            let help = format!("the opposite of a condition is `not {}`", self.quote(operand.span));
            return self.reject(span, format!("`-` takes a number, and {}", self.is_a(&operand)), help);
        }
        let operand =
            if vector(&operand.ty).is_some() { operand } else { self.require_number(operand, "`-` takes a number") };
        let ty = operand.ty.clone();
        Expr::new(ExprKind::Negate(Box::new(operand)), ty, span)
    }

    pub(super) fn arithmetic(&mut self, first: &ast::Expr, written: &[ast::Step<ast::Arithmetic>], span: Span) -> Expr {
        let first = self.expr(first);
        let steps: Vec<_> = written
            .iter()
            .map(|step| Step { operation: step.operation.into(), operand: self.expr(&step.operand) })
            .collect();
        let mut ty = first.ty.clone();
        if let Some(product) = product(&first, &steps) {
            ty = product;
        } else {
            let mut so_far = first.span;
            for (step, symbol) in steps.iter().zip(written.iter().map(|step| step.symbol)) {
                let Some(result) = result(&ty, step.operation, &step.operand.ty) else {
                    self.refuse_operands(&Expr::new(ExprKind::None, ty, so_far), symbol, step);
                    return Expr::invalid(span);
                };
                (ty, so_far) = (result, so_far.to(step.operand.span));
            }
        }
        Expr::new(ExprKind::Arithmetic(Box::new(first), steps), ty, span)
    }

    /// The `/` that makes `expr` a real, if it has one.
    pub(in crate::check) fn division_in<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        let divides = |step: &Step<Arithmetic>| step.operation == Arithmetic::Divide;
        let is_division =
            |part: &Expr| matches!(&part.kind, ExprKind::Arithmetic(_, steps) if steps.iter().any(divides));
        expr.find(&is_division).filter(|_| expr.ty.holds_real())
    }

    fn refuse_operands(&mut self, left: &Expr, symbol: Span, step: &Step<Arithmetic>) {
        use Arithmetic::{Add, Div, Divide, Mod, Multiply, Subtract};
        let (right, word) = (&step.operand, self.sources.text(symbol));
        let (left_code, right_code) = (self.quote(left.span), self.quote(right.span));
        let odd = if left.ty.fits_number() { right } else { left };
        let help = match (&left.ty, step.operation, &right.ty) {
            (Type::Real, Div | Mod, _) | (_, Div | Mod, Type::Real) if odd.ty.fits_number() => {
                let real = if left.ty == Type::Real { left } else { right };
                let message = format!("`{word}` takes ints, and {}", self.is_a(real));
                return self.error(
                    real.span,
                    message,
                    "make an int of it with `floor`, `ceil` or `round`; `/` always gives a real",
                );
            }
            (Type::Set(member), Add | Subtract, other) if member.join(other).is_some() => {
                format!("a single member needs curly brackets: `{left_code} {word} {{{right_code}}}`")
            }
            (Type::Set(_), Add | Subtract, Type::Set(_)) => "both sets must have members of one type".into(),
            (Type::Set(_), ..) | (.., Type::Set(_)) => {
                "`+`, `-` and `*` join two sets; a range beside them needs brackets, as in `(1..3) * (1..3)`".into()
            }
            (Type::Text, Add, _) | (_, Add, Type::Text) => {
                "a template puts a value into a string, as in `f\"row {r}\"`; `int` reads a number from one".into()
            }
            (Type::Tuple(_), Add | Subtract, _) | (_, Add | Subtract, Type::Tuple(_)) => {
                "tuples of numbers add and subtract part by part, so both need the same number of parts".into()
            }
            (Type::Tuple(_), Multiply | Divide | Div | Mod, _) | (_, Multiply, Type::Tuple(_)) => {
                "a tuple of numbers can be multiplied by a number; for anything else, work on each part".into()
            }
            (Type::Bool, _, Type::Bool) => {
                "join conditions with `and` or `or`, or count them with `count(a, b)`".into()
            }
            _ => self.how_to_get_a_number(odd),
        };
        let [left_kind, right_kind] = [left, right].map(|side| self.a(&side.ty));
        let message = format!("`{word}` cannot be applied to {left_kind} and {right_kind}");
        self.error(left.span.to(right.span), message, help);
    }
}

/// The type of `A * B * C` if the operands are sets.
fn product(first: &Expr, steps: &[Step<Arithmetic>]) -> Option<Type> {
    let operands = || [first].into_iter().chain(steps.iter().map(|step| &step.operand));
    let is_product = operands().any(|operand| matches!(operand.ty, Type::Set(_)))
        && steps.iter().all(|step| step.operation == Arithmetic::Multiply);
    let members = operands().map(|operand| match &operand.ty {
        Type::Set(member) => Some((**member).clone()),
        Type::Unknown => Some(Type::Unknown),
        _ => None,
    });
    is_product.then(|| Some(Type::set(Type::Tuple(members.collect::<Option<_>>()?))))?
}

fn result(left: &Type, operation: Arithmetic, right: &Type) -> Option<Type> {
    use Arithmetic::{Add, Div, Divide, Mod, Multiply, Subtract};
    let scaled = |parts: &[Type], factor: &Type| Type::Tuple(parts.iter().map(|part| number(part, factor)).collect());
    match operation {
        Divide => (left.fits_number() && right.fits_number()).then_some(Type::Real),
        Div | Mod => (left.fits(&Type::Int) && right.fits(&Type::Int)).then_some(Type::Int),
        Add | Subtract => left.join(right).filter(|both| {
            both.fits_number()
                || vector(both).is_some()
                || matches!((both, operation), (Type::Set(_), _) | (Type::Text, Add))
        }),
        Multiply => match (vector(left), vector(right)) {
            (Some(parts), None) => right.fits_number().then(|| scaled(parts, right)),
            (None, Some(parts)) => left.fits_number().then(|| scaled(parts, left)),
            _ if !(left.fits_number() && right.fits_number()) => None,
            // It may turn out to be a tuple.
            _ if left.is_open() || right.is_open() => Some(Type::Unknown),
            _ => Some(number(left, right)),
        },
    }
}

fn number(left: &Type, right: &Type) -> Type {
    if *left == Type::Real || *right == Type::Real { Type::Real } else { Type::Int }
}

/// The parts of a tuple of numbers.
fn vector(ty: &Type) -> Option<&[Type]> {
    match ty {
        Type::Tuple(parts) if parts.iter().all(Type::fits_number) => Some(parts),
        _ => None,
    }
}

impl Type {
    /// Whether `+=` and `-=` apply to it.
    pub(in crate::check) fn can_accumulate(&self) -> bool {
        self.fits_number() || vector(self).is_some()
    }
}

impl From<ast::Arithmetic> for Arithmetic {
    fn from(written: ast::Arithmetic) -> Arithmetic {
        match written {
            ast::Arithmetic::Add => Arithmetic::Add,
            ast::Arithmetic::Subtract => Arithmetic::Subtract,
            ast::Arithmetic::Multiply => Arithmetic::Multiply,
            ast::Arithmetic::Divide => Arithmetic::Divide,
            ast::Arithmetic::Div => Arithmetic::Div,
            ast::Arithmetic::Mod => Arithmetic::Mod,
        }
    }
}
