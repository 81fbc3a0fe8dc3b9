//! Where each name is declared and used: the side index for an editor.

use super::checker::Checker;
use super::tree::{Name, Type};
use crate::source::Span;
use crate::syntax::ast;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug, Clone, Default)]
pub struct Symbols {
    declared: BTreeMap<Key, Symbol>,
    /// From each use of a name to its declaration.
    uses: BTreeMap<Span, Key>,
}

/// Where a name is declared, and the name: `players` declares four in one place.
type Key = (Span, Arc<str>);

#[derive(Debug, Clone)]
pub struct Symbol {
    pub name: Name,
    pub kind: SymbolKind,
    /// The whole declaration that it is part of.
    pub declaration: Span,
    /// Several for a `def`, or a name inside one, that is used with several types.
    pub types: Vec<Type>,
    /// There is no error up to the end of its declaration.
    pub is_sound: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SymbolKind {
    Param,
    Const,
    Type,
    Enum,
    EnumValue,
    Variable,
    Def,
    Heuristic,
    Evaluation,
    Operator,
    /// Of a `def` or an operator.
    Parameter,
    /// Bound by a binder, an index or a `let`.
    Local,
    /// `Player`, `turn`, `other` and `opponent`, which `players` declares without spelling them.
    Implied,
}

impl Symbols {
    /// In the order of the files and of their text.
    pub fn all(&self) -> impl Iterator<Item = &Symbol> {
        self.declared.values()
    }

    /// Every place that names a symbol, declarations included.
    pub fn mentions(&self) -> impl Iterator<Item = (Span, &Symbol)> {
        let declarations = self.all().filter(|symbol| symbol.kind != SymbolKind::Implied);
        let uses = self.uses.iter().filter_map(|(&span, declared)| Some((span, self.declared.get(declared)?)));
        declarations.map(|symbol| (symbol.name.span, symbol)).chain(uses)
    }
}

impl Checker<'_> {
    pub(super) fn record_declaration(&mut self, text: &Arc<str>, span: Span, kind: SymbolKind, ty: &Type) {
        if !self.request.record_symbols {
            return;
        }
        let declaration = self.script.declarations.get(self.frame.position).map_or(span, |whole| whole.span);
        let name = Name { text: text.clone(), span };
        let is_sound = self.mistakes == 0 && !self.script.has_gaps;
        let symbol = self.symbols.declared.entry((span, text.clone())).or_insert(Symbol {
            name,
            kind,
            declaration,
            types: Vec::new(),
            is_sound,
        });
        if *ty != Type::Unknown && !symbol.types.contains(ty) {
            symbol.types.push(ty.clone());
        }
    }

    pub(super) fn record_use(&mut self, name: &ast::Name, declared: Span) {
        if self.request.record_symbols {
            self.symbols.uses.insert(name.span, (declared, name.text.clone()));
        }
    }
}
