//! Any text, well-formed or not, as a flat run of tokens.

use super::grammar::{Rule, matched};
use std::ops::Range;

pub const RESERVED_WORDS: [&str; 19] = [
    "and", "or", "not", "implies", "iff", "forall", "exists", "in", "where", "for", "if", "then", "else", "let", "div",
    "mod", "true", "false", "none",
];

pub const DECLARATION_KEYWORDS: [&str; 22] = [
    "puzzle",
    "game",
    "param",
    "const",
    "type",
    "enum",
    "def",
    "state",
    "constraint",
    "assert",
    "operator",
    "goal",
    "heuristic",
    "solution",
    "show",
    "include",
    "expect",
    "players",
    "win",
    "draw",
    "score",
    "evaluation",
];

pub const STATEMENT_KEYWORDS: [&str; 8] = ["require", "let", "cost", "label", "if", "for", "then", "again"];

/// The tokens of `text` from the offset `from` on, comments included.
pub fn tokens(text: &str, from: usize) -> impl Iterator<Item = Token<'_>> {
    // Trying one may read all the rest of the text, only for the one inside it to do the same.
    const MOST_BROKEN_TEMPLATES: usize = 4;
    let (mut at, mut broken_templates) = (from, 0);
    std::iter::from_fn(move || {
        let given_up = || template_mark(text, at).filter(|_| broken_templates >= MOST_BROKEN_TEMPLATES);
        if let Some(token) = plain_token(text, at).or_else(given_up) {
            at = token.end();
            return Some(token);
        }
        let Ok(pair) = matched(Rule::next_token, text, at..text.len()) else {
            // Only a template that is nested past all reason fails to match.
            let start = skip_blanks(text, std::mem::replace(&mut at, text.len()));
            return Some(Token { kind: TokenKind::BrokenString, text: &text[start..], start });
        };
        let pair = pair.into_inner().next()?;
        let kind = match pair.as_rule() {
            Rule::comment => TokenKind::Comment,
            Rule::template => TokenKind::Template,
            Rule::string => TokenKind::String,
            Rule::broken_string => TokenKind::BrokenString,
            Rule::number => TokenKind::Number,
            Rule::any_word if pair.as_str().starts_with(|c: char| c.is_ascii_digit()) => TokenKind::BrokenNumber,
            Rule::any_word => TokenKind::Word,
            Rule::symbol => TokenKind::Symbol,
            _ => return None,
        };
        let token = Token { kind, text: pair.as_str(), start: at + pair.as_span().start() };
        broken_templates += usize::from(token.text == "f" && template_mark(text, at).is_some());
        at = token.end();
        Some(token)
    })
}

/// The `f` that opens a template, as a word of its own.
fn template_mark(text: &str, from: usize) -> Option<Token<'_>> {
    let start = text.len() - text[from..].trim_start_matches(is_space).len();
    let opens = matches!(text.as_bytes()[start..], [b'f', b'"' | b'\'', ..]);
    opens.then(|| Token { kind: TokenKind::Word, text: &text[start..=start], start })
}

/// The commonest tokens, found many times faster than the grammar finds them.
fn plain_token(text: &str, from: usize) -> Option<Token<'_>> {
    let start = text.len() - text[from..].trim_ascii_start().len();
    let rest = &text.as_bytes()[start..];
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let (word, after) = rest.split_at(rest.iter().take_while(|byte| is_letter(byte)).count());
    let (kind, length) = match (word, after) {
        ([], [b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b';' | b'*', ..]) => (TokenKind::Symbol, 1),
        ([], [b'+' | b'-' | b'=' | b':', next, ..]) if !b"=>".contains(next) => (TokenKind::Symbol, 1),
        // A template, a fraction or a letter from outside ASCII may follow.
        ([], _) | (_, [b'"' | b'\'' | b'.' | 0x80.., ..]) => return None,
        _ if word.iter().all(u8::is_ascii_digit) => (TokenKind::Number, word.len()),
        ([b'0'..=b'9', ..], _) => return None,
        _ => (TokenKind::Word, word.len()),
    };
    Some(Token { kind, text: &text[start..start + length], start })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    pub start: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    Number,
    /// A string or a text block.
    String,
    Template,
    Comment,
    /// An operator, a bracket, or any other character.
    Symbol,
    /// A string that is not closed, or has an unknown escape.
    BrokenString,
    /// Digits that run into letters.
    BrokenNumber,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn is_name(&self) -> bool {
        self.kind == TokenKind::Word && !RESERVED_WORDS.contains(&self.text)
    }
}

/// The offset of the first thing from `at` on that is not white space or a comment.
pub(super) fn skip_blanks(text: &str, at: usize) -> usize {
    let mut rest = &text[at..];
    loop {
        rest = rest.trim_start_matches(is_space);
        if !rest.starts_with('#') {
            return text.len() - rest.len();
        }
        rest = rest.trim_start_matches(|c| !is_line_break(c));
    }
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{FEFF}'
}

pub(super) fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// How a message speaks of the declaration that starts at `start`: by its name, or else by its keyword.
pub fn declaration_subject(text: &str, start: usize) -> String {
    const NAMING: [&str; 9] = ["param", "const", "type", "enum", "def", "state", "operator", "heuristic", "evaluation"];
    let mut words = tokens(text, start).filter(|token| token.kind != TokenKind::Comment);
    match (words.next().map(|keyword| keyword.text), words.next()) {
        (Some(keyword), Some(name)) if NAMING.contains(&keyword) && name.is_name() => format!("`{}`", name.text),
        (Some(keyword), _) if DECLARATION_KEYWORDS.contains(&keyword) => format!("this `{keyword}`"),
        _ => "this expression".into(),
    }
}
