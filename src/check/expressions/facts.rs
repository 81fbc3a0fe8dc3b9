//! The names that `expect` adds.

use crate::check::checker::Checker;
use crate::check::nearest;
use crate::check::scope::{Meaning, Place};
use crate::check::tree::{EndResult, Expr, ExprKind, Fact, Type};
use crate::check::wording::listed;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;

/// A name that `expect` gives a meaning.
#[derive(Debug, Clone, Copy)]
pub struct FactName {
    pub name: &'static str,
    pub usage: &'static str,
    pub meaning: &'static str,
}

const fn fact(name: &'static str, usage: &'static str, meaning: &'static str) -> FactName {
    FactName { name, usage, meaning }
}

pub const FACTS: [FactName; 10] = [
    fact("states", "states", "How many states are reachable from the start."),
    fact("transitions", "transitions", "How many pairs there are of a reachable state and an applicable move."),
    fact("goals", "goals", "How many goal states, or end states of a game, are reachable."),
    fact("length", "length", "The fewest moves to a goal, or `none`."),
    fact("cost", "cost", "The least cost of reaching a goal, or `none`."),
    fact("value", "value", "The result for the first player with best play."),
    fact("winner", "winner", "Who wins with best play, or `none` for a draw."),
    fact("admissible", "admissible(h)", "Whether the heuristic never exceeds the least remaining cost."),
    fact(
        "consistent",
        "consistent(h)",
        "Whether the heuristic is 0 at goals, and no move lowers it by more than its cost.",
    ),
    fact("perft", "perft(3)", "How many sequences of exactly that many moves there are from the start."),
];

pub(in crate::check) fn is_fact(name: &str) -> bool {
    FACTS.iter().any(|fact| fact.name == name)
}

/// The facts that take an argument.
pub(super) fn fact_functions() -> impl Iterator<Item = &'static FactName> {
    FACTS.iter().filter(|fact| fact.usage != fact.name)
}

impl Checker<'_> {
    /// `None` if the name is no fact here.
    pub(super) fn fact(&mut self, name: &ast::Name) -> Option<Expr> {
        if self.frame.place != Place::Expect {
            return None;
        }
        let game = self.module.game.as_ref();
        let number = |is_real: bool| if is_real { Type::Real } else { Type::Int };
        let (fact, ty) = match &*name.text {
            "states" => (Fact::States, Type::Int),
            "transitions" => (Fact::Transitions, Type::Int),
            "goals" => (Fact::Goals, Type::Int),
            "length" => (Fact::Length, Type::Int),
            "cost" => (Fact::Cost, number(self.progress.has_real_cost)),
            "winner" => (Fact::Winner, game.map_or(Type::Unknown, |game| Type::Enum(game.players))),
            "value" => {
                let mut results = game.into_iter().flat_map(|game| &game.end_rules).map(|rule| &rule.result);
                let is_real =
                    results.any(|result| matches!(result, EndResult::Score { points, .. } if points.ty == Type::Real));
                (Fact::Value, number(is_real))
            }
            _ if is_fact(&name.text) => return Some(self.fact_with_wrong_arguments(name, name.span)),
            _ => return None,
        };
        Some(self.fact_of_this_file(name, Expr::new(ExprKind::Fact(fact), ty, name.span)))
    }

    /// `None` if the name is no fact with an argument here.
    pub(super) fn fact_call(&mut self, name: &ast::Name, arguments: &[ast::Expr], span: Span) -> Option<Expr> {
        if self.frame.place != Place::Expect || fact_functions().all(|fact| fact.name != &*name.text) {
            return None;
        }
        let [argument] = arguments else { return Some(self.fact_with_wrong_arguments(name, span)) };
        if &*name.text == "perft" {
            let depth = self.expr(argument);
            let depth = self.require_int(depth, "`perft` takes a number of moves");
            return Some(Expr::new(ExprKind::Fact(Fact::Perft(Box::new(depth))), Type::Int, span));
        }
        if self.progress.is_game {
            return Some(self.fact_of_the_other_kind(name));
        }
        let Some(heuristic) = self.heuristic_named(argument, name) else { return Some(Expr::invalid(span)) };
        let fact = if &*name.text == "admissible" { Fact::Admissible } else { Fact::Consistent };
        Some(Expr::new(ExprKind::Fact(fact(heuristic)), Type::Bool, span))
    }

    fn heuristic_named(&mut self, argument: &ast::Expr, fact: &ast::Name) -> Option<usize> {
        let ast::ExprKind::Name(name) = &argument.ungrouped().kind else {
            let help = format!("declare `heuristic h = {}`, and write `{}(h)`", self.quote(argument.span), fact.text);
            self.error(argument.span, format!("`{}` takes the name of a heuristic", fact.text), help);
            return None;
        };
        let position = self.module.heuristics.iter().position(|heuristic| heuristic.name.text == name.text);
        match self.use_global(name) {
            None => drop(self.unknown(name, Checker::undeclared_heuristic)),
            Some(Meaning::Broken) => {}
            Some(_) if position.is_some() => return position,
            Some(_) => {
                let role = self.role(&self.globals[&*name.text]);
                let message = format!("`{}` takes the name of a heuristic, and `{}` is {role}", fact.text, name.text);
                self.error(name.span, message, format!("declare one, as in `heuristic h = {}`", name.text));
            }
        }
        None
    }

    fn undeclared_heuristic(&self, name: &ast::Name) -> Diagnostic {
        let error = Diagnostic::error(name.span, format!("`{}` is not declared", name.text));
        let heuristics = || self.module.heuristics.iter().map(|heuristic| &*heuristic.name.text);
        match nearest(&name.text, heuristics()) {
            Some(near) => error.did_you_mean(near),
            None if heuristics().next().is_none() => error.help(format!("declare it: `heuristic {} = …`", name.text)),
            None => error.help(format!("the file's heuristics are {}", listed(heuristics()))),
        }
    }

    fn fact_of_this_file(&mut self, name: &ast::Name, fact: Expr) -> Expr {
        let is_misplaced = match fact.kind {
            ExprKind::Fact(Fact::Length | Fact::Cost) => self.progress.is_game,
            ExprKind::Fact(Fact::Value | Fact::Winner) => !self.progress.is_game,
            _ => false,
        };
        if is_misplaced { self.fact_of_the_other_kind(name) } else { fact }
    }

    fn fact_of_the_other_kind(&mut self, name: &ast::Name) -> Expr {
        let text = &name.text;
        let (message, facts) = match self.progress.is_game {
            true => (format!("`{text}` is a fact of puzzles, but this file is a game"), "`value`, `winner`"),
            false => (format!("`{text}` is a fact of games, but this file has no `players`"), "`length`, `cost`"),
        };
        let help = match self.globals.contains_key(&**text) {
            true => format!("inside `expect` the name means the fact; read your own through `def mine = {text}`"),
            false => format!("its facts include {facts}, `states`, `transitions`, `goals` and `perft(n)`"),
        };
        self.reject(name.span, message, help)
    }

    fn fact_with_wrong_arguments(&mut self, name: &ast::Name, span: Span) -> Expr {
        let usage = fact_functions().find(|fact| fact.name == &*name.text).map_or("", |fact| fact.usage);
        self.reject(span, format!("`{}` takes one argument", name.text), format!("write `{usage}`"))
    }
}
