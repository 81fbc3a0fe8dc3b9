//! A parsed file with everything that it includes.

use super::includes::{Spliced, splice};
use super::{Files, Options, Setting};
use crate::check::tree::{Module, Name};
use crate::check::{Expectations, Outcome, Override, Request, Script, check};
use crate::source::{Diagnostic, FileId, Sources};
use crate::syntax::{self, ast::DeclarationKind};
use std::path::Path;
use std::sync::Arc;

/// It is parsed once, and may be checked many times and on many threads.
#[derive(Debug)]
pub struct Document {
    sources: Sources,
    script: Script,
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

/// All that can be said of a text that may have errors, for an editor.
#[derive(Debug)]
pub struct Analysis {
    pub sources: Sources,
    /// The text itself, as against what it includes.
    pub file: FileId,
    pub script: Script,
    /// Its errors include those of syntax, and its symbols are recorded.
    pub outcome: Outcome,
}

impl Document {
    /// Parses `text`, and what it includes. Messages call it `path`, and its includes are found relative to that.
    ///
    /// After a syntax error the rest is checked too, so that independent errors come in one run.
    pub fn parse(path: &Path, text: &str, files: &dyn Files) -> Result<Document, Rejection> {
        let spliced = splice(path, text, files);
        if spliced.errors.is_empty() {
            return Ok(Document { sources: spliced.sources, script: spliced.script });
        }
        let request = Request { expectations: Expectations::Ignored, ..Request::default() };
        let Analysis { sources, outcome, .. } = Analysis::of(spliced, &request);
        Err(Rejection { sources, errors: outcome.errors })
    }

    /// What messages call its own file.
    pub fn name(&self) -> &str {
        self.sources.files().next().map_or("", |(_, file)| &file.name)
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Those of all its files, with each `include` replaced by what it brings in.
    pub fn declarations(&self) -> &[syntax::ast::Declaration] {
        &self.script.declarations
    }

    /// The `param`s of all its files, in the order of declaration.
    pub fn params(&self) -> Vec<Name> {
        let params = self.script.declarations.iter().filter_map(|declaration| match &declaration.kind {
            DeclarationKind::Param(param) => Some(Name::from(&param.name)),
            _ => None,
        });
        params.collect()
    }

    pub fn check(&self, options: &Options) -> Result<Checked, Rejection> {
        let mut sources = self.sources.clone();
        let mut request = Request { expectations: options.expectations, ..Request::default() };
        for (origin, settings) in [("--set", &options.settings), ("column", &options.cells)] {
            for Setting { name, text } in settings {
                request.settings.push(Override { name, text: sources.add(format!("{origin} {name}"), text.as_str()) });
            }
        }
        let mut errors = Vec::new();
        for query in &options.queries {
            let file = sources.add(query.origin.as_str(), query.text.as_str());
            match syntax::parse_expression(&sources, file) {
                Ok(query) => request.queries.push(query),
                Err(error) => errors.push(*error),
            }
        }
        let outcome = check(&self.script, &sources, &request);
        errors.extend(outcome.errors);
        if errors.is_empty() {
            Ok(Checked { sources, module: Arc::new(outcome.module), warnings: outcome.warnings })
        } else {
            Err(Rejection { sources, errors })
        }
    }
}

impl Analysis {
    pub fn new(path: &Path, text: &str, files: &dyn Files) -> Analysis {
        Analysis::of(splice(path, text, files), &Request { record_symbols: true, ..Request::default() })
    }

    fn of(Spliced { file, sources, script, errors }: Spliced, request: &Request) -> Analysis {
        let mut outcome = check(&script, &sources, request);
        outcome.errors.splice(0..0, errors);
        outcome.errors.sort_by_key(|error| error.span.map(|span| (span.file, span.start)));
        Analysis { sources, file, script, outcome }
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
