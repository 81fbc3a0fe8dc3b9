//! Text into a tree with spans, and back. This layer does not know what names mean.
//!
//! `grammar` matches one declaration at a time, `build` turns the match into the tree, and `errors` explains a
//! failure and finds where to go on. `format` writes a file out again.

pub mod ast;
mod build;
mod errors;
mod format;
mod grammar;
mod parse;
mod size;
mod tokens;

pub use format::format;
pub use parse::{Parsed, parse_expression, parse_file, parse_part};
pub use size::Tally;
pub use tokens::{
    DECLARATION_KEYWORDS, RESERVED_WORDS, STATEMENT_KEYWORDS, Token, TokenKind, declaration_subject, tokens,
};

/// How deep brackets, blocks, prefix operators and the like may stand inside each other.
pub const MAX_NESTING: usize = 256;

/// The size of one text, in UTF-8.
pub const MAX_FILE_BYTES: usize = 8 << 20;

/// Words, numbers and signs in a model and all that it includes: enough for a list of a million negative numbers.
pub const MAX_TOKENS: usize = 3_200_000;

/// Declarations in a model and all that it includes.
pub const MAX_DECLARATIONS: usize = 100_000;

/// Syntax errors reported for one file.
pub const MAX_ERRORS: usize = 50;

use crate::limits::with_stack;
