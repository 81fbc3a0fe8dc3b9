//! Comparisons and `in`.

use crate::check::checker::Checker;
use crate::check::tree::{Comparison, Expr, ExprKind, Step, Type};
use crate::check::wording::listed;
use crate::source::Span;
use crate::syntax::ast;

impl Checker<'_> {
    pub(super) fn compare(&mut self, first: &ast::Expr, written: &[ast::Step<ast::Comparison>], span: Span) -> Expr {
        let first = self.value(first);
        let list_values = |checker: &Self, _: &str| match first.ty {
            Type::Enum(_) => checker.how_to_write(&first.ty, &first),
            _ => None,
        };
        let steps: Vec<_> = written
            .iter()
            .map(|step| Step { operation: step.operation.into(), operand: self.value_or(&step.operand, list_values) })
            .collect();
        let lefts = [&first].into_iter().chain(steps.iter().map(|step| &step.operand));
        let mistakes = self.mistakes;
        for (left, step) in lefts.zip(&steps) {
            if self.mistakes == mistakes {
                self.check_comparison(left, step);
            }
        }
        Expr::new(ExprKind::Compare(Box::new(first), steps), Type::Bool, span)
    }

    fn check_comparison(&mut self, left: &Expr, step: &Step<Comparison>) {
        let right = &step.operand;
        let span = left.span.to(right.span);
        if !left.ty.matches(&right.ty) {
            let [left_kind, right_kind] = self.contrast(&left.ty, &right.ty);
            let help = self.how_to_match(left, right).or_else(|| self.how_to_match(right, left));
            let help = help.unwrap_or_else(|| "both sides of a comparison must be of one type".into());
            return self.error(span, format!("{left_kind} cannot be compared with {right_kind}"), help);
        }
        let is_order = !matches!(step.operation, Comparison::Equal | Comparison::NotEqual);
        if is_order && let Some(odd) = [left, right].into_iter().find(|side| !side.ty.is_ordered()) {
            let help = match odd.ty {
                Type::Bool => "`a => b` says that `b` is true whenever `a` is",
                Type::Set(_) => "to test for a subset, write `forall x in A: x in B`; to compare sizes, use `len`",
                _ => "compare the elements, as in `forall i in keys(a): a[i] < b[i]`",
            };
            self.error(span, format!("{} have no order", self.plural(&odd.ty)), help);
        }
    }

    /// How to make a comparison of `known` and `other`, if the mistake is a common one.
    fn how_to_match(&self, known: &Expr, other: &Expr) -> Option<String> {
        let (code, other_code) = (self.quote(known.span), self.quote(other.span));
        Some(match &known.ty {
            _ if other.ty.is_plain()
                && let Some(help) = self.stray_brackets(known) =>
            {
                help
            }
            Type::Set(member) if member.join(&other.ty).is_some() => {
                format!("to test a member, write `{other_code} in {code}`")
            }
            Type::Array(array) if array.element.matches(&other.ty) => {
                format!("take one element, as in `{code}[i]`, or test them all: `forall x in {code}: x = {other_code}`")
            }
            Type::Array(_) if other.ty.as_array().is_some() => {
                "two arrays need elements of one type, and the same keys unless one is a list".into()
            }
            Type::Enum(_) if other.ty == Type::Int => {
                format!("{}; `ord({code})` is its position, from 1", self.how_to_write(&known.ty, other)?)
            }
            _ if other.ty.is_plain() => self.how_to_write(&known.ty, other)?,
            _ => return None,
        })
    }

    /// How values of type `wanted` are written, for an author who wrote `given`.
    pub(in crate::check) fn how_to_write(&self, wanted: &Type, given: &Expr) -> Option<String> {
        Some(match (wanted, &given.kind) {
            (Type::Enum(id), _) => {
                let declared = &self.module.enums[id.index()];
                let names = || declared.values.iter().map(|value| &*value.text);
                match &given.kind {
                    ExprKind::Text(text) if names().any(|name| name == &**text) => {
                        format!("a value of an enum has no quotes: write `{text}`")
                    }
                    _ => format!("the values of `{}` are {}", declared.name.text, listed(names())),
                }
            }
            (Type::Bool, ExprKind::Int(_)) => "the truth values are `true` and `false`, not 1 and 0".into(),
            (Type::Text, ExprKind::Int(number)) => format!("a character has quotes: `\"{number}\"`"),
            (Type::Tuple(_), ExprKind::List(_)) => "a tuple has round brackets, as in `(1, 2)`".into(),
            (Type::Array(_), ExprKind::Tuple(_) | ExprKind::Set(_)) => {
                "a list has square brackets, as in `[1, 2]`".into()
            }
            _ => return None,
        })
    }

    pub(super) fn membership(&mut self, member: &ast::Expr, negated: bool, collection: &ast::Expr, span: Span) -> Expr {
        let (member, collection) = (self.value(member), self.expr(collection));
        match &collection.ty {
            Type::Unknown => {}
            Type::Array(array) if array.is_map => self.refuse_in_on_a_map(&collection),
            Type::Array(_) => self.check_member(&member, collection.ty.cell(), &collection),
            Type::Set(members) => self.check_member(&member, members, &collection),
            Type::Text => self.check_character(&member, &collection),
            _ => {
                let message = format!("`in` looks into a set, an array or a string, and {}", self.is_a(&collection));
                self.error(collection.span, message, self.how_to_get_a_set(&collection));
            }
        }
        let test = Expr::new(ExprKind::In(Box::new(member), Box::new(collection)), Type::Bool, span);
        if negated { Expr::new(ExprKind::Not(Box::new(test)), Type::Bool, span) } else { test }
    }

    fn check_member(&mut self, member: &Expr, held: &Type, collection: &Expr) {
        if member.ty.matches(held) {
            return;
        }
        let (code, all) = (self.quote(member.span), self.quote(collection.span));
        let help = match (&member.ty, collection.ty.as_array()) {
            _ if let Some(help) = self.bracketed_set(collection) => help,
            (Type::Array(_), Some(rows)) if rows.element.matches(&member.ty) => {
                format!("write `exists row in {all}: row = {code}`")
            }
            (Type::Set(inner), _) if inner.matches(held) => {
                format!("to test for a subset, write `forall x in {code}: x in {all}`")
            }
            (ty, Some(_)) if matches!(held, Type::Set(inner) if inner.matches(ty)) => {
                format!("write `exists set in {all}: {code} in set`")
            }
            (ty, Some(array)) if array.key.matches(ty) => format!("to test a key, write `{code} in keys({all})`"),
            (Type::Tuple(_), Some(array)) if array.element.as_array().is_some() => {
                format!("to test a position, write `{code} in cells({all})`")
            }
            _ => self.how_to_write(held, member).unwrap_or_else(|| "the left side must be of the members' type".into()),
        };
        let (parts, held) = (if collection.ty.as_array().is_some() { "cells" } else { "members" }, self.plural(held));
        let message = format!("`in` looks at the {parts}, which are {held}, but {}", self.is_a(member));
        self.error(member.span, message, help);
    }

    fn check_character(&mut self, member: &Expr, text: &Expr) {
        let rule = "`in` on a string needs one character";
        if !member.ty.fits(&Type::Text) {
            let help = self.how_to_write(&Type::Text, member);
            let help = help.unwrap_or_else(|| format!("its positions are `1..len({})`", self.quote(text.span)));
            self.error(member.span, format!("{rule}, but {}", self.is_a(member)), help);
        } else if let Some(length) =
            self.plain_text(member).map(|text| text.chars().count()).filter(|&length| length != 1)
        {
            let help =
                "`in` does not search for a substring; whole strings can be members of a set, as in `{\"an\", \"ba\"}`";
            self.error(member.span, format!("{rule}, but {} has {length}", self.subject(member.span)), help);
        }
    }
}

impl From<ast::Comparison> for Comparison {
    fn from(written: ast::Comparison) -> Comparison {
        match written {
            ast::Comparison::Equal => Comparison::Equal,
            ast::Comparison::NotEqual => Comparison::NotEqual,
            ast::Comparison::Less => Comparison::Less,
            ast::Comparison::AtMost => Comparison::AtMost,
            ast::Comparison::Greater => Comparison::Greater,
            ast::Comparison::AtLeast => Comparison::AtLeast,
        }
    }
}
