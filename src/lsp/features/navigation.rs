//! From a name to its declaration and its uses.

use crate::check::symbols::Symbol;
use crate::lsp::snapshot::Snapshot;
use crate::lsp::workspace::Workspace;
use crate::source::Span;
use gen_lsp_types::{DefinitionParams, DocumentHighlight, DocumentHighlightParams, Location, ReferenceParams};
use std::path::PathBuf;
use std::sync::Arc;

/// On the path of an `include`, it leads to that file.
pub fn definition(workspace: &Workspace, params: DefinitionParams) -> Option<Location> {
    let (snapshot, offset) = workspace.cursor(&params.text_document_position_params)?;
    let included = snapshot.analysis.script.inclusions.iter().find(|it| snapshot.touches(it.path.span, offset));
    let target = match included {
        Some(inclusion) => Span::new(inclusion.file, 0..0),
        None => snapshot.symbol_at(offset)?.1.name.span,
    };
    Some(workspace.location(snapshot, target))
}

/// In every open document, and in what those include.
pub fn references(workspace: &Workspace, params: ReferenceParams) -> Option<Vec<Location>> {
    let (snapshot, offset) = workspace.cursor(&params.text_document_position_params)?;
    let (_, symbol) = snapshot.symbol_at(offset)?;
    let (identity, declaration) = (Identity::of(snapshot, symbol), workspace.location(snapshot, symbol.name.span));
    let mut found = Vec::new();
    for snapshot in workspace.snapshots() {
        found.extend(identity.mentions(snapshot).map(|span| workspace.location(snapshot, span)));
    }
    found.retain(|location| params.context.include_declaration || *location != declaration);
    found.sort_by(|left, right| (&left.uri.0, left.range).cmp(&(&right.uri.0, right.range)));
    found.dedup();
    Some(found)
}

pub fn highlights(workspace: &Workspace, params: DocumentHighlightParams) -> Option<Vec<DocumentHighlight>> {
    let (snapshot, offset) = workspace.cursor(&params.text_document_position_params)?;
    let identity = Identity::of(snapshot, snapshot.symbol_at(offset)?.1);
    let here = identity.mentions(snapshot).filter(|span| span.file == snapshot.analysis.file);
    Some(here.map(|span| DocumentHighlight { range: snapshot.range(span), kind: None }).collect())
}

/// What makes a symbol the same one in the snapshots of two documents.
pub(super) struct Identity {
    pub path: PathBuf,
    pub start: u32,
    pub name: Arc<str>,
}

impl Identity {
    pub fn of(snapshot: &Snapshot, symbol: &Symbol) -> Identity {
        let name = &symbol.name;
        Identity { path: snapshot.path(name.span.file), start: name.span.start, name: name.text.clone() }
    }

    pub fn mentions<'s>(&'s self, snapshot: &'s Snapshot) -> impl Iterator<Item = Span> + 's {
        snapshot.analysis.outcome.symbols.mentions().filter_map(|(span, Symbol { name, .. })| {
            (name.span.start == self.start && name.text == self.name && snapshot.path(name.span.file) == self.path)
                .then_some(span)
        })
    }
}
