//! From text to a checked module: reads a file with its includes once, then checks it as often as needed.

mod document;
mod files;
mod includes;
mod options;

pub use crate::check::Expectations;
pub use document::{Analysis, Checked, Document, Rejection};
pub use files::{Files, NoFiles, normalized};
pub use includes::{MAX_INCLUDE_DEPTH, MAX_INCLUDED_BYTES, MAX_INCLUDES};
pub use options::{Options, Query, Setting};

use crate::compile::{Failure, Program};
use crate::limits::Limits;
use std::path::Path;

/// Parses, checks and compiles a text that includes nothing, with its `param`s at their defaults.
pub fn program(text: &str) -> Result<Program, Rejection> {
    let document = Document::parse(Path::new("model.puz"), text, &NoFiles)?;
    let Checked { sources, module, .. } = document.check(&Options::default())?;
    Program::compile(module, sources.clone(), &Limits::default()).map_err(|failure| match failure {
        Failure::Mistakes(errors) => Rejection { sources, errors },
        Failure::Limit(_) => unreachable!("the default limits allow everything"),
    })
}
