//! A state's drawing as SVG, for graphs and pages alike.

use super::geometry::Point;
use super::markup::escaped;
use super::palette::{Paint, Palette, needs_no_text};
use crate::render::drawing::{Block, Drawing, Grid};
use crate::render::text::width;

/// The rules for the classes that a card uses.
pub const STYLE: &str = include_str!("card.css");

/// Of the font in [`STYLE`].
const CHARACTER_WIDTH: f64 = 8.5;
const LINE_HEIGHT: f64 = 16.0;
const SQUARE_SIDE: f64 = 20.0;
const BLOCK_GAP: f64 = 6.0;

/// Elements that lie between the origin and `size`.
pub struct Card {
    pub size: Point,
    pub markup: String,
}

impl Card {
    pub fn scaled(self, factor: f64) -> Card {
        Card { size: self.size * factor, markup: format!(r#"<g transform="scale({factor:.3})">{}</g>"#, self.markup) }
    }
}

impl Palette {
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
        let mut paths: Vec<(Paint, String)> = Vec::new();
        let (mut texts, mut changed) = (String::new(), String::new());
        for (row, cells) in grid.rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let Some(cell) = cell else { continue };
                let (x, y) = (column as f64 * across, row as f64 * SQUARE_SIDE);
                let (paint, outline) = (self.paint(cell), format!("M{x} {y}h{across}v{SQUARE_SIDE}h-{across}z"));
                if before.rows.get(row).and_then(|cells| cells.get(column)?.as_ref()) != Some(cell) {
                    changed += &outline;
                }
                match paths.iter_mut().find(|(known, _)| *known == paint) {
                    Some((_, path)) => *path += &outline,
                    None => paths.push((paint, outline)),
                }
                if !needs_no_text(cell) {
                    texts += &format!(r#"<text x="{}" y="{}">{}</text>"#, x + across / 2.0, y + 15.0, escaped(cell));
                }
            }
        }
        let paths = paths.into_iter().map(|(paint, path)| (paint.class(), path));
        let paths = paths.chain((!changed.is_empty()).then(|| ("changed".to_owned(), changed)));
        let squares: String = paths.map(|(class, path)| format!(r#"<path class="{class}" d="{path}"/>"#)).collect();
        let longest = grid.rows.iter().map(Vec::len).max().unwrap_or(0);
        let size = Point::new(longest as f64 * across, grid.rows.len() as f64 * SQUARE_SIDE);
        Card { size, markup: format!(r#"<g class="board">{squares}{texts}</g>"#) }
    }
}

fn lines(lines: &[String]) -> Card {
    let line = |(row, line): (usize, &String)| {
        format!(r#"<text y="{}" xml:space="preserve">{}</text>"#, row as f64 * LINE_HEIGHT + 13.0, escaped(line))
    };
    let columns = lines.iter().map(|line| width(line)).max().unwrap_or(0);
    let size = Point::new(columns as f64 * CHARACTER_WIDTH, lines.len() as f64 * LINE_HEIGHT);
    Card { size, markup: format!(r#"<g class="lines">{}</g>"#, lines.iter().enumerate().map(line).collect::<String>()) }
}
