//! The level `facts`: solvability and least cost, or a game's value, agree.

use super::wording::result;
use super::{Difference, Kind, Objection};
use crate::analysis::{self, Facts, Halt, Request};
use crate::compile::Question;
use crate::exercise::Subject;
use crate::exercise::chart::{Price, same_outcome};
use crate::model::Value;
use crate::search::{Control, Path};
use crate::source::Diagnostic;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Summary {
    /// A puzzle's least cost, unless it is unsolvable.
    Cost(Option<Price>),
    /// What a game is worth to the first player.
    Value(f64),
}

impl Summary {
    pub fn of(reference: &Subject, control: &Control) -> Result<Summary, Halt> {
        Ok(match reference.is_game() {
            true => Summary::Value(value(reference, control)?),
            false => Summary::Cost(cheapest(reference, control)?.map(|path| Price(path.cost()))),
        })
    }

    pub fn difference(self, subject: &Subject, control: &Control) -> Result<Option<Difference>, Halt> {
        let expected = match self {
            Summary::Value(expected) if subject.is_game() => return value_difference(expected, subject, control),
            Summary::Value(_) => None,
            Summary::Cost(expected) => expected,
        };
        let solution = cheapest(subject, control)?;
        let (kind, gist, message) = match (solution.as_ref().map(Path::cost), expected) {
            (Some(cost), Some(least)) if !least.is(cost) => {
                let gist = if analysis::exceeds(cost, least.0) {
                    "the least cost is too high"
                } else {
                    "the least cost is too low"
                };
                (Kind::Cost, gist, format!("the cheapest solution costs {cost}, but it should cost {}", least.0))
            }
            (Some(_), None) => (
                Kind::Solvability,
                "an unsolvable puzzle is solved",
                "there is a solution, but there should be none".into(),
            ),
            (None, Some(least)) => {
                let message = format!("there is no solution, but there should be one that costs {}", least.0);
                (Kind::Solvability, "there is no solution", message)
            }
            _ => return Ok(None),
        };
        let scene = solution.map(|path| subject.scene(&path)).transpose()?;
        Ok(Some(Objection::new(subject, gist, Diagnostic::unplaced(message), scene).of_kind(kind)))
    }
}

fn cheapest(subject: &Subject, control: &Control) -> Result<Option<Path>, Halt> {
    analysis::solve(&subject.program, &Request::cheapest(), control)?.decided()
}

fn value(subject: &Subject, control: &Control) -> Result<f64, Halt> {
    Ok(match Facts::default().answer(&subject.program, Question::Value, control)? {
        Value::Int(whole) => whole as f64,
        Value::Real(real) => real,
        _ => unreachable!("a game's value is a number"),
    })
}

fn value_difference(expected: f64, subject: &Subject, control: &Control) -> Result<Option<Difference>, Halt> {
    let (actual, expected) = (Some(value(subject, control)?), Some(expected));
    Ok((!same_outcome(actual, expected)).then(|| {
        let [is, should_be] = [actual, expected].map(|outcome| result(subject.program.module(), outcome));
        let reason = Diagnostic::unplaced(format!("with best play the game is {is}, but it should be {should_be}"));
        Objection::new(subject, "the game has the wrong value", reason, None).of_kind(Kind::Outcome)
    }))
}
