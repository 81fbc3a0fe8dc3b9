//! The process in which `grade` runs one submission.

use crate::analysis::Halt;
use crate::cli::grading::{Extent, Job};
use crate::cli::{Exit, Session};
use crate::exercise::{KeyedCase, Setback, trial};
use crate::render::grades::feedback;
use serde::de::DeserializeOwned;

pub fn run(session: &Session) -> Result<Exit, Halt> {
    let job: Job =
        next_line().ok_or_else(|| Halt::usage("this command is only for `puzzle grade`", "run that instead"))?;
    let mut document = None;
    while let Some(keyed) = next_line::<KeyedCase>() {
        let mut control = session.control.clone();
        control.limits.deadline = keyed.case.deadline();
        session.watch().deadline = control.limits.deadline;
        let mark = feedback::mark(match document.get_or_insert_with(|| job.work.document()) {
            Ok(document) => trial(document, &job.rubric, &keyed, &control),
            Err(halt) => Err(Setback::Compiling(halt.clone())),
        });
        session.watch().deadline = None;
        session.print_json(&serde_json::json!(mark));
        if mark.verdict.is_limit() || (job.extent == Extent::UntilFailure && !mark.passes()) {
            break;
        }
    }
    Ok(Exit::Yes)
}

fn next_line<T: DeserializeOwned>() -> Option<T> {
    serde_json::from_str(&std::io::stdin().lines().next()?.ok()?).ok()
}
