//! `a[i]`, `a[i, j]` and `a[p]` on arrays, strings and tuples.

use crate::check::checker::Checker;
use crate::check::tree::{Expr, ExprKind, Type};
use crate::check::wording::counted;
use crate::source::Span;
use crate::syntax::ast;
use std::collections::VecDeque;

impl Checker<'_> {
    pub(super) fn index(&mut self, indexed: &ast::Expr, written: &[ast::Expr], span: Span) -> Expr {
        let mut expr = self.expr(indexed);
        let mut indexes: VecDeque<_> = written.iter().map(|index| self.expr(index)).collect();
        let mut used = 0;
        while let Some(mut key) = indexes.pop_front() {
            let takes_indexes = matches!(expr.ty, Type::Array(_) | Type::Tuple(_)) || expr.ty.fits(&Type::Text);
            if !takes_indexes || used > crate::syntax::MAX_NESTING {
                return self.refuse_index(indexed.span, &expr, used, written.len(), span);
            }
            if !indexes.is_empty() && self.mistakes > 0 && expr.ty.as_array().is_some_and(|it| it.key == Type::Unknown)
            {
                // After an error in its keys, nobody knows how many indexes make one.
                expr.ty = Type::Unknown;
            }
            if let Some(Type::Tuple(parts)) = expr.ty.as_array().map(|array| &array.key)
                && indexes.len() + 1 >= parts.len()
            {
                if key.ty == Type::Unknown {
                    // It may be the whole key or only its first part.
                    expr.ty = Type::Unknown;
                } else if key.ty.join(&parts[0]).is_some() {
                    key = bundle([key].into_iter().chain(indexes.drain(..parts.len() - 1)).collect());
                }
            }
            used = written.len() - indexes.len();
            expr = self.one_level(expr, key, span);
        }
        expr
    }

    fn one_level(&mut self, indexed: Expr, mut key: Expr, span: Span) -> Expr {
        let ty = match &indexed.ty {
            Type::Tuple(_) => return self.part_of_tuple(indexed, key, span),
            Type::Text => {
                key = self.require_int(key, "a string is indexed by an int");
                Type::Text
            }
            // It may be a tuple that goes down several levels.
            Type::Array(array) if key.ty == Type::Unknown && !array.element.is_plain() => Type::Unknown,
            Type::Array(array) if accepts(&array.key, &key.ty) => {
                key.widen(&array.key);
                array.element.clone()
            }
            Type::Array(_) => {
                let Some(ty) = end_of_path(&indexed.ty, &key.ty) else { return self.refuse_key(&indexed, &key, span) };
                return Expr::new(ExprKind::Path(Box::new(indexed), Box::new(key)), ty, span);
            }
            _ => Type::Unknown,
        };
        Expr::new(ExprKind::Index(Box::new(indexed), Box::new(key)), ty, span)
    }

    fn part_of_tuple(&mut self, mut tuple: Expr, key: Expr, span: Span) -> Expr {
        let Type::Tuple(parts) = tuple.ty.clone() else { return Expr::invalid(span) };
        let key = self.require_int(key, "a tuple is indexed by an int");
        let position = self.plain_int(&key);
        let part = position.and_then(|position| parts.get(usize::try_from(position).ok()?.checked_sub(1)?));
        let common = parts.iter().try_fold(Type::Unknown, |common, part| common.join(part));
        let ty = match (part, position, common) {
            (Some(part), ..) => part.clone(),
            (None, Some(position), common) if common.is_none() || matches!(key.kind, ExprKind::Int(_)) => {
                let message = format!("{}, so it has no part {position}", self.is_a(&tuple));
                return self.reject(key.span, message, format!("its parts are numbered from 1 to {}", parts.len()));
            }
            _ if key.ty == Type::Unknown || parts.contains(&Type::Unknown) => Type::Unknown,
            (.., Some(common)) => {
                tuple.widen(&Type::Tuple(parts.iter().map(|_| common.clone()).collect()));
                common
            }
            _ => {
                let message =
                    format!("{}, whose parts differ in type, so the index must be a constant", self.is_a(&tuple));
                let code = self.quote(tuple.span);
                return self.reject(
                    key.span,
                    message,
                    format!("write `{code}[1]`, or name the parts: `let (a, b) = {code}`"),
                );
            }
        };
        Expr::new(ExprKind::Index(Box::new(tuple), Box::new(key)), ty, span)
    }

    fn refuse_index(&mut self, indexed: Span, reached: &Expr, used: usize, given: usize, span: Span) -> Expr {
        let code = self.quote(indexed);
        if used > 0 {
            let message =
                format!("{} takes {}, but is given {given}", self.subject(indexed), counted(used, "index", "indexes"));
            return self.reject(
                span,
                message,
                format!("that reaches {} already; remove the rest", self.a(&reached.ty)),
            );
        }
        let help = match reached.ty {
            Type::Set(_) => format!("a set has no positions; test `x in {code}`, or write a list with square brackets"),
            _ => "only an array, a string or a tuple has parts; remove the index".into(),
        };
        self.reject(span, format!("{}, which cannot be indexed", self.is_a(reached)), help)
    }

    fn refuse_key(&mut self, indexed: &Expr, key: &Expr, span: Span) -> Expr {
        let Some(array) = indexed.ty.as_array() else { return Expr::invalid(span) };
        let help = match (&array.key, &key.ty) {
            _ if array.key.join(&key.ty).is_some() => self.how_to_get_an_int(key),
            (Type::Tuple(parts), _) => {
                let code = self.quote(indexed.span);
                format!(
                    "give the {} parts of a key in one pair of brackets: `{code}[{}]`",
                    parts.len(),
                    vec!["…"; parts.len()].join(", ")
                )
            }
            (_, Type::Tuple(_)) => {
                let keys: Vec<_> = indexed.ty.levels().map(|level| self.module.spell(&level.key)).collect();
                format!("its indexes are `[{}]`", keys.join(", "))
            }
            (Type::Int, Type::Enum(_)) => format!(
                "index it with `ord({})`, or write the array with its keys: `{{key: value, …}}`",
                self.quote(key.span)
            ),
            (_, Type::Set(_)) => format!("to take several, write `[a[i] for i in {}]`", self.quote(key.span)),
            (wanted, _) => self.how_to_write(wanted, key).unwrap_or_else(|| {
                match indexed.span == span || indexed.ty.levels().nth(1).is_some() {
                    true => "check the order of the indexes".into(),
                    false => format!("index it with a member of `keys({})`", self.quote(indexed.span)),
                }
            }),
        };
        let whose = if indexed.span == span { "this level".into() } else { self.subject(indexed.span) };
        let keys = if array.key == Type::Int { "ints".into() } else { self.plural(&array.key) };
        self.error(key.span, format!("the keys of {whose} are {keys}, but {}", self.is_a(key)), help);
        Expr::invalid(span)
    }
}

/// Whether `given` can be one of keys of type `key`. A real cannot where they are ints.
fn accepts(key: &Type, given: &Type) -> bool {
    key.join(given).is_some_and(|both| !both.holds_real() || key.holds_real() || *key == Type::Unknown)
}

/// What is reached when each part of the tuple `path` indexes one level.
fn end_of_path(array: &Type, path: &Type) -> Option<Type> {
    let Type::Tuple(parts) = path else { return None };
    let end = parts.iter().try_fold(array, |level, part| match level {
        Type::Array(array) => accepts(&array.key, part).then_some(&array.element),
        Type::Text => part.fits(&Type::Int).then_some(level),
        Type::Unknown => Some(level),
        _ => None,
    });
    end.cloned()
}

/// The tuple that several indexes make together.
fn bundle(parts: Vec<Expr>) -> Expr {
    let span = parts[0].span.to(parts[parts.len() - 1].span);
    let ty = Type::Tuple(parts.iter().map(|part| part.ty.clone()).collect());
    Expr::new(ExprKind::Tuple(parts), ty, span)
}
