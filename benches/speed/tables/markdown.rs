//! Prints a Markdown table row by row.

use crate::job::Run;

/// A table that appears with its first row, so that one whose rows are all filtered out leaves no trace.
pub struct Table<const COLUMNS: usize> {
    title: Option<&'static str>,
    headings: [&'static str; COLUMNS],
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(title: &'static str, headings: [&'static str; COLUMNS]) -> Self {
        Self { title: Some(title), headings }
    }

    pub fn row(&mut self, cells: [&str; COLUMNS]) {
        if let Some(title) = self.title.take() {
            println!("\n## {title}\n");
            print_row(self.headings);
            print_row(["---"; COLUMNS]);
        }
        print_row(cells);
    }
}

pub fn milliseconds(run: &Run) -> String {
    format!("{:.1} ms", run.time.as_secs_f64() * 1e3)
}

pub fn speedup(run: &Run, over: &Run) -> String {
    format!("{:.2}×", run.times_as_fast_as(over))
}

fn print_row<const COLUMNS: usize>(cells: [&str; COLUMNS]) {
    println!("| {} |", cells.join(" | "));
}
