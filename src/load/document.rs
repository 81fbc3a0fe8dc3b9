//! A parsed file with everything that it includes.

use super::{Files, Options};
use crate::check::tree::{Module, Name};
use crate::source::{Diagnostic, Sources};
use std::path::Path;
use std::sync::Arc;

/// It is parsed once, and may be checked many times and on many threads.
#[derive(Debug)]
pub struct Document {
    sources: Sources,
}

/// A module without errors, ready for `Program::compile`.
#[derive(Debug, Clone)]
pub struct Checked {
    /// The document's texts, and those of the settings and queries.
    pub sources: Sources,
    pub module: Arc<Module>,
    pub warnings: Vec<Diagnostic>,
}

/// At least one error, and the texts that the errors point into.
#[derive(Debug, Clone)]
pub struct Rejection {
    pub sources: Sources,
    pub errors: Vec<Diagnostic>,
}

impl Document {
    /// Parses `text`, and what it includes. Messages call it `path`, and its includes are found relative to that.
    pub fn parse(_path: &Path, _text: &str, _files: &dyn Files) -> Result<Document, Rejection> {
        todo!()
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The `param`s of all its files, in the order of declaration.
    pub fn params(&self) -> Vec<Name> {
        todo!()
    }

    pub fn check(&self, _options: &Options) -> Result<Checked, Rejection> {
        todo!()
    }
}

/// One line for each error, as `file:line:column: message`.
impl std::fmt::Display for Rejection {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        for error in &self.errors {
            if let Some(span) = error.span {
                let position = self.sources.position(span);
                write!(f, "{}:{}:{}: ", self.sources.file(span.file).name, position.line, position.column)?;
            }
            writeln!(f, "{}", error.message)?;
        }
        Ok(())
    }
}

impl std::error::Error for Rejection {}
