//! Renaming, which is refused if it would change what a file means.

use super::navigation::Identity;
use crate::check::symbols::{Symbol, SymbolKind};
use crate::load::{Analysis, Files, normalized};
use crate::lsp::snapshot::Snapshot;
use crate::lsp::workspace::Workspace;
use crate::source::Span;
use crate::syntax::tokens;
use gen_lsp_types::{PrepareRenameParams, Range, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

pub fn prepare_rename(workspace: &Workspace, params: PrepareRenameParams) -> Result<Range, String> {
    let (snapshot, span, _) = subject(workspace, &params.text_document_position_params)?;
    Ok(snapshot.range(span))
}

pub fn rename(workspace: &Workspace, params: RenameParams) -> Result<WorkspaceEdit, String> {
    let (snapshot, _, symbol) = subject(workspace, &params.text_document_position_params)?;
    let name = params.new_name.trim();
    if !tokens(name, 0).next().is_some_and(|token| token.is_name() && token.text == name && name != "_") {
        return Err(format!("`{name}` cannot be a name: use letters, digits and `_`, and no reserved word"));
    }
    let identity = Identity::of(snapshot, symbol);
    let is_affected = |snapshot: &&Snapshot| identity.mentions(snapshot).next().is_some();
    // An included file is checked by itself as well, since its `expect`s are left out where it is included.
    let included: BTreeMap<_, _> = (workspace.snapshots().filter(is_affected))
        .flat_map(|open| open.analysis.script.inclusions.iter().map(move |it| (open.path(it.file), it.file, open)))
        .map(|(path, file, open)| (path, &open.analysis.sources.file(file).text))
        .collect();
    let included: Vec<_> =
        included.iter().map(|(path, text)| Snapshot::new(Analysis::new(path, text, workspace))).collect();
    let affected: Vec<_> = workspace.snapshots().chain(&included).filter(is_affected).collect();

    let mut renamed = Renamed { workspace, name, old_length: identity.name.len(), places: BTreeMap::new() };
    for snapshot in &affected {
        for span in identity.mentions(snapshot) {
            renamed
                .places
                .entry(snapshot.path(span.file))
                .or_default()
                .insert(span.start as usize, snapshot.range(span));
        }
    }
    affected.iter().try_for_each(|snapshot| renamed.keeps_the_meaning_of(snapshot))?;
    let changes = renamed.places.iter().map(|(path, places)| {
        (workspace.uri(path), places.values().map(|&range| TextEdit { range, new_text: name.to_owned() }).collect())
    });
    Ok(WorkspaceEdit { changes: Some(changes.collect()), ..WorkspaceEdit::default() })
}

fn subject<'w>(
    workspace: &'w Workspace,
    at: &TextDocumentPositionParams,
) -> Result<(&'w Snapshot, Span, &'w Symbol), String> {
    let found = workspace.cursor(at).and_then(|(snapshot, offset)| Some((snapshot, snapshot.symbol_at(offset)?)));
    match found {
        None => Err("only a name that the file declares can be renamed".into()),
        Some((_, (_, symbol))) if symbol.kind == SymbolKind::Implied => {
            Err(format!("`{}` is declared by `players`, and keeps its name", symbol.name.text))
        }
        Some((snapshot, (span, symbol))) => Ok((snapshot, span, symbol)),
    }
}

/// The files as they would be afterwards.
struct Renamed<'a> {
    workspace: &'a Workspace<'a>,
    name: &'a str,
    old_length: usize,
    /// For each file, the mentions by their offsets.
    places: BTreeMap<PathBuf, BTreeMap<usize, Range>>,
}

impl Renamed<'_> {
    fn keeps_the_meaning_of(&self, before: &Snapshot) -> Result<(), String> {
        let path = before.path(before.analysis.file);
        if before.analysis.script.is_incomplete() {
            return Err(format!("mend the syntax errors of {} first, or some uses could be missed", path.display()));
        }
        let after = Analysis::new(&path, &self.read(&path).map_err(|error| error.to_string())?, self);
        let (old, new) = (&before.analysis.outcome.errors, &after.outcome.errors);
        if new.len() > old.len() {
            let added = new.iter().find(|error| old.iter().all(|old| old.message != error.message)).unwrap_or(&new[0]);
            return Err(format!("with that name, {}", added.message));
        }
        if old.is_empty() && bindings(&before.analysis) != bindings(&after) {
            return Err(format!("`{}` already means something else here, and one would hide the other", self.name));
        }
        Ok(())
    }
}

impl Files for Renamed<'_> {
    fn read(&self, path: &Path) -> io::Result<String> {
        let old = self.workspace.read(path)?;
        let (mut new, mut done) = (String::new(), 0);
        for &start in self.places.get(&normalized(path)).into_iter().flat_map(BTreeMap::keys) {
            new += old.get(done..start).ok_or_else(|| io::Error::other("a file has changed on disk; try again"))?;
            new += self.name;
            done = start + self.old_length;
        }
        Ok(new + old.get(done..).unwrap_or_default())
    }
}

/// For each mention in turn, which declaration it refers to, counted in the order of the text.
fn bindings(analysis: &Analysis) -> Vec<usize> {
    let symbols = &analysis.outcome.symbols;
    let declared: Vec<_> = symbols.all().map(|symbol| symbol.name.span).collect();
    symbols.mentions().map(|(_, symbol)| declared.partition_point(|&span| span < symbol.name.span)).collect()
}
