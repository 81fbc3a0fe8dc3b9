//! What a reference does, as data that holds none of its text.

use super::Subject;
use super::chart::Chart;
use super::compare::{self, Answers, Difference, Summary};
use super::space::Space;
use crate::analysis::Halt;
use crate::kernel::{self, Guidance};
use crate::search::{Control, Cost, Real};
use serde::{Deserialize, Serialize};

/// All that one level compares, for one setting of the `param`s.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Behaviour {
    game: bool,
    record: Record,
}

/// How alike two files must be, from the strictest to the weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Moves,
    Steps,
    Answers,
    Facts,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Record {
    Chart(Chart),
    Answers(Answers),
    Facts(Summary),
}

impl Behaviour {
    pub fn of(reference: &Subject, level: Level, control: &Control) -> Result<Behaviour, Halt> {
        let record = if has_real_costs(reference) { record::<Real> } else { record::<u64> };
        Ok(Behaviour { game: reference.is_game(), record: record(reference, level, control)? })
    }

    /// The nearest way in which `subject` behaves otherwise. `None` is a proof that there is none.
    pub fn difference(&self, subject: &Subject, control: &Control) -> Result<Option<Difference>, Halt> {
        if self.game != subject.is_game() {
            return Ok(Some(compare::other_sort(subject)));
        }
        match (&self.record, has_real_costs(subject)) {
            (Record::Chart(chart), true) => compare::with_chart::<Real>(chart, subject, control),
            (Record::Chart(chart), false) => compare::with_chart::<u64>(chart, subject, control),
            (Record::Answers(answers), _) => answers.difference(subject, control),
            (Record::Facts(summary), _) => summary.difference(subject, control),
        }
    }

    /// Whether a stored behaviour is sound, and is of this level.
    pub fn serves(&self, level: Level) -> bool {
        match (&self.record, level) {
            (Record::Chart(chart), Level::Moves | Level::Steps) => {
                chart.is_whole() && chart.form.is_some() == level.observes()
            }
            (Record::Answers(_), Level::Answers) | (Record::Facts(_), Level::Facts) => true,
            _ => false,
        }
    }
}

impl Level {
    pub const ALL: [Level; 4] = [Level::Moves, Level::Steps, Level::Answers, Level::Facts];

    pub fn name(self) -> &'static str {
        match self {
            Level::Moves => "moves",
            Level::Steps => "steps",
            Level::Answers => "answers",
            Level::Facts => "facts",
        }
    }

    pub fn named(name: &str) -> Option<Level> {
        Level::ALL.into_iter().find(|level| level.name() == name)
    }

    /// Whether it needs a `def` that both files have.
    pub fn observes(self) -> bool {
        matches!(self, Level::Steps | Level::Answers)
    }
}

fn record<C: Cost>(reference: &Subject, level: Level, control: &Control) -> Result<Record, Halt> {
    let space = || Space::<C>::new(reference, usize::MAX, control);
    Ok(match level {
        Level::Moves => Record::Chart(Chart::of_moves(space()?)?),
        Level::Steps => Record::Chart(Chart::of_steps(space()?)?),
        Level::Answers => Record::Answers(Answers::of(&space()?)?),
        Level::Facts => Record::Facts(Summary::of(reference, control)?),
    })
}

fn has_real_costs(subject: &Subject) -> bool {
    kernel::has_real_costs(subject.program.model(), Guidance::default())
}
