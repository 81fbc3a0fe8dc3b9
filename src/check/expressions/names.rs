//! A name on its own, and what to say when it is unknown.

use super::calls::built_in;
use super::facts::{FACTS, is_fact};
use crate::check::checker::Checker;
use crate::check::scope::{Global, IMPLIED_BY_PLAYERS, Meaning, Place};
use crate::check::symbols::SymbolKind;
use crate::check::tree::{EnumId, Expr, ExprKind, Function, Type, VariableId};
use crate::check::variation::Summary;
use crate::check::wording::listed;
use crate::check::{MAX_DIAGNOSTICS, nearest};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, DeclarationKind};
use crate::syntax::{DECLARATION_KEYWORDS, STATEMENT_KEYWORDS};

impl Checker<'_> {
    pub(super) fn name(&mut self, name: &ast::Name) -> Expr {
        self.name_or(name, |_, _| None)
    }

    /// As [`Checker::value`]. If it is a name that resembles no declared one, `advice` has the help that fits its place.
    pub(in crate::check) fn value_or(
        &mut self,
        written: &ast::Expr,
        advice: impl FnOnce(&Self, &str) -> Option<String>,
    ) -> Expr {
        match &written.kind {
            ast::ExprKind::Name(name) if self.is_undeclared(name) => self.name_or(name, advice),
            _ => self.value(written),
        }
    }

    fn is_undeclared(&self, name: &ast::Name) -> bool {
        !self.frame.locals.contains_key(&name.text) && !self.globals.contains_key(&*name.text)
    }

    /// `{left, right}`, written as if that declared the two. Their other uses then draw no error.
    pub(super) fn refuse_set_of_new_names(&mut self, members: &[ast::Expr], span: Span) -> Option<Expr> {
        let names = members.iter().map(|member| match &member.kind {
            ast::ExprKind::Name(name) if self.is_undeclared(name) && !is_fact(&name.text) => Some(name),
            _ => None,
        });
        let names = names.collect::<Option<Vec<_>>>().filter(|names| names.len() > 1 && !self.script.has_gaps)?;
        if names.iter().any(|name| foreign_word(name).is_some() || matches!(&*name.text, "bool" | "stuck")) {
            return None;
        }
        for name in &names {
            let (kind, position) = (SymbolKind::EnumValue, self.frame.position.saturating_sub(1));
            let global = Global { span: name.span, kind, position, meaning: Meaning::Broken, is_used: true };
            self.globals.insert(self.sources.text(name.span), global);
            self.frame.unknown_names.push(name.text.clone());
        }
        let message = format!("{} are not declared", listed(names.iter().map(|name| &*name.text)));
        let values = self.quote(members[0].span.to(members[members.len() - 1].span));
        let help =
            format!("new values are declared by an enum, as in `enum Kind {{ {values} }}`; `Kind` is then their set");
        Some(self.reject(span, message, help))
    }

    fn name_or(&mut self, name: &ast::Name, advice: impl FnOnce(&Self, &str) -> Option<String>) -> Expr {
        let span = name.span;
        if let Some(local) = self.frame.locals.get(&name.text) {
            let (declared, expr) =
                (local.span, Expr::summarised(ExprKind::Local(local.slot), local.summary.clone(), span));
            self.record_use(name, declared);
            return expr;
        }
        if let Some(fact) = self.fact(name) {
            return fact;
        }
        match self.use_global(name) {
            Some(Meaning::Pending | Meaning::Broken) => Expr::invalid(span),
            Some(Meaning::Constant(id, ty)) => Expr::new(ExprKind::Constant(id), ty, span),
            Some(Meaning::Variable(id, ty)) => {
                self.frame.named_variables.push(id);
                Expr::summarised(ExprKind::Variable(id), Summary::changing(ty), span)
            }
            Some(Meaning::Enum(id)) => Expr::new(ExprKind::EnumSet(id), Type::set(Type::Enum(id)), span),
            Some(Meaning::EnumValue(id, position)) => {
                Expr::new(ExprKind::EnumValue(id, position), Type::Enum(id), span)
            }
            Some(Meaning::Def(template)) => self.call_def(template, Vec::new(), span),
            Some(Meaning::Opponent(players, turn)) => {
                let turn = Expr::turn(players, turn, span);
                Expr::new(ExprKind::Function(Function::Other, vec![turn]), Type::Enum(players), span)
            }
            Some(Meaning::Other(_)) => {
                self.reject(span, "`other` takes a player", "write `other(p)`; `opponent` is short for `other(turn)`")
            }
            None if &*name.text == "bool" => Expr::new(ExprKind::BoolSet, Type::set(Type::Bool), span),
            None if &*name.text == "stuck" && self.frame.place == Place::EndRule => {
                Expr::summarised(ExprKind::Stuck, Summary::changing(Type::Bool), span)
            }
            None => self.unknown(name, |checker, name| checker.undeclared_value(name, advice)),
        }
    }

    /// Reports a name that means nothing here, once for each declaration. `explain` is for one declared nowhere.
    pub(in crate::check) fn unknown(
        &mut self,
        name: &ast::Name,
        explain: impl FnOnce(&Self, &ast::Name) -> Diagnostic,
    ) -> Expr {
        let is_news = self.errors.len() < MAX_DIAGNOSTICS && !self.frame.unknown_names.contains(&name.text);
        if is_news && !self.script.has_gaps {
            self.frame.unknown_names.push(name.text.clone());
            self.report(self.declared_too_late(name).unwrap_or_else(|| explain(self, name)));
        } else {
            self.mistakes += 1;
        }
        if let Some(later) = self.globals.get(&*name.text) {
            self.record_use(name, later.span);
        }
        Expr::invalid(name.span)
    }

    fn declared_too_late(&self, name: &ast::Name) -> Option<Diagnostic> {
        let (text, global) = (&name.text, self.globals.get(&*name.text)?);
        let declarations = &self.script.declarations;
        let is_replacement = declarations.get(self.frame.position).is_some_and(|own| {
            own.span.file != name.span.file || !own.span.range().contains(&(name.span.start as usize))
        });
        let error = |message: String| Diagnostic::error(name.span, message);
        Some(if is_replacement {
            error(format!("`{text}` is not declared yet where the replaced `param` stands"))
                .label(declarations[self.frame.position].span, "the replacement is evaluated here")
                .help("a replacement may use only the names that are declared before its `param`")
        } else if global.position == self.frame.position {
            error(format!("`{text}` is used in its own declaration")).help(
                "a name is declared before it is used, so nothing is recursive; \
                 `sum`, `count`, `forall` and `exists` repeat work over a set",
            )
        } else {
            error(format!("`{text}` is declared further down"))
                .label(global.span, "declared here")
                .help("a name is declared before it is used; move the declaration up")
        })
    }

    /// Keywords are not reserved, so a line that lacks its last value takes the first word of the next for a name.
    fn swallowed_keyword(&self, name: &ast::Name) -> Option<Diagnostic> {
        let text = &*name.text;
        let before = &self.sources.file(name.span.file).text[..name.span.start as usize];
        let is_keyword = DECLARATION_KEYWORDS.contains(&text) || STATEMENT_KEYWORDS.contains(&text);
        (is_keyword && before.trim_end_matches([' ', '\t']).ends_with('\n')).then(|| {
            Diagnostic::error(name.span, format!("a value is missing before `{text}`"))
                .help("finish the line above; as it stands, this word is read as its last value")
        })
    }

    fn undeclared_value(&self, name: &ast::Name, advice: impl FnOnce(&Self, &str) -> Option<String>) -> Diagnostic {
        let text = &*name.text;
        if let Some(habit) = foreign_word(name) {
            return habit;
        }
        if let Some(error) = self.swallowed_keyword(name) {
            return error;
        }
        let error = Diagnostic::error(name.span, format!("`{text}` is not declared"));
        if text == "stuck" {
            return error.help("`stuck` has a meaning only in a game's `win`, `draw` and `score` rules themselves");
        } else if IMPLIED_BY_PLAYERS.contains(&text) {
            return error.help(format!("`{text}` exists only in a game; declare `players A, B` first"));
        } else if is_fact(text) && self.frame.place != Place::Expect {
            return error.help(format!("`{text}` is a fact only inside `expect`"));
        }
        let locals = self.frame.locals.keys().map(|local| &**local);
        let facts = FACTS.iter().map(|fact| fact.name).filter(|_| self.frame.place == Place::Expect);
        let special = ["bool"].into_iter().chain((self.frame.place == Place::EndRule).then_some("stuck"));
        if let Some(near) = nearest(text, locals.chain(self.visible_names()).chain(facts).chain(special)) {
            return error.did_you_mean(near);
        }
        error.help(if let Some(help) = advice(self, text) {
            help
        } else if built_in(text).is_some() {
            format!("`{text}` is a built-in function; call it with brackets, as in `{text}(…)`")
        } else if self.is_operator(text) {
            format!("`{text}` is an operator, and an operator is not a value")
        } else {
            format!("declare it above, or bind it, as in `forall {text} in …`; a string needs quotes: `\"{text}\"`")
        })
    }

    pub(in crate::check) fn visible_names(&self) -> impl Iterator<Item = &str> {
        self.globals.iter().filter(|(_, global)| global.position < self.frame.position).map(|(&name, _)| name)
    }

    pub(super) fn is_operator(&self, name: &str) -> bool {
        (self.script.declarations.iter())
            .any(|other| matches!(&other.kind, DeclarationKind::Operator(operator) if &*operator.name.text == name))
    }
}

