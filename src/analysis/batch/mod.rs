//! Solves one instance of a model for each row of a table.

mod columns;
mod crew;
mod numbers;
mod records;
mod table;

pub use columns::Column;
pub use crew::in_order;
pub use records::Separator;
pub use table::{Layout, Row, Table};

use super::{Halt, Method, Run, prepare};
use crate::compile::Program;
use crate::load::{Document, Expectations, Options};
use crate::search::Control;

/// What all the rows share.
pub struct Batch<'a> {
    pub document: &'a Document,
    /// A column beats one of these settings.
    pub options: &'a Options,
    pub columns: &'a [Column],
    pub method: &'a Method,
}

/// A row's model, and its search.
pub struct Instance {
    pub program: Program,
    pub run: Run,
}

impl Batch<'_> {
    /// The limits cover compiling the row too.
    pub fn solve(&self, row: &Row, control: &Control) -> Result<Instance, Halt> {
        if let Some(mistake) = &row.mistake {
            return Err(mistake.clone().into());
        }
        let cells = self.columns.iter().zip(&row.cells).filter_map(|(column, cell)| column.setting(cell));
        let options = Options {
            cells: cells.collect::<Result<_, _>>()?,
            expectations: Expectations::Ignored,
            ..self.options.clone()
        };
        let program = prepare(self.document, &options, &control.limits)?.program;
        let run = self.method.run(&program, control)?;
        Ok(Instance { program, run })
    }
}
