//! Formatting and quick fixes.

use crate::lsp::diagnostics::translate;
use crate::lsp::workspace::Workspace;
use crate::syntax;
use gen_lsp_types::{CodeAction, CodeActionKind, CodeActionParams, DocumentFormattingParams, TextEdit, WorkspaceEdit};

/// A file with a syntax error is left as it is.
pub fn formatting(workspace: &Workspace, params: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
    let snapshot = workspace.snapshot(&params.text_document.uri)?;
    let new_text = syntax::format(&snapshot.analysis.sources, snapshot.analysis.file).ok()?;
    let is_changed = new_text != snapshot.text();
    Some(is_changed.then(|| TextEdit { range: snapshot.range(snapshot.whole()), new_text }).into_iter().collect())
}

/// For the diagnostics on the lines of the selection.
pub fn quick_fixes(workspace: &Workspace, params: CodeActionParams) -> Option<Vec<CodeAction>> {
    let snapshot = workspace.snapshot(&params.text_document.uri)?;
    let outcome = &snapshot.analysis.outcome;
    let fixes = outcome.errors.iter().chain(&outcome.warnings).filter_map(|diagnostic| {
        let span = diagnostic.span.filter(|span| span.file == snapshot.analysis.file)?;
        let (range, new_text) = (snapshot.range(span), diagnostic.replacement.clone()?);
        if range.end.line < params.range.start.line || params.range.end.line < range.start.line {
            return None;
        }
        let title = match new_text.trim() {
            "" => format!("Remove `{}`", snapshot.analysis.sources.text(span).trim()),
            new_text => format!("Write `{new_text}`"),
        };
        let changes = [(params.text_document.uri.clone(), vec![TextEdit { range, new_text }])];
        Some(CodeAction {
            title,
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![translate(workspace, snapshot, diagnostic)]),
            is_preferred: Some(true),
            edit: Some(WorkspaceEdit { changes: Some(changes.into()), ..WorkspaceEdit::default() }),
            ..CodeAction::default()
        })
    });
    Some(fixes.collect())
}
