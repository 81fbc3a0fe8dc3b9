//! Code that is legal, but seldom what its author meant.

use super::checker::Checker;
use super::symbols::SymbolKind;
use super::tree::{Binders, EndResult, Expr, ExprKind, Pattern};
use super::{Expectations, MAX_DIAGNOSTICS};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;
use rustc_hash::FxHashMap;

impl Checker<'_> {
    /// `forall i in S: p(i) and q` takes in `q`, which its author probably meant to stand beside the quantifier.
    pub(super) fn warn_of_stray_conjunct(&mut self, whole: Span, binders: &Binders, written: &ast::Expr, body: &Expr) {
        if self.frame.is_repeat || binders.binders.iter().all(|binder| matches!(binder.pattern, Pattern::Ignore)) {
            return;
        }
        let Some([.., kept, stray]) = last_conjunction(written, body) else { return };
        let is_bound = |expr: &Expr| match expr.kind {
            ExprKind::Local(slot) => binders.binders.iter().any(|binder| binder.pattern.binds(slot)),
            _ => false,
        };
        if stray.find(&is_bound).is_none() {
            let (subject, kept) = (self.subject(stray.span), self.quote(whole.to(kept.span)));
            let message = format!("{subject} is part of the quantifier's body, but uses none of its variables");
            let help = format!(
                "a quantifier reaches as far right as it can; to end it sooner, write `({kept}) and {}`",
                self.quote(stray.span)
            );
            self.report(Diagnostic::warning(stray.span, message).help(help));
        }
    }

    pub(super) fn warn_of_repeated_members(&mut self, members: &[Expr]) {
        if self.frame.is_repeat {
            return;
        }
        let mut seen = FxHashMap::default();
        for member in members {
            let spelling = match &member.kind {
                ExprKind::Text(text) => format!("{text:?}"),
                ExprKind::Int(number) => number.to_string(),
                _ => match self.sources.text(member.span) {
                    code if code.contains(['"', '\'']) => code.to_owned(),
                    code => code.split_whitespace().collect(),
                },
            };
            if let Some(first) = seen.insert(spelling, member.span) {
                let message = format!("{} is written twice in this set", self.subject(member.span));
                let help = "a set holds each member once; remove one, or write a list `[…]` to keep both";
                self.report(Diagnostic::warning(member.span, message).label(first, "also here").help(help));
            }
        }
    }

    pub(super) fn warn_of_the_whole_file(&mut self) {
        // After an error, or with `expect`s left out, some uses may not have been seen.
        let has_seen_all =
            self.request.expectations == Expectations::Checked && self.mistakes == 0 && !self.script.is_incomplete();
        if has_seen_all {
            self.warn_of_unused_names();
        }
        self.warn_of_winning_opponent();
    }

    fn warn_of_unused_names(&mut self) {
        let mut unused: Vec<_> = (self.globals.iter())
            .filter(|(_, global)| !global.is_used && matches!(global.kind, SymbolKind::Param | SymbolKind::Variable))
            .map(|(&name, global)| (global.span, name, global.kind))
            .collect();
        unused.sort_by_key(|&(span, ..)| span);
        for (span, name, kind) in unused.into_iter().take(MAX_DIAGNOSTICS) {
            let (what, help) = match kind {
                SymbolKind::Param => ("`param`", "replacing it changes nothing; use it, or remove it"),
                _ => ("state variable", "no operator changes it and nothing reads it; use it, or remove it"),
            };
            self.report(Diagnostic::warning(span, format!("the {what} `{name}` is never used")).help(help));
        }
    }

    /// `win opponent` is meant as "whoever just moved", which is wrong after a move that keeps the turn.
    fn warn_of_winning_opponent(&mut self) {
        let (Some(game), Some(extra_turn)) = (&self.module.game, self.progress.turn_assignment) else { return };
        let doubtful: Vec<_> = (game.end_rules.iter())
            .filter(|rule| rule.when.find(&|expr| matches!(expr.kind, ExprKind::Stuck)).is_none())
            .filter_map(|rule| match &rule.result {
                EndResult::Win(player) if self.sources.text(player.span) == "opponent" => Some(player.span),
                _ => None,
            })
            .collect();
        for span in doubtful {
            let message = "a player can move again in this game, so `opponent` is not always the one who just moved";
            let help = "keep the mover in a variable, such as `state last: Player` with `last := turn` in each \
                        operator, and write `win last when …`";
            self.report(Diagnostic::warning(span, message).label(extra_turn, "the turn may stay here").help(help));
        }
    }
}

/// The operands of the `and` in which a body ends, unless brackets show that the author meant it to be inside.
fn last_conjunction<'e>(mut written: &ast::Expr, mut body: &'e Expr) -> Option<&'e [Expr]> {
    loop {
        (written, body) = match (&written.kind, &body.kind) {
            (ast::ExprKind::And(_), ExprKind::And(operands)) => return Some(operands),
            (ast::ExprKind::Or(written), ExprKind::Or(operands)) => (written.last()?, operands.last()?),
            (ast::ExprKind::Implies(.., written), ExprKind::Implies(_, last))
            | (ast::ExprKind::Iff(.., written), ExprKind::Iff(_, last)) => (&**written, &**last),
            _ => return None,
        };
    }
}
