//! Finds a table's separator and header, and then reads its rows one at a time.

use super::columns::{self, Column};
use super::records::{Record, Records, Separator};
use crate::analysis::Halt;
use crate::analysis::reasons::shortened;
use crate::check::tree::Module;
use crate::source::{Diagnostic, Severity};
use std::cmp::Reverse;

/// The header is among this many first records, and this many after it show the separator.
const SAMPLE: usize = 30;
/// A line with more cells than this is not taken for a header.
const MOST_COLUMNS: usize = 1000;

pub struct Table<'a> {
    pub columns: Vec<Column>,
    /// Their places are in the model.
    pub warnings: Vec<Diagnostic>,
    text: &'a str,
    separator: Separator,
    /// How many records come before the rows: the header, and any titles above it.
    skipped: usize,
}

/// What the caller knows of a table. The rest is found out.
#[derive(Debug, Clone, Default)]
pub struct Layout {
    /// The names of the columns, for a table without a header.
    pub names: Option<Vec<String>>,
    pub separator: Option<Separator>,
}

#[derive(Debug, Clone)]
pub struct Row {
    /// Where it starts in the table's text.
    pub line: usize,
    /// One for each column, unless there is a mistake.
    pub cells: Vec<String>,
    pub mistake: Option<Diagnostic>,
}

