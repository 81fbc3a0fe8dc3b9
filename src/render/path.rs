//! A sequence of moves, numbered, with its states drawn.
//!
//! Whatever the layout, a move is `N. label` with two spaces or more around it, so that `verify` can read it back.

use super::drawing::{Drawing, brief};
use super::style;
use super::table::Table;
use super::text::{PAGE_WIDTH, clipped, in_columns, number, pad_right, printable, width};
use crate::analysis::{ABRIDGED, Halt, START_CAPTION, Snapshot, labels};
use crate::compile::Program;
use crate::search::Path;
use crate::source::on_one_line;
use std::ops::Range;

/// Beyond this many lines the states between the first and the last are left out.
const MAX_LINES: usize = 150;
/// Beyond this many moves the middle ones are left out.
const MAX_MOVES: usize = 600;
const MOVES_AT_EACH_END: usize = 20;
const MAX_LABEL_COLUMNS: usize = 400;
const MAX_TABLE_COLUMNS: usize = 100;
const GUTTER: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Abridged,
    Full,
}

/// Fails if a `label` or a `show` meets a fault.
pub fn lines(program: &Program, path: &Path, detail: Detail) -> Result<Vec<String>, Halt> {
    let story = Story { program, path };
    let first = story.frame(0)?;
    let widest = first.drawing.iter().map(|line| width(line)).max().unwrap_or(0);
    // A frame is drawn only if there is hope that all will fit: those of a large board are dear.
    let most_across = (PAGE_WIDTH / (widest + GUTTER).max(START_CAPTION.len())).max(1);
    let fewest_lines = (path.length() / most_across * first.drawing.len()).min(path.length() * first.row_count());
    if detail == Detail::Full || path.length() <= MAX_MOVES && fewest_lines <= MAX_LINES {
        let frames = (0..=path.length()).map(|step| story.frame(step)).collect::<Result<Vec<_>, _>>()?;
        let lines = as_table(&frames).unwrap_or_else(|| as_strip(&frames));
        if detail == Detail::Full || lines.len() <= MAX_LINES || path.length() < 2 {
            return Ok(lines);
        }
    }
    story.abridged(first)
}

/// Only the labels, one a line.
pub fn moves(program: &Program, path: &Path) -> Result<String, Halt> {
    let mut text = String::new();
    for label in labels(program, path)? {
        text.extend(label.chars().map(printable));
        text.push('\n');
    }
    Ok(text)
}

/// The state after `step` moves.
pub fn state(program: &Program, path: &Path, step: usize) -> Result<Vec<String>, Halt> {
    Ok(Drawing::of(&Story { program, path }.snapshot(step)?).lines())
}

struct Story<'a> {
    program: &'a Program,
    path: &'a Path,
}

/// A state with the move that led to it.
struct Frame {
    caption: String,
    drawing: Vec<String>,
    /// The state as one row of a table, if it can be.
    row: Option<Vec<Cell>>,
}

struct Cell {
    heading: String,
    text: String,
}

impl Frame {
    fn row_count(&self) -> usize {
        if self.row.is_some() { 1 } else { self.drawing.len().max(1) }
    }
}

