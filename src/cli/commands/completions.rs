use crate::analysis::Halt;
use crate::cli::arguments::Arguments;
use crate::cli::{Exit, Session};
use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

const EXAMPLES: &str = "\
Examples:
  source <(puzzle completions bash)
  puzzle completions zsh > ~/.zfunc/_puzzle
  puzzle completions fish > ~/.config/fish/completions/puzzle.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    session.refuse_settings("completions")?;
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Arguments::command(), "puzzle", &mut script);
    let script = String::from_utf8_lossy(&script);
    session.answer(|| script.to_string(), || json!({"status": "ok", "script": script}));
    Ok(Exit::Yes)
}
