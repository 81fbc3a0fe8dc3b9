//! A state's drawing as SVG, for graphs and pages alike.

use super::geometry::Point;
use super::markup::escaped;
use crate::render::drawing::{BLANK, Block, Drawing, Grid};
use crate::render::text::width;
use std::collections::BTreeSet;

/// The rules for the classes that a card uses.
pub const STYLE: &str = include_str!("card.css");

/// Of the font in [`STYLE`].
const CHARACTER_WIDTH: f64 = 8.5;
const LINE_HEIGHT: f64 = 16.0;
const SQUARE_SIDE: f64 = 20.0;
const BLOCK_GAP: f64 = 6.0;
/// How many classes `t0`, `t1` and so on there are.
const TINTS: usize = 14;
const WALL: &str = "#";

/// Elements that lie between the origin and `size`.
pub struct Card {
    pub size: Point,
    pub markup: String,
}

/// Gives each kind of piece one colour in all states.
pub struct Palette {
    pieces: Vec<String>,
}

impl Palette {
    /// Numbers get no colour, and neither do pieces of too many kinds.
    pub fn of<'a>(drawings: impl IntoIterator<Item = &'a Drawing>) -> Palette {
        let blocks = drawings.into_iter().flat_map(|drawing| &drawing.blocks);
        let grids = blocks.filter_map(|block| if let Block::Grid(grid) = block { Some(grid) } else { None });
        let cells = grids.flat_map(|grid| grid.rows.iter().flatten().flatten());
        let is_piece = |cell: &&String| !is_blank(cell) && *cell != WALL && cell.parse::<f64>().is_err();
        let pieces: BTreeSet<&String> = cells.filter(is_piece).collect();
        Palette { pieces: if pieces.len() > 2 * TINTS { Vec::new() } else { pieces.into_iter().cloned().collect() } }
    }

    /// The squares that differ from those `before` are outlined.
    pub fn card(&self, drawing: &Drawing, before: Option<&Drawing>) -> Card {
        let mut whole = Card { size: Point::new(0.0, -BLOCK_GAP), markup: String::new() };
        for (index, block) in drawing.blocks.iter().enumerate() {
            let part = match (block, before.and_then(|before| before.blocks.get(index))) {
                (Block::Grid(grid), Some(Block::Grid(earlier))) => self.board(grid, earlier),
                (Block::Grid(grid), _) => self.board(grid, grid),
                _ => lines(&Drawing { blocks: vec![block.clone()] }.plain_lines()),
            };
            let top = whole.size.y + BLOCK_GAP;
            whole.markup += &match index {
                0 => part.markup,
                _ => format!(r#"<g transform="translate(0 {top})">{}</g>"#, part.markup),
            };
            whole.size = Point::new(whole.size.x.max(part.size.x), top + part.size.y);
        }
        Card { size: Point::new(whole.size.x.max(CHARACTER_WIDTH), whole.size.y.max(LINE_HEIGHT)), ..whole }
    }

    fn board(&self, grid: &Grid, before: &Grid) -> Card {
        let columns = grid.rows.iter().flatten().flatten().map(|cell| width(cell)).max().unwrap_or(0);
        let across = SQUARE_SIDE.max(2.0 * (columns as f64 * CHARACTER_WIDTH / 2.0 + 2.0).ceil());
        // Squares of one class share a path, which keeps a page of many boards small.
        let mut paths: Vec<(String, String)> = Vec::new();
        let (mut texts, mut changed) = (String::new(), String::new());
        for (row, cells) in grid.rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let Some(cell) = cell else { continue };
                let (x, y) = (column as f64 * across, row as f64 * SQUARE_SIDE);
                let (class, outline) = (self.class(cell), format!("M{x} {y}h{across}v{SQUARE_SIDE}h-{across}z"));
                if before.rows.get(row).and_then(|cells| cells.get(column)?.as_ref()) != Some(cell) {
                    changed += &outline;
                }
                match paths.iter_mut().find(|(known, _)| *known == class) {
                    Some((_, path)) => *path += &outline,
                    None => paths.push((class, outline)),
                }
                if !is_blank(cell) && cell != WALL {
                    texts += &format!(r#"<text x="{}" y="{}">{}</text>"#, x + across / 2.0, y + 15.0, escaped(cell));
                }
            }
        }
        paths.extend((!changed.is_empty()).then(|| ("changed".to_owned(), changed)));
        let squares: String =
            paths.iter().map(|(class, path)| format!(r#"<path class="{class}" d="{path}"/>"#)).collect();
        let longest = grid.rows.iter().map(Vec::len).max().unwrap_or(0);
        let size = Point::new(longest as f64 * across, grid.rows.len() as f64 * SQUARE_SIDE);
        Card { size, markup: format!(r#"<g class="board">{squares}{texts}</g>"#) }
    }

    fn class(&self, cell: &str) -> String {
        match self.pieces.iter().position(|piece| piece == cell) {
            Some(position) => format!("t{}", position % TINTS),
            None if cell == WALL => "wall".to_owned(),
            None if is_blank(cell) => "blank".to_owned(),
            None => "filled".to_owned(),
        }
    }
}

fn is_blank(cell: &str) -> bool {
    matches!(cell.trim(), "" | "." | BLANK)
}

fn lines(lines: &[String]) -> Card {
    let line = |(row, line): (usize, &String)| {
        format!(r#"<text y="{}" xml:space="preserve">{}</text>"#, row as f64 * LINE_HEIGHT + 13.0, escaped(line))
    };
    let columns = lines.iter().map(|line| width(line)).max().unwrap_or(0);
    let size = Point::new(columns as f64 * CHARACTER_WIDTH, lines.len() as f64 * LINE_HEIGHT);
    Card { size, markup: format!(r#"<g class="lines">{}</g>"#, lines.iter().enumerate().map(line).collect::<String>()) }
}
