//! One self-contained HTML page that steps through a solution, and through the search for it.
//!
//! All wording is made here. The page's script only replays the frames of `replay.rs`.

mod game;
mod replay;
mod search;

pub use replay::Replay;

use super::drawing::Drawing;
use super::picture::card;
use super::picture::palette::Palette;
use super::text::{clipped, counted, number};
use crate::analysis::trace::{Quota, Tree};
use anstream::adapter::strip_str;
use minijinja::Environment;
use minijinja::value::Serde;
use replay::{Picture, pictures};
use serde::Serialize;
use serde_json::json;

/// How much of a search a page holds.
pub const QUOTA: Quota = Quota { steps: 1000, nodes: 2000 };
/// How many states of a solution it holds.
pub const MAX_LINE_STATES: usize = 2048;

pub struct Page<'a> {
    pub title: &'a str,
    /// Sentences on the result. Their colours are dropped.
    pub result: &'a str,
    /// Why there is no solution, as a terminal shows it.
    pub reason: Option<&'a str>,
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
        let result = strip_str(self.result).to_string();
        let context = json!({
            "title": clipped(self.title, 200),
            "result": result.lines().map(words_and_code).collect::<Vec<_>>(),
            "reason": self.reason.map(|reason| strip_str(reason).to_string()),
            "style": ([include_str!("page.css"), card::STYLE].concat()),
            "data": data,
            "script": ([include_str!("tree.js"), include_str!("page.js")].concat()),
        });
        // The name's ending makes the template escape every value that it does not call safe.
        let page = Environment::new().render_named_str("page.html", include_str!("page.html"), Serde(&context));
        page.expect("the template fits its context") + "\n"
    }
}

/// Every second piece stood between backticks. A line with an odd one is left whole.
fn words_and_code(line: &str) -> Vec<&str> {
    if line.matches('`').count().is_multiple_of(2) { line.split('`').collect() } else { vec![line] }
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
