//! Explains why a text did not parse, in its author's words.

mod passage;
mod spelling;

pub use passage::Passage;

use super::MAX_NESTING;
use super::grammar::Failure;
use crate::source::{Diagnostic, Span};

pub fn explain(passage: &Passage, failure: Failure) -> Diagnostic {
    match failure {
        Failure::TooDeep => too_deep(Span::new(passage.file, passage.tokens.first().map_or(0..0, |t| t.range()))),
        Failure::Stuck { at, tried } => {
            let _ = (tried, passage.next, passage.is_declaration);
            Diagnostic::error(Span::new(passage.file, at..at), "this cannot stand here")
        }
    }
}

pub fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this is nested more than {MAX_NESTING} deep"))
        .help("give inner parts names of their own with `def` or `const`; a long `else if` chain can be a map")
}

/// `text` if it is short enough to stand in a message.
pub fn excerpt(text: &str) -> &str {
    if text.len() > 80 || text.contains(['\n', '\r']) { "…" } else { text }
}
