//! Why work gave no result: mistakes, a fault with the way to it, or a limit.

use super::drawing::Drawing;
use super::text::{clipped, counted, in_columns, indented, number, pad_left};
use super::{diagnostic, json, style};
use crate::analysis::{Halt, Scene};
use crate::limits::Limit;
use serde_json::{Value as Json, json};

/// How many moves are listed at either end of a long way to a fault.
const MOVES_AT_EACH_END: usize = 12;

pub fn text(halt: &Halt) -> String {
    match halt {
        Halt::Mistakes(mistakes) => {
            let scene = mistakes.scene.as_ref().map(scene).unwrap_or_default();
            diagnostic::reports(&mistakes.sources, &mistakes.diagnostics) + &scene
        }
        Halt::Limit(limit) => format!("{} {}.\n", style::doubtful("Undecided:"), limit_reached(*limit)),
    }
}

/// The first mistake, or the limit, for a cell of a table.
pub fn one_line(halt: &Halt) -> String {
    match halt {
        Halt::Mistakes(mistakes) => {
            mistakes.errors().next().map(|first| diagnostic::one_line(&mistakes.sources, first)).unwrap_or_default()
        }
        Halt::Limit(limit) => limit_reached(*limit).to_owned(),
    }
}

pub fn json(halt: &Halt) -> Json {
    match halt {
        Halt::Mistakes(mistakes) => {
            let errors: Vec<_> = mistakes.errors().cloned().collect();
            let mut object = json!({"status": "error", "errors": diagnostic::json(&mistakes.sources, &errors)});
            if let Some(scene) = &mistakes.scene {
                object["moves"] = json!(scene.moves);
                object["state"] = json::state(&scene.state.variables);
            }
            object
        }
        Halt::Limit(limit) => json!({"status": "limit", "limit": limit_name(*limit)}),
    }
}

/// The value of the JSON key `limit`.
pub fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time",
        Limit::Memory => "memory",
        Limit::Nodes => "nodes",
        Limit::Interrupt => "interrupt",
    }
}

/// A clause such as "the time limit was reached".
pub fn limit_reached(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "the time limit was reached",
        Limit::Memory => "the memory limit was reached",
        Limit::Nodes => "the limit on nodes was reached",
        Limit::Interrupt => "the work was interrupted",
    }
}

/// Numbered moves in columns, without the middle of a long sequence.
pub fn numbered_moves(moves: &[String]) -> Vec<String> {
    let digits = moves.len().to_string().len();
    let numbered = |range: std::ops::Range<usize>| {
        let item = |at: usize| format!("{}. {}", pad_left(&(at + 1).to_string(), digits), clipped(&moves[at], 70));
        in_columns(&range.map(item).collect::<Vec<_>>())
    };
    if moves.len() <= 3 * MOVES_AT_EACH_END {
        return numbered(0..moves.len());
    }
    let gap = style::dim(format!("… {} more moves …", number(moves.len() - 2 * MOVES_AT_EACH_END)));
    [numbered(0..MOVES_AT_EACH_END), vec![gap], numbered(moves.len() - MOVES_AT_EACH_END..moves.len())].concat()
}

pub fn scene(scene: &Scene) -> String {
    let state = indented(Drawing::of(&scene.state).lines(), 4);
    if scene.moves.is_empty() {
        return if state.is_empty() { state } else { format!("\n  This happens in the start state:\n\n{state}") };
    }
    let moves = indented(numbered_moves(&scene.moves), 4);
    format!("\n  This happens after {}:\n\n{moves}\n  in this state:\n\n{state}", counted(scene.moves.len(), "move"))
}

/// For users of the library: the report of the command line, without colours.
impl std::fmt::Display for Halt {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        anstream::adapter::strip_str(text(self).trim_end()).fmt(formatter)
    }
}

impl std::error::Error for Halt {}
