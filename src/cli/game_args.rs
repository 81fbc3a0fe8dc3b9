//! The options that say how to search a game.

use super::arguments::count;
use super::search_args::SearchArgs;
use crate::analysis::Halt;
use crate::check::tree::{Game, Module};
use crate::game::textbook::Algorithm;
use crate::render::text::listed;
use std::path::PathBuf;

#[derive(clap::Args, Debug, Clone)]
#[command(next_help_heading = "Options for games")]
pub struct GameArgs {
    /// Look N moves ahead, and judge unfinished positions by the evaluation [default: to the end]
    #[arg(long, value_name = "N", value_parser = moves, allow_negative_numbers = true)]
    pub depth: Option<usize>,
    /// The evaluation, or `none` [default: the file's first]
    #[arg(long, value_name = "NAME")]
    pub evaluation: Option<String>,
    /// Start after these moves, one a line; `-` is standard input
    #[arg(long, value_name = "PLAN")]
    pub after: Option<PathBuf>,
    /// Make the engine's own search do without its transposition table
    #[arg(long, conflicts_with = "algo")]
    pub no_table: bool,
}

impl GameArgs {
    /// For a file that is no game.
    pub fn refuse(&self) -> Result<(), Halt> {
        refuse_lookahead(self.depth.is_some(), self.evaluation.is_some())?;
        refuse_for_puzzle("--after", self.after.is_some(), "`puzzle play --after PLAN --hints` shows how to go on")?;
        refuse_for_puzzle("--no-table", self.no_table, "leave it out")
    }
}

/// For a file that is no game.
pub fn refuse_lookahead(has_depth: bool, has_evaluation: bool) -> Result<(), Halt> {
    refuse_for_puzzle("--depth", has_depth, "`--depth-limit N` bounds the length of a solution")?;
    refuse_for_puzzle("--evaluation", has_evaluation, "a puzzle's search is guided by `--heuristic`")
}

pub fn refuse_for_puzzle(option: &str, is_given: bool, help: &str) -> Result<(), Halt> {
    match is_given {
        true => Err(Halt::usage(format!("`{option}` is for games, and this file has no `players`"), help)),
        false => Ok(()),
    }
}

pub fn algorithm_named(name: &str) -> Result<Algorithm, Halt> {
    Algorithm::ALL.into_iter().find(|algorithm| algorithm.name() == name).ok_or_else(|| {
        let names = listed(&Algorithm::ALL.map(Algorithm::name), "or");
        let help = format!("a game is solved by {names}, or fastest without `--algo`");
        Halt::usage(format!("`{name}` is an algorithm for puzzles, and this file is a game"), help)
    })
}

pub fn refuse_for_game(search: &SearchArgs, counts: bool) -> Result<(), Halt> {
    let Some(option) = search.first_for_puzzles_only().or(counts.then_some("--count")) else { return Ok(()) };
    let help = match option {
        "--depth-limit" => "`--depth N` looks N moves ahead",
        "--heuristic" => "`--evaluation NAME` says how unfinished positions are judged",
        "--count" => "`--all` values every first move, and `puzzle explore` counts positions",
        _ => "leave it out",
    };
    Err(Halt::usage(format!("`{option}` is for puzzles, and this file is a game"), help))
}

/// An evaluation's position in the game: the first if there is no name, and `None` for the name `none`.
pub fn evaluation_named(module: &Module, name: Option<&str>) -> Result<Option<usize>, Halt> {
    let evaluations = module.game.as_ref().map_or(&[][..], |game: &Game| &game.evaluations);
    let Some(name) = name else { return Ok((!evaluations.is_empty()).then_some(0)) };
    let position = evaluations.iter().position(|evaluation| *evaluation.name.text == *name);
    if position.is_some() || name == "none" {
        return Ok(position);
    }
    let names: Vec<_> = evaluations.iter().map(|evaluation| format!("`{}`", evaluation.name.text)).collect();
    let help = match names.is_empty() {
        true => format!("the file has none; declare it with `evaluation {name} for turn = …`, or say `none`"),
        false => format!("the file has {}; `none` makes every unfinished position worth 0", listed(&names, "and")),
    };
    Err(Halt::usage(format!("there is no evaluation named `{name}`"), help))
}

/// A number of moves, zero or more.
pub fn moves(text: &str) -> Result<usize, String> {
    // No search gets this far, and the transposition table has no room for more.
    const DEEPEST: u64 = 1 << 31;
    count(text).map(|moves| moves.min(DEEPEST) as usize)
}

/// A depth at which a search has a move to offer, or any other number that must not be 0.
pub fn positive(text: &str) -> Result<usize, String> {
    moves(text).ok().filter(|&moves| moves > 0).ok_or_else(|| "expected a whole number, one or more".to_owned())
}
