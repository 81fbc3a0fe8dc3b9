//! The options that say how to search a puzzle, and the checks that they make sense together.

use super::arguments::count;
use crate::analysis::{Halt, Request};
use crate::check::tree::Module;
use crate::render::text::listed;
use crate::search::{Algorithm, Amount, SolutionKind, Ties};
use crate::source::{Diagnostic, Severity};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

const GAME_ALGORITHMS: [&str; 4] = ["minimax", "negamax", "alphabeta", "negamax-alphabeta"];

#[derive(clap::Args, Debug, Clone, Default)]
pub struct SearchArgs {
    /// For a puzzle: backtrack, branch-and-bound, bfs, dfs, dls, iddfs,
    /// ucs, greedy, astar, idastar [default: one that finds the cheapest]
    /// For a game: minimax, negamax, alphabeta, negamax-alphabeta
    #[arg(long, alias = "algorithm", value_name = "NAME", value_parser = algorithms())]
    #[arg(verbatim_doc_comment, hide_possible_values = true, ignore_case = true)]
    pub algo: Option<String>,
    /// The heuristic for greedy, astar and idastar, or `none` [default: the file's first]
    #[arg(long, value_name = "NAME")]
    pub heuristic: Option<String>,
    /// Make astar order its open list by g + W * h
    #[arg(long, value_name = "W", value_parser = weight, allow_negative_numbers = true)]
    pub weight: Option<f64>,
    /// Consider only solutions of at most N moves
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub depth_limit: Option<u64>,
    /// Consider only solutions that cost at most C
    #[arg(long, value_name = "C", value_parser = amount, allow_negative_numbers = true)]
    pub cost_limit: Option<Amount>,
    /// Let an algorithm that keeps only its path return to a state on that path
    #[arg(long)]
    pub no_cycle_check: bool,
    /// Whether the answer is the `path` or the goal `state` [default: as in the file]
    #[arg(long, value_name = "KIND", hide_possible_values = true, value_parser = ["path", "state"])]
    pub solution: Option<String>,
    /// Take equally good open states `fifo` or `lifo` [default: fifo]
    #[arg(long, value_name = "ORDER", hide_possible_values = true, value_parser = ["fifo", "lifo"])]
    pub ties: Option<String>,
}

impl SearchArgs {
    /// For a puzzle.
    pub fn request(&self, module: &Module) -> Result<Request, Halt> {
        if module.goal.is_none() {
            let help = "add one, such as `goal x = 3`; `puzzle explore` works without it";
            return Err(Halt::usage("the file has no `goal`, so there is nothing to solve", help));
        }
        let mut request = Request::of(module);
        if let Some(name) = &self.heuristic {
            request.heuristic = heuristic_named(module, name)?;
        }
        let options = &mut request.options;
        let algorithm = self.algorithm()?;
        if algorithm == Some(Algorithm::Dls) && self.depth_limit.is_none() {
            let help = "add `--depth-limit N`; iddfs tries every limit in turn";
            return Err(Halt::usage("dls needs a depth limit", help));
        }
        options.algorithm = algorithm;
        options.weight = self.weight.filter(|_| algorithm.is_some_and(takes_weight)).unwrap_or(options.weight);
        options.depth_limit = self.depth_limit;
        options.cost_limit = self.cost_limit;
        options.cycle_check = !(self.no_cycle_check && algorithm.is_some_and(Algorithm::keeps_path_only));
        let is_lifo = self.ties.as_deref() == Some("lifo") && algorithm.is_none_or(breaks_ties);
        options.ties = if is_lifo { Ties::Lifo } else { Ties::Fifo };
        if let Some(kind) = &self.solution {
            options.solution = if kind == "state" { SolutionKind::State } else { SolutionKind::Path };
        }
        Ok(request)
    }

