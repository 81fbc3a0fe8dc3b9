//! Which names exist, where each may be used, and which may hide which.

use super::checker::Checker;
use super::expressions::{TemplateId, is_fact};
use super::symbols::SymbolKind;
use super::tree::{ConstantId, EnumId, Name, Slot, Type, VariableId};
use super::variation::Summary;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, DeclarationKind as D};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What `players` declares besides the players.
pub(super) const IMPLIED_BY_PLAYERS: [&str; 4] = ["Player", "turn", "other", "opponent"];

/// Every top-level name of the script, gathered before anything is checked.
pub(super) type Globals<'a> = FxHashMap<&'a str, Global>;

#[derive(Debug, Clone)]
pub(super) struct Global {
    pub span: Span,
    pub kind: SymbolKind,
    /// Of its declaration in the script. Only later declarations see it.
    pub position: usize,
    pub meaning: Meaning,
    pub is_used: bool,
}

#[derive(Debug, Clone)]
pub(super) enum Meaning {
    /// Its declaration has not been checked yet.
    Pending,
    /// Its declaration has a syntax error, or there are two. Its uses draw no error.
    Broken,
    Constant(ConstantId, Type),
    Variable(VariableId, Type),
    Enum(EnumId),
    EnumValue(EnumId, u32),
    Def(TemplateId),
    Other(EnumId),
    Opponent(EnumId, VariableId),
}

/// The local names of one declaration, or of one use of a `def`.
#[derive(Debug, Default)]
pub(super) struct Frame {
    /// Of the declaration in the script.
    pub position: usize,
    pub place: Place,
    /// This code has been checked before, so its cost counts as expansion and its warnings have been given.
    pub is_repeat: bool,
    /// The variables that its text has named so far.
    pub named_variables: Vec<VariableId>,
    /// The names that it has been told are unknown.
    pub unknown_names: Vec<Arc<str>>,
    pub locals: FxHashMap<Arc<str>, Local>,
    /// Each binding in force, with the one that it displaced.
    bindings: Vec<(Arc<str>, Option<Local>)>,
    pub slots: u32,
}

/// Some names have a meaning in one kind of declaration only.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Place {
    #[default]
    Ordinary,
    /// Worked out before there is a state.
    Constant,
    EndRule,
    Expect,
}

#[derive(Debug, Clone)]
pub(super) struct Local {
    pub span: Span,
    pub slot: Slot,
    pub kind: SymbolKind,
    pub summary: Summary,
}

impl Frame {
    pub fn at(position: usize) -> Frame {
        Frame { position, ..Frame::default() }
    }
}

impl From<&ast::Name> for Name {
    fn from(name: &ast::Name) -> Name {
        Name { text: name.text.clone(), span: name.span }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn gather_globals(&mut self) {
        for (position, declaration) in self.script.declarations.iter().enumerate() {
            let (head, members): (_, &[ast::Name]) = match &declaration.kind {
                D::Param(param) => (Some((&param.name, SymbolKind::Param)), &[]),
                D::Const(constant) => (Some((&constant.name, SymbolKind::Const)), &[]),
                D::Type(set) => (Some((&set.name, SymbolKind::Type)), &[]),
                D::Def { name, .. } => (Some((name, SymbolKind::Def)), &[]),
                D::State(state) => (Some((&state.name, SymbolKind::Variable)), &[]),
                D::Heuristic(heuristic) => (Some((&heuristic.name, SymbolKind::Heuristic)), &[]),
                D::Evaluation { name, .. } => (Some((name, SymbolKind::Evaluation)), &[]),
                D::Enum { name, values } => (Some((name, SymbolKind::Enum)), values),
                D::Players(players) if !self.progress.is_game => {
                    self.progress.is_game = true;
                    for (name, span) in implied_names(declaration) {
                        self.reserve(name, span, SymbolKind::Implied, position);
                    }
                    (None, players)
                }
                D::Players(names) | D::Broken { names } => {
                    let is_players = self.sources.text(declaration.keyword) == "players";
                    self.progress.is_game |= is_players;
                    let implied = implied_names(declaration).filter(|_| is_players);
                    for (name, span) in names.iter().map(|name| (&*name.text, name.span)).chain(implied) {
                        let (kind, meaning) = (SymbolKind::EnumValue, Meaning::Broken);
                        self.globals.entry(name).or_insert(Global { span, kind, position, meaning, is_used: true });
                    }
                    (None, &[])
                }
                _ => (None, &[]),
            };
            for (name, kind) in head.into_iter().chain(members.iter().map(|name| (name, SymbolKind::EnumValue))) {
                self.reserve(&name.text, name.span, kind, position);
            }
        }
    }

    fn reserve(&mut self, name: &'a str, span: Span, kind: SymbolKind, position: usize) {
        let Some(first) = self.globals.get_mut(name) else {
            self.refuse_bool(name, span);
            self.globals.insert(name, Global { span, kind, position, meaning: Meaning::Pending, is_used: false });
            return;
        };
        if matches!(std::mem::replace(&mut first.meaning, Meaning::Broken), Meaning::Broken) {
            return;
        }
        let first = first.clone();
        let mut message = format!("`{name}` is already {}", self.role(&first));
        if kind == SymbolKind::Implied {
            let error = Diagnostic::error(first.span, format!("`{name}` is a name that `players` declares"));
            return self.report(error.help(format!("choose another name than `{name}`")));
        } else if first.kind == SymbolKind::EnumValue && kind != SymbolKind::EnumValue {
            message += ", and only a local name may hide one";
        }
        self.report(clash(span, message, first.span));
    }

    /// Gives a gathered name its meaning, now that its declaration has been checked.
    pub(super) fn define(&mut self, text: &Arc<str>, meaning: Meaning, ty: &Type) {
        if let Some(global @ Global { meaning: Meaning::Pending, .. }) = self.globals.get_mut(&**text) {
            global.meaning = meaning;
            let (span, kind) = (global.span, global.kind);
            self.record_declaration(text, span, kind, ty);
        }
    }

    /// The global name, if it is declared before the code that is being checked.
    pub(super) fn visible(&self, name: &str) -> Option<&Global> {
        self.globals.get(name).filter(|global| global.position < self.frame.position)
    }

    /// Like [`Checker::visible`], and notes that the name is used there.
    pub(super) fn use_global(&mut self, name: &ast::Name) -> Option<Meaning> {
        let global = self.globals.get_mut(&*name.text).filter(|global| global.position < self.frame.position)?;
        global.is_used = true;
        let (declared, meaning) = (global.span, global.meaning.clone());
        self.record_use(name, declared);
        Some(meaning)
    }

    /// Runs `check`, and then forgets the local names that it bound.
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.frame.bindings.len();
        let result = check(self);
        for (name, displaced) in self.frame.bindings.drain(outer..).rev() {
            match displaced {
                Some(local) => self.frame.locals.insert(name, local),
                None => self.frame.locals.remove(&name),
            };
        }
        result
    }

