//! The options that every command takes, and what happens when a call cannot be read.

use super::Exit;
use super::commands::Command;
use super::output::Output;
use crate::analysis::Halt;
use crate::limits::{duration, size};
use crate::load::Setting;
use crate::render;
use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use std::num::NonZeroUsize;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  puzzle examples                          List the bundled puzzles
  puzzle examples hanoi                    Write hanoi.puz
  puzzle solve hanoi.puz --set N=4         Solve it with four discs
  puzzle help solve                        Explain one command

Exit status: 0 yes, 1 a proven no, 2 a mistake or a fault, 3 undecided.";

/// State a puzzle or a two-player game as a lecture would, and solve it fast.
#[derive(Parser)]
#[command(name = "puzzle", bin_name = "puzzle", version, after_help = EXAMPLES, args_override_self = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// Replace a `param`; NAME=@FILE reads the value from a file [repeatable]
    #[arg(long = "set", global = true, value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<Setting>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Give up after this long, such as 500ms, 30s or 5m
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
    /// Give up at this much memory, such as 500M or 2G [default: 80% of what there is]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    pub memory_limit: Option<u64>,
    /// Give up after expanding this many states
    #[arg(long, global = true, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub max_nodes: Option<u64>,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<NonZeroUsize>,
}

/// For a command whose help has headings of its own, which would otherwise follow that of [`Common`].
pub trait CommonOptionsLast {
    fn common_options_last(self) -> Self;
}

impl CommonOptionsLast for clap::Command {
    fn common_options_last(self) -> Self {
        let common: Vec<_> =
            self.get_arguments().filter(|it| it.is_global_set()).map(|it| it.get_id().clone()).collect();
        // An option that is edited moves to the end.
        common.into_iter().fold(self, |command, id| command.mut_arg(id, std::convert::identity))
    }
}

/// Ends the process after `--help` or a mistake in the call.
pub fn parse() -> Arguments {
    let error = match Arguments::try_parse() {
        Ok(arguments) => return arguments,
        Err(error) => with_tip(error),
    };
    let wants_json = std::env::args_os().take_while(|argument| argument != "--").any(|argument| argument == "--json");
    if !wants_json || !error.use_stderr() {
        error.exit()
    }
    let output = Output::default();
    output.write_json(&render::halt::json(&usage_error(&error)));
    output.finish(Exit::Mistake)
}

/// A whole number, written as in a `.puz` file.
pub fn count(text: &str) -> Result<u64, String> {
    text.replace('_', "").parse().map_err(|_| "expected a whole number, zero or more".to_owned())
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    text.parse().map_err(|_| "expected a whole number, one or more".to_owned())
}

fn setting(text: &str) -> Result<Setting, String> {
    match text.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() => Ok(Setting { name: name.trim().into(), text: value.into() }),
        _ => Err("expected NAME=VALUE with no space around the `=`, as in `--set N=4`".to_owned()),
    }
}

/// Beginners give a file and no command.
fn with_tip(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && word.ends_with(".puz")
    {
        let tip = format!("a command comes first, as in 'puzzle solve {word}'");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// Clap's statement is the message, and its tip or else its usage line is the help.
fn usage_error(error: &clap::Error) -> Halt {
    if matches!(error.kind(), ErrorKind::MissingSubcommand | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand) {
        return Halt::usage("a command is missing", "`puzzle --help` lists the commands");
    }
    let text = error.render().to_string();
    let mut paragraphs = text.split("\n\n").map(|paragraph| {
        let words = paragraph.split_whitespace().filter(|word| !matches!(*word, "error:" | "tip:"));
        words.collect::<Vec<_>>().join(" ")
    });
    Halt::usage(paragraphs.next().unwrap_or_default(), paragraphs.next().unwrap_or_default())
}