    /// The first option given that means nothing in a game, `--algo` aside.
    pub fn first_for_puzzles_only(&self) -> Option<&'static str> {
        let given = [
            ("--heuristic", self.heuristic.is_some()),
            ("--weight", self.weight.is_some()),
            ("--depth-limit", self.depth_limit.is_some()),
            ("--cost-limit", self.cost_limit.is_some()),
            ("--no-cycle-check", self.no_cycle_check),
            ("--solution", self.solution.is_some()),
            ("--ties", self.ties.is_some()),
        ];
        given.into_iter().find_map(|(option, is_given)| is_given.then_some(option))
    }

    fn algorithm(&self) -> Result<Option<Algorithm>, Halt> {
        let for_games = |name: &str| {
            let help = format!("a puzzle is solved by {}", algorithms_that(|_| true));
            Halt::usage(format!("`{name}` is an algorithm for games, and this file has no `players`"), help)
        };
        self.algo.as_deref().map(|name| name.parse().map_err(|_| for_games(name))).transpose()
    }

    /// A warning for each option that the search of a puzzle will ignore. It is no error, so that a script can give
    /// the same options to every algorithm.
    pub fn misfits(&self) -> Vec<Diagnostic> {
        let Ok(algorithm) = self.algorithm() else { return Vec::new() };
        // The engine's own choice follows the heuristic and the order of ties, but must keep its guarantee.
        let names_heuristic = algorithm.is_some() && self.heuristic.as_deref().is_some_and(|name| name != "none");
        let options: [(_, _, Fits); 4] = [
            ("--heuristic", names_heuristic, Algorithm::uses_heuristic),
            ("--weight", self.weight.is_some(), takes_weight),
            ("--no-cycle-check", self.no_cycle_check, Algorithm::keeps_path_only),
            ("--ties", algorithm.is_some() && self.ties.as_deref() == Some("lifo"), breaks_ties),
        ];
        let ignored = options.into_iter().filter(|&(_, is_given, fits)| is_given && !algorithm.is_some_and(fits));
        let warning = |(option, _, fits)| {
            let message = match algorithm {
                Some(algorithm) => format!("`{option}` means nothing to {algorithm}, and is ignored"),
                None => format!("`{option}` is ignored without an `--algo`"),
            };
            let warning = Diagnostic { severity: Severity::Warning, ..Diagnostic::unplaced(message) };
            warning.help(format!("it is for {}", algorithms_that(fits)))
        };
        ignored.map(warning).collect()
    }
}

/// Whether an option is for this algorithm.
type Fits = fn(Algorithm) -> bool;

fn takes_weight(algorithm: Algorithm) -> bool {
    algorithm == Algorithm::AStar
}

fn breaks_ties(algorithm: Algorithm) -> bool {
    matches!(algorithm, Algorithm::Ucs | Algorithm::Greedy | Algorithm::AStar)
}

/// A heuristic's position in the module, or `None` for the name `none`.
pub fn heuristic_named(module: &Module, name: &str) -> Result<Option<usize>, Halt> {
    let position = module.heuristics.iter().position(|heuristic| *heuristic.name.text == *name);
    if position.is_some() || name == "none" {
        return Ok(position);
    }
    let names: Vec<_> = module.heuristics.iter().map(|heuristic| format!("`{}`", heuristic.name.text)).collect();
    let help = match names.is_empty() {
        true => format!("the file has none; declare it with `heuristic {name} = …`"),
        false => format!("the file has {}; `none` turns the heuristic off", listed(&names, "and")),
    };
    Err(Halt::usage(format!("there is no heuristic named `{name}`"), help))
}

pub fn algorithms() -> impl TypedValueParser<Value = String> {
    let for_puzzles = Algorithm::ALL.map(|algorithm| PossibleValue::new(algorithm.name()).aliases(algorithm.alias()));
    PossibleValuesParser::new(for_puzzles.into_iter().chain(GAME_ALGORITHMS.map(PossibleValue::new)))
        .map(|name| name.to_lowercase())
}

fn algorithms_that(fits: Fits) -> String {
    listed(&Algorithm::ALL.into_iter().filter(|&each| fits(each)).map(Algorithm::name).collect::<Vec<_>>(), "or")
}

pub fn weight(text: &str) -> Result<f64, String> {
    let number = text.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.map(f64::abs).ok_or_else(|| "expected a number, zero or more".to_owned())
}

pub fn amount(text: &str) -> Result<Amount, String> {
    count(text).map(Amount::Whole).or_else(|_| weight(text).map(Amount::Real))
}
