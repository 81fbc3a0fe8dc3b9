//! Short names for states, such as `Arad`, `AAB`, `(3, 3, left)` or `314/872/506`.

use super::drawing::{Block, Drawing, Grid, brief};
use super::text::width;
use crate::analysis::Snapshot;
use crate::model::Value;
use rustc_hash::FxHashSet;

const MAX_COLUMNS: usize = 32;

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
    /// By the shorter of the schemes that tell the states apart, unless it is too long.
    pub fn of<'a>(states: impl ExactSizeIterator<Item = &'a Snapshot> + Clone) -> Names {
        let named = |name: fn(&Snapshot) -> Option<String>, scheme| {
            let is_fit = |name: &String| (1..=MAX_COLUMNS).contains(&width(name));
            let each: Vec<String> = states.clone().map(|state| name(state).filter(is_fit)).collect::<Option<_>>()?;
            (each.iter().collect::<FxHashSet<_>>().len() == each.len()).then_some(Names { each, scheme })
        };
        let variables = states.clone().take(1).flat_map(|state| &state.variables).map(|each| each.name.to_string());
        let fit = [named(as_shown, Scheme::Shown), named(by_variables, Scheme::Variables(tuple(variables.collect())))];
        let numbered = || (0..states.len()).map(|number| format!("s{number}")).collect();
        let shortest = fit.into_iter().flatten().min_by_key(|names| names.each.iter().map(|name| width(name)).max());
        shortest.unwrap_or_else(|| Names { each: numbered(), scheme: Scheme::Numbered })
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

/// Cells of one character need nothing between them, but a few digits in a row would read as one number.
fn squeezed(grid: &Grid) -> String {
    let cells = || grid.rows.iter().flatten().flatten();
    let is_like_a_number =
        grid.rows.len() == 1 && cells().count() <= 5 && cells().all(|cell| cell.parse::<u8>().is_ok());
    let is_narrow = !is_like_a_number && cells().all(|cell| cell.chars().count() == 1);
    let row = |row: &Vec<Option<String>>| {
        let cells: Vec<&str> = row.iter().flatten().map(|cell| if cell == " " { "·" } else { cell }).collect();
        cells.join(if is_narrow { "" } else { "," })
    };
    let rows = grid.rows.iter().map(row).collect::<Vec<_>>().join("/");
    if !is_narrow && rows.contains([',', '/']) { format!("[{rows}]") } else { rows }
}
