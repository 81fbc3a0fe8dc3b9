//! From a parsed document to a program, with every way to fail as a [`Halt`].

use super::Halt;
use crate::compile::Program;
use crate::limits::Limits;
use crate::load::{Checked, Document, Options};
use crate::source::Diagnostic;

pub struct Prepared {
    pub program: Program,
    /// The checker's and the compiler's, in the order of the text. They point into the program's sources.
    pub warnings: Vec<Diagnostic>,
}

/// Checks and compiles.
pub fn prepare(document: &Document, options: &Options, limits: &Limits) -> Result<Prepared, Halt> {
    let Checked { sources, module, mut warnings } = document.check(options)?;
    let program =
        Program::compile(module, sources.clone(), limits).map_err(|failure| Halt::failure(&sources, failure))?;
    warnings.extend_from_slice(program.warnings());
    warnings.sort_by_key(|warning| warning.span);
    Ok(Prepared { program, warnings })
}
