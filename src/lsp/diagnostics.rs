//! Errors and warnings as an editor shows them.

use super::snapshot::Snapshot;
use super::workspace::Workspace;
use crate::check::tree::Module;
use crate::compile::{Failure, Program};
use crate::limits::Limits;
use crate::source::{Diagnostic, FileId, Severity, Sources, Span};
use gen_lsp_types::{self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// What the server may use while it compiles. Past that, the editor gets the checker's diagnostics only.
const COMPILE_MEMORY: u64 = 1 << 30;

pub fn compile_limits(time: Duration) -> Limits {
    Limits { deadline: Some(Instant::now() + time), memory: Some(COMPILE_MEMORY), ..Limits::default() }
}

/// The errors and warnings that need values.
pub fn of_compiling(module: Module, sources: Sources, limits: &Limits) -> Vec<Diagnostic> {
    match Program::compile(Arc::new(module), sources, limits) {
        Ok(program) => program.warnings().to_vec(),
        Err(Failure::Mistakes(errors)) => errors,
        Err(Failure::Limit(_)) => Vec::new(),
    }
}

pub fn translate(workspace: &Workspace, snapshot: &Snapshot, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let Diagnostic { severity, message, span, labels, help, .. } = diagnostic;
    let (sources, own_file) = (&snapshot.analysis.sources, snapshot.analysis.file);
    let remark = |span, text: &str| DiagnosticRelatedInformation {
        location: workspace.location(snapshot, span),
        message: text.to_owned(),
    };
    let mut related: Vec<_> = labels.iter().map(|label| remark(label.span, &label.text)).collect();
    let mut message = help.as_ref().map_or(message.clone(), |help| format!("{message}\nhelp: {help}"));
    let shown_at = match *span {
        Some(elsewhere) if elsewhere.file != own_file => {
            let (path, line) = (snapshot.path(elsewhere.file), sources.position(elsewhere).line);
            message = format!("in {}, line {line}: {message}", path.file_name().unwrap_or_default().display());
            related.insert(0, remark(elsewhere, &diagnostic.message));
            let own_label = labels.iter().map(|label| label.span).find(|span| span.file == own_file);
            own_label.or_else(|| include_of(snapshot, elsewhere.file))
        }
        here => here,
    };
    lsp::Diagnostic {
        range: shown_at.map(|span| snapshot.range(span)).unwrap_or_default(),
        severity: Some(match severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
        }),
        source: Some("puzzle".into()),
        message: message.into(),
        related_information: Some(related),
        ..lsp::Diagnostic::default()
    }
}

/// The document's own `include` that leads to `file`. Files are numbered in the order of reading.
fn include_of(snapshot: &Snapshot, file: FileId) -> Option<Span> {
    let mut inclusions = snapshot.analysis.script.inclusions.iter();
    Some(inclusions.rfind(|it| it.path.span.file == snapshot.analysis.file && it.file <= file)?.path.span)
}
