//! Cuts a table's text into records and cells.

use csv::{Reader, ReaderBuilder, StringRecord};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Tab,
    Semicolon,
    Bar,
    Comma,
    /// Any run of white space.
    Spaces,
}

impl Separator {
    /// The less likely a character is to occur inside a cell, the earlier it comes.
    pub const ALL: [Separator; 5] =
        [Separator::Tab, Separator::Semicolon, Separator::Bar, Separator::Comma, Separator::Spaces];

    pub fn name(self) -> &'static str {
        match self {
            Separator::Tab => "tab",
            Separator::Semicolon => "semicolon",
            Separator::Bar => "bar",
            Separator::Comma => "comma",
            Separator::Spaces => "space",
        }
    }

    fn byte(self) -> u8 {
        match self {
            Separator::Tab => b'\t',
            Separator::Semicolon => b';',
            Separator::Bar => b'|',
            Separator::Comma => b',',
            Separator::Spaces => b' ',
        }
    }
}

/// The records that are not blank.
pub(super) struct Records<'a> {
    separator: Separator,
    /// What `reader` was given, and how much of that has been read.
    text: &'a str,
    read: usize,
    reader: Reader<&'a [u8]>,
    /// The number of the line at `read`.
    line: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Record {
    pub line: usize,
    /// Trimmed, unless they stand in quotes.
    pub cells: Vec<String>,
    /// A quote is not closed. The record is then its first line alone, so that it does not swallow the others.
    pub has_open_quote: bool,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Records<'a> {
        let mut builder = ReaderBuilder::new();
        let reader = builder.delimiter(separator.byte()).has_headers(false).flexible(true).from_reader(text.as_bytes());
        Records { separator, text, read: 0, reader, line: 1 }
    }

    fn next_record(&mut self) -> Option<Record> {
        let mut fields = StringRecord::new();
        self.reader.read_record(&mut fields).ok().filter(|&has_record| has_record)?;
        let end = self.reader.position().byte() as usize;
        let with_blanks = &self.text[std::mem::replace(&mut self.read, end)..end];
        let written = with_blanks.trim_start_matches('\n');
        let line = self.line + with_blanks.len() - written.len();
        self.line = line + written.matches('\n').count();
        if let Some(cells) = self.cells(&fields, written) {
            return Some(Record { line, cells, has_open_quote: false });
        }
        let rest = &self.text[end - written.len()..];
        let (first_line, rest) = rest.split_once('\n').unwrap_or((rest, ""));
        *self = Records { line: line + 1, ..Records::new(rest, self.separator) };
        Some(Record { line, cells: vec![first_line.to_owned()], has_open_quote: true })
    }

    /// Follows the fields through the text that they were read from, since the reader does not say which were quoted.
    fn cells(&self, fields: &StringRecord, written: &str) -> Option<Vec<String>> {
        let (mut cells, mut at) = (Vec::new(), 0);
        let is_quote = |at: usize| written.as_bytes().get(at) == Some(&b'"');
        for field in fields {
            if is_quote(at) {
                let closing = |content: &str| at + 1 + content.len() + content.matches('"').count();
                let content = [field, field.trim_end()].into_iter().find(|content| is_quote(closing(content)))?;
                at = closing(field) + 1;
                cells.push(content.to_owned());
            } else if self.separator == Separator::Spaces {
                at += field.len();
                cells.extend(field.split_whitespace().map(str::to_owned));
            } else {
                at += field.len();
                cells.push(field.trim().to_owned());
            }
            at += 1;
        }
        Some(cells)
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        std::iter::from_fn(|| self.next_record()).find(|record| record.cells.iter().any(|cell| !cell.is_empty()))
    }
}

impl Record {
    /// Brings a record that is too long down to `width` cells, if the excess is empty or lies within brackets, as in
    /// `[4, 3]` written without quotes.
    pub fn fitted(mut self, width: usize, separator: Separator) -> Record {
        while self.cells.len() > width && self.cells.last().is_some_and(String::is_empty) {
            self.cells.pop();
        }
        if self.cells.len() > width {
            let (mut cells, mut depth) = (Vec::<String>::new(), 0);
            for piece in self.cells {
                let opens = piece.matches(['[', '(', '{']).count();
                let closes = piece.matches([']', ')', '}']).count();
                match cells.last_mut() {
                    Some(open) if depth > 0 => open.extend([separator.byte().into()].into_iter().chain(piece.chars())),
                    _ => cells.push(piece),
                }
                depth = (depth + opens).saturating_sub(closes);
            }
            self.cells = cells;
        }
        // After `, ` the reader takes quotes for text.
        for cell in &mut self.cells {
            if let Some(inside) = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'))
                && !inside.contains('"')
            {
                *cell = inside.to_owned();
            }
        }
        self
    }
}
