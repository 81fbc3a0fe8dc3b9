//! Rows of text in aligned columns.

use super::{style, text};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    /// Empty for a table without one.
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Table {
        Table { header: header.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Columns of numbers are aligned to the right, and the others to the left.
    pub fn lines(&self) -> Vec<String> {
        let columns = self.rows.iter().chain([&self.header]).map(Vec::len).max().unwrap_or(0);
        let layout: Vec<Column> = (0..columns).map(|index| self.column(index)).collect();
        let header = (!self.header.is_empty()).then(|| style::bold(aligned(&self.header, &layout)));
        header.into_iter().chain(self.rows.iter().map(|row| aligned(row, &layout))).collect()
    }

    fn column(&self, index: usize) -> Column {
        let cells = || self.rows.iter().filter_map(|row| row.get(index));
        Column {
            width: cells().chain(self.header.get(index)).map(|cell| text::width(cell)).max().unwrap_or(0),
            is_numeric: cells().all(|cell| is_number_or_blank(cell)),
        }
    }
}

pub(super) struct Column {
    pub width: usize,
    pub is_numeric: bool,
}

/// One line of a table.
pub(super) fn aligned(cells: &[String], layout: &[Column]) -> String {
    let pad = |(cell, column): (&String, &Column)| match column.is_numeric {
        true => text::pad_left(cell, column.width),
        false => text::pad_right(cell, column.width),
    };
    cells.iter().zip(layout).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned()
}

fn is_number_or_blank(cell: &str) -> bool {
    anstream::adapter::strip_str(cell).flat_map(str::chars).all(|c| c.is_ascii_digit() || "+-.,%·".contains(c))
}
