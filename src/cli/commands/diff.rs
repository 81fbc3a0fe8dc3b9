use crate::analysis::Halt;
use crate::cli::{Exit, Session};
use crate::exercise::{self, Level, Subject};
use crate::render::difference;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  puzzle diff reference.puz mine.puz --by moves --set N=4
  puzzle diff reference.puz mine.puz --by steps --observe litres";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file that is taken to be right
    reference: PathBuf,
    /// The file in whose terms a difference is told
    other: PathBuf,
    /// How alike they must be [default: steps with --observe, else moves]
    #[arg(long, value_name = "LEVEL", value_parser = levels())]
    by: Option<Level>,
    /// A `def` of both files that says what can be seen of a state
    #[arg(long, value_name = "NAME")]
    observe: Option<String>,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let level = args.by.unwrap_or(if args.observe.is_some() { Level::Steps } else { Level::Moves });
    let observe = args.observe.as_deref().filter(|_| level.observes());
    if level.observes() && observe.is_none() {
        let message = format!("`--by {}` needs `--observe NAME`", level.name());
        return Err(Halt::usage(message, "name a `def` of both files that says what can be seen of a state"));
    }
    let settings = session.options()?.settings;
    let subject = |path: &Path| Subject::new(&session.document(path)?, &settings, observe, &session.control.limits);
    let (reference, other) = (subject(&args.reference)?, subject(&args.other)?);
    let found = exercise::diff(&reference, &other, level, &session.control)?;
    session.answer(
        || difference::text(found.as_ref(), level, observe, reference.is_game()),
        || difference::json(found.as_ref(), level),
    );
    Ok(if found.is_some() { Exit::No } else { Exit::Yes })
}

fn levels() -> impl TypedValueParser<Value = Level> {
    let described = Level::ALL.map(|level| {
        PossibleValue::new(level.name()).help(match level {
            Level::Moves => "The same move labels, costs and goal, or turn and outcome; the variables are free",
            Level::Steps => "The same steps between observations; all names are free",
            Level::Answers => "The same observations at the goals; the way there is free",
            Level::Facts => "The same least cost, or the same value of a game; the weakest",
        })
    });
    PossibleValuesParser::new(described).try_map(|name| Level::named(&name).ok_or("there is no such level"))
}
