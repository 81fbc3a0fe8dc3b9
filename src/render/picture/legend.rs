//! The title above a graph, and the key to its marks.

use super::annotations::{pill, pill_markup};
use super::geometry::{Point, Rect};
use super::markup::{breadth, text_at};
use super::svg::{Frame, frame};
use super::{Tone, extent};
use crate::analysis::Diagram;
use crate::render::text::clipped;

const NOTE_SIZE: f64 = 13.0;
const ROW_HEIGHT: f64 = 24.0;
const SAMPLE_WIDTH: f64 = 26.0;
const MIN_WIDTH: f64 = 460.0;

/// Elements that lie between the origin and `size`.
pub struct Legend {
    pub size: Point,
    pub markup: String,
}

/// What a line of the key shows in front of its words.
pub enum Sample {
    State(Frame),
    MarkedLine,
    Number,
    Nothing,
}

pub struct Entry {
    pub sample: Sample,
    pub meaning: String,
}

impl Legend {
    /// The key is wrapped to `width`, and ends with `remarks`.
    pub fn new(diagram: &Diagram, remarks: Vec<Entry>, width: f64) -> Legend {
        let mut legend = Legend { size: Point::default(), markup: String::new() };
        if let Some(title) = &diagram.title {
            legend.add_heading("title", &clipped(title, 100), 24.0);
        }
        legend.add_heading(if diagram.is_complete() { "note" } else { "warning" }, &extent(diagram), NOTE_SIZE + 1.0);
        let mut at = Point::new(0.0, legend.size.y + ROW_HEIGHT / 2.0);
        for Entry { sample, meaning } in marks(diagram).into_iter().chain(remarks) {
            let indent = if matches!(sample, Sample::Nothing) { 0.0 } else { SAMPLE_WIDTH + 8.0 };
            let across = indent + breadth(&meaning, NOTE_SIZE);
            if at.x > 0.0 && at.x + across > width.max(MIN_WIDTH) {
                at = Point::new(0.0, at.y + ROW_HEIGHT);
            }
            legend.markup += &(sample.markup(at) + &text_at(at.x + indent, at.y + 4.5, "note", &meaning) + "\n");
            legend.size = Point::new(legend.size.x.max(at.x + across), at.y + ROW_HEIGHT / 2.0);
            at.x += across + 22.0;
        }
        legend
    }

    fn add_heading(&mut self, class: &str, text: &str, size: f64) {
        self.markup += &(text_at(0.0, self.size.y + size * 0.8, class, text) + "\n");
        self.size = Point::new(self.size.x.max(breadth(text, size)), self.size.y + size + 6.0);
    }
}

impl Sample {
    fn markup(&self, left: Point) -> String {
        let centre = left + Point::new(SAMPLE_WIDTH / 2.0, 0.0);
        match self {
            Sample::State(look) => frame(Rect { centre, size: Point::new(SAMPLE_WIDTH - 4.0, 13.0) }, *look),
            Sample::MarkedLine => format!(r#"<path class="link marked" d="M{left}h{SAMPLE_WIDTH}"/>"#),
            Sample::Number => pill_markup(pill(centre, "n"), "cost", "n"),
            Sample::Nothing => String::new(),
        }
    }
}

/// Only those that the picture uses.
fn marks(diagram: &Diagram) -> Vec<Entry> {
    let is_game = diagram.players.is_some();
    let state = |look, meaning: &str| Entry { sample: Sample::State(look), meaning: meaning.to_owned() };
    let mut entries = vec![state(Frame { is_start: true, ..Frame::PLAIN }, "start")];
    for tone in [Tone::Goal, Tone::FirstWins, Tone::Drawn, Tone::SecondWins, Tone::Plain] {
        let meaning = tone.meaning(diagram).filter(|_| diagram.states.iter().any(|state| Tone::of(state) == tone));
        entries.extend(
            meaning.map(|meaning| state(Frame { tone, is_goal: tone == Tone::Goal, ..Frame::PLAIN }, &meaning)),
        );
    }
    if is_game && diagram.states.iter().any(|state| state.is_goal) {
        entries.push(state(Frame { is_goal: true, ..Frame::PLAIN }, "game over"));
    }
    if !diagram.is_complete() {
        entries.push(state(Frame { is_cut: true, ..Frame::PLAIN }, "leads to states that are not drawn"));
    }
    if diagram.moves.iter().any(|arrow| arrow.is_marked) {
        entries
            .push(Entry { sample: Sample::MarkedLine, meaning: if is_game { "best play" } else { "solution" }.into() });
    }
    entries
}
