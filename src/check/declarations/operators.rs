//! `operator`, and where each kind of statement may stand.

use super::second;
use crate::check::checker::Checker;
use crate::check::symbols::SymbolKind;
use crate::check::tree::{Expr, Operator, Statement, Type};
use crate::limits::with_stack;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, StatementKind as S};

/// What an operator's body has held so far.
#[derive(Default)]
struct Seen {
    cost: Option<Span>,
    label: Option<Span>,
    /// The first in the current stage.
    effect: Option<Span>,
}

/// The innermost block round a statement.
#[derive(Clone, Copy)]
enum Enclosure<'w> {
    If(&'w ast::Expr),
    Else(&'w ast::Expr),
    For(&'w ast::Binders),
}

impl Checker<'_> {
    pub(super) fn operator(&mut self, written: &ast::Operator) {
        let name = &written.name;
        self.record_declaration(&name.text, name.span, SymbolKind::Operator, &Type::Unknown);
        if let Some(first) = self.progress.operators.insert(name.text.clone(), name.span) {
            let error = second(name.span, format!("there is already an operator named `{}`", name.text), first);
            self.report(error.help("choose another name"));
        }
        let parameters = self.binders_of_kind(&written.parameters, SymbolKind::Parameter);
        parameters.exprs().for_each(|expr| self.forbid_built_text(expr));
        let mut seen = Seen::default();
        let stages = written.body.statements.split(|statement| matches!(statement.kind, S::Then)).map(|stage| {
            seen.effect = None;
            stage.iter().filter_map(|statement| self.outer_statement(statement, &mut seen)).collect()
        });
        let stages = stages.collect();
        self.module.operators.push(Operator { name: name.into(), parameters, stages });
    }

    fn outer_statement(&mut self, written: &ast::Statement, seen: &mut Seen) -> Option<Statement> {
        let span = written.span;
        let (earlier, word) = match written.kind {
            S::Cost(_) => (seen.cost.replace(span), "cost"),
            S::Label(_) => (seen.label.replace(span), "label"),
            S::Let(..) | S::Then => (None, ""),
            S::Require(_) => {
                if let Some(effect) = seen.effect {
                    let error = Diagnostic::error(span, "a `require` stands before its stage's effects");
                    let help = "move it up, or put `then` before it to test the result";
                    self.report(error.label(effect, "the effects start here").help(help));
                }
                (None, "")
            }
            S::Again | S::Effect(_) | S::If { .. } | S::For(..) => {
                let first_line = self.sources.text(span).lines().next().unwrap_or_default().trim_end();
                seen.effect.get_or_insert(Span { end: span.start + first_line.len() as u32, ..span });
                (None, "")
            }
        };
        if let Some(first) = earlier {
            let error = second(span, format!("an operator has at most one `{word}`"), first);
            self.report(error.help(format!("write one, as in `{word} if … then a else b` or `{word} a + b`")));
        }
        self.statement(written)
    }

    fn statement(&mut self, written: &ast::Statement) -> Option<Statement> {
        Some(match &written.kind {
            S::Require(condition) => Statement::Require(self.named_condition(condition, "`require` takes a condition")),
            S::Let(pattern, value) => {
                let value = self.expr(value);
                Statement::Let(self.pattern(pattern, SymbolKind::Local, value.summary()), value)
            }
            S::Cost(cost) => {
                let cost = self.number(cost, "a cost is a number");
                self.forbid_built_text(&cost);
                self.progress.has_real_cost |= cost.ty == Type::Real;
                Statement::Cost(cost)
            }
            S::Label(label) => Statement::Label(self.value(label)),
            S::Again => Statement::Effect(self.again(written.span)?),
            S::Effect(effect) => Statement::Effect(self.effect(effect, written.span)?),
            S::If { branches, otherwise } => self.branches(branches, otherwise.as_ref())?,
            S::For(written, body) => self.scoped(|checker| {
                let binders = checker.binders(written);
                binders.exprs().for_each(|expr| checker.forbid_built_text(expr));
                Statement::For(binders, checker.block(body, Enclosure::For(written)))
            }),
            S::Then => return None,
        })
    }

    fn branches(&mut self, branches: &[ast::Branch], otherwise: Option<&ast::Block>) -> Option<Statement> {
        let checked: Vec<(Expr, _)> = (branches.iter())
            .map(|branch| {
                let condition = self.condition(&branch.condition, "`if` takes a condition");
                self.forbid_built_text(&condition);
                (condition, self.block(&branch.body, Enclosure::If(&branch.condition)))
            })
            .collect();
        let last = Enclosure::Else(&branches.last()?.condition);
        let mut otherwise = otherwise.map(|block| self.block(block, last)).unwrap_or_default();
        for (condition, then) in checked.into_iter().rev() {
            otherwise = vec![Statement::If { condition, then, otherwise }];
        }
        otherwise.pop()
    }

    fn block(&mut self, block: &ast::Block, enclosure: Enclosure) -> Vec<Statement> {
        let check = |checker: &mut Self| {
            let statements = block.statements.iter().filter_map(|statement| {
                checker.refuse_inside_block(statement, enclosure);
                checker.statement(statement)
            });
            statements.collect()
        };
        with_stack(|| self.scoped(check))
    }

    /// `if` and `for` hold effects and `let`s only.
    fn refuse_inside_block(&mut self, statement: &ast::Statement, enclosure: Enclosure) {
        let operand = |expr: &ast::Expr| match expr.kind {
            ast::ExprKind::Implies(..)
            | ast::ExprKind::Iff(..)
            | ast::ExprKind::Forall(..)
            | ast::ExprKind::Exists(..) => {
                format!("({})", self.quote(expr.span))
            }
            _ => self.quote(expr.span),
        };
        let over = |binders: &ast::Binders| binders.span().map_or("…".into(), |span| self.quote(span));
        let (word, rewrite) = match (&statement.kind, enclosure) {
            (S::Require(it), Enclosure::If(test)) => ("require", format!("{} => {}", operand(test), operand(&it.test))),
            (S::Require(it), Enclosure::Else(test)) => {
                ("require", format!("{} or {}", operand(test), operand(&it.test)))
            }
            (S::Require(it), Enclosure::For(all)) => {
                ("require", format!("forall {}: {}", over(all), self.quote(it.test.span)))
            }
            (S::Cost(it), Enclosure::For(all)) => ("cost", format!("sum({} for {})", self.quote(it.span), over(all))),
            (S::Label(_), Enclosure::For(_)) => ("label", "…".into()),
            (S::Cost(it) | S::Label(it), Enclosure::If(test) | Enclosure::Else(test)) => {
                let (test, it) = (self.quote(test.span), self.quote(it.span));
                let word = if matches!(statement.kind, S::Cost(_)) { "cost" } else { "label" };
                match enclosure {
                    Enclosure::If(_) => (word, format!("if {test} then {it} else …")),
                    _ => (word, format!("if {test} then … else {it}")),
                }
            }
            (S::Then, _) => ("then", String::new()),
            _ => return,
        };
        let help = match word {
            "then" => "a stage spans the whole operator: close the block, write `then`, and open another".into(),
            _ => format!("write `{word} {rewrite}` before the block"),
        };
        let block = if matches!(enclosure, Enclosure::For(_)) { "for" } else { "if" };
        self.error(statement.span, format!("`{word}` cannot stand inside `{block}`"), help);
    }
}