    pub(super) fn bind(&mut self, name: &ast::Name, kind: SymbolKind, summary: Summary) -> Slot {
        self.refuse_hiding(name);
        self.record_declaration(&name.text, name.span, kind, &summary.ty);
        let slot = Slot(self.frame.slots);
        self.frame.slots += 1;
        let displaced = self.frame.locals.insert(name.text.clone(), Local { span: name.span, slot, kind, summary });
        self.frame.bindings.push((name.text.clone(), displaced));
        slot
    }

    fn refuse_hiding(&mut self, name: &ast::Name) {
        let text = &*name.text;
        if let Some(local) = self.frame.locals.get(text) {
            let error = clash(name.span, format!("`{text}` is already {}", self.local_role(local)), local.span);
            self.report(error);
        } else if self.frame.place == Place::Expect && is_fact(text) {
            self.error(name.span, format!("inside `expect`, `{text}` is already a fact"), "choose another name");
        } else if let Some(global) = self.visible(text).filter(|global| global.kind != SymbolKind::EnumValue) {
            self.report(clash(name.span, format!("`{text}` is already {}", self.role(global)), global.span));
        } else {
            self.refuse_bool(text, name.span);
        }
    }

    fn refuse_bool(&mut self, name: &str, span: Span) {
        if name == "bool" {
            self.error(span, "`bool` is already the set `{false, true}`", "choose another name");
        }
    }

    /// What a name is, as in "`x` is a state variable".
    pub(super) fn role(&self, global: &Global) -> String {
        match (global.kind, &self.script.declarations[global.position].kind) {
            (SymbolKind::EnumValue, D::Enum { name, .. }) => return format!("a value of `{}`", name.text),
            (SymbolKind::EnumValue, _) => "a player",
            (SymbolKind::Param, _) => "a `param`",
            (SymbolKind::Const, _) => "a constant",
            (SymbolKind::Type, _) => "a `type`",
            (SymbolKind::Enum, _) => "an enum",
            (SymbolKind::Variable, _) => "a state variable",
            (SymbolKind::Heuristic, _) => "a heuristic",
            (SymbolKind::Evaluation, _) => "an evaluation",
            (SymbolKind::Implied, _) => "a name that `players` declares",
            _ => "a `def`",
        }
        .into()
    }

    pub(super) fn local_role(&self, local: &Local) -> String {
        match self.script.declarations.get(self.frame.position).map(|declaration| &declaration.kind) {
            Some(D::Def { name, .. } | D::Operator(ast::Operator { name, .. }))
                if local.kind == SymbolKind::Parameter =>
            {
                format!("a parameter of `{}`", name.text)
            }
            _ => "a local name".into(),
        }
    }
}

fn implied_names<'n>(players: &ast::Declaration) -> impl Iterator<Item = (&'n str, Span)> {
    IMPLIED_BY_PLAYERS.map(|name| (name, players.keyword)).into_iter()
}

fn clash(span: Span, message: String, first: Span) -> Diagnostic {
    Diagnostic::error(span, message).label(first, "first declared here").help("choose another name")
}
