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

/// Start an exercise, test it, or pack it for students and Gradescope
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    New(new::Args),
    Check(check::Args),
    Pack(pack::Args),
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    session.refuse_settings("exercise")?;
    match args.action {
        Action::New(args) => new::run(args, session),
        Action::Check(args) => check::run(args, session),
        Action::Pack(args) => pack::run(args, session),
    }
}
