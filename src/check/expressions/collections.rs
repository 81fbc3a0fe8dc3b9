//! Tuples, sets, arrays and maps, written out or by comprehension.

use crate::check::checker::Checker;
use crate::check::tree::{Binders, Entry, Expr, ExprKind, Type};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;

impl Checker<'_> {
    /// The one type of `items`, which are widened to it. `what` names them, as in "the elements of a list".
    pub(super) fn unify(&mut self, items: &mut [&mut Expr], what: &str) -> Type {
        let mut common = Type::Unknown;
        for item in items.iter() {
            let Some(joined) = common.join(&item.ty) else {
                let earlier = items.iter().find(|other| other.ty.join(&item.ty).is_none()).unwrap_or(&items[0]);
                let [before, now] = self.contrast(&earlier.ty, &item.ty);
                let help = self.how_to_write(&common, item).unwrap_or_else(|| match (&common, &item.ty) {
                    (Type::None, _) | (_, Type::None) => {
                        "`none` cannot stand for a set or an array; write `{}` or `[]`".into()
                    }
                    (Type::Text, _) | (_, Type::Text) => "a template makes a string of any value: `f\"{x}\"`".into(),
                    _ => "give them one type; `none` can stand for a missing value, and a tuple can mix types".into(),
                });
                let message = format!("{what} must be of one type, but these are {before} and {now}");
                self.report(
                    Diagnostic::error(item.span, message).label(earlier.span, format!("this is {before}")).help(help),
                );
                return Type::Unknown;
            };
            common = joined;
        }
        items.iter_mut().for_each(|item| item.widen(&common));
        common
    }

    pub(super) fn tuple(&mut self, parts: &[ast::Expr], span: Span) -> Expr {
        let parts: Vec<_> = parts.iter().map(|part| self.value(part)).collect();
        let ty = Type::Tuple(parts.iter().map(|part| part.ty.clone()).collect());
        Expr::new(ExprKind::Tuple(parts), ty, span)
    }

    pub(super) fn list(&mut self, elements: &[ast::Expr], span: Span) -> Expr {
        let mut elements: Vec<_> = elements.iter().map(|element| self.value(element)).collect();
        let element = self.unify(&mut elements.iter_mut().collect::<Vec<_>>(), "the elements of a list");
        // The empty list fits an array with any keys.
        let key = if elements.is_empty() { Type::Unknown } else { Type::Int };
        Expr::new(ExprKind::List(elements), Type::array(key, element), span)
    }

    pub(super) fn set(&mut self, members: &[ast::Expr], span: Span) -> Expr {
        if let Some(refused) = self.refuse_set_of_new_names(members, span) {
            return refused;
        }
        let mut members: Vec<_> = members.iter().map(|member| self.expr(member)).collect();
        if let Some(odd) = members.iter().find(|member| !member.ty.is_plain()) {
            let ranges = members.iter().any(|member| matches!(member.kind, ExprKind::Range(..)));
            let help = ranges.then(|| {
                let sets = members.iter().map(|member| match (&member.ty, self.quote(member.span)) {
                    (_, code) if members.len() == 1 => code,
                    (Type::Set(_), code) => format!("({code})"),
                    (_, code) => format!("{{{code}}}"),
                });
                format!("a range is a set already; write `{}`", sets.collect::<Vec<_>>().join(" + "))
            });
            return self.refuse_member(odd, help, span);
        }
        self.warn_of_repeated_members(&members);
        let member = self.unify(&mut members.iter_mut().collect::<Vec<_>>(), "the members of a set");
        Expr::new(ExprKind::Set(members), Type::set(member), span)
    }

    pub(super) fn set_of(&mut self, member: &ast::Expr, binders: &ast::Binders, span: Span) -> Expr {
        let (binders, member) = self.scoped(|checker| (checker.binders(binders), checker.expr(member)));
        if !member.ty.is_plain() {
            return self.refuse_member(&member, None, span);
        }
        let ty = Type::set(member.ty.clone());
        Expr::new(ExprKind::SetOf(Box::new(member), binders), ty, span)
    }

    fn refuse_member(&mut self, member: &Expr, help: Option<String>, set: Span) -> Expr {
        let inside = self.quote(Span { start: set.start + 1, end: set.end - 1, ..set });
        let (kind, rewrite) = match member.ty {
            Type::Set(_) => ("a set", format!("write a list of sets, `[{inside}]`")),
            Type::Array(_) => ("an array", format!("write tuples such as `(1, 2)`, or a list of arrays, `[{inside}]`")),
            _ => ("a tuple that holds a set or an array", format!("write a list, `[{inside}]`")),
        };
        self.error(member.span, format!("{kind} cannot be a member of a set"), help.unwrap_or(rewrite));
        Expr::invalid(set)
    }

    pub(super) fn array_of(&mut self, element: &ast::Expr, binders: &ast::Binders, span: Span) -> Expr {
        let (binders, element) = self.scoped(|checker| (checker.binders(binders), checker.value(element)));
        self.forbid_changing_binders(&binders);
        let ty = binders.binders.iter().rev().take(crate::check::MAX_TYPE_PARTS).fold(
            element.ty.clone(),
            |inner, binder| {
                let key = match &binder.source.ty {
                    Type::Set(member) => (**member).clone(),
                    Type::Array(array) => array.key.clone(),
                    Type::Text => Type::Int,
                    _ => Type::Unknown,
                };
                Type::array(key, inner)
            },
        );
        Expr::new(ExprKind::ArrayOf(Box::new(element), binders), ty, span)
    }

    /// For binders that give an array its keys.
    fn forbid_changing_binders(&mut self, binders: &Binders) {
        let help = "go over a set that is fixed, and let the element say what differs: `if … then x else none`";
        let mut sources = binders.binders.iter().map(|binder| &binder.source);
        if let Some(set) = sources.find(|source| matches!(source.ty, Type::Set(_)) && source.variation.value) {
            self.forbid_changing_keys(set, None, help);
        } else if let Some(filter) = &binders.filter {
            let help = "let the element say what differs, as in `if … then x else none`; \
                        `count`, `sum` and the like take `… for … where …` without square brackets";
            self.forbid_changing_keys(filter, Some("this `where`"), help);
        }
    }

    pub(super) fn map(&mut self, entries: &[ast::Entry], span: Span) -> Expr {
        let mut entries: Vec<_> = entries.iter().map(|entry| self.entry(entry)).collect();
        let (mut keys, mut values): (Vec<_>, Vec<_>) =
            entries.iter_mut().map(|entry| (&mut entry.key, &mut entry.value)).unzip();
        let ty = Type::map(self.unify(&mut keys, "the keys of a map"), self.unify(&mut values, "the values of a map"));
        Expr::new(ExprKind::Map(entries), ty, span)
    }

    pub(super) fn map_of(&mut self, entry: &ast::Entry, binders: &ast::Binders, span: Span) -> Expr {
        let (binders, entry) = self.scoped(|checker| {
            let binders = checker.binders(binders);
            let mistakes = checker.mistakes;
            let entry = checker.entry(entry);
            if checker.mistakes == mistakes {
                checker.forbid_changing_binders(&binders);
            }
            (binders, entry)
        });
        let ty = Type::map(entry.key.ty.clone(), entry.value.ty.clone());
        Expr::new(ExprKind::MapOf(Box::new(entry), binders), ty, span)
    }

    fn entry(&mut self, entry: &ast::Entry) -> Entry {
        let mut key = self.expr(&entry.key);
        if !key.ty.is_plain() {
            let help = "a key is a bool, a number, a string, an enum value or a tuple of those, such as `(1, 2)`";
            key = self.reject(key.span, format!("{}, which cannot be a key", self.is_a(&key)), help);
        }
        self.forbid_changing_keys(&key, None, "keep the keys fixed, and let the values or the index read the state");
        Entry { key, value: self.value(&entry.value) }
    }

    pub(super) fn range(&mut self, low: &ast::Expr, high: &ast::Expr, span: Span) -> Expr {
        let [low, high] = [low, high].map(|end| self.expr(end));
        let is_end = |end: &Expr| end.ty.fits(&Type::Int) || matches!(end.ty, Type::Enum(_));
        if let Some(odd) = [&low, &high].into_iter().find(|end| !is_end(end)) {
            let help = match odd.ty {
                Type::Text => "list the characters, as in `{c for c in \"abcde\"}`, or declare an enum".into(),
                Type::Tuple(_) => "a rectangle of pairs is a product, as in `(1..3) * (1..4)`".into(),
                Type::Bool => "the set of both truth values is `bool`".into(),
                _ => self.how_to_get_an_int(odd),
            };
            self.error(
                odd.span,
                format!("`..` takes ints or the values of one enum, not {}", self.plural(&odd.ty)),
                help,
            );
            return Expr::invalid(span);
        }
        let Some(member) = low.ty.join(&high.ty) else {
            let [first, last] = self.contrast(&low.ty, &high.ty);
            let help = self.how_to_write(&low.ty, &high).or_else(|| self.how_to_write(&high.ty, &low));
            let message = format!("the ends of a range must be of one type, but these are {first} and {last}");
            return self.reject(span, message, help.unwrap_or_default());
        };
        Expr::new(ExprKind::Range(Box::new(low), Box::new(high)), Type::set(member), span)
    }

    pub(super) fn optional(&mut self, set: &ast::Expr, span: Span) -> Expr {
        let set = self.expr(set);
        if !matches!(set.ty, Type::Set(_) | Type::Unknown) {
            let help = match set.ty {
                Type::Int => format!(
                    "it follows the whole range, without brackets round one end: `{}..{}?`",
                    self.range_start(span),
                    self.quote(set.span)
                ),
                _ => self.how_to_get_a_set(&set),
            };
            return self.reject(span, format!("`?` adds `none` to a set, and {}", self.is_a(&set)), help);
        }
        let ty = set.ty.clone();
        Expr::new(ExprKind::Optional(Box::new(set)), ty, span)
    }

    /// The word before the `..(` that precedes `end`, or else 1.
    fn range_start(&self, end: Span) -> &str {
        let before = self.sources.text(Span { start: 0, end: end.start, ..end }).trim_end_matches(['(', ' ']);
        let start = before.strip_suffix("..").and_then(|before| before.split_whitespace().next_back());
        start.filter(|start| start.chars().all(|c| c.is_alphanumeric() || c == '-')).unwrap_or("1")
    }
}
