use crate::analysis::{self, Halt, Plan};
use crate::cli::plans::read_plan;
use crate::cli::{Exit, Session};
use crate::render::verification;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  puzzle verify hanoi.puz plan.txt --optimal
  puzzle solve hanoi.puz --moves | puzzle verify hanoi.puz -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The .puz file
    file: PathBuf,
    /// A file with one move a line; `-` is standard input
    plan: PathBuf,
    /// Also demand the least cost, trusting no heuristic
    #[arg(long)]
    optimal: bool,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let program = session.program(&args.file)?;
    if args.optimal && program.module().game.is_some() {
        return Err(Halt::usage(
            "`--optimal` means nothing in a game",
            "`puzzle solve --after PLAN` values a position",
        ));
    }
    let text = read_plan(&args.plan, session)?;
    let verified = analysis::verify(&program, &Plan::read(&text)?, args.optimal, &session.control)?;
    session.answer(|| verification::text(&program, &verified), || verification::json(&program, &verified));
    Ok(if verified.is_valid() { Exit::Yes } else { Exit::No })
}
