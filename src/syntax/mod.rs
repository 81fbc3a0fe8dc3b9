//! Text into a tree with spans. This layer does not know what names mean.

pub mod ast;

use crate::source::{Diagnostic, FileId, Sources};

/// How deep brackets, blocks, prefix operators and the like may stand inside each other.
pub const MAX_NESTING: usize = 256;

/// A file's declarations, with [`ast::DeclarationKind::Broken`] in the place of each that has an error.
#[derive(Debug, Clone, Default)]
pub struct Parsed {
    pub file: ast::File,
    pub errors: Vec<Diagnostic>,
}

pub fn parse_file(_sources: &Sources, _file: FileId) -> Parsed {
    Parsed::default()
}

/// Reads a whole text as one expression.
pub fn parse_expression(_sources: &Sources, _file: FileId) -> Result<ast::Expr, Box<Diagnostic>> {
    Err(Box::new(Diagnostic::unplaced("expressions cannot be read yet")))
}
