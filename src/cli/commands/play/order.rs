//! What a player may type besides a move.

use crate::analysis::games::Strength;
use crate::cli::game_args::positive;
use crate::limits::duration;
use std::path::PathBuf;

#[derive(Debug, Clone, PartialEq)]
pub enum Order {
    Hint,
    Hints(bool),
    HintDepth(usize),
    Strength(Strength),
    Undo,
    Moves,
    History,
    Save(Option<PathBuf>),
    Help,
    Quit,
}

pub const NAMES: [&str; 10] = ["hint", "hints", "undo", "moves", "history", "save", "depth", "time", "help", "quit"];

const HELP: &str = "\
Type a move by its label, by its bare arguments (`2 3`) or by its place in the list (`#2`). Tab completes.
  hint            Suggest a move
  hints on|off    Suggest one before every move
  undo            Take back your last move
  moves           Draw the position, and list every move
  history         List the moves so far
  save FILE       Write them as a plan, for `--after FILE`
  quit            Leave
";

const HELP_FOR_GAMES: &str = "  depth N         Let the computer look N moves ahead
  time 500ms      Let it think that long instead
  hint depth N    Let hints look N moves ahead
";

impl Order {
    /// `None` if the line is no order, and an error if it is a garbled one. A `:` or `/` may stand in front, to tell an
    /// order from a move of the same name.
    pub fn read(line: &str) -> Option<Result<Order, String>> {
        let line = line.trim_start_matches([':', '/']);
        let (name, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(name, rest)| (name, rest.trim()));
        Some(match (&*name.to_lowercase(), rest) {
            ("hint", "") => Ok(Order::Hint),
            ("hint" | "hints", "on") | ("hints", "") => Ok(Order::Hints(true)),
            ("hint" | "hints", "off") => Ok(Order::Hints(false)),
            ("hint" | "hints", _) => positive(rest.trim_start_matches("depth").trim())
                .map(Order::HintDepth)
                .map_err(|_| "expected `hint`, `hints on`, `hints off` or `hint depth N`".to_owned()),
            ("depth", _) => positive(rest).map(Strength::Depth).map(Order::Strength),
            ("time", _) => duration(rest).map(Strength::Time).map(Order::Strength),
            ("undo" | "back", "") => Ok(Order::Undo),
            ("moves" | "show" | "board", "") => Ok(Order::Moves),
            ("history", "") => Ok(Order::History),
            ("save", _) => Ok(Order::Save((!rest.is_empty()).then(|| rest.trim_matches(['"', '\'']).into()))),
            ("help" | "?", "") => Ok(Order::Help),
            ("quit" | "exit" | "q", "") => Ok(Order::Quit),
            _ => return None,
        })
    }
}

pub fn help(is_game: bool) -> String {
    format!("{HELP}{}", if is_game { HELP_FOR_GAMES } else { "" })
}
