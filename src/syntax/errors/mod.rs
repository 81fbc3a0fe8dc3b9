//! Explains why a text did not parse, in its author's words.
//!
//! The grammar says where it got stuck and what it tried there. Each explainer knows one family of mistakes, and
//! looks at the tokens around that place; the first that recognises something speaks.

mod brackets;
mod characters;
mod declarations;
mod expected;
mod expressions;
mod passage;
mod scene;
mod spelling;
mod statements;
mod symbols;
mod words;

pub use passage::Passage;

use super::MAX_NESTING;
use super::grammar::Failure;
use super::tokens::declaration_subject;
use crate::source::{Diagnostic, Span};
use scene::Scene;

type Explainer = fn(&Scene) -> Option<Diagnostic>;

pub fn explain(passage: &Passage, failure: Failure) -> Diagnostic {
    const EXPLAINERS: [Explainer; 6] = [
        characters::explain,
        symbols::explain,
        brackets::explain,
        declarations::explain,
        expressions::explain,
        statements::explain,
    ];
    match failure {
        Failure::TooDeep => too_deep(passage.text, 0, Span::new(passage.file, 0..0)),
        Failure::Stuck { at, tried } => {
            let scene = Scene::new(passage, at, tried);
            first_of(&EXPLAINERS, &scene).unwrap_or_else(|| expected::explain(&scene))
        }
    }
}

/// `start` is where the declaration starts in `text`.
pub fn too_deep(text: &str, start: usize, span: Span) -> Diagnostic {
    let subject = declaration_subject(text, start);
    Diagnostic::error(
        span,
        format!("{subject} is nested at least {} deep, and the limit is {MAX_NESTING}", MAX_NESTING + 1),
    )
    .help("give inner parts names of their own with `def` or `const`; a long `else if` chain can be a map")
}

/// `text` if it is short enough to stand in a message.
pub fn excerpt(text: &str) -> &str {
    if text.is_empty() || text.len() > 80 || text.contains(['\n', '\r']) { "…" } else { text }
}

fn first_of(explainers: &[Explainer], scene: &Scene) -> Option<Diagnostic> {
    explainers.iter().find_map(|explainer| explainer(scene))
}
