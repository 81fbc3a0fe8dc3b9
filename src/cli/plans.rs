//! Reading a plan that the user names.

use super::{Session, read_input};
use crate::analysis::{Halt, Plan, Walk};
use crate::compile::{Failure, Program};
use std::path::Path;

/// `-` is standard input, which someone may be typing.
pub fn read_plan(path: &Path, session: &Session) -> Result<String, Halt> {
    session.show_progress(false);
    let text = read_input(path);
    session.show_progress(true);
    text
}

/// Makes the moves of `--after PLAN`, if it was given. One that cannot be made is a mistake in the call.
pub fn walk_after<'a>(program: &'a Program, plan: Option<&Path>, session: &Session) -> Result<Walk<'a>, Halt> {
    let mut walk = Walk::new(program);
    let Some(path) = plan else { return Ok(walk) };
    let Some(mut refusal) = walk.follow(&Plan::read(&read_plan(path, session)?)?)? else { return Ok(walk) };
    let place = format!("step {} of the plan (line {} of {}): ", walk.labels().len() + 1, refusal.line, path.display());
    refusal.reason.message.insert_str(0, &place);
    Err(walk.halt(Failure::Mistakes(vec![refusal.reason])))
}
