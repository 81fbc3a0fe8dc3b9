//! Binders, patterns and `let`: what brings local names into scope.

use crate::check::checker::Checker;
use crate::check::symbols::SymbolKind;
use crate::check::tree::{Binder, Binders, Expr, ExprKind, Pattern, Type};
use crate::check::variation::Summary;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;

impl Checker<'_> {
    /// Binds the names in the current scope.
    pub(in crate::check) fn binders(&mut self, written: &ast::Binders) -> Binders {
        self.binders_of_kind(written, SymbolKind::Local)
    }

    pub(in crate::check) fn binders_of_kind(&mut self, written: &ast::Binders, kind: SymbolKind) -> Binders {
        let mut binders = Vec::with_capacity(written.binders.len());
        for binder in &written.binders {
            // In `x, y in S` each name gets a tree of its own for `S`, and neither is in scope there.
            let was_repeat = self.frame.is_repeat;
            let mut sources = Vec::with_capacity(binder.patterns.len());
            for _ in &binder.patterns {
                sources.push(self.expr(&binder.source));
                self.frame.is_repeat = true;
            }
            self.frame.is_repeat = was_repeat;
            for (pattern, source) in binder.patterns.iter().zip(sources) {
                let member = source.summary().part(self.member_of(&source));
                binders.push(Binder { pattern: self.pattern(pattern, kind, member), source });
            }
        }
        let filter =
            written.filter.as_ref().map(|filter| Box::new(self.condition(filter, "`where` takes a condition")));
        Binders { binders, filter }
    }

    /// The type of what a binder over `source` yields.
    fn member_of(&mut self, source: &Expr) -> Type {
        match &source.ty {
            Type::Set(member) => return (**member).clone(),
            Type::Array(array) if array.is_map => self.refuse_in_on_a_map(source),
            Type::Array(array) => return array.element.clone(),
            Type::Text => return Type::Text,
            Type::Unknown => {}
            _ => {
                let message = format!("a binder goes over a set, an array or a string, and {}", self.is_a(source));
                self.error(source.span, message, self.how_to_get_a_set(source));
            }
        }
        Type::Unknown
    }

    pub(super) fn refuse_in_on_a_map(&mut self, map: &Expr) {
        let code = self.quote(map.span);
        let help = format!("write `keys({code})` or `values({code})`");
        let error = Diagnostic::error(map.span, "`in` on a map could mean two things: its keys or its values");
        self.report(error.help(help));
    }

    pub(in crate::check) fn how_to_get_a_set(&self, expr: &Expr) -> String {
        let code = self.quote(expr.span);
        match (&expr.kind, &expr.ty) {
            _ if let Some(help) = self.bracketed_set(expr) => help,
            _ if let Some(help) = self.dashed_range(expr) => help,
            (ExprKind::Tuple(ends) | ExprKind::List(ends), _)
                if let [low, high] = &ends[..]
                    && low.ty == Type::Int =>
            {
                let (low, high) = (self.quote(low.span), self.quote(high.span));
                format!("a range is written `{low}..{high}`, and the set of just these two `{{{low}, {high}}}`")
            }
            (ExprKind::Tuple(_) | ExprKind::List(_), _) if code.len() > 2 && code != "…" => {
                format!("a set has curly brackets: `{{{}}}`", &code[1..code.len() - 1])
            }
            (_, Type::Int) => format!("the numbers up to it are `1..{code}`"),
            (_, Type::Array(_)) => {
                format!("`keys({code})` is the set of its keys, and `{{x for x in {code}}}` of its values")
            }
            (_, Type::Text) => format!("`{{c for c in {code}}}` is the set of its characters"),
            (_, Type::Bool) => "the set of both truth values is `bool`".into(),
            (_, Type::Tuple(_)) => "a set of pairs is written `A * B`".into(),
            (_, Type::Enum(id)) => {
                format!("the set of all such values is `{}`", self.module.enums[id.index()].name.text)
            }
            _ => format!("a set is written `1..9` or `{{{code}, …}}`"),
        }
    }

    pub(in crate::check) fn pattern(&mut self, written: &ast::Pattern, kind: SymbolKind, value: Summary) -> Pattern {
        match written {
            ast::Pattern::Ignore(_) => Pattern::Ignore,
            ast::Pattern::Name(name) => Pattern::Bind(name.into(), self.bind(name, kind, value)),
            ast::Pattern::Tuple(parts, span) => {
                let types = match &value.ty {
                    Type::Tuple(types) if types.len() == parts.len() => &types[..],
                    ty if ty.is_open() => &[],
                    _ => {
                        self.refuse_pattern(parts.len(), &value.ty, *span);
                        &[]
                    }
                };
                let parts = parts.iter().enumerate().map(|(position, part)| {
                    let ty = types.get(position).cloned().unwrap_or(Type::Unknown);
                    super::with_stack(|| self.pattern(part, kind, value.part(ty)))
                });
                Pattern::Tuple(parts.collect())
            }
        }
    }

    fn refuse_pattern(&mut self, parts: usize, ty: &Type, span: Span) {
        let help = match ty {
            Type::Tuple(types) => format!("give it {} parts; `_` stands for one that is not needed", types.len()),
            Type::Array(_) => "a pattern takes apart a tuple only; name the array, and index it".into(),
            _ => "write one name; to let two names range over one set, leave out the brackets: `x, y in S`".into(),
        };
        self.error(span, format!("this pattern has {parts} parts, but its value is {}", self.a(ty)), help);
    }

    pub(super) fn let_in(&mut self, pattern: &ast::Pattern, value: &ast::Expr, body: &ast::Expr, span: Span) -> Expr {
        let value = self.expr(value);
        let (pattern, body) =
            self.scoped(|checker| (checker.pattern(pattern, SymbolKind::Local, value.summary()), checker.expr(body)));
        let ty = body.ty.clone();
        Expr::new(ExprKind::Let(pattern, Box::new(value), Box::new(body)), ty, span)
    }
}

impl ast::Binders {
    pub(in crate::check) fn span(&self) -> Option<Span> {
        let binders = self.span_without_filter()?;
        Some(self.filter.as_ref().map_or(binders, |filter| binders.to(filter.span)))
    }

    pub(super) fn span_without_filter(&self) -> Option<Span> {
        Some(self.binders.first()?.patterns.first()?.span().to(self.binders.last()?.source.span))
    }
}
