//! A paper as a whole LaTeX document, which needs only the packages of a basic installation.

use super::math::{COMMA, Math, Token, quoted};
use super::{Block, Paper, Piece};
use crate::render::text::printable;
use std::collections::BTreeSet;

const PREAMBLE: &str = include_str!("preamble.tex");
/// TeX reads a line at a time, into a buffer of fixed size.
const LINE_BYTES: usize = 100;
/// A string may break after this many characters.
const UNBROKEN_CHARACTERS: usize = 24;
const MAX_DEPTH: usize = 12;
/// From α on. An omicron is an o, and a final sigma stands before the plain one.
const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi mathit{o} pi rho \
                     varsigma sigma tau upsilon varphi chi psi omega";

pub fn latex(paper: &Paper) -> String {
    let mut body = format!("\\begin{{center}}\\LARGE {{}}{}\\end{{center}}\n", escaped(&paper.title));
    for (position, block) in paper.blocks.iter().enumerate() {
        let leads_to_list = matches!(paper.blocks.get(position + 1), Some(Block::Item { .. }));
        body += &match block {
            Block::Section(heading) => format!("\n\\subsection*{{{heading}}}\n"),
            Block::Subsection(heading) => format!("\n\\subsubsection*{{\\boldmath${}$}}\n", formula(heading)),
            Block::Paragraph(pieces) if leads_to_list => format!("\n{}\\par\\nopagebreak\n", line(pieces)),
            Block::Paragraph(pieces) => format!("\n{}\\par\n", line(pieces)),
            Block::Item { depth, pieces } => format!("\\entry{{{}}}{{{}}}\n", depth.min(&MAX_DEPTH), line(pieces)),
            Block::Drawing(lines) => {
                let drawn = |line: &String| format!("\\drawn{{{}}}\n", escaped(line).replace(' ', "~"));
                format!("\\smallskip\n{}\\smallskip\n", lines.iter().map(drawn).collect::<String>())
            }
        };
    }
    let foreign: BTreeSet<char> = body.chars().filter(|character| !character.is_ascii()).collect();
    let stand_ins: String = foreign.into_iter().map(stand_in).collect();
    format!("{PREAMBLE}{stand_ins}\n\\begin{{document}}\n{body}\n\\end{{document}}\n")
}

fn line(pieces: &[Piece]) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Words(words) => words.clone(),
        Piece::Formula(math) => format!("${}$", formula(math)),
        Piece::Remark(remark) => format!(" \\remark{{{}}}", escaped(remark)),
    };
    pieces.iter().map(piece).collect()
}

fn formula(math: &Math) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    for (position, token) in math.0.iter().enumerate() {
        if text.len() - line_start > LINE_BYTES && text.ends_with(' ') {
            text.pop();
            text += "\n  ";
            line_start = text.len();
        }
        text += &match token {
            Token::Symbol(symbol) => symbol.latex.to_owned(),
            Token::Name(name) if name.len() == 1 && &**name != "_" => name.to_string(),
            Token::Name(name) => styled("it", name),
            Token::Value(name) => styled("sf", name),
            Token::Function(name) => styled("rm", name),
            Token::Keyword(word) if position == 0 => format!(r"\mathbf{{{word}}}\; "),
            Token::Keyword(word) => format!(r" \mathrel{{\mathbf{{{word}}}}} "),
            Token::Number(number) => number.clone(),
            Token::Text(string) => {
                let characters: Vec<char> = quoted(string).chars().collect();
                let run = |run: &[char]| format!(r"\texttt{{{}}}", escaped(&String::from_iter(run)).replace(' ', "~"));
                characters.chunks(UNBROKEN_CHARACTERS).map(run).collect::<Vec<_>>().join(r"\allowbreak ")
            }
            Token::Primes(count) => "'".repeat(*count),
            Token::Subscript(index) => format!("_{{{}}}", formula(index).replace(COMMA.latex, ",")),
        };
    }
    text
}

/// The fonts of formulas have no accented letters.
fn styled(font: &str, name: &str) -> String {
    format!("\\{}{font}{{{}}}", if name.is_ascii() { "math" } else { "text" }, escaped(name))
}

fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars().map(printable) {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => safe.extend(['\\', character]),
            '\\' => safe += r"\textbackslash{}",
            '^' => safe += r"\textasciicircum{}",
            '~' => safe += r"\textasciitilde{}",
            '<' => safe += r"\textless{}",
            '>' => safe += r"\textgreater{}",
            '"' => safe += r"\textquotedbl{}",
            '`' => safe += r"\textasciigrave{}",
            // Two of these would merge into a dash or a quotation mark.
            '-' | ',' | '\'' if safe.ends_with(character) => safe.extend(['{', '}', character]),
            _ => safe.push(character),
        }
    }
    safe
}

/// A Greek letter as in a formula, and any other character by its code.
fn stand_in(character: char) -> String {
    let code = format!("{:04X}", u32::from(character));
    let greek = ('α'..='ω').zip(GREEK.split(' ')).find(|(letter, _)| *letter == character);
    let look = greek.map_or(format!(r"\fbox{{\tiny U+{code}}}"), |(_, name)| format!(r"\ensuremath{{\{name}}}"));
    format!("\\standin{{{character}}}{{{code}}}{{{look}}}\n")
}