impl Expr {
    pub(in crate::check) fn turn(players: EnumId, turn: VariableId, span: Span) -> Expr {
        Expr::summarised(ExprKind::Variable(turn), Summary::changing(Type::Enum(players)), span)
    }
}

impl Diagnostic {
    /// Offers `near` in the place of a misspelt name.
    pub(in crate::check) fn did_you_mean(self, near: &str) -> Diagnostic {
        self.help(format!("did you mean `{near}`?")).replacement(near)
    }
}

/// A word that another language would understand.
fn foreign_word(name: &ast::Name) -> Option<Diagnostic> {
    let text = &*name.text;
    let respelt = |ours: &str| {
        let error = Diagnostic::error(name.span, format!("`{text}` is not declared"));
        Some(error.help(format!("it is written `{ours}`")).replacement(ours))
    };
    let infinite = |help: &str| {
        let message = format!("there is no set `{text}`: every set, and so every base set, is finite");
        Some(Diagnostic::error(name.span, message).help(help))
    };
    match text {
        "True" | "TRUE" => respelt("true"),
        "False" | "FALSE" => respelt("false"),
        "None" | "NONE" | "null" | "NULL" | "nil" => respelt("none"),
        "Bool" | "boolean" | "Boolean" => respelt("bool"),
        "int" | "Int" | "integer" | "Integer" | "nat" | "Nat" | "ℕ" | "ℤ" => {
            infinite("write a range such as `0..9`")
        }
        "real" | "Real" | "float" | "double" | "ℝ" => {
            infinite("the state holds no reals; count in small whole units, with a range such as `0..100`")
        }
        "string" | "String" | "str" | "char" => {
            infinite("list the strings, as in `{\"a\", \"b\"}`, or declare an enum")
        }
        _ => None,
    }
}
