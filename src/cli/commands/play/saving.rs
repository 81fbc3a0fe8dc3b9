//! Keeps the moves of a sitting in a file, and never replaces a file that holds something else.

use crate::analysis::{Halt, Plan, Walk};
use crate::cli::{read_text, write_file};
use crate::render;
use std::path::Path;

/// Fails unless `path` is new, empty, or a plan for the program of `walk`.
pub fn claim(path: &Path, walk: &Walk) -> Result<(), Halt> {
    let is_plan = || {
        let text = read_text(path).ok()?;
        let mut replay = Walk::new(walk.program());
        let is_legal = replay.follow(&Plan::read(&text).ok()?).ok()?.is_none();
        Some(is_legal && (!replay.labels().is_empty() || text.trim().is_empty()))
    };
    if !path.is_file() || is_plan() == Some(true) {
        return Ok(());
    }
    let message = format!("`{}` holds something other than moves of this file, and is left as it is", path.display());
    Err(Halt::usage(message, "choose another name, or delete the file"))
}

/// Writes the moves so far to a file that has been [`claim`]ed.
pub fn save(path: &Path, walk: &Walk) -> Result<(), Halt> {
    write_file(path, render::path::moves(walk.program(), &walk.path())?.as_bytes())
}
