//! A state that has no `show`, drawn by its variables.

use super::{Block, Drawing, ELLIPSIS, MAX_LINE_COLUMNS, abridged, brief, cell, is_board};
use crate::compile::Variable;
use crate::model::{Entry, Value};
use crate::render::table::Table;

pub(super) fn draw(variables: &[Variable], drawing: &mut Drawing) {
    let mut remaining: Vec<&Variable> = variables.iter().rev().collect();
    while let Some(variable) = remaining.pop() {
        let Variable { name, value } = variable;
        if let Some(entries) = column(variable) {
            let mut alike: Vec<_> = remaining
                .extract_if(.., |other| column(other).is_some_and(|other| same_keys(entries, other)))
                .collect();
            alike.push(variable);
            alike.reverse();
            if alike.len() > 1 || !is_list(entries) {
                drawing.add(Block::Table(table(entries, &alike)));
                continue;
            }
        } else if matches!(value, Value::Array(entries) if !entries.is_empty()) {
            drawing.add_text(&format!("{name}:"));
            drawing.add_value(value);
            continue;
        }
        drawing.add_text(&format!("{name} = {}", brief(value, MAX_LINE_COLUMNS)));
    }
}

/// The cells of a variable that could be a column of a table, as a board could not.
fn column(variable: &Variable) -> Option<&[Entry]> {
    match &variable.value {
        Value::Array(entries) if !entries.is_empty() && !is_board(&variable.value) => Some(entries),
        _ => None,
    }
}

fn same_keys(first: &[Entry], second: &[Entry]) -> bool {
    first.iter().map(|entry| &entry.key).eq(second.iter().map(|entry| &entry.key))
}

fn is_list(entries: &[Entry]) -> bool {
    entries.iter().zip(1..).all(|(entry, position)| entry.key == Value::Int(position))
}

fn table(keys: &[Entry], arrays: &[&Variable]) -> Table {
    let row = |(index, entry): (usize, &Entry)| {
        let values = arrays.iter().filter_map(|array| column(array)).map(|entries| &entries[index].value);
        abridged([&entry.key].into_iter().chain(values).map(cell), || ELLIPSIS.to_owned())
    };
    let names = arrays.iter().map(|array| array.name.to_string());
    Table {
        header: abridged([String::new()].into_iter().chain(names), || ELLIPSIS.to_owned()),
        rows: abridged(keys.iter().enumerate().map(row), || vec![ELLIPSIS.to_owned()]),
    }
}
