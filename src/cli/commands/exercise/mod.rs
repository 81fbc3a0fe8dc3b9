mod check;
mod new;
mod pack;

use crate::analysis::Halt;
use crate::cli::{Exit, Session};

const EXAMPLES: &str = "\
Examples:
  puzzle exercise new jugs
  puzzle exercise check jugs
  puzzle exercise pack jugs --handout-only";

#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Action {
    New(new::Args),
    Check(check::Args),
    Pack(pack::Args),
}

pub fn run(action: Action, session: &Session) -> Result<Exit, Halt> {
    session.refuse_settings("exercise")?;
    match action {
        Action::New(args) => new::run(args, session),
        Action::Check(args) => check::run(args, session),
        Action::Pack(args) => pack::run(args, session),
    }
}
