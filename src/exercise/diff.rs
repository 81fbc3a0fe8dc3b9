//! Compares two files that are both at hand.

use super::compare::{Unreached, digest};
use super::observation::{Form, abridged};
use super::space::Space;
use super::{Behaviour, Difference, Level, Subject};
use crate::analysis::Halt;
use crate::search::{Control, Real, StateId};
use std::collections::BTreeSet;

/// The nearest difference; `None` is a proof that there is none.
///
/// What `other` lacks is named in the reference's terms, which a grader must not show.
pub fn diff(reference: &Subject, other: &Subject, level: Level, control: &Control) -> Result<Option<Difference>, Halt> {
    let Some(mut difference) = Behaviour::of(reference, level, control)?.difference(other, control)? else {
        return Ok(None);
    };
    if let Some(unreached) = difference.unreached.take() {
        let space = Space::new(reference, usize::MAX, control)?;
        match unreached {
            Unreached::Answers(hashes) => show_answer(&mut difference, &space, &hashes)?,
            Unreached::Step { from, to } => difference.by = label_of_step(space, &from, &to)?,
        }
    }
    Ok(Some(difference))
}

fn show_answer(difference: &mut Difference, space: &Space<Real>, hashes: &BTreeSet<String>) -> Result<(), Halt> {
    let (reference, mut form) = (space.subject, None);
    for goal in space.graph.goals() {
        let value = space.observe(goal)?;
        let answer = form.get_or_insert_with(|| Form::of(&value)).write(&value);
        if hashes.contains(&digest(&answer)) {
            let (name, objection) = (reference.observed_name(), &mut difference.objection);
            objection.reason.message += &format!(
                "; the moves below are those of `{}`, where `{name}` ends as {}",
                reference.name,
                abridged(&answer)
            );
            objection.scene = Some(reference.scene(&space.graph.path_to(goal))?);
            break;
        }
    }
    Ok(())
}

fn label_of_step(mut space: Space<Real>, from: &str, to: &str) -> Result<Option<String>, Halt> {
    let form = Form::of(&space.observe(StateId::START)?);
    for id in space.graph.ids() {
        if form.write(&space.observe(id)?) == from {
            let step = space.steps(id, Some(&form))?.into_iter().find(|step| space.names.text(step.name) == to);
            return step.map(|step| space.label(step.edge)).transpose();
        }
    }
    Ok(None)
}
