//! One file for each command. The doc comment on its `Args` is its help.

mod check;

mod completions;

pub(super) mod examples;

use super::{Exit, Session};
use crate::analysis::Halt;

/// In the order of `--help`.
#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),

    Examples(examples::Args),

    Completions(completions::Args),
}

impl Command {
    pub fn run(self, session: &Session) -> Result<Exit, Halt> {
        match self {
            Command::Check(args) => check::run(args, session),

            Command::Examples(args) => examples::run(args, session),

            Command::Completions(args) => completions::run(args, session),
        }
    }
}
