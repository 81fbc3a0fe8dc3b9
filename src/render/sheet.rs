//! A table that is written a line at a time, as text, CSV or Markdown.

use super::markdown::escaped;
use super::table::{Column, aligned};
use super::text::{clipped, duration, number, real, width};
use super::{spreadsheet, style};
use serde_json::Value as Json;
use std::time::Duration;

/// A cell of text is cut off here, unless it is the last of its line.
const MAX_CELL_COLUMNS: usize = 40;
const MAX_LAST_CELL_COLUMNS: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Csv,
    Markdown,
}

pub struct Sheet {
    format: Format,
    headings: Vec<String>,
    columns: Vec<Column>,
}

#[derive(Debug, Clone)]
pub enum Cell {
    Blank,
    Text(String),
    Whole(u64),
    Real(f64),
    /// To two decimal places.
    Rounded(f64),
    Time(Duration),
}

impl Sheet {
    /// The columns are as wide as the rows of `sample` need.
    pub fn new(format: Format, headings: Vec<String>, sample: &[Vec<Cell>]) -> Sheet {
        let column = |(position, heading): (usize, &String)| {
            let cells = || sample.iter().filter_map(|row| row.get(position));
            let widest = cells().map(|cell| width(&cell.written(Format::Text))).fold(width(heading), usize::max);
            let is_numeric = cells().any(Cell::is_number) && !cells().any(|cell| matches!(cell, Cell::Text(_)));
            Column { width: widest.min(MAX_CELL_COLUMNS), is_numeric }
        };
        Sheet { format, columns: headings.iter().enumerate().map(column).collect(), headings }
    }

    pub fn header(&self) -> String {
        let line = self.line(&self.headings.iter().cloned().map(Cell::Text).collect::<Vec<_>>());
        match self.format {
            Format::Text => style::bold(line.trim_end()) + "\n",
            Format::Csv => line,
            Format::Markdown => {
                let rules = self.columns.iter().map(|column| if column.is_numeric { " ---: |" } else { " --- |" });
                format!("{line}|{}\n", rules.collect::<String>())
            }
        }
    }

    pub fn line(&self, cells: &[Cell]) -> String {
        let texts = cells.iter().map(|cell| cell.written(self.format));
        match self.format {
            Format::Text => {
                let room =
                    |position| if position + 1 == cells.len() { MAX_LAST_CELL_COLUMNS } else { MAX_CELL_COLUMNS };
                let texts: Vec<String> =
                    texts.enumerate().map(|(position, text)| clipped(&text, room(position))).collect();
                aligned(&texts, &self.columns) + "\n"
            }
            Format::Csv => String::from_utf8(spreadsheet::csv([texts])).expect("quoting keeps text whole"),
            Format::Markdown => {
                format!("|{}\n", texts.map(|text| format!(" {} |", escaped(&text))).collect::<String>())
            }
        }
    }
}

impl Cell {
    /// A list or an object stays JSON.
    pub fn of(value: &Json) -> Cell {
        match value {
            Json::Null => Cell::Blank,
            Json::String(text) => Cell::Text(text.clone()),
            Json::Number(number) => number.as_u64().map_or(Cell::Real(number.as_f64().unwrap_or(0.0)), Cell::Whole),
            _ => Cell::Text(value.to_string()),
        }
    }

    fn is_number(&self) -> bool {
        matches!(self, Cell::Whole(_) | Cell::Real(_) | Cell::Rounded(_))
    }

    /// CSV is for programs, and so has plain numbers.
    fn written(&self, format: Format) -> String {
        match (self, format) {
            (Cell::Blank, _) => String::new(),
            (Cell::Text(text), _) => text.clone(),
            (Cell::Whole(whole), Format::Csv) => whole.to_string(),
            (Cell::Whole(whole), _) => number(*whole),
            (Cell::Real(number), _) => real(*number),
            (Cell::Rounded(number), _) => format!("{number:.2}"),
            (Cell::Time(time), Format::Csv) => format!("{:.6}", time.as_secs_f64()),
            (Cell::Time(time), _) => duration(*time),
        }
    }
}
