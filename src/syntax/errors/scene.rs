//! The place where the grammar got stuck, and ways to look around it. Tokens go by their position in the passage.

use super::excerpt;
use super::passage::{Passage, starts_line};
use super::words::{ends_value, is_assignment, is_closer, is_opener, starts_value, wants_operand};
use crate::source::{Diagnostic, Span};
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::{Token, TokenKind};
use std::ops::Range;

pub struct Scene<'t> {
    pub passage: &'t Passage<'t>,
    /// The token at fault; past the last if the passage ended too early.
    pub at: usize,
    /// The same place in bytes. It may be inside the token.
    pub offset: usize,
    tried: Vec<Rule>,
}

impl<'t> Scene<'t> {
    pub fn new(passage: &'t Passage<'t>, offset: usize, tried: Vec<Rule>) -> Scene<'t> {
        Scene { passage, at: passage.tokens.partition_point(|token| token.end() <= offset), offset, tried }
    }

    pub fn expects(&self, rule: Rule) -> bool {
        self.tried.contains(&rule)
    }

    pub fn expects_value(&self) -> bool {
        [Rule::expression, Rule::number, Rule::set, Rule::state_index].into_iter().any(|rule| self.expects(rule))
    }

    pub fn expects_name(&self) -> bool {
        !self.expects_value() && [Rule::name, Rule::binders, Rule::binder].into_iter().any(|rule| self.expects(rule))
    }

    pub fn expects_closer(&self) -> bool {
        [Rule::CLOSE_PAREN, Rule::CLOSE_BRACKET, Rule::CLOSE_BRACE].into_iter().any(|rule| self.expects(rule))
    }

    /// A whole value stands just before the fault.
    pub fn after_value(&self) -> bool {
        self.expects(Rule::ADD) || self.expects(Rule::AND)
    }

    pub fn token(&self, at: usize) -> Option<&'t Token<'t>> {
        self.passage.tokens.get(at)
    }

    /// Empty where there is no token.
    pub fn word(&self, at: usize) -> &'t str {
        self.token(at).map_or("", |token| token.text)
    }

    pub fn is(&self, at: usize, test: fn(&Token<'t>) -> bool) -> bool {
        self.token(at).is_some_and(test)
    }

    pub fn is_kind(&self, at: usize, kind: TokenKind) -> bool {
        self.token(at).is_some_and(|token| token.kind == kind)
    }

    pub fn found(&self) -> &'t str {
        self.word(self.at)
    }

    /// The position `count` tokens before the fault, at which there may be none.
    pub fn back(&self, count: usize) -> usize {
        self.at.checked_sub(count).unwrap_or(self.passage.tokens.len())
    }

    pub fn previous(&self) -> &'t str {
        self.word(self.back(1))
    }

    /// The declaration's first word.
    pub fn keyword(&self) -> &'t str {
        if self.passage.is_declaration { self.word(0) } else { "" }
    }

    /// Also true past the last token.
    pub fn starts_line(&self, at: usize) -> bool {
        self.token(at).is_none_or(|token| starts_line(self.passage.text, token.start))
    }

    /// The first token on the line of the token `at`.
    pub fn line_start(&self, at: usize) -> usize {
        (0..=at).rfind(|&at| self.starts_line(at)).unwrap_or(0)
    }

    /// The first token on a later line than the token `at`.
    pub fn line_end(&self, at: usize) -> usize {
        (at + 1..).find(|&at| self.starts_line(at)).unwrap_or(at)
    }

    /// No white space stands before the token.
    pub fn touches_previous(&self, at: usize) -> bool {
        at > 0 && self.token(at).is_some_and(|token| self.passage.tokens[at - 1].end() == token.start)
    }

    pub fn span(&self, tokens: Range<usize>) -> Span {
        let all = &self.passage.tokens;
        let bytes = match all.get(tokens.start..tokens.end.min(all.len())) {
            Some([first, .., last]) => first.start..last.end(),
            Some([only]) => only.range(),
            _ => all.last().map_or(0..0, Token::range),
        };
        Span::new(self.passage.file, bytes)
    }

    pub fn span_of(&self, at: usize) -> Span {
        self.span(at..at + 1)
    }

    pub fn source(&self, tokens: Range<usize>) -> &'t str {
        let is_empty = tokens.start >= tokens.end.min(self.passage.tokens.len());
        if is_empty { "" } else { &self.passage.text[self.span(tokens).range()] }
    }

    pub fn quote(&self, tokens: Range<usize>) -> &'t str {
        excerpt(self.source(tokens))
    }

    pub fn quote_rest(&self, from: usize) -> &'t str {
        self.quote(from..self.passage.tokens.len())
    }

    pub fn quote_one(&self, at: usize) -> &'t str {
        excerpt(self.word(at))
    }

    /// An error at the token at fault.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span_of(self.at), message)
    }

    /// The tokens before `end`, nearest first, that no bracket hides from it. The last is the bracket round them.
    pub fn siblings_before(&self, end: usize) -> impl Iterator<Item = usize> {
        let mut depth = 0;
        (0..end)
            .rev()
            .map_while(move |at| {
                let word = self.word(at);
                let before = depth;
                depth += i32::from(is_closer(word)) - i32::from(is_opener(word));
                (before >= 0).then_some((depth <= 0).then_some(at))
            })
            .flatten()
    }

    /// The tokens from `start` on that no bracket hides from it. The last is the bracket round them.
    pub fn siblings_from(&self, start: usize) -> impl Iterator<Item = usize> {
        let mut depth = 0;
        (start..self.passage.tokens.len())
            .map_while(move |at| {
                let word = self.word(at);
                let before = depth;
                depth += i32::from(is_opener(word)) - i32::from(is_closer(word));
                (before >= 0).then_some((before == 0).then_some(at))
            })
            .flatten()
    }

    /// The innermost bracket that is open at the fault.
    pub fn opener(&self) -> Option<usize> {
        let mut depth = 0;
        (0..self.at).rfind(|&at| {
            depth += i32::from(is_closer(self.word(at))) - i32::from(is_opener(self.word(at)));
            depth < 0
        })
    }

    /// The nearest word before the fault, in the same brackets, that passes `test`.
    pub fn earlier(&self, test: fn(&str) -> bool) -> Option<usize> {
        self.siblings_before(self.at).find(|&at| test(self.word(at)))
    }

    /// Where the expression starts that ends before `end`, going back no further than a word that `stops`.
    pub fn value_start(&self, end: usize, stops: fn(&str) -> bool) -> usize {
        let mut start = end;
        for at in self.siblings_before(end) {
            let word = self.word(at);
            let encloses = is_opener(word) && self.siblings_from(at + 1).last().is_none_or(|closer| closer >= end);
            let is_applied = matches!(self.word(start), "(" | "[") && self.touches_previous(start);
            let is_apart = start < end && self.is(start - 1, ends_value) && self.is(start, starts_value) && !is_applied;
            if encloses || is_apart || stops(word) || separates(word) {
                break;
            }
            start = at;
        }
        start
    }

    /// Where the expression ends that starts at `start`, going no further than a word that `stops`.
    pub fn value_end(&self, start: usize, stops: fn(&str) -> bool) -> usize {
        let ends = |&at: &usize| {
            let word = self.word(at);
            let is_new_line = at > start && self.starts_line(at) && !wants_operand(self.word(at - 1));
            let is_block = word == "{" && at > start && self.is(at - 1, ends_value);
            is_closer(word) || is_new_line || is_block || stops(word) || separates(word)
        };
        self.siblings_from(start).find(ends).unwrap_or(self.passage.tokens.len())
    }
}

fn separates(word: &str) -> bool {
    is_assignment(word) || matches!(word, "," | ";" | ":" | "for" | "where" | "if" | "then" | "else")
}
