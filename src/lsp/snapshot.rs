//! One version of a document, checked, with its places counted as the protocol counts them: in UTF-16 units.

use crate::check::symbols::Symbol;
use crate::load::{Analysis, normalized};
use crate::source::{FileId, Span};
use crate::syntax::ast::Declaration;
use crate::syntax::{Token, tokens};
use gen_lsp_types::{Position, Range};
use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};

pub struct Snapshot {
    pub analysis: Analysis,
    lines: FxHashMap<FileId, LineIndex>,
}

impl Snapshot {
    pub fn new(analysis: Analysis) -> Snapshot {
        let files = analysis.script.inclusions.iter().map(|inclusion| inclusion.file).chain([analysis.file]);
        let lines = files.map(|file| (file, LineIndex::new(&analysis.sources.file(file).text))).collect();
        Snapshot { analysis, lines }
    }

    pub fn text(&self) -> &str {
        &self.analysis.sources.file(self.analysis.file).text
    }

    pub fn whole(&self) -> Span {
        Span::new(self.analysis.file, 0..self.text().len())
    }

    pub fn path(&self, file: FileId) -> PathBuf {
        normalized(Path::new(&self.analysis.sources.file(file).name))
    }

    pub fn has_includes(&self) -> bool {
        self.analysis.script.has_gaps || !self.analysis.script.inclusions.is_empty()
    }

    pub fn range(&self, span: Span) -> Range {
        let lines = &self.lines[&span.file];
        let [start, end] = [span.start, span.end].map(|offset| {
            let place = lines.try_line_col(TextSize::new(offset)).and_then(|at| lines.to_wide(WideEncoding::Utf16, at));
            place.map_or(Position::default(), |place| Position { line: place.line, character: place.col })
        });
        Range { start, end }
    }

    /// A position past the end of its line or of the text means that end.
    pub fn offset(&self, position: Position) -> usize {
        let (lines, text) = (&self.lines[&self.analysis.file], self.text());
        let Some(line) = lines.line(position.line).map(std::ops::Range::<usize>::from) else { return text.len() };
        let length = text[line.clone()].trim_end_matches('\n').len();
        let wide = WideLineCol { line: position.line, col: position.character.min(length as u32) };
        let column = lines.to_utf8(WideEncoding::Utf16, wide).map_or(length, |at| length.min(at.col as usize));
        text.floor_char_boundary(line.start + column)
    }

    /// Whether the cursor is in `span` or just after it.
    pub fn touches(&self, span: Span, offset: usize) -> bool {
        span.file == self.analysis.file && (span.start as usize..=span.end as usize).contains(&offset)
    }

    /// The name at the cursor, and what it names.
    pub fn symbol_at(&self, offset: usize) -> Option<(Span, &Symbol)> {
        self.analysis.outcome.symbols.mentions().find(|&(span, _)| self.touches(span, offset))
    }

    /// The last of the document's own declarations that starts at or before the cursor, with its position in the script.
    pub fn declaration_at(&self, offset: usize) -> Option<(usize, &Declaration)> {
        let mut declarations = self.analysis.script.declarations.iter().enumerate();
        declarations.rfind(|(_, it)| it.span.file == self.analysis.file && it.span.start as usize <= offset)
    }

    /// The tokens from the start of the declaration at the cursor on.
    pub fn tokens_around(&self, offset: usize) -> impl Iterator<Item = Token<'_>> {
        tokens(self.text(), self.declaration_at(offset).map_or(0, |(_, declaration)| declaration.span.start as usize))
    }
}
