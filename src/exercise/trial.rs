//! Tries one file on one case.

use super::{KeyedCase, Objection, Rubric, heuristic};
use crate::analysis::Halt;
use crate::load::Document;
use crate::search::Control;

/// Why a file does not pass a case.
#[derive(Debug)]
pub enum Setback {
    /// It does not compile as the case sets it up.
    Compiling(Halt),
    Running(Halt),
    Wrong(Box<Objection>),
}

pub fn trial(document: &Document, rubric: &Rubric, keyed: &KeyedCase, control: &Control) -> Result<(), Setback> {
    let subject = rubric.subject(document, &keyed.case, &control.limits).map_err(Setback::Compiling)?;
    let mut objection = keyed.expected.difference(&subject, control).map_err(Setback::Running)?.map(|it| it.objection);
    if objection.is_none() && keyed.case.demands.are_made() {
        let position = heuristic::find(&subject, rubric.heuristic.as_deref()).map_err(Setback::Compiling)?;
        objection = heuristic::objection(&subject, position, keyed.case.demands, control).map_err(Setback::Running)?;
    }
    objection.map_or(Ok(()), |objection| Err(Setback::Wrong(objection.into())))
}
