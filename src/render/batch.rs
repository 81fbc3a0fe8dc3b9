//! The rows of a batch with their results.

use super::sheet::{Cell, Format, Sheet};
use super::text::{counted, duration, number};
use super::{halt, json, runs, style};
use crate::analysis::batch::{Column, Instance, Row};
use crate::analysis::{Conclusion, Halt, Method};
use crate::search::{SolutionKind, Wanted};
use serde_json::{Value as Json, json};
use std::time::Duration;

/// What came of one row.
pub struct Outcome {
    pub conclusion: Conclusion,
    /// `solve`'s keys.
    keys: Json,
    /// The first mistake, on one line.
    error: Option<String>,
}

impl Outcome {
    pub fn of(result: Result<Instance, Halt>) -> Outcome {
        let record = |Instance { program, run }| {
            Ok(Outcome { conclusion: run.conclusion(), keys: runs::json(&program, &run)?, error: None })
        };
        result.and_then(record).unwrap_or_else(|halt| Outcome {
            conclusion: (&halt).into(),
            keys: halt::json(&halt),
            error: matches!(halt, Halt::Mistakes(_)).then(|| halt::one_line(&halt)),
        })
    }

    pub fn json(self, columns: &[Column], row: &Row) -> Json {
        let cells: Json = columns.iter().zip(&row.cells).map(|(column, cell)| (&column.name, cell.as_str())).collect();
        json::merged(json!({"row": cells, "line": row.line}), self.keys)
    }
}

/// The table's own columns, then those of the result, then the error.
pub struct Results {
    sheet: Sheet,
    format: Format,
    inputs: usize,
    keys: Vec<&'static str>,
}

impl Results {
    /// `sample` sets the widths, which cannot wait for the results.
    pub fn new(format: Format, columns: &[Column], method: &Method, sample: &[Row]) -> Results {
        let keys = keys(method, format);
        let is_taken = |heading: &str| columns.iter().any(|column| column.name.eq_ignore_ascii_case(heading));
        let heading = |key: &&str| {
            let mut heading = runs::heading(key, format);
            while is_taken(&heading) {
                heading.insert_str(0, "result_");
            }
            heading
        };
        let error = if format == Format::Text { String::new() } else { heading(&"error") };
        let headings =
            columns.iter().map(|it| it.name.clone()).chain(keys.iter().map(heading)).chain([error]).collect();
        let widest = keys.iter().map(|&key| match key {
            "status" | "best_move" => Cell::Text("limit: memory".to_owned()),
            "expanded" | "positions" | "count" => Cell::Whole(10_000_000),
            "length" | "cost" | "value" => Cell::Whole(1000),
            "seconds" => Cell::Time(Duration::from_secs(10)),
            _ => Cell::Blank,
        });
        let row = |row| inputs(row, columns.len()).chain(widest.clone()).collect();
        let sheet = Sheet::new(format, headings, &sample.iter().map(row).collect::<Vec<_>>());
        Results { sheet, format, inputs: columns.len(), keys }
    }

    pub fn header(&self) -> String {
        self.sheet.header()
    }

    pub fn line(&self, row: &Row, outcome: Outcome) -> String {
        let is_blank = |key: &str| key != "status" && outcome.error.is_some();
        let result = |key: &&str| if is_blank(key) { Cell::Blank } else { runs::cell(&outcome.keys, key, self.format) };
        let error = outcome.error.clone().map_or(Cell::Blank, Cell::Text);
        let cells = inputs(row, self.inputs).chain(self.keys.iter().map(result)).chain([error]);
        self.sheet.line(&cells.collect::<Vec<_>>())
    }
}

/// How many rows came to each conclusion.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    answered: u64,
    unsolvable: u64,
    undecided: u64,
    mistakes: u64,
}

impl Tally {
    pub fn add(&mut self, conclusion: Conclusion) {
        *match conclusion {
            Conclusion::Answered => &mut self.answered,
            Conclusion::Unsolvable => &mut self.unsolvable,
            Conclusion::Undecided(_) => &mut self.undecided,
            Conclusion::Mistake => &mut self.mistakes,
        } += 1;
    }

    pub fn rows(self) -> u64 {
        self.answered + self.unsolvable + self.undecided + self.mistakes
    }

    /// `200 rows: 199 solved, 1 in error. (1.20 s)`
    pub fn text(self, time: Duration) -> String {
        let counts = [
            (self.answered, "solved"),
            (self.unsolvable, "unsolvable"),
            (self.undecided, "undecided"),
            (self.mistakes, "in error"),
        ];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let counts: Vec<_> = counts.map(|(count, kind)| format!("{} {kind}", number(*count))).collect();
        let colon = if counts.is_empty() { "" } else { ": " };
        let (rows, time) = (style::bold(counted(self.rows(), "row")), style::dim(format!("({})", duration(time))));
        format!("{rows}{colon}{}. {time}\n", counts.join(", "))
    }
}

fn inputs(row: &Row, columns: usize) -> impl Iterator<Item = Cell> {
    (0..columns).map(|position| row.cells.get(position).cloned().map_or(Cell::Blank, Cell::Text))
}

/// CSV has all that a spreadsheet may want; the other formats must fit a page.
fn keys(method: &Method, format: Format) -> Vec<&'static str> {
    let (shown, more): (&[_], &[_]) = match method {
        Method::Game(_) => (&["value", "winner", "best_move", "positions", "seconds"], &["exact", "moves"]),
        Method::Puzzle(request) => match (request.options.wanted, request.options.solution) {
            (Wanted::Count | Wanted::All, _) => (&["count", "expanded", "seconds"], &["generated"]),
            (_, SolutionKind::Path) => {
                (&["length", "cost", "expanded", "seconds"], &["generated", "guarantee", "moves"])
            }
            (_, SolutionKind::State) => (&["length", "expanded", "seconds"], &["generated", "state"]),
        },
    };
    if format == Format::Csv { [&["status"], shown, more, &["limit"]].concat() } else { [&["status"], shown].concat() }
}
