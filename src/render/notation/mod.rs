//! A model as lecture notes state it: ⟨S, start, G, O⟩, with quantifiers and primed successors.
//!
//! The text of the file becomes a [`Paper`] of words and formulas, which `latex` and `markdown` spell out.

mod declarations;
mod expressions;
mod latex;
mod markdown;
mod math;
mod operators;
mod sections;
mod vocabulary;

pub use latex::latex;
pub use markdown::markdown;
pub use sections::paper;

use math::Math;
use std::sync::Arc;

pub struct Paper {
    title: String,
    blocks: Vec<Block>,
}

enum Block {
    Section(&'static str),
    Subsection(Math),
    Paragraph(Vec<Piece>),
    /// A line of a list, within `depth` others.
    Item {
        depth: usize,
        pieces: Vec<Piece>,
    },
    /// Lines for a font of fixed width.
    Drawing(Vec<String>),
}

enum Piece {
    Words(String),
    Formula(Math),
    /// The name of a condition, which stands after it.
    Remark(String),
}

impl Block {
    /// The names that its formulas use.
    fn mentions(&self) -> Vec<Arc<str>> {
        let (Block::Paragraph(pieces) | Block::Item { pieces, .. }) = self else { return Vec::new() };
        let mentions =
            |piece: &Piece| if let Piece::Formula(formula) = piece { formula.mentions() } else { Vec::new() };
        pieces.iter().flat_map(mentions).collect()
    }
}

impl From<&str> for Piece {
    fn from(words: &str) -> Piece {
        Piece::Words(words.to_owned())
    }
}

impl From<Math> for Piece {
    fn from(formula: Math) -> Piece {
        Piece::Formula(formula)
    }
}

/// Words and formulas in a row.
macro_rules! pieces {
    ($($piece:expr),+ $(,)?) => { vec![$($crate::render::notation::Piece::from($piece)),+] };
}
use pieces;

fn item(pieces: Vec<Piece>) -> Block {
    Block::Item { depth: 0, pieces }
}
