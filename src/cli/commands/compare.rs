use crate::analysis::{Conclusion, Halt, Method};
use crate::check::tree::Module;
use crate::cli::arguments::count;
use crate::cli::format_args::{FormatArgs, print_table};
use crate::cli::game_args::moves;
use crate::cli::method_args::MethodArgs;
use crate::cli::search_args::{self, SearchArgs};
use crate::cli::{Exit, Session};
use crate::game::textbook;
use crate::limits::Limit;
use crate::render::sheet::Format;
use crate::render::text::number;
use crate::render::{self, runs, style};
use crate::search::{Algorithm, Amount};
use serde_json::json;
use std::path::PathBuf;

/// Without a limit, the algorithms that keep only a path would run for years on the 8-puzzle.
const DEFAULT_NODES: u64 = 1_000_000;

const EXAMPLES: &str = "\
Examples:
  puzzle compare romania.puz
  puzzle compare sliding.puz --algo bfs,astar,idastar --format markdown
  puzzle compare nim.puz --depth 5

`--time-limit` and `--max-nodes` hold for each run, not for all together. Without them, a run ends after 1,000,000 nodes.
Exit status: 0 some run found an answer, 1 none did and one proved that there is none, 3 none decided.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The .puz file
    file: PathBuf,
    /// The algorithms, as `solve` names them [default: all; dls only with --depth-limit]
    #[arg(long, aliases = ["algos", "algorithm"], value_name = "NAME,…", value_delimiter = ',')]
    #[arg(value_parser = search_args::algorithms(), hide_possible_values = true)]
    algo: Vec<String>,
    /// The heuristics for greedy, astar and idastar, `none` among them if you like [default: all the file's]
    #[arg(long, alias = "heuristics", value_name = "NAME,…", value_delimiter = ',')]
    heuristic: Vec<String>,
    /// Make astar order its open list by g + W * h
    #[arg(long, value_name = "W", value_parser = search_args::weight, allow_negative_numbers = true)]
    weight: Option<f64>,
    /// Consider only solutions of at most N moves
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    depth_limit: Option<u64>,
    /// Consider only solutions that cost at most C
    #[arg(long, value_name = "C", value_parser = search_args::amount, allow_negative_numbers = true)]
    cost_limit: Option<Amount>,
    /// In a game, look N moves ahead [default: to the end]
    #[arg(long, value_name = "N", value_parser = moves, allow_negative_numbers = true)]
    depth: Option<usize>,
    /// In a game, the evaluations [default: with --depth, all the file's]
    #[arg(long, alias = "evaluations", value_name = "NAME,…", value_delimiter = ',')]
    evaluation: Vec<String>,
    #[command(flatten)]
    pub format: FormatArgs,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let format = args.format.format(session)?;
    let program = session.program(&args.file)?;
    let methods = args.methods(program.module())?;
    let default_nodes =
        (session.time_limit.is_none() && session.control.limits.nodes.is_none()).then_some(DEFAULT_NODES);
    let (mut records, mut conclusions) = (Vec::new(), Vec::new());
    for method in &methods {
        session.set_activity(format!("run {} of {}", records.len() + 1, methods.len()));
        let mut control = session.control_for_one_run();
        control.limits.nodes = control.limits.nodes.or(default_nodes);
        let run = method.run(&program, &control)?;
        records.push(runs::compared_json(&program, &run)?);
        conclusions.push(run.conclusion());
        if session.is_interrupted() {
            break;
        }
    }
    let decisive = [Conclusion::Answered, Conclusion::Unsolvable].into_iter().find(|it| conclusions.contains(it));
    let exit = decisive.filter(|_| !session.is_interrupted()).map_or(Exit::Undecided, Exit::from);
    session.conclude();
    let Some(format) = format else {
        let status = match exit {
            Exit::Yes => "solved",
            Exit::No => "unsolvable",
            _ => "limit",
        };
        session.print_json(&json!({"status": status, "runs": records}));
        return Ok(exit);
    };
    let mut text = runs::comparison(&records, program.module().game.is_some(), format);
    if format == Format::Text {
        text.insert_str(0, &render::title(program.module()));
        if let Some(nodes) = default_nodes.filter(|_| conclusions.contains(&Conclusion::Undecided(Some(Limit::Nodes))))
        {
            let note = format!("A run ends after {} nodes; --max-nodes or --time-limit changes that.", number(nodes));
            text += &format!("\n{}\n", style::dim(note));
        }
    }
    print_table(session, format, &text);
    Ok(exit)
}