impl Story<'_> {
    fn snapshot(&self, step: usize) -> Result<Snapshot, Halt> {
        Snapshot::take(self.program, self.path.state(step))
            .map_err(|failure| Halt::failure_on(self.program, failure, self.path, step))
    }

    fn caption(&self, step: usize) -> Result<String, Halt> {
        let indent = " ".repeat(self.path.length().to_string().len() - step.to_string().len());
        let Some(before) = step.checked_sub(1) else { return Ok(indent + START_CAPTION) };
        let label = self.program.label(self.path.state(before), self.path.moves()[before]);
        let label = label.map_err(|failure| Halt::failure_on(self.program, failure, self.path, before))?;
        let label = clipped(&on_one_line(&label), MAX_LABEL_COLUMNS);
        Ok(format!("{indent}{step}. {label}"))
    }

    fn captions(&self, steps: Range<usize>) -> Result<Vec<String>, Halt> {
        Ok(in_columns(&steps.map(|step| self.caption(step)).collect::<Result<Vec<_>, _>>()?))
    }

    fn frame(&self, step: usize) -> Result<Frame, Halt> {
        let snapshot = self.snapshot(step)?;
        let drawing = Drawing::of(&snapshot).lines();
        let row = match (snapshot.shows.is_empty(), &drawing[..]) {
            (true, _) => variables_row(&snapshot),
            (false, [line]) => Some(vec![Cell { heading: String::new(), text: line.clone() }]),
            (false, _) => None,
        };
        Ok(Frame { caption: self.caption(step)?, drawing, row })
    }

    fn abridged(&self, first: Frame) -> Result<Vec<String>, Halt> {
        let length = self.path.length();
        let moves = if length <= MAX_MOVES {
            self.captions(1..length + 1)?
        } else {
            let gap = style::dim(format!("… {} {ABRIDGED}", number(length - 2 * MOVES_AT_EACH_END)));
            let last = self.captions(length + 1 - MOVES_AT_EACH_END..length + 1)?;
            [self.captions(1..MOVES_AT_EACH_END + 1)?, vec![gap], last].concat()
        };
        let end = Frame { caption: "end".to_owned(), ..self.frame(length)? };
        let note = style::dim("--full draws every state; --moves prints only the moves.");
        Ok([as_strip(&[first]), moves, as_strip(&[end]), vec![note]].join(&String::new()))
    }
}

/// A board is better drawn than written out.
fn variables_row(snapshot: &Snapshot) -> Option<Vec<Cell>> {
    let cell = |variable: &crate::compile::Variable| {
        let is_board = super::drawing::is_board(&variable.value);
        (!is_board)
            .then(|| Cell { heading: variable.name.to_string(), text: brief(&variable.value, MAX_TABLE_COLUMNS) })
    };
    let row: Vec<Cell> = snapshot.variables.iter().map(cell).collect::<Option<_>>()?;
    let columns: usize = row.iter().map(|cell| width(&cell.heading).max(width(&cell.text)) + 2).sum();
    (columns <= PAGE_WIDTH).then_some(row)
}

/// A line for each move, with what it changed standing out.
fn as_table(frames: &[Frame]) -> Option<Vec<String>> {
    let mut previous = frames[0].row.as_ref()?;
    let headings = previous.iter().map(|cell| cell.heading.as_str());
    let has_headings = headings.clone().any(|heading| !heading.is_empty());
    let mut table = if has_headings { Table::new([""].into_iter().chain(headings)) } else { Table::default() };
    for (step, frame) in frames.iter().enumerate() {
        let row = frame.row.as_ref()?;
        let cells = row.iter().zip(previous).map(|(now, before)| match step > 0 && now.text == before.text {
            true => style::dim(&now.text),
            false => now.text.clone(),
        });
        table.rows.push([frame.caption.clone() + " "].into_iter().chain(cells).collect());
        previous = row;
    }
    Some(table.lines())
}

/// Drawings side by side under their moves, like a comic strip.
fn as_strip(frames: &[Frame]) -> Vec<String> {
    let captions: Vec<&str> = frames.iter().map(|frame| frame.caption.trim_start()).collect();
    let drawn = frames.iter().flat_map(|frame| &frame.drawing).map(String::as_str);
    let room = drawn.chain(captions.iter().copied()).map(width).max().unwrap_or(0) + GUTTER;
    let across = ((PAGE_WIDTH + GUTTER) / room).max(1);
    let band = |(frames, captions): (&[Frame], &[&str])| {
        let height = frames.iter().map(|frame| frame.drawing.len()).max().unwrap_or(0);
        let line = |at: usize| {
            frames.iter().map(|frame| pad_right(frame.drawing.get(at).map_or("", String::as_str), room)).collect()
        };
        let heading = captions.iter().map(|caption| pad_right(&style::bold(caption), room)).collect::<String>();
        [heading].into_iter().chain((0..height).map(line)).collect::<Vec<String>>()
    };
    frames.chunks(across).zip(captions.chunks(across)).map(band).collect::<Vec<_>>().join(&String::new())
}
