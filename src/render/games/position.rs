//! A position as a player needs to see it.

use crate::analysis::{Choice, Snapshot};
use crate::model::{Entry, Value};
use crate::render::drawing::{Block, Drawing};
use crate::render::style;
use crate::render::text::{clipped, in_columns, indented, number, pad_left};
use crate::source::Diagnostic;

/// How many moves are listed unasked.
pub const MOVES_SHOWN: usize = 40;

/// The state, with the numbers of its rows and columns beside a board, since moves are typed by them. A grid is a
/// board if some variable has the same keys.
pub fn board(snapshot: &Snapshot) -> String {
    let mut drawing = Drawing::of(snapshot);
    for shown in &snapshot.shows {
        let (Some(axes), [alone]) = (Axes::of(shown), &Drawing::of_value(shown).blocks[..]) else { continue };
        if snapshot.variables.iter().any(|variable| Axes::of(&variable.value).as_ref() == Some(&axes))
            && let Some(Block::Grid(grid)) = drawing.blocks.iter_mut().find(|block| *block == alone)
            && grid.rows.len() == axes.rows.len()
            && grid.rows.iter().all(|row| row.len() == axes.columns.len())
        {
            let heading = |key: &i64| Some(style::dim(key));
            grid.rows.iter_mut().zip(&axes.rows).for_each(|(row, key)| row.insert(0, heading(key)));
            grid.rows.insert(0, [None].into_iter().chain(axes.columns.iter().map(heading)).collect());
        }
    }
    indented(drawing.lines(), 4)
}

/// At most `most` of the moves, each with the number that picks it if it `is_numbered`.
pub fn choices(choices: &[Choice], is_numbered: bool, most: usize) -> String {
    let digits = choices.len().min(most).to_string().len();
    let item = |(index, choice): (usize, &Choice)| match is_numbered {
        true => {
            format!("{} {}", style::dim(pad_left(&(index + 1).to_string(), digits) + ")"), clipped(&choice.label, 70))
        }
        false => clipped(&choice.label, 70),
    };
    let mut lines = in_columns(&choices.iter().take(most).enumerate().map(item).collect::<Vec<_>>());
    if choices.len() > most {
        lines.push(style::dim(format!("… and {} more; `moves` lists them all", number(choices.len() - most))));
    }
    indented(lines, 2)
}

/// Why what a player typed is no move. The source is left out, so that the board stays in sight.
pub fn refusal(reason: &Diagnostic) -> String {
    let help = reason.help.iter().map(|help| style::dim(clipped(help, 1000)));
    format!("{} {}\n{}", style::bad("Sorry:"), clipped(&reason.message, 1000), indented(help, 2))
}

/// The keys of a board whose squares are known by two numbers.
#[derive(PartialEq)]
struct Axes {
    rows: Vec<i64>,
    columns: Vec<i64>,
}

impl Axes {
    fn of(value: &Value) -> Option<Axes> {
        let Value::Array(entries) = value else { return None };
        let mut axes = Axes { rows: Vec::new(), columns: Vec::new() };
        for Entry { key, value } in entries {
            let keys: Vec<&Value> = match (key, value) {
                (Value::Tuple(pair), _) if pair.len() == 2 => pair.iter().collect(),
                (_, Value::Array(cells)) => [key].into_iter().chain(cells.iter().map(|cell| &cell.key)).collect(),
                _ => return None,
            };
            for (position, key) in keys.into_iter().enumerate() {
                let Value::Int(key) = key else { return None };
                if position == 0 { &mut axes.rows } else { &mut axes.columns }.push(*key);
            }
        }
        for axis in [&mut axes.rows, &mut axes.columns] {
            axis.sort_unstable();
            axis.dedup();
        }
        Some(axes)
    }
}
