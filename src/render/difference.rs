//! Whether two files describe the same problem.

use super::text::clipped;
use super::{diagnostic, halt, json, style};
use crate::exercise::{Difference, Level, Objection};
use serde_json::{Value as Json, json};

const MAX_MESSAGE_COLUMNS: usize = 1000;

pub fn text(difference: Option<&Difference>, level: Level, observe: Option<&str>, is_game: bool) -> String {
    let Some(difference) = difference else {
        let heading = style::good(format!("Equivalent by {}:", level.name()));
        return format!("{heading} {}.\n{}", agreement(level, observe.unwrap_or_default(), is_game), caveat(level));
    };
    let heading = style::bad(format!("Different ({}):", difference.kind.name()));
    format!("{heading} {}{}", objection(&difference.objection), caveat(level))
}

pub fn json(difference: Option<&Difference>, level: Level) -> Json {
    let objection = difference.map(|difference| &difference.objection);
    let scene = objection.and_then(|objection| objection.scene.as_ref());
    let reason = objection.and_then(|it| diagnostic::json(&it.sources, std::slice::from_ref(&it.reason)).pop());
    json!({
        "status": if difference.is_some() { "different" } else { "equivalent" },
        "by": level.name(),
        "kind": difference.map(|difference| difference.kind.name()),
        "moves": difference.map(|_| scene.map_or(&[][..], |scene| &scene.moves)),
        "move": difference.and_then(|difference| difference.by.as_ref()),
        "state": scene.map(|scene| json::state(&scene.state.variables)),
        "reason": reason,
    })
}

/// What is wrong, the lines that make it so, and the way there.
pub fn objection(objection: &Objection) -> String {
    let Objection { reason, sources, scene, .. } = objection;
    let (message, details) = (clipped(&reason.message, MAX_MESSAGE_COLUMNS), diagnostic::details(sources, reason));
    format!("{message}\n{details}{}", scene.as_ref().map(halt::scene).unwrap_or_default())
}

fn agreement(level: Level, observe: &str, is_game: bool) -> String {
    let rest = if is_game { "the turn and the outcome" } else { "their costs and the goal" };
    match level {
        Level::Moves => format!("after every sequence of moves, the files agree on the moves, {rest}"),
        Level::Steps => format!("for every value of `{observe}`, the files agree on the next values, {rest}"),
        Level::Answers => format!("the files end with the same values of `{observe}`"),
        Level::Facts if is_game => "the games have the same value".to_owned(),
        Level::Facts => "the files agree on solvability and the least cost".to_owned(),
    }
}

fn caveat(level: Level) -> &'static str {
    match level {
        Level::Facts => "This is the weakest level: files with different rules can pass it.\n",
        _ => "",
    }
}
