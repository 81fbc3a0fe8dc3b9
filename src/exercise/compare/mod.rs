//! Holds a subject to what the reference does, and puts the nearest difference in the subject's own terms.

mod answers;
mod facts;
mod lockstep;
mod wording;

pub use answers::{Answers, digest};
pub use facts::Summary;
pub use lockstep::with_chart;

use super::Subject;
use super::space::Space;
use crate::analysis::{Halt, Scene};
use crate::search::{Control, Cost};
use crate::source::{Diagnostic, Sources};
use std::collections::BTreeSet;

#[derive(Debug, Clone)]
pub struct Difference {
    pub kind: Kind,
    pub objection: Objection,
    /// The label of the move that is extra, is missing or has another cost.
    pub by: Option<String>,
    pub(super) unreached: Option<Unreached>,
}

/// What the reference can show, and the subject cannot.
#[derive(Debug, Clone)]
pub(super) enum Unreached {
    /// From one observation to another.
    Step { from: String, to: String },
    /// By their hashes.
    Answers(BTreeSet<String>),
}

/// Of two differences that are equally near, the lesser kind is reported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Start,
    ExtraMove,
    MissingMove,
    Goal,
    Cost,
    Turn,
    Outcome,
    ExtraAnswer,
    MissingAnswer,
    Solvability,
}

/// Something that is wrong with a file. It points into that file alone.
#[derive(Debug, Clone)]
pub struct Objection {
    /// A clause that is the same for all files with this mistake, however they are written.
    pub gist: String,
    pub reason: Diagnostic,
    pub sources: Sources,
    pub scene: Option<Scene>,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Start => "start",
            Kind::ExtraMove => "extra-move",
            Kind::MissingMove => "missing-move",
            Kind::Goal => "goal",
            Kind::Cost => "cost",
            Kind::Turn => "turn",
            Kind::Outcome => "outcome",
            Kind::ExtraAnswer => "extra-answer",
            Kind::MissingAnswer => "missing-answer",
            Kind::Solvability => "solvability",
        }
    }
}

impl Objection {
    pub(super) fn new(subject: &Subject, gist: impl Into<String>, reason: Diagnostic, scene: Option<Scene>) -> Self {
        Objection { gist: gist.into(), reason, sources: subject.program.sources().clone(), scene }
    }

    fn of_kind(self, kind: Kind) -> Difference {
        Difference { kind, objection: self, by: None, unreached: None }
    }
}

/// One file is a game, and the other a puzzle.
pub fn other_sort(subject: &Subject) -> Difference {
    let gist = match subject.is_game() {
        true => "this is a game, but the reference is a puzzle",
        false => "this is a puzzle, but the reference is a game",
    };
    let reason = Diagnostic::unplaced(gist).help("a file is a game when it has `players`, and a puzzle has a `goal`");
    Objection::new(subject, gist, reason, None).of_kind(Kind::Start)
}

/// What a look at part of a state space gave.
enum Look {
    Same,
    Different(Box<Difference>),
    NeedsMoreStates,
}

const FIRST_STATES: usize = 1 << 12;
const GROWTH: usize = 8;

/// A wrong file may have far more states than the reference and yet differ near the start, so it is explored in
/// growing parts.
fn in_growing_parts<'a, C: Cost>(
    subject: &'a Subject,
    expected_states: usize,
    control: &'a Control,
    mut look: impl FnMut(Space<'a, C>) -> Result<Look, Halt>,
) -> Result<Option<Difference>, Halt> {
    let mut max_states = FIRST_STATES.max(2 * expected_states);
    loop {
        match look(Space::new(subject, max_states, control)?)? {
            Look::Same => return Ok(None),
            Look::Different(difference) => return Ok(Some(*difference)),
            Look::NeedsMoreStates => max_states = max_states.saturating_mul(GROWTH),
        }
    }
}
