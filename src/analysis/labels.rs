//! The names of the moves along a path.

use super::Halt;
use crate::compile::Program;
use crate::search::Path;

/// Fails if a `label` meets a fault.
pub fn labels(program: &Program, path: &Path) -> Result<Vec<String>, Halt> {
    labels_up_to(program, path, path.length())
}

pub(super) fn labels_up_to(program: &Program, path: &Path, steps: usize) -> Result<Vec<String>, Halt> {
    let mut labels = Vec::with_capacity(steps);
    for (state, &by) in path.states().zip(&path.moves()[..steps]) {
        match program.label(state, by) {
            Ok(label) => labels.push(label),
            Err(failure) => return Err(Halt::failure_at(program, failure, labels, state)),
        }
    }
    Ok(labels)
}