impl Args {
    fn methods(&self, module: &Module) -> Result<Vec<Method>, Halt> {
        let shared = self.shared();
        let calls =
            if module.game.is_some() { self.game_calls(module, &shared) } else { self.puzzle_calls(module, &shared) };
        let refuse_unused = |option: &str, is_given: bool, is_used: fn(&MethodArgs) -> bool| {
            let message = format!("`{option}` means nothing to any of these algorithms");
            if is_given && !calls.iter().any(is_used) { Err(Halt::usage(message, "leave it out")) } else { Ok(()) }
        };
        let methods = calls.iter().map(|call| call.method(module)).collect::<Result<_, _>>()?;
        refuse_unused("--heuristic", !self.heuristic.is_empty(), |call| call.search.heuristic.is_some())?;
        refuse_unused("--weight", self.weight.is_some(), |call| call.search.weight.is_some())?;
        Ok(methods)
    }

    /// The options as `batch` would take them, so that they are checked in the same way.
    fn shared(&self) -> MethodArgs {
        let search = SearchArgs {
            heuristic: self.heuristic.first().cloned(),
            weight: self.weight,
            depth_limit: self.depth_limit,
            cost_limit: self.cost_limit,
            ..SearchArgs::default()
        };
        MethodArgs { search, count: false, depth: self.depth, evaluation: self.evaluation.first().cloned() }
    }

    fn puzzle_calls(&self, module: &Module, shared: &MethodArgs) -> Vec<MethodArgs> {
        let usable = Algorithm::ALL.into_iter().filter(|&each| each != Algorithm::Dls || self.depth_limit.is_some());
        let heuristics = chosen(&self.heuristic, module.heuristics.iter().map(|heuristic| &*heuristic.name.text));
        let mut calls = Vec::new();
        for algo in chosen(&self.algo, usable.map(Algorithm::name)) {
            let algorithm = algo.as_deref().and_then(|name| name.parse().ok());
            let weight = self.weight.filter(|_| algorithm == Some(Algorithm::AStar));
            for heuristic in if algorithm.is_some_and(Algorithm::uses_heuristic) { &heuristics[..] } else { &[None] } {
                let search =
                    SearchArgs { algo: algo.clone(), heuristic: heuristic.clone(), weight, ..shared.search.clone() };
                calls.push(MethodArgs { search, ..shared.clone() });
            }
        }
        calls
    }

    fn game_calls(&self, module: &Module, shared: &MethodArgs) -> Vec<MethodArgs> {
        let declared = module.game.iter().flat_map(|game| &game.evaluations).filter(|_| self.depth.is_some());
        let evaluations = chosen(&self.evaluation, declared.map(|evaluation| &*evaluation.name.text));
        let mut algorithms = chosen(&self.algo, textbook::Algorithm::ALL.map(textbook::Algorithm::name));
        // The engine's own search has no name.
        algorithms.extend(self.algo.is_empty().then_some(None));
        let call = |algo: &Option<String>, evaluation: &Option<String>| MethodArgs {
            search: SearchArgs { algo: algo.clone(), ..shared.search.clone() },
            evaluation: evaluation.clone(),
            ..shared.clone()
        };
        algorithms.iter().flat_map(|algo| evaluations.iter().map(move |evaluation| call(algo, evaluation))).collect()
    }
}

/// The names that were given, or else all; if there are none of those either, one run takes the default.
fn chosen<'a>(given: &[String], all: impl IntoIterator<Item = &'a str>) -> Vec<Option<String>> {
    let names: Vec<_> = match given {
        [] => all.into_iter().map(|name| Some(name.to_owned())).collect(),
        _ => given.iter().map(|name| Some(name.trim().to_owned())).collect(),
    };
    if names.is_empty() { vec![None] } else { names }
}
