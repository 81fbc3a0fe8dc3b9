use crate::analysis::Halt;
use crate::analysis::audit::audit;
use crate::cli::{Exit, Session};
use crate::render;
use std::path::PathBuf;
use std::time::Instant;

const EXAMPLES: &str = "\
Examples:
  puzzle audit sliding.puz
  puzzle audit funfair.puz
  puzzle audit hanoi.puz --set N=30 --max-nodes 100000

It looks at the 16,777,216 states nearest to the start at most, or at `--max-nodes` of them.
What a part of the space cannot decide is `unknown`, and `null` in JSON.
Exit status: 0 no heuristic overestimates, 1 one does, 3 part of the space was not seen.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The .puz file
    file: PathBuf,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let program = session.program(&args.file)?;
    if program.module().game.is_some() {
        let help = "`puzzle explore` visits every position, and `puzzle match` tests an evaluation in play";
        return Err(Halt::usage("`audit` is for puzzles, and this file is a game", help));
    }
    if program.module().goal.is_none() {
        let help = "add one, such as `goal x = 3`; `puzzle explore` works without it";
        return Err(Halt::usage("the file has no `goal`, so there is no remaining cost to audit", help));
    }
    let began = Instant::now();
    let audit = audit(&program, &session.control)?;
    session.conclude();
    if session.json {
        session.print_json(&render::audit::json(&program, &audit, began.elapsed())?);
    } else {
        session.print(&(render::title(program.module()) + &render::audit::text(&program, &audit, began.elapsed())?));
    }
    Ok(match audit.limit {
        _ if audit.finds_overestimate() => Exit::No,
        Some(_) => Exit::Undecided,
        None => Exit::Yes,
    })
}
