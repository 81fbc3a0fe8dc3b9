//! Turns findings into text and JSON. It does no I/O and knows nothing of how they were found.
//!
//! Text carries colour as escape sequences, which the command line strips where they are not wanted.

pub mod audit;

pub mod batch;

mod blockage;

pub mod census;

pub mod diagnostic;

pub mod difference;

pub mod drawing;

mod excerpt;

pub mod finding;

pub mod games;

pub mod grades;

pub mod json;

mod markdown;

mod names;

pub mod notation;

pub mod page;

pub mod path;

pub mod picture;

pub mod halt;

mod route;

pub mod runs;

pub mod sheet;

pub mod spreadsheet;

pub mod review;

pub mod statistics;

pub mod style;

pub mod table;

pub mod text;

pub mod trace;

pub mod unsolvable;

pub mod verification;

/// A model's title and a blank line, if it has one.
pub fn title(module: &crate::check::tree::Module) -> String {
    module.title.as_ref().map(|title| style::bold(text::clipped(title, 200)) + "\n\n").unwrap_or_default()
}
