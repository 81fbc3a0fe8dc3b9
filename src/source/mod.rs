//! Source texts, places in them, and what is said about those places.

mod diagnostic;
mod landmarks;
mod quoting;
mod text;

pub use diagnostic::{Diagnostic, Label, Severity, thousands};
pub use quoting::{cut_short, on_one_line};
pub use text::{NotText, decode, encode_like, with_plain_line_breaks, with_plain_spaces};

use landmarks::Landmarks;
use std::sync::OnceLock;

/// Every text that one model was read from: its file, the files it includes, and expressions from the command line.
#[derive(Debug, Clone, Default)]
pub struct Sources {
    files: Vec<std::sync::Arc<SourceFile>>,
}

#[derive(Debug)]
pub struct SourceFile {
    /// What messages call the text: a path as the user gave it, or a description such as `--set N`.
    pub name: String,
    pub text: String,
    landmarks: OnceLock<Landmarks>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// A range of bytes in one source text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

/// A place as people count it: lines and characters, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        self.files.push(SourceFile { name: name.into(), text: text.into(), landmarks: OnceLock::new() }.into());
        FileId(self.files.len() as u32 - 1)
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }

    /// In the order in which they were added.
    pub fn files(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        (0..).map(FileId).zip(self.files.iter().map(|file| &**file))
    }

    pub fn text(&self, span: Span) -> &str {
        &self.file(span.file).text[span.range()]
    }

    /// Where `span` starts.
    pub fn position(&self, span: Span) -> Position {
        let file = self.file(span.file);
        file.landmarks.get_or_init(|| Landmarks::of(&file.text)).position(&file.text, span.start as usize)
    }
}

impl Span {
    pub fn new(file: FileId, range: std::ops::Range<usize>) -> Span {
        Span { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}
