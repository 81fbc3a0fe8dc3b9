//! How a state looks, as plain data that text, SVG and HTML are all made from.

mod grid;
mod variables;

pub use grid::Grid;

use super::table::Table;
use super::text::{self, clipped};
use crate::analysis::Snapshot;
use crate::model::{Entry, Value};

/// A drawing is cut off after this many rows, columns of cells, or blocks.
const MAX_ITEMS: usize = 64;
const MAX_LINE_COLUMNS: usize = 200;
const MAX_CELL_COLUMNS: usize = 40;
/// Stands for `none` and, in a grid, for `false`.
pub(super) const BLANK: &str = "·";
const ELLIPSIS: &str = "…";

/// Blocks, one under another. Its strings hold no colours and no control characters, and its size is bounded.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Drawing {
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Block {
    /// Lines meant for a font of fixed width.
    Text(Vec<String>),
    Grid(Grid),
    /// Arrays with the same keys: a row for each key, and after the keys a column for each array.
    Table(Table),
}

impl Drawing {
    /// The state's `show`s or, without any, its variables.
    pub fn of(state: &Snapshot) -> Drawing {
        let mut drawing = Drawing::default();
        if state.shows.is_empty() {
            variables::draw(&state.variables, &mut drawing);
        }
        state.shows.iter().for_each(|shown| drawing.add_value(shown));
        drawing
    }

    /// One value, as `show` draws it.
    pub fn of_value(value: &Value) -> Drawing {
        let mut drawing = Drawing::default();
        drawing.add_value(value);
        drawing
    }

    /// For a terminal.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let mut previous = None;
        for block in &self.blocks {
            match (previous, block) {
                (Some(&Block::Table(_)), _) | (Some(_), Block::Table(_)) => lines.push(String::new()),
                (Some(Block::Grid(above)), Block::Grid(below)) if above.rows.len() > 1 && below.rows.len() > 1 => {
                    lines.push(String::new())
                }
                _ => {}
            }
            match block {
                Block::Text(text) => lines.extend_from_slice(text),
                Block::Grid(grid) => lines.extend(grid.lines()),
                Block::Table(table) => lines.extend(table.lines()),
            }
            previous = Some(block);
        }
        lines
    }

    /// As [`lines`](Self::lines), without colours.
    pub fn plain_lines(&self) -> Vec<String> {
        self.lines().iter().map(|line| anstream::adapter::strip_str(line).to_string()).collect()
    }

    fn add(&mut self, block: Block) {
        match self.blocks.len() {
            ..MAX_ITEMS => self.blocks.push(block),
            MAX_ITEMS => self.blocks.push(Block::Text(vec![ELLIPSIS.to_owned()])),
            _ => {}
        }
    }

    fn add_text(&mut self, text: &str) {
        let lines = text.lines().map(|line| clipped(line, MAX_LINE_COLUMNS));
        self.add(Block::Text(abridged(lines, || ELLIPSIS.to_owned())));
    }

    fn add_value(&mut self, value: &Value) {
        match value {
            Value::Array(layers) if dimensions(value) > 2 && !has_pair_keys(layers) => {
                layers.iter().take(MAX_ITEMS + 1).for_each(|layer| self.add_value(&layer.value));
            }
            Value::Array(entries) => self.add(Block::Grid(Grid::of(entries))),
            Value::Text(text) => self.add_text(if text.is_empty() { " " } else { text }),
            _ => self.add_text(&brief(value, MAX_LINE_COLUMNS)),
        }
    }
}

/// A value on one line of about `columns` at most, with strings unquoted. A huge array is not read to its end.
pub fn brief(value: &Value, columns: usize) -> String {
    match value {
        Value::Real(number) => text::real(*number),
        _ => clipped(&head(value, &mut { columns }).unquoted().to_string(), columns),
    }
}

/// Whether `value` is drawn in two dimensions.
pub fn is_board(value: &Value) -> bool {
    matches!(value, Value::Array(entries) if dimensions(value) > 1 || has_pair_keys(entries))
}

/// A copy of `value` that ends after `budget` cells.
fn head(value: &Value, budget: &mut usize) -> Value {
    let mut part = |part: &Value| {
        *budget = budget.checked_sub(1)?;
        Some(head(part, budget))
    };
    match value {
        Value::Set(members) => Value::Set(members.iter().map_while(part).collect()),
        Value::Array(entries) => Value::Array(
            entries
                .iter()
                .map_while(|entry| Some(Entry { key: entry.key.clone(), value: part(&entry.value)? }))
                .collect(),
        ),
        _ => value.clone(),
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::None => BLANK.to_owned(),
        _ => brief(value, MAX_CELL_COLUMNS),
    }
}

/// The first items, and `rest` in place of the others.
fn abridged<T>(mut items: impl Iterator<Item = T>, rest: impl FnOnce() -> T) -> Vec<T> {
    let mut kept: Vec<T> = items.by_ref().take(MAX_ITEMS).collect();
    kept.extend(items.next().map(|_| rest()));
    kept
}

fn has_pair_keys(entries: &[Entry]) -> bool {
    !entries.is_empty() && entries.iter().all(|entry| matches!(&entry.key, Value::Tuple(parts) if parts.len() == 2))
}

/// How deeply arrays nest in `value`.
fn dimensions(value: &Value) -> usize {
    match value {
        Value::Array(entries) => {
            1 + entries.iter().take(MAX_ITEMS).map(|entry| dimensions(&entry.value)).max().unwrap_or(0)
        }
        _ => 0,
    }
}
