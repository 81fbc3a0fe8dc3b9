//! One self-contained HTML page that steps through a solution, and through the search for it.
//!
//! All wording is made here. The page's script only replays the frames of `replay.rs`.

mod game;
mod replay;
mod search;

pub use replay::Replay;

use super::drawing::Drawing;
use super::picture::card;
use super::picture::markup::escaped;
use super::picture::palette::Palette;
use super::text::{clipped, counted, number};
use crate::analysis::trace::{Quota, Tree};
use replay::{Picture, pictures};
use serde::Serialize;

/// How much of a search a page holds.
pub const QUOTA: Quota = Quota { steps: 1000, nodes: 2000 };
/// How many states of a solution it holds.
pub const MAX_LINE_STATES: usize = 2048;

pub struct Page<'a> {
    pub title: &'a str,
    /// Sentences on the result. Their colours are dropped.
    pub result: &'a str,
    pub line: Option<Line>,
    pub replay: &'a Replay,
}

/// A solution, or a line of best play.
pub struct Line {
    pub heading: &'static str,
    /// Its first states.
    pub tree: Tree,
    pub length: usize,
}

impl Page<'_> {
    pub fn html(&self) -> String {
        let data = Data { line: self.line.as_ref().map(Line::film), search: self.replay };
        // Within a script, `</script>` and `<!--` are obeyed even inside a string.
        let data = serde_json::to_string(&data).expect("the data has no maps").replace('<', r"\u003c");
        let result = anstream::adapter::strip_str(self.result).to_string();
        format!(
            include_str!("page.html"),
            title = escaped(&clipped(self.title, 200)),
            result = result.lines().map(paragraph).collect::<String>(),
            style = [include_str!("page.css"), card::STYLE].concat(),
            data = data,
            script = [include_str!("tree.js"), include_str!("page.js")].concat(),
        )
    }
}

/// What stands between backticks is set as code.
fn paragraph(line: &str) -> String {
    let (mut text, mut rest) = (String::new(), line);
    while let Some((words, after)) = rest.split_once('`')
        && let Some((code, after)) = after.split_once('`')
    {
        text += &format!("{}<code>{}</code>", escaped(words), escaped(code));
        rest = after;
    }
    format!("<p>{text}{}</p>", escaped(rest))
}

#[derive(Serialize)]
struct Data<'a> {
    line: Option<Film>,
    search: &'a Replay,
}

#[derive(Serialize)]
struct Film {
    heading: &'static str,
    /// The move that leads to each picture.
    moves: Vec<String>,
    pictures: Vec<Picture>,
    notice: Option<String>,
}

impl Line {
    fn film(&self) -> Film {
        let nodes = 0..self.tree.nodes.len();
        let drawings: Vec<Drawing> = nodes.map(|node| Drawing::of(self.tree.snapshot(node))).collect();
        let palette = Palette::of(&drawings);
        let before = std::iter::once(None).chain(drawings.iter().map(Some));
        let pictures = pictures(drawings.iter().zip(before).map(|(drawing, before)| palette.card(drawing, before)));
        let moves = self.tree.nodes.iter().take(pictures.len()).map(|node| clipped(&node.label, 80)).collect();
        let shown = pictures.len().saturating_sub(1);
        let notice = (shown < self.length)
            .then(|| format!("The page has room for the first {} of {}.", number(shown), counted(self.length, "move")));
        Film { heading: self.heading, moves, pictures, notice }
    }
}
