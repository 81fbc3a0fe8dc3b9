//! Groups a flat run of operands and operators.

use super::{Builder, Built, Parts};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{Arithmetic, Comparison, Expr, ExprKind, Step};
use crate::syntax::grammar::{Pair, Rule};

/// From loosest to tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Any,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Compare,
    Optional,
    Range,
    Add,
    Multiply,
    Negate,
}

impl Builder<'_> {
    /// Builds an `expression` or a `set`.
    pub fn expression(&mut self, pair: Pair) -> Built<Expr> {
        self.tighter_than(Level::Any, &mut Parts::of(pair))
    }

    /// Takes an operand, and all operators after it that bind tighter than `floor`.
    fn tighter_than(&mut self, floor: Level, parts: &mut Parts) -> Built<Expr> {
        let mut left = self.prefixed(floor, parts)?;
        while let Some(level) = next_level(parts).filter(|&level| level > floor) {
            left = match level {
                Level::Or => self.connective(left, level, parts, ExprKind::Or)?,
                Level::And => self.connective(left, level, parts, ExprKind::And)?,
                Level::Compare => self.comparison(left, parts)?,
                Level::Optional => {
                    Expr { span: left.span.to(self.span(&parts.next())), kind: ExprKind::Optional(Box::new(left)) }
                }
                Level::Add | Level::Multiply => self.arithmetic(left, level, parts)?,
                Level::Implies => self.implication(left, parts)?,
                _ => self.unchained(left, level, parts)?,
            };
        }
        Ok(left)
    }

    fn prefixed(&mut self, floor: Level, parts: &mut Parts) -> Built<Expr> {
        let (level, make): (_, fn(_) -> _) = match parts.peek() {
            Some(Rule::NOT) => (Level::Not, ExprKind::Not),
            Some(Rule::NEGATE) => (Level::Negate, ExprKind::Negate),
            _ => return self.operand(parts),
        };
        let symbol = self.span(&parts.next());
        let operand = self.nested(symbol, |builder| builder.tighter_than(level, parts))?;
        let span = symbol.to(operand.span);
        if level < floor {
            return Err(self.bare_not(span));
        }
        Ok(Expr { kind: make(Box::new(operand)), span })
    }

    fn connective(
        &mut self,
        first: Expr,
        level: Level,
        parts: &mut Parts,
        make: fn(Vec<Expr>) -> ExprKind,
    ) -> Built<Expr> {
        let mut span = first.span;
        let mut operands = vec![first];
        while next_level(parts) == Some(level) {
            parts.next();
            let operand = self.tighter_than(level, parts)?;
            span = span.to(operand.span);
            operands.push(operand);
        }
        Ok(Expr { kind: make(operands), span })
    }

    fn implication(&mut self, left: Expr, parts: &mut Parts) -> Built<Expr> {
        let arrow = self.span(&parts.next());
        let right = self.nested(arrow, |builder| builder.tighter_than(Level::Iff, parts))?;
        Ok(Expr { span: left.span.to(right.span), kind: ExprKind::Implies(Box::new(left), arrow, Box::new(right)) })
    }

    /// `<=>` or `..`
    fn unchained(&mut self, left: Expr, level: Level, parts: &mut Parts) -> Built<Expr> {
        let symbol = self.span(&parts.next());
        let right = self.tighter_than(level, parts)?;
        if next_level(parts) == Some(level) {
            let help = match level {
                Level::Iff => "write `(a <=> b) and (b <=> c)` if all three agree, or put brackets round one pair",
                _ => "a range has two ends and no step; every second number is `{n for n in 0..8 where n mod 2 = 0}`",
            };
            let second = self.span(&parts.next());
            return Err(Box::new(
                Diagnostic::error(second, format!("`{}` does not chain", self.quote(second))).help(help),
            ));
        }
        let span = left.span.to(right.span);
        let (left, right) = (Box::new(left), Box::new(right));
        let kind = if level == Level::Iff { ExprKind::Iff(left, symbol, right) } else { ExprKind::Range(left, right) };
        Ok(Expr { kind, span })
    }

    fn arithmetic(&mut self, first: Expr, level: Level, parts: &mut Parts) -> Built<Expr> {
        let mut span = first.span;
        let mut steps = Vec::new();
        while next_level(parts) == Some(level) {
            let symbol = parts.next();
            let operand = self.tighter_than(level, parts)?;
            span = span.to(operand.span);
            steps.push(Step { operation: arithmetic_spelt(symbol.as_str()), symbol: self.span(&symbol), operand });
        }
        Ok(Expr { kind: ExprKind::Arithmetic(Box::new(first), steps), span })
    }

    fn comparison(&mut self, first: Expr, parts: &mut Parts) -> Built<Expr> {
        let mut links = Vec::new();
        while next_level(parts) == Some(Level::Compare) {
            let symbol = parts.next();
            let operand = self.tighter_than(Level::Compare, parts)?;
            links.push(Step { operation: Relation::of(&symbol), symbol: self.span(&symbol), operand });
        }
        let span = first.span.to(links[links.len() - 1].operand.span);
        if links.len() > 1 && !links.iter().all(|link| link.operation.chains()) {
            return Err(self.broken_chain(&first, &links));
        }
        let mut steps = Vec::with_capacity(links.len());
        for Step { operation, symbol, operand } in links {
            match operation {
                Relation::Compare(operation) => steps.push(Step { operation, symbol, operand }),
                Relation::In { negated } => {
                    let kind = ExprKind::In { member: Box::new(first), negated, collection: Box::new(operand) };
                    return Ok(Expr { kind, span });
                }
            }
        }
        Ok(Expr { kind: ExprKind::Compare(Box::new(first), steps), span })
    }

    fn broken_chain(&self, first: &Expr, links: &[Step<Relation>]) -> Box<Diagnostic> {
        let at = links.iter().position(|link| !link.operation.chains()).unwrap_or(0);
        let error = Diagnostic::error(
            links[at.max(1)].symbol,
            format!("`{}` does not chain with another comparison", self.quote(links[at].symbol)),
        );
        if links.iter().all(|link| link.operation == Relation::Compare(Comparison::NotEqual)) {
            let operands = std::iter::once(first).chain(links.iter().map(|link| &link.operand));
            let operands: Vec<_> = operands.take(8).map(|operand| self.quote(operand.span)).collect();
            return Box::new(error.help(format!("to say that all differ, write `distinct({})`", operands.join(", "))));
        }
        let left = self.quote(first.span.to(links[0].operand.span));
        let right = self.quote(links[0].operand.span.to(links[1].operand.span));
        Box::new(
            error.help(format!("join two tests with `and`, as in `{left} and {right}`, or put brackets round one")),
        )
    }

    fn bare_not(&self, span: Span) -> Box<Diagnostic> {
        let error = Diagnostic::error(span, "after a comparison, `not` needs brackets round it");
        if self.text[..span.start as usize].trim_end().ends_with(" in") {
            return Box::new(error.help("\"is not among\" is written `not in`"));
        }
        let help = format!("write `({})`", self.quote(span));
        Box::new(error.help(help).replacement(format!("({})", &self.text[span.range()])))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Compare(Comparison),
    In { negated: bool },
}

