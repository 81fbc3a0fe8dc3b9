//! Turns syntax trees into one resolved, typed [`tree::Module`]. It knows the types of parameters, never their values.

mod checker;
mod declarations;
mod expressions;
mod scope;
mod suggest;
pub mod symbols;
pub mod tree;
mod types;
mod variation;
mod walk;
mod warnings;
mod wording;

pub use expressions::{BUILT_INS, FACTS};
pub use suggest::nearest;

use crate::source::{Diagnostic, FileId, Sources};
use crate::syntax::ast;
use checker::Checker;
use std::ops::Range;

/// Expressions that may be checked anew, as a `def` is for each list of argument types.
pub const MAX_EXPANSION: usize = 1_000_000;
/// Parts in the type of one value, those of nested tuples and arrays included.
pub const MAX_TYPE_PARTS: usize = 1024;
/// Errors, and also warnings, reported in one run.
pub const MAX_DIAGNOSTICS: usize = 100;

pub fn check(script: &Script, sources: &Sources, request: &Request) -> Outcome {
    Checker::new(script, sources, request).run()
}

/// A file's declarations, with those of each included file in the place of its `include`.
#[derive(Debug, Default)]
pub struct Script {
    pub declarations: Vec<ast::Declaration>,
    /// An inner `include` comes before the outer one.
    pub inclusions: Vec<Inclusion>,
    /// An included file could not be read, so a name that seems undeclared deserves no error.
    pub has_gaps: bool,
}

impl Script {
    /// Some of the text could not be read or parsed, so some uses of names are unknown.
    pub fn is_incomplete(&self) -> bool {
        self.has_gaps || self.declarations.iter().any(|it| matches!(it.kind, ast::DeclarationKind::Broken { .. }))
    }
}

#[derive(Debug)]
pub struct Inclusion {
    pub path: ast::Text,
    pub file: FileId,
    pub settings: Vec<ast::Definition>,
    /// What it brought in, as positions in [`Script::declarations`].
    pub declarations: Range<usize>,
}

/// What varies from one check of a script to the next.
#[derive(Debug, Default)]
pub struct Request<'a> {
    pub settings: Vec<Override<'a>>,
    pub queries: Vec<ast::Expr>,
    pub expectations: Expectations,
    /// Fill [`Outcome::symbols`], for an editor.
    pub record_symbols: bool,
}

/// A `param` replaced from outside the file.
#[derive(Debug)]
pub struct Override<'a> {
    pub name: &'a str,
    /// An expression, or plain text for a string.
    pub text: FileId,
}

/// What becomes of a file's `expect`s.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Expectations {
    /// All are checked, and so are the names and types in their `with` clauses, but no clause is in force.
    #[default]
    Checked,
    /// They are left out, mistakes and all.
    Ignored,
    /// The `with` clause of the one at this position in `Module::expectations` is in force, and beats the settings. The
    /// others keep their positions, but have no conditions.
    With(usize),
}

#[derive(Debug)]
pub struct Outcome {
    /// It may be compiled only if there are no errors.
    pub module: tree::Module,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub symbols: symbols::Symbols,
}
