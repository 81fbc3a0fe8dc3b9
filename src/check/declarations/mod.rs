//! Checks each declaration, and adds it to the module.

mod constants;
mod effects;
mod expectations;
mod game;
mod operators;
mod replacements;
mod variables;

pub(super) use replacements::Replacements;

use super::checker::Checker;
use super::scope::Meaning;
use super::tree::{Condition, Enum, EnumId, Heuristic, Name, SolutionKind, Type};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, DeclarationKind as D};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What the declarations so far have settled, beyond the module itself.
#[derive(Debug, Default)]
pub(super) struct Progress {
    /// Known from the start, wherever `players` stands.
    pub is_game: bool,
    pub has_real_cost: bool,
    /// The first `again` or other assignment to `turn`.
    pub turn_assignment: Option<Span>,
    /// The most slots that the frame of any state variable has.
    pub variable_slots: u32,
    title: Option<Span>,
    solution: Option<Span>,
    operators: FxHashMap<Arc<str>, Span>,
}

impl<'a> Checker<'a> {
    pub(super) fn declaration(&mut self, declaration: &'a ast::Declaration) {
        match &declaration.kind {
            D::Title(title) => self.title(title),
            D::Param(param) => self.param(param),
            D::Const(constant) => self.constant(constant),
            D::Type(set) => self.named_set(set),
            D::Enum { name, values } => drop(self.enumeration(name.into(), values)),
            D::Def { name, parameters, body } => self.def(name, parameters, body),
            D::State(state) => self.variable(state),
            D::Constraint(written) => {
                let constraint = self.named_condition(written, "`constraint` takes a condition");
                self.module.constraints.push(constraint);
            }
            D::Assert(written) => {
                let assertion = self.named_condition(written, "`assert` takes a condition");
                self.module.assertions.push(assertion);
            }
            D::Operator(operator) => self.operator(operator),
            D::Goal(test) => self.goal(test, declaration.keyword),
            D::Heuristic(heuristic) => self.heuristic(heuristic, declaration.keyword),
            D::Solution(kind) => self.solution(*kind, declaration.span),
            D::Show(drawing) => {
                let drawing = self.value(drawing);
                self.module.shows.push(drawing);
            }
            D::Players(players) => self.players(players, declaration),
            D::Win { .. } | D::Draw { .. } | D::Score { .. } => self.end_rule(declaration),
            D::Evaluation { name, player, body } => self.evaluation(name, player, body, declaration.keyword),
            D::Broken { .. } => self.mistakes += 1,
            // Includes have been spliced in, and `expect`s wait until the types of the facts are known.
            D::Include { .. } | D::Expect { .. } => {}
        }
    }

    fn title(&mut self, title: &ast::Text) {
        if let Some(first) = self.progress.title.replace(title.span) {
            self.report(second(title.span, "a file has at most one title", first).help("remove one of them"));
        }
        self.module.title = Some(title.value.to_string());
    }

    fn enumeration(&mut self, name: Name, values: &[ast::Name]) -> EnumId {
        let id = EnumId(self.module.enums.len() as u32);
        self.define(&name.text, Meaning::Enum(id), &Type::set(Type::Enum(id)));
        for (value, position) in values.iter().zip(0..) {
            self.define(&value.text, Meaning::EnumValue(id, position), &Type::Enum(id));
        }
        self.module.enums.push(Enum { name, values: values.iter().map(Name::from).collect() });
        id
    }

    fn named_condition(&mut self, written: &ast::Condition, rule: &str) -> Condition {
        let test = self.condition(&written.test, rule);
        self.forbid_built_text(&test);
        Condition { name: written.name.as_ref().map(|name| name.value.to_string()), test }
    }

    fn goal(&mut self, written: &ast::Expr, keyword: Span) {
        let test = self.condition(written, "`goal` takes a condition");
        self.forbid_built_text(&test);
        if self.progress.is_game {
            let help = format!("say how the game ends, as in `win opponent when {}`", self.quote(test.span));
            self.error(keyword, "a game has no `goal`", help);
        } else if let Some(first) = &self.module.goal {
            let both = [first, &test].map(|goal| self.quote_operand(goal)).join(" and ");
            let help = format!("to demand both, write `goal {both}`; to accept either, join them with `or`");
            self.report(second(keyword, "a file has at most one `goal`", first.span).help(help));
        } else {
            self.module.goal = Some(test);
        }
    }

    fn heuristic(&mut self, written: &'a ast::Definition, keyword: Span) {
        let def = self.estimate(&written.name, &written.value, "a heuristic is a number");
        if self.progress.is_game {
            let help = format!("say what a position is worth: `evaluation {} for turn = …`", written.name.text);
            self.error(keyword, "a heuristic estimates the cost of reaching a goal, and a game has none", help);
        }
        self.module.heuristics.push(Heuristic { name: (&written.name).into(), def });
    }

    fn solution(&mut self, kind: ast::SolutionKind, span: Span) {
        let kind = match kind {
            ast::SolutionKind::Path => SolutionKind::Path,
            ast::SolutionKind::State => SolutionKind::State,
        };
        if let Some(first) = self.progress.solution.replace(span).filter(|_| kind != self.module.solution) {
            let error = second(span, "the solution cannot be both the path and the state", first);
            self.report(error.help("remove one of them; `--solution` chooses for one run"));
        }
        self.module.solution = kind;
    }
}

/// For something that may be written only once.
fn second(span: Span, message: impl Into<String>, first: Span) -> Diagnostic {
    Diagnostic::error(span, message).label(first, "the first is here")
}