impl Relation {
    fn of(symbol: &Pair) -> Relation {
        Relation::Compare(match symbol.as_str() {
            "=" | "==" => Comparison::Equal,
            "!=" | "≠" => Comparison::NotEqual,
            "<" => Comparison::Less,
            "<=" | "≤" => Comparison::AtMost,
            ">" => Comparison::Greater,
            ">=" | "≥" => Comparison::AtLeast,
            _ => return Relation::In { negated: symbol.as_rule() == Rule::NOT_IN },
        })
    }

    fn chains(self) -> bool {
        matches!(self, Relation::Compare(comparison) if comparison != Comparison::NotEqual)
    }
}

fn arithmetic_spelt(symbol: &str) -> Arithmetic {
    match symbol {
        "+" => Arithmetic::Add,
        "-" | "−" => Arithmetic::Subtract,
        "*" | "×" => Arithmetic::Multiply,
        "/" => Arithmetic::Divide,
        "div" => Arithmetic::Div,
        "mod" | "%" => Arithmetic::Mod,
        _ => unreachable!("`{symbol}` is not arithmetic"),
    }
}

fn next_level(parts: &Parts) -> Option<Level> {
    Some(match parts.peek()? {
        Rule::IFF => Level::Iff,
        Rule::IMPLIES => Level::Implies,
        Rule::OR => Level::Or,
        Rule::AND => Level::And,
        Rule::COMPARE | Rule::IN | Rule::NOT_IN => Level::Compare,
        Rule::OPTIONAL => Level::Optional,
        Rule::RANGE => Level::Range,
        Rule::ADD => Level::Add,
        Rule::MULTIPLY => Level::Multiply,
        _ => return None,
    })
}
