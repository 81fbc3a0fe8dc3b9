use crate::analysis::{Diagram, Halt};
use crate::cli::game_args::positive;
use crate::cli::{Exit, Session, files};
use crate::render::picture::{self, Lettering};
use crate::render::text::number;
use serde_json::json;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  puzzle graph hanoi.puz -o hanoi.svg
  puzzle graph hanoi.puz --set N=4 --names --labels none -o hanoi.svg
  puzzle graph nim.puz --max-states 500 -o nim.dot";

/// Laying out takes time in proportion to the square of this.
const MAX_SVG_STATES: usize = 2000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The .puz file
    file: PathBuf,
    /// The .svg or .dot file to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The format [default: by the name of OUT; dot on standard output]
    #[arg(long)]
    format: Option<Format>,
    /// Draw at most this many states: the solution's, and those nearest to the start
    #[arg(long, value_name = "N", default_value = "150", value_parser = positive, allow_negative_numbers = true)]
    max_states: usize,
    /// What to write on the arrows
    #[arg(long, value_name = "WHAT", default_value = "all")]
    labels: Labels,
    /// Give each state its short name, as in a trace, in place of its drawing
    #[arg(long)]
    names: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Format {
    Svg,
    #[value(alias = "gv")]
    Dot,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Labels {
    All,
    Moves,
    Costs,
    None,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let output = files::destination(args.output.as_deref())?;
    let format = args.format.map_or_else(|| output.map_or(Ok(Format::Dot), format_of), Ok)?;
    let diagram = Diagram::of(&session.program(&args.file)?, args.max_states(format), &session.control)?;
    if format == Format::Svg && diagram.states.len() > MAX_SVG_STATES {
        let message = format!("an SVG picture holds at most {} states, and there are more", number(MAX_SVG_STATES));
        return Err(Halt::usage(message, "lower `--max-states`, or write a .dot file"));
    }
    let lettering = Lettering {
        names: args.names,
        moves: matches!(args.labels, Labels::All | Labels::Moves),
        costs: matches!(args.labels, Labels::All | Labels::Costs),
    };
    let text =
        if format == Format::Svg { picture::svg(&diagram, lettering) } else { picture::dot(&diagram, lettering) };
    let is_capped = !diagram.is_complete() && diagram.states.len() == args.max_states;
    let advice = if is_capped { "; `--max-states N` draws more" } else { "" };
    let keys =
        json!({"states": diagram.states.len(), "transitions": diagram.moves.len(), "complete": diagram.is_complete()});
    session.deliver(&text, output, &format!(": {}{advice}", picture::extent(&diagram)), keys)?;
    Ok(Exit::Yes)
}

impl Args {
    /// One state past the limit is enough to know that there are too many.
    fn max_states(&self, format: Format) -> usize {
        if format == Format::Svg { self.max_states.min(MAX_SVG_STATES + 1) } else { self.max_states }
    }
}

fn format_of(path: &Path) -> Result<Format, Halt> {
    clap::ValueEnum::from_str(&path.extension().unwrap_or_default().to_string_lossy(), true).map_err(|_| {
        let message = format!("`{}` is named as neither an SVG nor a DOT file", path.display());
        Halt::usage(message, "end its name in .svg or .dot; Graphviz turns a .dot file into PNG or PDF")
    })
}
