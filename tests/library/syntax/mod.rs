//! The parser, its messages and the formatter.

mod formatter;
mod generator;
mod limits;
mod messages;
mod reading;

use puzzle::source::Sources;
use puzzle::syntax::{Parsed, parse_file};

fn parse(text: &str) -> Parsed {
    let mut sources = Sources::default();
    let file = sources.add("model.puz", text);
    parse_file(&sources, file)
}

/// `None` if the text does not parse.
fn format(text: &str) -> Option<String> {
    let mut sources = Sources::default();
    let file = sources.add("model.puz", text);
    puzzle::syntax::format(&sources, file).ok()
}

/// The tree of a text that must parse, without its spans.
#[track_caller]
fn shape(text: &str) -> String {
    let parsed = parse(text);
    assert!(parsed.errors.is_empty(), "{:?} in:\n{text}", parsed.errors);
    let tree = format!("{:?}", parsed.file);
    let mut pieces = tree.split("Span { file");
    pieces.next().into_iter().chain(pieces.map(|piece| piece.split_once('}').unwrap().1)).collect()
}
