//! Operands, and the binders inside them.

use super::{Builder, Built, Parts};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{Binder, Binders, Entry, Expr, ExprKind, Name, Pattern};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    /// Takes one operand, with its arguments and indexes.
    pub(super) fn operand(&mut self, parts: &mut Parts) -> Built<Expr> {
        let pair = parts.next();
        let mut span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::number => self.number(&pair)?,
            Rule::string => self.string(pair)?,
            Rule::literal if pair.as_str() == "none" => ExprKind::None,
            Rule::literal => ExprKind::Bool(pair.as_str() == "true"),
            Rule::name => match parts.take(Rule::arguments) {
                None => ExprKind::Name(self.name(pair)),
                Some(arguments) => {
                    span = span.to(self.span(&arguments));
                    self.nested(span, |builder| builder.call(builder.name(pair), arguments))?
                }
            },
            _ => {
                let kind = self.nested(span, |builder| builder.compound(pair))?;
                if let ExprKind::If(.., last)
                | ExprKind::Let(.., last)
                | ExprKind::Forall(_, last)
                | ExprKind::Exists(_, last) = &kind
                {
                    span = span.to(last.span);
                }
                kind
            }
        };
        let mut operand = Expr { kind, span };
        for (before, pair) in parts.run(Rule::index).enumerate() {
            let brackets = self.span(&pair);
            self.check_depth(brackets, before + 1)?;
            let indexes = self.nested(brackets, |builder| builder.expressions(&mut Parts::of(pair)))?;
            operand = Expr { kind: ExprKind::Index(Box::new(operand), indexes), span: span.to(brackets) };
        }
        Ok(operand)
    }

    pub(super) fn expressions(&mut self, parts: &mut Parts) -> Built<Vec<Expr>> {
        parts.run(Rule::expression).map(|pair| self.expression(pair)).collect()
    }

    pub(super) fn binders(&mut self, pair: Pair) -> Built<Binders> {
        let mut parts = Parts::of(pair);
        let binders = parts.run(Rule::binder).map(|pair| self.binder(pair)).collect::<Built<_>>()?;
        let filter = parts.take(Rule::WHERE).map(|_| self.boxed(parts.next())).transpose()?;
        Ok(Binders { binders, filter })
    }

    pub(super) fn pattern(&mut self, pair: Pair) -> Built<Pattern> {
        let span = self.span(&pair);
        match pair.as_rule() {
            Rule::name if pair.as_str() == "_" => Ok(Pattern::Ignore(span)),
            Rule::name => Ok(Pattern::Name(self.name(pair))),
            _ => match self.nested(span, |builder| builder.patterns(&mut Parts::of(pair)))? {
                patterns if patterns.len() > 1 => Ok(Pattern::Tuple(patterns, span)),
                patterns => {
                    let inside = patterns[0].span();
                    let error = Diagnostic::error(span, "brackets go round two names or more, to take a tuple apart");
                    let help = format!("write `{}` without them", self.quote(inside));
                    Err(Box::new(error.help(help).replacement(&self.text[inside.range()])))
                }
            },
        }
    }

    fn patterns(&mut self, parts: &mut Parts) -> Built<Vec<Pattern>> {
        let pairs = std::iter::from_fn(|| parts.take(Rule::name).or_else(|| parts.take(Rule::tuple_pattern)));
        pairs.map(|pair| self.pattern(pair)).collect()
    }

    fn binder(&mut self, pair: Pair) -> Built<Binder> {
        let mut parts = Parts::of(pair);
        Ok(Binder { patterns: self.patterns(&mut parts)?, source: self.expression(parts.after_token())? })
    }

    fn boxed(&mut self, pair: Pair) -> Built<Box<Expr>> {
        self.expression(pair).map(Box::new)
    }

    fn compound(&mut self, pair: Pair) -> Built<ExprKind> {
        let (rule, span) = (pair.as_rule(), self.span(&pair));
        if rule == Rule::template {
            return self.template(pair);
        }
        let parts = &mut Parts::of(pair);
        Ok(match rule {
            Rule::round => match <[Expr; 1]>::try_from(self.expressions(parts)?) {
                Ok([inner]) => ExprKind::Group(Box::new(inner)),
                Err(several) => ExprKind::Tuple(several),
            },
            Rule::square => match self.members(parts)? {
                Members::Listed(members) => ExprKind::List(members),
                Members::Each(member, binders) => ExprKind::ArrayOf(member, binders),
            },
            Rule::curly => match self.members(parts)? {
                Members::Listed(mut members) if parts.peek() == Some(Rule::COLON) => {
                    self.map(members.remove(0), parts, span)?
                }
                Members::Listed(members) => ExprKind::Set(members),
                Members::Each(member, binders) => ExprKind::SetOf(member, binders),
            },
            Rule::quantified => {
                let make = if parts.next().as_rule() == Rule::FORALL { ExprKind::Forall } else { ExprKind::Exists };
                make(self.binders(parts.next())?, self.boxed(parts.after_token())?)
            }
            Rule::if_expression => ExprKind::If(
                self.boxed(parts.after_token())?,
                self.boxed(parts.after_token())?,
                self.boxed(parts.after_token())?,
            ),
            Rule::let_expression => ExprKind::Let(
                self.pattern(parts.after_token())?,
                self.boxed(parts.after_token())?,
                self.boxed(parts.after_token())?,
            ),
            _ => unreachable!("{rule:?} is not an operand"),
        })
    }

    fn call(&mut self, function: Name, arguments: Pair) -> Built<ExprKind> {
        Ok(match self.members(&mut Parts::of(arguments))? {
            Members::Listed(arguments) => ExprKind::Call(function, arguments),
            Members::Each(argument, binders) => ExprKind::CallEach(function, argument, binders),
        })
    }

    fn members(&mut self, parts: &mut Parts) -> Built<Members> {
        let mut members = self.expressions(parts)?;
        Ok(match parts.take(Rule::FOR) {
            Some(_) => Members::Each(Box::new(members.remove(0)), self.binders(parts.next())?),
            None => Members::Listed(members),
        })
    }

    fn map(&mut self, key: Expr, parts: &mut Parts, span: Span) -> Built<ExprKind> {
        let first = Entry { key, value: self.expression(parts.after_token())? };
        if parts.take(Rule::FOR).is_some() {
            return Ok(ExprKind::MapOf(Box::new(first), self.binders(parts.next())?));
        }
        let mut entries = vec![first];
        while let Some(key) = parts.take(Rule::expression) {
            entries.push(Entry { key: self.expression(key)?, value: self.expression(parts.after_token())? });
        }
        if let [only] = &entries[..] {
            self.refuse_set_builder(only, span)?;
        }
        Ok(ExprKind::Map(entries))
    }

    /// `{x in S: p}` has the shape of a map, but nobody means one.
    fn refuse_set_builder(&self, entry: &Entry, span: Span) -> Built<()> {
        let ExprKind::In { member, negated: false, .. } = &entry.key.kind else { return Ok(()) };
        if !matches!(member.kind, ExprKind::Name(_) | ExprKind::Tuple(_)) {
            return Ok(());
        }
        let spans = [member.span, entry.key.span, entry.value.span];
        let spell = |[member, binder, test]: [&str; 3]| format!("{{{member} for {binder} where {test}}}");
        let error = Diagnostic::error(span, "a set is built with `for` and `where`, not with `:`")
            .help(format!("this set is written `{}`", spell(spans.map(|span| self.quote(span)))))
            .replacement(spell(spans.map(|span| &self.text[span.range()])));
        Err(Box::new(error))
    }
}

/// What stands between brackets.
enum Members {
    Listed(Vec<Expr>),
    Each(Box<Expr>, Binders),
}
