use crate::analysis::Halt;
use crate::cli::plans::walk_after;
use crate::cli::{Exit, Session};
use crate::load::Query;
use crate::render::drawing::Drawing;
use crate::render::{json, text};
use serde_json::json;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  puzzle eval hanoi.puz 'count(on[d] = A for d in Disc)'
  puzzle eval hanoi.puz misplaced --after plan.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The .puz file
    file: PathBuf,
    /// It may use everything that the file declares
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// Make these moves first, one a line; `-` is standard input
    #[arg(long, value_name = "PLAN")]
    after: Option<PathBuf>,
    /// Draw the value as `show` would
    #[arg(long)]
    draw: bool,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let document = session.document(&args.file)?;
    let mut options = session.options()?;
    options.queries.push(Query { origin: "the expression".to_owned(), text: args.expression });
    let program = session.compile(&document, &options)?;
    let query = &program.module().queries[0];
    let walk = walk_after(&program, args.after.as_deref(), session)?;
    let value = program.evaluate(query, walk.state()).map_err(|failure| match query.reads_state {
        true => walk.halt(failure),
        false => Halt::failure(program.sources(), failure),
    })?;
    let written = || match args.draw {
        true => text::indented(Drawing::of_value(&value).lines(), 0),
        false => format!("{value}\n"),
    };
    session.answer(written, || json!({"status": "ok", "value": json::value(&value)}));
    Ok(Exit::Yes)
}
