//! A paper as Markdown. Formulas are plain Unicode, which reads well in a terminal and needs no extension to render.

use super::math::{Math, Token, quoted};
use super::{Block, Paper, Piece};
use crate::render::markdown::escaped;

pub fn markdown(paper: &Paper) -> String {
    let mut text = format!("# {}\n", escaped(&paper.title));
    let mut is_in_list = false;
    for block in &paper.blocks {
        let is_item = matches!(block, Block::Item { .. });
        text.extend((!(is_item && is_in_list)).then_some('\n'));
        is_in_list = is_item;
        text += &match block {
            Block::Section(heading) => format!("## {heading}\n"),
            Block::Subsection(heading) => format!("### {}\n", formula(heading)),
            Block::Paragraph(pieces) => line(pieces) + "\n",
            Block::Item { depth, pieces } => format!("{}- {}\n", "  ".repeat(*depth), line(pieces)),
            Block::Drawing(lines) => fenced(&lines.join("\n")),
        };
    }
    text
}

fn line(pieces: &[Piece]) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Words(words) => words.clone(),
        Piece::Formula(math) => formula(math),
        Piece::Remark(remark) => format!(" — {}", escaped(remark)),
    };
    pieces.iter().map(piece).collect()
}

fn formula(math: &Math) -> String {
    let mut text = String::new();
    for token in &math.0 {
        text += &match token {
            Token::Symbol(symbol) => symbol.unicode.to_owned(),
            Token::Name(name) | Token::Value(name) | Token::Function(name) => escaped(name),
            Token::Keyword(word) if text.is_empty() || text.ends_with([' ', '(', '[', '{']) => format!("{word} "),
            Token::Keyword(word) => format!(" {word} "),
            Token::Number(number) => number.replace('-', "−"),
            Token::Text(string) => escaped(&quoted(string)),
            Token::Primes(count) => "″".repeat(count / 2) + &"′".repeat(count % 2),
            Token::Subscript(index) => format!("[{}]", formula(index)),
        };
    }
    text
}

/// The fence is longer than any run of backticks inside.
fn fenced(text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}\n")
}
