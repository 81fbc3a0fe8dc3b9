//! A state that a report points to, with the way there.

use super::drawing::Drawing;
use super::halt::numbered_moves;
use super::text::{counted, indented};
use crate::analysis::{Halt, Snapshot, labels};
use crate::compile::Program;
use crate::search::Path;
use serde_json::{Value as Json, json};

/// `the start` or `3 moves from the start`
pub fn distance(path: &Path) -> String {
    match path.length() {
        0 => "the start".to_owned(),
        moves => format!("{} from the start", counted(moves, "move")),
    }
}

/// The numbered moves, if there are any, and the state that they lead to.
pub fn text(program: &Program, path: &Path) -> Result<String, Halt> {
    let state = indented(Drawing::of(&Snapshot::take_anyway(program, path.last())).lines(), 4);
    Ok(if path.length() == 0 { state } else { format!("{}\n{state}", moves(program, path)?) })
}

pub fn moves(program: &Program, path: &Path) -> Result<String, Halt> {
    Ok(indented(numbered_moves(&labels(program, path)?), 4))
}

/// The keys `moves` and `state`.
pub fn json(program: &Program, path: &Path) -> Result<Json, Halt> {
    Ok(json!({"moves": labels(program, path)?, "state": super::json::state(&program.variables(path.last()))}))
}
