//! The stretch of text that one syntax error spoils: where it ends, and which names are lost with it.

use super::spelling;
use super::words::{is_closer, is_opener, starts_value};
use crate::source::{FileId, Span};
use crate::syntax::ast::{Declaration, DeclarationKind, Name};
use crate::syntax::grammar::Failure;
use crate::syntax::tokens::{DECLARATION_KEYWORDS, Token, TokenKind, is_line_break, is_space, tokens};

pub struct Passage<'t> {
    pub(super) text: &'t str,
    pub(super) file: FileId,
    /// Without comments.
    pub(super) tokens: Vec<Token<'t>>,
    /// Where the next declaration starts, or the text ends.
    pub limit: usize,
    /// The keyword of the next declaration.
    pub(super) next: Option<Token<'t>>,
    pub(super) is_declaration: bool,
}

impl<'t> Passage<'t> {
    /// From `start` up to the next line that looks like the start of a declaration.
    pub fn declaration(text: &'t str, file: FileId, start: usize) -> Passage<'t> {
        let margin = indentation(text, start);
        let mut passage = Passage::new(text, file, Vec::new());
        let mut rest = code(text, start).peekable();
        let mut depth = 0;
        while let Some(token) = rest.next() {
            if token.start > start && starts_declaration(text, &token, rest.peek(), margin, depth > 0) {
                return Passage { limit: token.start, next: Some(token), ..passage };
            }
            depth += i32::from(is_opener(token.text)) - i32::from(is_closer(token.text));
            passage.tokens.push(token);
        }
        passage
    }

    /// What stands in the tree for the declaration at `span`, which the grammar accepts but which has a mistake.
    pub fn broken_at(text: &'t str, span: Span) -> Declaration {
        // Its names come early, and reading a huge one again would take long.
        const MOST_TOKENS: usize = 1000;
        let text = &text[..span.end as usize];
        let passage = Passage::new(text, span.file, code(text, span.start as usize).take(MOST_TOKENS).collect());
        Declaration { span, ..passage.broken() }
    }

    pub fn expression(text: &'t str, file: FileId) -> Passage<'t> {
        Passage { is_declaration: false, ..Passage::new(text, file, code(text, 0).collect()) }
    }

    fn new(text: &'t str, file: FileId, tokens: Vec<Token<'t>>) -> Passage<'t> {
        Passage { text, file, tokens, limit: text.len(), next: None, is_declaration: true }
    }

    /// The place of the failure, if it is at the start of a line that does not go on with the one before.
    pub fn fresh_start(&self, failure: &Failure) -> Option<usize> {
        let &Failure::Stuck { at, .. } = failure else { return None };
        let token = self.tokens[1..].iter().find(|token| token.end() > at)?;
        let first = &self.tokens[0];
        let is_in_margin = indentation(self.text, token.start) <= indentation(self.text, first.start) + 1;
        let stands_apart = first.text == "operator"
            || matches!(token.text, "//" | "/*")
            || is_in_margin && (starts_value(token) || matches!(token.text, "let" | "for"));
        (starts_line(self.text, token.start) && stands_apart).then_some(token.start)
    }

    /// What stands in the tree for this passage.
    pub fn broken(&self) -> Declaration {
        let span_of = |token: &Token| Span::new(self.file, token.range());
        let keyword = span_of(&self.tokens[0]);
        let span = keyword.to(span_of(&self.tokens[self.tokens.len() - 1]));
        let names = self.declared().map(|token| Name { text: token.text.into(), span: span_of(token) }).collect();
        Declaration { kind: DeclarationKind::Broken { names }, span, keyword }
    }

    /// The names that the passage may have been meant to declare. One too many costs less than one too few.
    fn declared(&self) -> impl Iterator<Item = &Token<'t>> {
        const NAMING: [&str; 7] = ["param", "const", "type", "def", "state", "heuristic", "evaluation"];
        let first = self.tokens[0].text;
        let all_count = !DECLARATION_KEYWORDS.contains(&first) || matches!(first, "enum" | "players" | "type");
        let tokens = self.tokens.iter().enumerate();
        tokens.filter_map(move |(at, token)| {
            let is_named = at > 0 && NAMING.contains(&self.tokens[at - 1].text);
            let is_keyword = at == 0 && DECLARATION_KEYWORDS.contains(&first);
            (token.is_name() && !is_keyword && (all_count || is_named)).then_some(token)
        })
    }
}

fn code(text: &str, from: usize) -> impl Iterator<Item = Token<'_>> {
    tokens(text, from).filter(|token| token.kind != TokenKind::Comment)
}

/// Whether `token` opens a declaration, as a reader would judge from its line. `margin` is the indentation of the
/// declaration before it.
fn starts_declaration(text: &str, token: &Token, next: Option<&Token>, margin: usize, in_brackets: bool) -> bool {
    if token.kind != TokenKind::Word || !starts_line(text, token.start) {
        return false;
    }
    let in_margin = indentation(text, token.start) <= margin;
    let next = next.filter(|next| !starts_line(text, next.start));
    let before_name = next.is_some_and(|next| next.is_name());
    if !DECLARATION_KEYWORDS.contains(&token.text) {
        return in_margin && before_name && spelling::nearest(token.text, &DECLARATION_KEYWORDS).is_some();
    }
    let is_variable = next.is_some_and(|next| {
        matches!(next.text, ":=" | "+=" | "-=" | "," | "]" | ")" | "}") || next.text == "[" && next.start == token.end()
    });
    !is_variable && (in_margin || before_name && !in_brackets)
}

pub(super) fn starts_line(text: &str, at: usize) -> bool {
    text[..at].chars().rev().take_while(|&c| !is_line_break(c)).all(is_space)
}

/// The width of the white space that starts the line of `at`.
pub(super) fn indentation(text: &str, at: usize) -> usize {
    let line = &text[text[..at].rfind(is_line_break).map_or(0, |end| end + 1)..at];
    line.chars().take_while(|&c| is_space(c)).map(|c| if c == '\t' { 4 } else { 1 }).sum()
}
