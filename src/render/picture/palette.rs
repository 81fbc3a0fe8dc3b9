//! Gives each kind of piece one colour on all boards.

use crate::render::drawing::{BLANK, Block, Drawing};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// How many classes `t0`, `t1` and so on the style has.
const TINTS: usize = 14;
/// With more kinds than this, colours would only confuse.
const MAX_KINDS: usize = 2 * TINTS;

pub struct Palette {
    pieces: Vec<String>,
}

/// How a square is painted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    /// Nothing is on it, or only a mark such as `.` or `|`.
    Ground,
    Wall,
    /// It holds what never moves, or one of too many kinds.
    Plain,
    Tint(usize),
}

impl Palette {
    /// A piece is what comes or goes on some square, from one drawing to another.
    pub fn of<'a>(drawings: impl IntoIterator<Item = &'a Drawing>) -> Palette {
        let (mut first_seen, mut pieces) = (FxHashMap::default(), BTreeSet::new());
        for (place, cell) in drawings.into_iter().flat_map(squares) {
            let first = *first_seen.entry(place).or_insert(cell);
            if first != cell {
                pieces.extend([first, cell].into_iter().filter(|cell| scenery(cell).is_none()));
            }
        }
        Palette {
            pieces: if pieces.len() > MAX_KINDS { Vec::new() } else { pieces.into_iter().map(str::to_owned).collect() },
        }
    }

    pub fn paint(&self, cell: &str) -> Paint {
        let tint = || self.pieces.iter().position(|piece| piece == cell).map(|kind| Paint::Tint(kind % TINTS));
        scenery(cell).or_else(tint).unwrap_or(Paint::Plain)
    }
}

impl Paint {
    pub fn class(self) -> String {
        match self {
            Paint::Ground => "ground".to_owned(),
            Paint::Wall => "wall".to_owned(),
            Paint::Plain => "plain".to_owned(),
            Paint::Tint(tint) => format!("t{tint}"),
        }
    }
}

/// Whether a square's paint says all that there is to say.
pub fn needs_no_text(cell: &str) -> bool {
    matches!(cell.trim(), "" | "#" | BLANK)
}

fn scenery(cell: &str) -> Option<Paint> {
    match cell.trim() {
        "" | "." | "|" | "-" | "_" | "0" | BLANK => Some(Paint::Ground),
        "#" => Some(Paint::Wall),
        _ => None,
    }
}

/// Each cell with its block, row and column.
fn squares(drawing: &Drawing) -> impl Iterator<Item = ([usize; 3], &str)> {
    let rows = drawing.blocks.iter().enumerate().flat_map(|(block, content)| {
        let rows = if let Block::Grid(grid) = content { &grid.rows[..] } else { &[] };
        rows.iter().enumerate().map(move |(row, cells)| (block, row, cells))
    });
    rows.flat_map(|(block, row, cells)| {
        cells.iter().enumerate().filter_map(move |(column, cell)| Some(([block, row, column], cell.as_deref()?)))
    })
}
