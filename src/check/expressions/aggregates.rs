//! `sum`, `count` and the other functions of many values.

use super::calls::BuiltIn;
use crate::check::checker::Checker;
use crate::check::tree::{Aggregate, Binders, Expr, ExprKind, Operands, Type};
use crate::source::Span;
use crate::syntax::ast;

impl Checker<'_> {
    /// Of one collection, or of several values.
    pub(super) fn aggregate(&mut self, kind: Aggregate, known: &BuiltIn, mut arguments: Vec<Expr>, span: Span) -> Expr {
        arguments.iter().for_each(|argument| self.forbid_changing_set(argument));
        if arguments.len() > 1 {
            let item = self
                .unify(&mut arguments.iter_mut().collect::<Vec<_>>(), &format!("the arguments of `{}`", known.name));
            return self.combine(kind, known, &item, Operands::Several(arguments), None, span);
        }
        let rule = format!("`{}` takes an array, a set, several values or `… for …`", known.name);
        let Some(only) = arguments.pop() else { return self.reject(span, rule, format!("write `{}`", known.usage)) };
        let item = match &only.ty {
            Type::Set(member) => (**member).clone(),
            Type::Array(_) | Type::Text | Type::Unknown => only.ty.cell().clone(),
            Type::Tuple(_) => {
                let help = format!("name its parts, as in `{0}({1}[1], {1}[2])`", known.name, self.quote(only.span));
                return self.reject(only.span, format!("{rule}, and {}", self.is_a(&only)), help);
            }
            _ => {
                let help = format!("say what it ranges over: `{}({} for … in …)`", known.name, self.quote(only.span));
                return self.reject(only.span, format!("{rule}, and {}", self.is_a(&only)), help);
            }
        };
        self.combine(kind, known, &item, Operands::Collection(Box::new(only)), None, span)
    }

    pub(super) fn aggregate_each(
        &mut self,
        kind: Aggregate,
        known: &BuiltIn,
        each: Expr,
        binders: Binders,
        written: &ast::Binders,
        span: Span,
    ) -> Expr {
        let item = each.ty.clone();
        self.combine(kind, known, &item, Operands::Each(Box::new(each), binders), Some(written), span)
    }

    fn combine(
        &mut self,
        kind: Aggregate,
        known: &BuiltIn,
        item: &Type,
        operands: Operands,
        binders: Option<&ast::Binders>,
        span: Span,
    ) -> Expr {
        let (accepts, ty, rule) = match kind {
            Aggregate::Sum if *item == Type::Real => (true, Type::Real, ""),
            Aggregate::Sum => (item.fits(&Type::Int), Type::Int, "adds numbers"),
            Aggregate::Count => (item.fits(&Type::Bool), Type::Int, "counts `true`s"),
            Aggregate::Min | Aggregate::Max => (item.is_ordered(), item.clone(), "takes values that have an order"),
            Aggregate::Xor => (item.fits(&Type::Int) || *item == Type::Bool, item.clone(), "takes ints or bools"),
            Aggregate::Distinct => (item.is_plain(), Type::Bool, "compares single values"),
            Aggregate::First => (true, item.clone(), ""),
        };
        if accepts {
            return Expr::new(ExprKind::Aggregate(kind, operands), ty, span);
        }
        let help = match (kind, item) {
            (Aggregate::Count, _) => self.how_to_count(&operands, binders),
            (Aggregate::Sum, Type::Bool) => {
                let inside = self.quote(Span { start: span.start + "sum".len() as u32, ..span });
                format!("`count` counts `true`s; write `count{}`", if inside == "…" { "(…)" } else { &inside })
            }
            (Aggregate::Min | Aggregate::Max, Type::Bool) => {
                "`forall` tells whether all are true, and `exists` whether any is".into()
            }
            (Aggregate::Distinct, _) => "compare them in pairs: `forall i, j in S where i < j: a[i] != a[j]`".into(),
            (_, Type::Array(_) | Type::Set(_)) => {
                format!("add a binder for their members, or call `{}` on each", known.name)
            }
            (_, Type::Tuple(_)) => "take each part by itself, as in `sum(p[1] for p in S)`".into(),
            (_, Type::Enum(_)) => "`ord` gives the position of an enum value".into(),
            (_, Type::Text) => "`int` gives the number that a string spells, and `+` joins two strings".into(),
            _ => "make ints of them with `floor`, `ceil` or `round`".into(),
        };
        self.reject(span, format!("`{}` {rule}, not {}", known.name, self.plural(item)), help)
    }

    fn how_to_count(&self, operands: &Operands, written: Option<&ast::Binders>) -> String {
        match (operands, written.and_then(|binders| Some((binders.span_without_filter()?, &binders.filter)))) {
            (_, Some((over, Some(filter)))) => {
                format!("write `count({} for {})`", self.quote(filter.span), self.quote(over))
            }
            (Operands::Each(each, _), Some((over, None))) => {
                let (each, over) = (self.quote(each.span), self.quote(over));
                format!("give it a condition, as in `count({each} = … for {over})`; `sum` adds numbers")
            }
            (Operands::Collection(all), _) => {
                let all = self.quote(all.span);
                format!("`len({all})` is its size; to count some of it, write `count(x = … for x in {all})`")
            }
            _ => "give it conditions, as in `count(a = 1, b = 1)`; `sum` adds numbers".into(),
        }
    }
}
