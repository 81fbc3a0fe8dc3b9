use crate::analysis::{self, Halt};
use crate::cli::arguments::count;
use crate::cli::{Exit, Session};
use crate::compile::Program;
use crate::render::text::{counted, duration};
use crate::render::{self, style};
use serde_json::json;
use std::path::PathBuf;
use std::time::Instant;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzle explore hanoi.puz --set N=8\n  puzzle explore tic_tac_toe.puz --perft 5")]
pub struct Args {
    /// The .puz file
    file: PathBuf,
    /// Count the sequences of exactly N moves instead
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    perft: Option<u64>,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let program = session.program(&args.file)?;
    match args.perft {
        Some(depth) => perft(&program, depth, session),
        None => explore(&program, session),
    }
}

fn explore(program: &Program, session: &Session) -> Result<Exit, Halt> {
    let began = Instant::now();
    let census = analysis::explore(program, &session.control)?;
    let (module, time) = (program.module(), began.elapsed());
    session.answer(
        || render::title(module) + &render::census::text(&census, module.game.is_some(), time),
        || render::census::json(&census, time),
    );
    Ok(if census.limit.is_some() { Exit::Undecided } else { Exit::Yes })
}

fn perft(program: &Program, depth: u64, session: &Session) -> Result<Exit, Halt> {
    let began = Instant::now();
    let sequences = analysis::perft(program, depth, &session.control)?;
    let time = began.elapsed();
    session.answer(
        || {
            format!(
                "{} of {} ({})\n",
                style::bold(counted(sequences, "sequence")),
                counted(depth, "move"),
                duration(time)
            )
        },
        || json!({"status": "ok", "perft": sequences, "seconds": time.as_secs_f64()}),
    );
    Ok(Exit::Yes)
}
