//! Lays a file out in the one canonical way.
//!
//! The walk over the tree chooses only the white space. Every word and sign comes from the source, in order, so
//! spellings and comments are kept and the meaning cannot change. Of the author's layout it keeps blank lines,
//! the rows of a collection, blocks of one line, and `else if` ladders.

mod brackets;
mod declaration;
mod expression;
mod printer;
mod statement;

use super::parse::parse_file;
use super::size::check_bytes;
use crate::source::{Diagnostic, FileId, Sources};
use printer::Printer;

/// Lines are broken to fit this many columns, where they can be.
const WIDTH: usize = 100;

const INDENT: isize = 4;

/// The formatted text, with `\n` for line breaks, or the file's syntax errors.
pub fn format(sources: &Sources, file: FileId) -> Result<String, Vec<Diagnostic>> {
    let parsed = parse_file(sources, file);
    if !parsed.errors.is_empty() {
        return Err(parsed.errors);
    }
    let arena = pretty::Arena::new();
    let formatted = Printer::new(&arena, &sources.file(file).text).file(&parsed.file).pretty(WIDTH).to_string();
    check_bytes(&formatted, file)
        .map_err(|error| vec![Diagnostic { message: format!("once formatted, {}", error.message), ..*error }])?;
    Ok(formatted)
}
