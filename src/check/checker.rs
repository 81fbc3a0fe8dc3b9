//! The state of one check, and its order of work.

use super::declarations::{Progress, Replacements};
use super::expressions::Defs;
use super::scope::{Frame, Globals};
use super::symbols::Symbols;
use super::tree::{Expr, Module};
use super::{MAX_DIAGNOSTICS, Outcome, Request, Script};
use crate::source::{Diagnostic, Severity, Sources, Span};

pub(super) struct Checker<'a> {
    pub script: &'a Script,
    pub sources: &'a Sources,
    pub request: &'a Request<'a>,
    pub module: Module,
    pub globals: Globals<'a>,
    pub frame: Frame,
    pub defs: Defs<'a>,
    pub replacements: Replacements<'a>,
    pub progress: Progress,
    pub symbols: Symbols,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Counts every error met, also those left unreported as repetitions.
    pub mistakes: usize,
}

impl<'a> Checker<'a> {
    pub fn new(script: &'a Script, sources: &'a Sources, request: &'a Request<'a>) -> Self {
        Checker {
            script,
            sources,
            request,
            module: Module::default(),
            globals: Globals::default(),
            frame: Frame::default(),
            defs: Defs::default(),
            replacements: Replacements::default(),
            progress: Progress::default(),
            symbols: Symbols::default(),
            errors: Vec::new(),
            warnings: Vec::new(),
            mistakes: 0,
        }
    }

    pub fn run(mut self) -> Outcome {
        self.gather_globals();
        self.gather_replacements();
        for (position, declaration) in self.script.declarations.iter().enumerate() {
            self.frame = Frame::at(position);
            self.declaration(declaration);
        }
        self.expectations();
        for query in &self.request.queries {
            self.frame = Frame::at(self.script.declarations.len());
            let query = self.expr(query);
            self.module.queries.push(query);
        }
        self.warn_of_the_whole_file();

        self.errors.sort_by_key(|error| error.span.map(|span| (span.file, span.start)));
        self.warnings.sort_by_key(|warning| warning.span);
        Outcome { module: self.module, errors: self.errors, warnings: self.warnings, symbols: self.symbols }
    }

    /// Keeps one error and one warning for a place, however often that place is checked.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        let list = match diagnostic.severity {
            Severity::Warning => &mut self.warnings,
            Severity::Error => {
                self.mistakes += 1;
                &mut self.errors
            }
        };
        let is_new = |old: &Diagnostic| old.span.is_none() || old.span != diagnostic.span;
        if list.len() < MAX_DIAGNOSTICS && list.iter().all(is_new) {
            list.push(diagnostic);
        }
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.report(Diagnostic::error(span, message).help(help));
    }

    /// Reports an error, and gives what stands in for the expression at `span`.
    pub fn reject(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) -> Expr {
        self.error(span, message, help);
        Expr::invalid(span)
    }
}
