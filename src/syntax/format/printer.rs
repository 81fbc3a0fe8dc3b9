//! Hands out the source's tokens one by one, and puts its comments into the gaps between them.

use crate::source::{Span, with_plain_line_breaks};
use crate::syntax::tokens::{Token, TokenKind, is_line_break, tokens};
use pretty::{Arena, DocAllocator, DocBuilder};

pub type Doc<'a> = DocBuilder<'a, Arena<'a>>;

pub struct Printer<'a> {
    pub arena: &'a Arena<'a>,
    text: &'a str,
    /// Without any `;`, or a comma before a closing bracket: the layout decides on those.
    tokens: Vec<Token<'a>>,
    next: usize,
    /// Inside rows that the author laid out, where extra spaces line up columns.
    pub in_rows: bool,
}

/// The white space between two tokens. A comment there makes any of them a line break.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Tight,
    Space,
    /// Nothing, or a line break if the group does not fit.
    TightOrBreak,
    SpaceOrBreak,
    Break,
    /// A line break, and a blank line if the author left one.
    Paragraph,
}

const BEFORE_COMMENT: &str = "    ";

impl<'a> Printer<'a> {
    pub fn new(arena: &'a Arena<'a>, text: &'a str) -> Printer<'a> {
        let mut kept: Vec<Token> = Vec::new();
        for token in tokens(text, 0).filter(|token| token.text != ";") {
            if matches!(token.text, ")" | "]" | "}")
                && let Some(last) = kept.iter().rposition(|token| token.kind != TokenKind::Comment)
                && kept[last].text == ","
            {
                kept.remove(last);
            }
            kept.push(token);
        }
        Printer { arena, text, tokens: kept, next: 0, in_rows: false }
    }

    /// The next token that is not a comment.
    pub fn peek(&self) -> &'a str {
        self.tokens[self.next..].iter().find(|token| token.kind != TokenKind::Comment).map_or("", |token| token.text)
    }

    pub fn token(&mut self) -> Doc<'a> {
        let comments = self.gap(Gap::Tight);
        let text = self.tokens[self.next].text;
        self.next += 1;
        match text.find(is_line_break) {
            Some(end) => comments + &text[..end] + self.weightless(with_plain_line_breaks(&text[end..])),
            None => comments + text,
        }
    }

    /// A token, and a space after it.
    pub fn word(&mut self) -> Doc<'a> {
        self.token() + self.gap(Gap::Space)
    }

    /// A space, and the token after it.
    pub fn spaced(&mut self) -> Doc<'a> {
        self.gap(Gap::Space) + self.token()
    }

    pub fn gap(&mut self, gap: Gap) -> Doc<'a> {
        if self.at_comment() {
            let comments = self.comments(gap == Gap::Paragraph);
            return comments + self.line_break(matches!(gap, Gap::Paragraph | Gap::Break));
        }
        match gap {
            Gap::Tight => self.arena.nil(),
            Gap::Space => self.arena.space(),
            Gap::TightOrBreak => self.arena.line_(),
            Gap::SpaceOrBreak => self.arena.line(),
            Gap::Break => self.arena.hardline(),
            Gap::Paragraph => self.line_break(true),
        }
    }

    /// Like [`Printer::gap`], but in rows it keeps the spaces that line up a column.
    pub fn column_gap(&mut self, gap: Gap) -> Doc<'a> {
        let usual = usize::from(matches!(gap, Gap::Space | Gap::SpaceOrBreak));
        let written = self.white_space();
        if !self.in_rows || self.at_comment() || written.len() <= usual || written.contains(|c| c != ' ') {
            return self.gap(gap);
        }
        let padding = self.weightless(written[usual..].to_owned());
        self.gap(gap)
            + if matches!(gap, Gap::Space | Gap::Tight) { padding } else { self.arena.nil().flat_alt(padding) }
    }

    /// The comments before a closing bracket, which are indented with what it closes, and then `gap`.
    pub fn closing(&mut self, gap: Gap) -> Doc<'a> {
        if self.at_comment() { self.comments(true).nest(super::INDENT) + self.arena.hardline() } else { self.gap(gap) }
    }

    /// The comments at the start of a file.
    pub fn preamble(&mut self) -> Doc<'a> {
        if self.at_comment() { self.comment() + self.gap(Gap::Paragraph) } else { self.arena.nil() }
    }

    pub fn at_comment(&self) -> bool {
        self.tokens.get(self.next).is_some_and(|token| token.kind == TokenKind::Comment)
    }

    /// Whether the author put the token at `offset` on a new line.
    pub fn starts_line(&self, offset: u32) -> bool {
        self.white_space_before(self.position_of(offset)).contains(is_line_break)
    }

    /// Whether the author put the token before the one at `offset` on a new line.
    pub fn follows_line_start(&self, offset: u32) -> bool {
        self.white_space_before(self.position_of(offset) - 1).contains(is_line_break)
    }

    /// The number of spaces between the start of the line and the token at `offset`, if nothing else is there.
    pub fn indentation(&self, offset: u32) -> Option<usize> {
        let (_, line) = self.white_space_before(self.position_of(offset)).rsplit_once(is_line_break)?;
        line.bytes().all(|byte| byte == b' ').then_some(line.len())
    }

    pub fn is_one_line(&self, span: Span) -> bool {
        !self.text[span.range()].contains(is_line_break)
    }

    /// Text that does not count towards the width of its line.
    pub fn weightless(&self, text: String) -> Doc<'a> {
        let text = self.arena.alloc(pretty::Doc::OwnedText(text.into()));
        DocBuilder(self.arena, pretty::Doc::RenderLen(0, text).into())
    }

    fn comments(&mut self, mut keeps_blank: bool) -> Doc<'a> {
        let mut doc = self.arena.nil();
        while self.at_comment() {
            let is_trailing = !self.white_space().contains(is_line_break);
            doc += if is_trailing { self.weightless(BEFORE_COMMENT.into()) } else { self.line_break(keeps_blank) };
            doc += self.comment();
            keeps_blank |= !is_trailing;
        }
        doc
    }

    fn comment(&mut self) -> Doc<'a> {
        self.next += 1;
        self.weightless(self.tokens[self.next - 1].text.trim_end().to_owned())
    }

    fn line_break(&self, keeps_blank: bool) -> Doc<'a> {
        let written = with_plain_line_breaks(self.white_space());
        let has_blank =
            written.split_inclusive('\n').skip(1).any(|line| line.ends_with('\n') && line.trim().is_empty());
        // A second `hardline` would leave indentation on the blank line.
        let blank = if keeps_blank && has_blank { self.weightless("\n".into()) } else { self.arena.nil() };
        blank + self.arena.hardline()
    }

    fn position_of(&self, offset: u32) -> usize {
        self.tokens.partition_point(|token| token.start < offset as usize)
    }

    fn white_space(&self) -> &'a str {
        self.white_space_before(self.next)
    }

    fn white_space_before(&self, position: usize) -> &'a str {
        match (position.checked_sub(1), self.tokens.get(position)) {
            (Some(before), Some(token)) => &self.text[self.tokens[before].end()..token.start],
            _ => "",
        }
    }
}
