//! The search library, on problems that are written by hand.

mod classics;
mod edge_cases;
mod limits;
mod network;
mod oracle;
mod problems;
mod random_graphs;
mod threads;

use puzzle::search::{Algorithm, Control, Options, Outcome, Path, Problem, Wanted};
use std::ops::ControlFlow;

/// One solution by `algorithm`, with the heuristic if it uses one.
fn by(algorithm: Algorithm) -> Options {
    Options { algorithm: Some(algorithm), heuristic: true, ..Options::default() }
}

fn solve(problem: &impl Problem, options: &Options) -> Outcome {
    puzzle::search::solve(problem.clone(), options, &Control::default())
}

fn solve_all(problem: &impl Problem, options: &Options) -> (Outcome, Vec<Path>) {
    let (options, mut paths) = (Options { wanted: Wanted::All, ..options.clone() }, Vec::new());
    let outcome = puzzle::search::solve_each(problem.clone(), &options, &Control::default(), &mut |path| {
        paths.push(path.clone());
        ControlFlow::Continue(())
    });
    (outcome, paths)
}

fn cost_of(outcome: &Outcome) -> Option<f64> {
    outcome.solution.as_ref().map(|path| path.cost().to_f64())
}
