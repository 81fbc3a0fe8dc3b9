//! Gives each expression its type. One that has an error gets [`Type::Unknown`], which draws no further error.

mod aggregates;
mod arithmetic;
mod binders;
mod calls;
mod collections;
mod comparison;
mod defs;
mod facts;
mod functions;
mod indexing;
mod logic;
mod names;
mod plain;
mod shapes;

pub use calls::BUILT_INS;
pub(super) use defs::{Defs, TemplateId};
pub use facts::FACTS;
pub(super) use facts::is_fact;

use super::MAX_TYPE_PARTS;
use super::checker::Checker;
use super::tree::{Expr, ExprKind, TemplatePart, Type};
use crate::limits::with_stack;
use crate::source::{Span, thousands};
use crate::syntax::ast::{self, ExprKind as Written};

impl Checker<'_> {
    pub(super) fn expr(&mut self, written: &ast::Expr) -> Expr {
        if self.frame.is_repeat && !self.may_expand() {
            return Expr::invalid(written.span);
        }
        let expr = with_stack(|| self.dispatch(written));
        if matches!(expr.ty, Type::Tuple(_) | Type::Set(_) | Type::Array(_)) && expr.ty.is_too_large() {
            let message = format!(
                "a value in {} has a type of more than {} parts, which is the limit",
                self.declaration_subject(),
                thousands(MAX_TYPE_PARTS)
            );
            return self.reject(expr.span, message, "keep many values in a list, not in nested tuples");
        }
        expr
    }

    /// An expression that is used whole, so it may not be a set that depends on the state.
    pub(super) fn value(&mut self, written: &ast::Expr) -> Expr {
        let expr = self.expr(written);
        self.forbid_changing_set(&expr);
        expr
    }

    /// `rule` says why it must be a number, as in "a cost is a number".
    pub(super) fn number(&mut self, written: &ast::Expr, rule: &str) -> Expr {
        let expr = self.expr(written);
        self.require_number(expr, rule)
    }

    pub(super) fn require_number(&mut self, expr: Expr, rule: &str) -> Expr {
        if expr.ty.fits_number() {
            return expr;
        }
        self.reject(expr.span, format!("{rule}, and {}", self.is_a(&expr)), self.how_to_get_a_number(&expr))
    }

    /// `rule` says why it must be an int.
    fn require_int(&mut self, expr: Expr, rule: &str) -> Expr {
        if expr.ty.fits(&Type::Int) {
            return expr;
        }
        self.reject(expr.span, format!("{rule}, and {}", self.is_a(&expr)), self.how_to_get_an_int(&expr))
    }

    fn how_to_get_a_number(&self, expr: &Expr) -> String {
        let code = self.quote(expr.span);
        match &expr.ty {
            Type::Bool => format!("a bool does not count as 0 or 1; write `(if {code} then 1 else 0)`"),
            Type::Enum(_) => format!("`ord({code})` is its position from 1; `next` and `prev` give its neighbours"),
            Type::Text => format!("`int({code})` is the number that it spells, and `len({code})` its length"),
            Type::Tuple(_) => format!("take one part, as in `{code}[1]`"),
            _ if let Some(help) = self.stray_brackets(expr) => help,
            Type::Array(_) => format!("take one element, as in `{code}[i]`, or add them all with `sum({code})`"),
            _ => format!("`len({code})` is the number of its members"),
        }
    }

    pub(super) fn how_to_get_an_int(&self, expr: &Expr) -> String {
        match self.division_in(expr) {
            Some(_) => "`/` always gives a real; whole division is `div`".into(),
            None if expr.ty.holds_real() => "make an int of it with `floor`, `ceil` or `round`".into(),
            None => self.how_to_get_a_number(expr),
        }
    }

    fn dispatch(&mut self, written: &ast::Expr) -> Expr {
        let span = written.span;
        match &written.kind {
            Written::Bool(truth) => Expr::new(ExprKind::Bool(*truth), Type::Bool, span),
            Written::Int(number) => Expr::new(ExprKind::Int(*number), Type::Int, span),
            Written::Real(number) => Expr::new(ExprKind::Real(*number), Type::Real, span),
            Written::Text(text) => Expr::new(ExprKind::Text(text.clone()), Type::Text, span),
            Written::None => Expr::new(ExprKind::None, Type::None, span),
            Written::Template(parts) => self.template(parts, span),
            Written::Name(name) => self.name(name),
            Written::Group(inner) => Expr { span, ..self.expr(inner) },
            Written::Tuple(parts) => self.tuple(parts, span),
            Written::Set(members) => self.set(members, span),
            Written::List(elements) => self.list(elements, span),
            Written::Map(entries) => self.map(entries, span),
            Written::SetOf(member, binders) => self.set_of(member, binders, span),
            Written::ArrayOf(element, binders) => self.array_of(element, binders, span),
            Written::MapOf(entry, binders) => self.map_of(entry, binders, span),
            Written::Index(indexed, indexes) => self.index(indexed, indexes, span),
            Written::Call(name, arguments) => self.call(name, arguments, span),
            Written::CallEach(name, body, binders) => self.call_each(name, body, binders, span),
            Written::Not(operand) => self.not(operand, span),
            Written::Negate(operand) => self.negate(operand, span),
            Written::Arithmetic(first, steps) => self.arithmetic(first, steps, span),
            Written::Range(low, high) => self.range(low, high, span),
            Written::Optional(set) => self.optional(set, span),
            Written::Compare(first, steps) => self.compare(first, steps, span),
            Written::In { member, negated, collection } => self.membership(member, *negated, collection, span),
            Written::And(operands) => Expr::new(ExprKind::And(self.junction(operands, "and")), Type::Bool, span),
            Written::Or(operands) => Expr::new(ExprKind::Or(self.junction(operands, "or")), Type::Bool, span),
            Written::Implies(premise, arrow, conclusion) => self.implies(premise, *arrow, conclusion, span),
            Written::Iff(left, _, right) => self.iff(left, right, span),
            Written::If(condition, then, otherwise) => self.conditional(condition, then, otherwise, span),
            Written::Let(pattern, value, body) => self.let_in(pattern, value, body, span),
            Written::Forall(binders, body) => self.quantifier(ExprKind::Forall, binders, body, span),
            Written::Exists(binders, body) => self.quantifier(ExprKind::Exists, binders, body, span),
        }
    }

    fn template(&mut self, parts: &[ast::TemplatePart], span: Span) -> Expr {
        let parts = parts.iter().map(|part| match *part {
            ast::TemplatePart::Text(ref text) => TemplatePart::Text(text.clone()),
            ast::TemplatePart::Value { ref value, signed } => {
                let value = if signed { self.number(value, "`:+` signs a number") } else { self.value(value) };
                TemplatePart::Value { value, signed }
            }
        });
        Expr::new(ExprKind::Template(parts.collect()), Type::Text, span)
    }
}
