//! The documents that the editor has open, laid over the files on disk.

use super::snapshot::Snapshot;
use super::uri::{path_of, uri_of};
use crate::load::{Analysis, Files, normalized};
use crate::source::{Span, with_plain_line_breaks};
use gen_lsp_types::{Location, TextDocumentPositionParams, Uri};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

pub struct Workspace<'f> {
    disk: &'f dyn Files,
    documents: BTreeMap<PathBuf, Document>,
}

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    text: String,
    /// Made when it is first needed, so a burst of edits costs one check.
    snapshot: OnceCell<Snapshot>,
    /// The editor has its diagnostics, the compiler's included.
    pub is_reported: bool,
}

impl<'f> Workspace<'f> {
    pub fn new(disk: &'f dyn Files) -> Self {
        Workspace { disk, documents: BTreeMap::new() }
    }

    pub fn update(&mut self, uri: Uri, version: i32, text: &str) {
        let (path, text) = (path_of(&uri), with_plain_line_breaks(text));
        self.documents.insert(path, Document { uri, version, text, snapshot: OnceCell::new(), is_reported: false });
        self.forget_includes();
    }

    pub fn close(&mut self, uri: &Uri) {
        self.documents.remove(&path_of(uri));
        self.forget_includes();
    }

    /// Some file has changed, so whatever includes one is checked again.
    pub fn forget_includes(&mut self) {
        for document in self.documents.values_mut() {
            if document.snapshot.get().is_some_and(Snapshot::has_includes) {
                (document.snapshot, document.is_reported) = (OnceCell::new(), false);
            }
        }
    }

    pub fn unreported(&self) -> Option<&Document> {
        self.documents.values().find(|document| !document.is_reported)
    }

    pub fn mark_reported(&mut self, uri: &Uri) {
        if let Some(document) = self.documents.get_mut(&path_of(uri)) {
            document.is_reported = true;
        }
    }

    /// `None` unless the document is open.
    pub fn snapshot(&self, uri: &Uri) -> Option<&Snapshot> {
        let (path, document) = self.documents.get_key_value(&path_of(uri))?;
        Some(document.snapshot.get_or_init(|| Snapshot::new(Analysis::new(path, &document.text, self))))
    }

    pub fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        self.documents.values().filter_map(|document| self.snapshot(&document.uri))
    }

    /// The document that a request is about, and the cursor's offset in it.
    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Option<(&Snapshot, usize)> {
        let snapshot = self.snapshot(&at.text_document.uri)?;
        Some((snapshot, snapshot.offset(at.position)))
    }

    pub fn location(&self, snapshot: &Snapshot, span: Span) -> Location {
        Location { uri: self.uri(&snapshot.path(span.file)), range: snapshot.range(span) }
    }

    /// An open document keeps the editor's own spelling of its URI.
    pub fn uri(&self, path: &Path) -> Uri {
        self.documents.get(path).map_or_else(|| uri_of(path), |document| document.uri.clone())
    }
}

impl Files for Workspace<'_> {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.documents.get(&normalized(path)).map_or_else(|| self.disk.read(path), |open| Ok(open.text.clone()))
    }
}
