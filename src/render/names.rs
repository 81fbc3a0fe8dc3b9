//! Short names for states, such as `Arad`, `AAB`, `(3, 3, left)` or `314/872/506`.

use super::drawing::{Block, Drawing, Grid, brief};
use super::text::width;
use crate::analysis::Snapshot;
use crate::model::Value;
use rustc_hash::FxHashSet;

const MAX_COLUMNS: usize = 28;

/// A name for each of some states; no two are the same.
#[derive(Debug)]
pub struct Names {
    pub each: Vec<String>,
    pub scheme: Scheme,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Scheme {
    /// What `show` draws, on one line.
    Shown,
    /// The values of the variables that this names, as `on` or `(x, y)`.
    Variables(String),
    /// `s0`, `s1` and so on, which need a key.
    Numbered,
}

impl Names {
    /// By the first scheme that is short and tells the states apart.
    pub fn of<'a>(states: impl ExactSizeIterator<Item = &'a Snapshot> + Clone) -> Names {
        let named = |name: fn(&Snapshot) -> Option<String>| {
            let is_fit = |name: &String| (1..=MAX_COLUMNS).contains(&width(name));
            let names: Vec<String> = states.clone().map(|state| name(state).filter(is_fit)).collect::<Option<_>>()?;
            (names.iter().collect::<FxHashSet<_>>().len() == names.len()).then_some(names)
        };
        if let Some(each) = named(as_shown) {
            return Names { each, scheme: Scheme::Shown };
        }
        if let Some((each, first)) = named(by_variables).zip(states.clone().next()) {
            let variables = tuple(first.variables.iter().map(|variable| variable.name.to_string()).collect());
            return Names { each, scheme: Scheme::Variables(variables) };
        }
        Names { each: (0..states.len()).map(|number| format!("s{number}")).collect(), scheme: Scheme::Numbered }
    }
}

fn as_shown(state: &Snapshot) -> Option<String> {
    let parts: Vec<String> = state.shows.iter().map(on_one_line).collect::<Option<_>>()?;
    (!parts.is_empty()).then(|| parts.join(" "))
}

fn by_variables(state: &Snapshot) -> Option<String> {
    state.variables.iter().map(|variable| on_one_line(&variable.value)).collect::<Option<_>>().map(tuple)
}

fn tuple(parts: Vec<String>) -> String {
    if parts.len() == 1 { parts.concat() } else { format!("({})", parts.join(", ")) }
}

/// `None` for a picture made of lines of text.
fn on_one_line(value: &Value) -> Option<String> {
    let part = |block: &Block| match block {
        Block::Grid(grid) => Some(squeezed(grid)),
        Block::Text(lines) if lines.len() == 1 => Some(lines[0].trim().to_owned()),
        _ => None,
    };
    match value {
        Value::None => Some(brief(value, MAX_COLUMNS)),
        _ => Some(Drawing::of_value(value).blocks.iter().map(part).collect::<Option<Vec<_>>>()?.join("|")),
    }
}

/// Cells of one character need nothing between them.
fn squeezed(grid: &Grid) -> String {
    let is_narrow = grid.rows.iter().flatten().flatten().all(|cell| cell.chars().count() == 1);
    let row = |row: &Vec<Option<String>>| {
        let cells: Vec<&str> = row.iter().flatten().map(|cell| if cell == " " { "·" } else { cell }).collect();
        cells.join(if is_narrow { "" } else { "," })
    };
    let rows = grid.rows.iter().map(row).collect::<Vec<_>>().join("/");
    if !is_narrow && rows.contains([',', '/']) { format!("[{rows}]") } else { rows }
}
