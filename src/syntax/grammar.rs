//! The parser that pest generates from `grammar/puz.pest`.

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use std::ops::Range;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/puz.pest"]
struct Grammar;

pub type Pair<'t> = pest::iterators::Pair<'t, Rule>;

/// Enough for [`MAX_NESTING`](super::MAX_NESTING) levels of any construct, in an unoptimised build too.
const DEEP_STACK: usize = 16 << 20;

#[derive(Debug)]
pub enum Failure {
    /// The farthest place that the grammar reached, and the rules that it tried there.
    Stuck {
        at: usize,
        tried: Vec<Rule>,
    },
    TooDeep,
}

/// Matches `rule` at the start of `text[range]`. The pair's offsets count from there, a failure's from the start of
/// `text`.
pub fn matched(rule: Rule, text: &str, range: Range<usize>) -> Result<Pair<'_>, Failure> {
    let attempt = || match Grammar::parse(rule, &text[range.clone()]) {
        Ok(mut pairs) => Ok(pairs.next().expect("an entry point yields a pair")),
        Err(error) => Err(match (error.variant, error.location) {
            (ErrorVariant::ParsingError { positives, .. }, InputLocation::Pos(at)) => {
                Failure::Stuck { at: range.start + at, tried: positives }
            }
            // pest's only error of its own is that the stack is nearly used up.
            _ => Failure::TooDeep,
        }),
    };
    match attempt() {
        Err(Failure::TooDeep) => stacker::grow(DEEP_STACK, attempt),
        outcome => outcome,
    }
}
