//! An array laid out as a row or a board.

use super::{BLANK, ELLIPSIS, MAX_ITEMS, abridged, cell, has_pair_keys};
use crate::model::{Entry, Value};
use crate::render::text::{pad_left, pad_right, width};

/// Rows of equal length. `None` is a gap: the array has no such key.
#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    pub rows: Vec<Vec<Option<String>>>,
}

impl Grid {
    pub(super) fn of(entries: &[Entry]) -> Grid {
        if has_pair_keys(entries) {
            return Grid::of_squares(entries.iter().filter_map(|entry| match &entry.key {
                Value::Tuple(key) => Some(Square { row: &key[0], column: &key[1], value: &entry.value }),
                _ => None,
            }));
        }
        if entries.iter().any(|entry| matches!(entry.value, Value::Array(_))) {
            return Grid::of_rows(entries);
        }
        Grid { rows: vec![abridged(entries.iter().map(|entry| Some(square(&entry.value))), more)] }
    }

    /// Every cell takes the same room, so that a board keeps its shape from move to move.
    pub fn lines(&self) -> Vec<String> {
        let cells = || self.rows.iter().flatten().flatten();
        let room = cells().map(|cell| width(cell)).max().unwrap_or(0);
        let is_numeric = cells().any(|cell| cell.parse::<f64>().is_ok());
        let pad = if is_numeric { pad_left } else { pad_right };
        let line = |row: &Vec<Option<String>>| {
            row.iter().map(|cell| pad(cell.as_deref().unwrap_or(""), room)).collect::<Vec<_>>().join(" ")
        };
        self.rows.iter().map(line).collect()
    }

    fn of_rows(rows: &[Entry]) -> Grid {
        let cells: Vec<&[Entry]> = (rows.iter().take(MAX_ITEMS + 1))
            .map(|row| match &row.value {
                Value::Array(cells) => &cells[..cells.len().min(MAX_ITEMS + 1)],
                _ => std::slice::from_ref(row),
            })
            .collect();
        let mut columns = first_mentions(cells.iter().copied().flatten().map(|entry| &entry.key));
        if cells.iter().any(|row| row.len() != columns.len()) {
            columns = axis(columns.iter());
        }
        let row = |row: &&[Entry]| {
            let under = |column: &Value| row.iter().find(|entry| entry.key == *column);
            abridged(columns.iter().map(|column| under(column).map(|entry| square(&entry.value))), more)
        };
        Grid { rows: abridged(cells.iter().map(row), || vec![more(); columns.len()]) }
    }

    fn of_squares<'a>(squares: impl Iterator<Item = Square<'a>> + Clone) -> Grid {
        let rows = axis(squares.clone().map(|square| square.row));
        let columns = axis(squares.clone().map(|square| square.column));
        let mut grid = vec![vec![None; columns.len()]; rows.len()];
        for Square { row, column, value } in squares {
            let Some(row) = rows.iter().position(|key| key == row) else { continue };
            let Some(column) = columns.iter().position(|key| key == column) else { continue };
            grid[row][column] = if row.max(column) == MAX_ITEMS { more() } else { Some(square(value)) };
        }
        Grid { rows: grid }
    }
}

struct Square<'a> {
    row: &'a Value,
    column: &'a Value,
    value: &'a Value,
}

fn square(value: &Value) -> String {
    match value {
        Value::Bool(true) => "#".to_owned(),
        Value::Bool(false) => BLANK.to_owned(),
        _ => cell(value),
    }
}

fn more() -> Option<String> {
    Some(ELLIPSIS.to_owned())
}

/// The keys along one side. Numbers ascend, and those that are missing keep their place if there is room.
fn axis<'a>(keys: impl Iterator<Item = &'a Value> + Clone) -> Vec<Value> {
    let numbers = keys.clone().map(|key| if let Value::Int(number) = key { Some(*number) } else { None });
    let Some(mut numbers) = numbers.collect::<Option<Vec<i64>>>() else { return first_mentions(keys) };
    numbers.sort_unstable();
    numbers.dedup();
    match (numbers.first(), numbers.last()) {
        (Some(&low), Some(&high)) if high.abs_diff(low) < (3 * numbers.len()).min(MAX_ITEMS) as u64 => {
            (low..=high).map(Value::Int).collect()
        }
        _ => numbers.into_iter().take(MAX_ITEMS + 1).map(Value::Int).collect(),
    }
}

fn first_mentions<'a>(keys: impl Iterator<Item = &'a Value>) -> Vec<Value> {
    let mut distinct = Vec::new();
    for key in keys {
        if distinct.len() <= MAX_ITEMS && !distinct.contains(key) {
            distinct.push(key.clone());
        }
    }
    distinct
}