impl<'a> Table<'a> {
    /// Of all the ways to read `text`, takes the one that sets the most `param`s, and then has the most whole rows.
    pub fn read(text: &'a str, layout: &Layout, module: &Module) -> Result<Table<'a>, Halt> {
        let Some(first_line) = text.lines().map(str::trim).find(|line| !line.is_empty()) else {
            return Err(Halt::usage("the table is empty", "it needs a row for each instance"));
        };
        let separators = Separator::ALL.into_iter().filter(|&each| layout.separator.is_none_or(|given| given == each));
        let readings = separators.flat_map(|separator| Table::readings(text, separator, layout, module));
        let params_set = |table: &Table| table.columns.iter().filter(|column| column.sets_param()).count();
        let best = readings
            .filter(|table| params_set(table) > 0)
            .min_by_key(|table| Reverse((params_set(table), table.whole_rows_in_sample())));
        let table = best.ok_or_else(|| sets_nothing(first_line, layout, module))?;
        if let Some(name) = columns::repeated_name(&table.columns) {
            return Err(Halt::usage(format!("two columns are named `{}`", shortened(name)), "rename one of them"));
        }
        if let (Some(names), 0, Some(first)) = (&layout.names, table.whole_rows_in_sample(), table.rows().next()) {
            let (count, line) = (names.len(), first.line);
            let message =
                format!("`--columns` has {count} names, and the rows from line {line} on have another number of cells");
            return Err(Halt::usage(message, "name every column, in order, even those that set no `param`"));
        }
        if let Some(line) = table.line_that_spaces_fit_too().filter(|_| layout.separator.is_none()) {
            let message = format!("commas and spaces both cut line {line} into {} cells", table.columns.len());
            return Err(Halt::usage(message, "say which is meant, with `--separator comma` or `--separator space`"));
        }
        let mut warnings = columns::near_misses(&table.columns, module);
        if table.rows().next().is_none() {
            warnings.push(Diagnostic { severity: Severity::Warning, ..Diagnostic::unplaced("the table has no rows") });
        }
        Ok(Table { warnings, ..table })
    }

    /// Each call starts from the first.
    pub fn rows(&self) -> impl Iterator<Item = Row> + Send {
        let records = Records::new(self.text, self.separator).skip(self.skipped);
        let fitted = records.map(|record| record.fitted(self.columns.len(), self.separator));
        fitted.filter(|record| !self.is_comment(record) && !self.is_header(record)).map(|record| self.row(record))
    }

    /// One for each record that may be the header.
    fn readings(text: &'a str, separator: Separator, layout: &Layout, module: &Module) -> Vec<Table<'a>> {
        let table = |names: &[String], skipped| Table {
            columns: Column::named(names, module),
            warnings: Vec::new(),
            text,
            separator,
            skipped,
        };
        let headers = Records::new(text, separator).take(SAMPLE).map(|record| header(record, separator));
        let mut headers = headers.zip(1..).filter(|(names, _)| names.len() <= MOST_COLUMNS);
        let Some(given) = &layout.names else {
            return headers.map(|(names, skipped)| table(&names, skipped)).collect();
        };
        let is_given = |names: &[String]| names.join(",").to_lowercase() == given.join(",").to_lowercase();
        vec![table(given, headers.find(|(names, _)| is_given(names)).map_or(0, |(_, skipped)| skipped))]
    }

    fn whole_rows_in_sample(&self) -> usize {
        self.rows().take(SAMPLE).filter(|row| row.mistake.is_none()).count()
    }

    /// With no header to show the separator, `a 1,2` may be `a` and `1,2`, or `a 1` and `2`.
    fn line_that_spaces_fit_too(&self) -> Option<usize> {
        let rival =
            Table { columns: self.columns.clone(), warnings: Vec::new(), separator: Separator::Spaces, ..*self };
        let is_whole = |row: &Row| row.mistake.is_none() && row.cells.iter().all(|cell| !cell.ends_with(','));
        let lines: Vec<_> = rival.rows().take(SAMPLE).filter(is_whole).map(|row| row.line).collect();
        let is_in_doubt = self.separator == Separator::Comma && self.skipped == 0;
        lines.first().copied().filter(|_| is_in_doubt && lines.len() >= self.whole_rows_in_sample())
    }

    /// A value may begin with `#` too, as a wall does, so a comment is what cannot well be a row.
    fn is_comment(&self, record: &Record) -> bool {
        let first = record.cells[0].as_str();
        let is_remark = (first == "#" || first.starts_with("# ")) && !self.columns[0].sets_param();
        is_remark || first.starts_with('#') && record.cells.len() != self.columns.len()
    }

    /// Tables that were joined end to end repeat it. With one column, it may as well be a value.
    fn is_header(&self, record: &Record) -> bool {
        self.columns.len() > 1 && record.cells.iter().eq(self.columns.iter().map(|column| &column.name))
    }

    fn row(&self, Record { line, cells, has_open_quote }: Record) -> Row {
        let (found, wanted, separator) = (cells.len(), self.columns.len(), self.separator.name());
        let mistake = if has_open_quote {
            let help = "close it, and write a quote inside a quoted cell twice";
            Some(
                Diagnostic::unplaced(format!("a quote on line {line} is not closed at the end of its cell")).help(help),
            )
        } else if found != wanted {
            let noun = if found == 1 { "cell" } else { "cells" };
            let help = format!("each column needs a cell; put quotes around one that holds a {separator}");
            Some(Diagnostic::unplaced(format!("line {line} has {found} {noun} instead of {wanted}")).help(help))
        } else {
            None
        };
        Row { line, cells, mistake }
    }
}

/// The names in a record, without the empty ones at its end.
fn header(record: Record, separator: Separator) -> Vec<String> {
    let width = record.cells.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let names = record.fitted(width, separator).cells.into_iter();
    names.map(|name| name.trim().to_owned()).collect()
}

fn sets_nothing(first_line: &str, layout: &Layout, module: &Module) -> Halt {
    let params: Vec<_> = columns::params(module).map(|param| format!("`{}`", param.name.text)).collect();
    let offer = format!("the file has {}", params.join(", "));
    match layout.names {
        _ if params.is_empty() => {
            Halt::usage("the file has no `param` for a column to set", "declare what varies, as in `param N = 3`")
        }
        Some(_) => Halt::usage("no name in `--columns` is that of a `param`", offer),
        None => Halt::usage(
            format!("no column is named like a `param`; the table begins with `{}`", shortened(first_line)),
            format!("{offer}; `--columns a,b,c` names the columns of a table without a header"),
        ),
    }
}
