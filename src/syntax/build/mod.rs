//! Turns what the grammar matched into the tree.

mod declaration;
mod expression;
mod literal;
mod precedence;
mod statement;

use super::ast::Name;
use super::errors;
use super::grammar::{Pair, Rule};
use super::{MAX_NESTING, with_stack};
use crate::source::{Diagnostic, FileId, Span};
use pest::iterators::Pairs;

pub struct Builder<'t> {
    text: &'t str,
    file: FileId,
    /// Where in `text` the match began.
    offset: usize,
    depth: usize,
}

type Built<T> = Result<T, Box<Diagnostic>>;

impl<'t> Builder<'t> {
    pub fn new(text: &'t str, file: FileId, offset: usize) -> Builder<'t> {
        Builder { text, file, offset, depth: 0 }
    }

    /// The span of `pair` without the white space that a rule takes in when it ends in a repetition.
    pub fn extent(&self, pair: &Pair) -> Span {
        let mut last = pair.clone();
        while last.as_rule() != Rule::template
            && let Some(inner) = last.clone().into_inner().next_back()
        {
            last = inner;
        }
        self.span(pair).to(self.span(&last))
    }

    fn span(&self, pair: &Pair) -> Span {
        let span = pair.as_span();
        Span::new(self.file, self.offset + span.start()..self.offset + span.end())
    }

    fn name(&self, pair: Pair) -> Name {
        Name { text: pair.as_str().into(), span: self.span(&pair) }
    }

    fn quote(&self, span: Span) -> &'t str {
        errors::excerpt(&self.text[span.range()])
    }

    /// Builds something that stands one level inside `opener`.
    fn nested<T>(&mut self, opener: Span, build: impl FnOnce(&mut Self) -> Built<T>) -> Built<T> {
        self.check_depth(opener, 1)?;
        self.depth += 1;
        let built = with_stack(|| build(self));
        self.depth -= 1;
        built
    }

    fn check_depth(&self, place: Span, more: usize) -> Built<()> {
        if self.depth + more > MAX_NESTING {
            return Err(Box::new(errors::too_deep(self.text, self.offset, Span { end: place.start, ..place })));
        }
        Ok(())
    }
}

/// The children of a pair, taken in order.
struct Parts<'t>(Pairs<'t, Rule>);

impl<'t> Parts<'t> {
    fn of(pair: Pair<'t>) -> Parts<'t> {
        Parts(pair.into_inner())
    }

    fn peek(&self) -> Option<Rule> {
        self.0.peek().map(|pair| pair.as_rule())
    }

    fn next(&mut self) -> Pair<'t> {
        self.0.next().expect("the grammar demands this part")
    }

    fn take(&mut self, rule: Rule) -> Option<Pair<'t>> {
        (self.peek() == Some(rule)).then(|| self.next())
    }

    /// The part after the next, which is a keyword or a symbol.
    fn after_token(&mut self) -> Pair<'t> {
        self.next();
        self.next()
    }

    fn run(&mut self, rule: Rule) -> impl Iterator<Item = Pair<'t>> {
        std::iter::from_fn(move || self.take(rule))
    }
}
