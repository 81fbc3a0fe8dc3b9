//! Games: a search's verdict, a position in play, a series.

pub mod position;
pub mod series;
pub mod verdict;

use super::text::{counted, real};
use crate::analysis::games::Ending;
use crate::analysis::{player_name, worth};
use crate::check::tree::Module;
use crate::game::{Assessment, Player, Worth};
use serde_json::{Value as Json, json};

/// A clause such as `Red wins within 7 moves`, `a draw` or `about 0.5 for Black`.
pub fn assessment(module: &Module, assessment: Assessment) -> String {
    let Assessment { worth, is_exact } = assessment;
    let leader = player_name(module, if worth < Worth::ZERO { Player::Second } else { Player::First });
    let margin = real(worth.value().abs());
    match worth.distance() {
        // The textbook algorithms do not count the moves.
        Some(0) => format!("{leader} wins"),
        Some(moves) => format!("{leader} wins within {}", counted(moves, "move")),
        None if worth == Worth::ZERO => if is_exact { "a draw" } else { "about even" }.to_owned(),
        None if is_exact => format!("{leader} wins by {margin}"),
        None => format!("about {margin} for {leader}"),
    }
}

/// The keys `exact`, `value` and `winner`.
pub fn assessment_json(module: &Module, assessment: Assessment) -> Json {
    json!({
        "exact": assessment.is_exact,
        "value": super::json::value(&worth(assessment.worth.value())),
        "winner": assessment.winner().map(|player| &**player_name(module, player)),
    })
}

/// A clause such as `Black has won by 12` or `the game is drawn`.
pub fn ending(module: &Module, ending: Ending) -> String {
    let value = ending.value();
    let leader = player_name(module, if value < 0.0 { Player::Second } else { Player::First });
    match ending {
        Ending::Repetition => "the game is drawn by repetition".to_owned(),
        Ending::TooLong => "the game is called a draw for its length".to_owned(),
        Ending::Outcome(_) if value == 0.0 => "the game is drawn".to_owned(),
        Ending::Outcome(_) if module.game.as_ref().is_some_and(|game| game.has_scores()) => {
            format!("{leader} has won by {}", real(value.abs()))
        }
        Ending::Outcome(_) => format!("{leader} has won"),
    }
}

/// The keys `over`, `value` and `winner` of a game that has been played this far.
pub fn ending_json(module: &Module, ending: Option<Ending>) -> Json {
    let keys = ending.map(|ending| assessment_json(module, Assessment::exact(Worth::number(ending.value()))));
    let keys = keys.unwrap_or_default();
    json!({"over": ending.is_some(), "value": keys["value"], "winner": keys["winner"]})
}
