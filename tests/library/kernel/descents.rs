//! Holds the depth-first loop in native code to the walk that asks the interpreter about one state at a time.

use puzzle::compile::Program;
use puzzle::kernel::{Execution, Guidance, Kernel, has_real_costs};
use puzzle::limits::Limits;
use puzzle::search::{
    Algorithm, Amount, Control, Cost, Options, Outcome, Path, Real, SolutionKind, Stop, Wanted, Wide, perft, solve_each,
};
use std::ops::ControlFlow;

const WALKS: [Algorithm; 6] = {
    use Algorithm::{Backtrack, BranchAndBound, Dls, IdaStar, Iddfs};
    [IdaStar, IdaStar, Backtrack, BranchAndBound, Dls, Iddfs]
};
const MOST_NODES: u64 = 400;

/// Returns how many nodes were expanded.
pub fn compare(program: &Program, guidance: Guidance, seed: u64, context: &str) -> u64 {
    let mut rng = fastrand::Rng::with_seed(seed);
    let options = Options {
        algorithm: rng.choice(WALKS),
        wanted: [Wanted::First, Wanted::All, Wanted::Count, Wanted::Count][rng.usize(..4)],
        solution: if rng.u8(..4) == 0 { SolutionKind::State } else { SolutionKind::Path },
        heuristic: guidance.heuristic.is_some() && rng.u8(..5) > 0,
        depth_limit: rng.bool().then(|| rng.u64(2..7)),
        cost_limit: (rng.u8(..3) == 0).then(|| Amount::Whole(rng.u64(2..12))),
        cycle_check: rng.u8(..4) > 0,
        ..Options::default()
    };
    let control = Control::from(Limits { nodes: Some(rng.u64(MOST_NODES / 2..MOST_NODES)), ..Limits::default() });
    let [native, interpreted] = [Execution::Native, Execution::Interpreted].map(|execution| {
        let walks = if has_real_costs(program.model(), guidance) { walk::<Real> } else { walk::<u64> };
        walks(program, guidance, execution, &options, &control)
    });
    assert_eq!(native, interpreted, "with {options:?}, {context}");
    native.outcome.statistics.expanded
}

#[derive(Debug, PartialEq)]
struct Results {
    outcome: Outcome,
    solutions: Vec<Path>,
    perft: Option<Result<u64, Stop>>,
}

fn walk<C: Cost>(
    program: &Program,
    guidance: Guidance,
    how: Execution,
    options: &Options,
    control: &Control,
) -> Results {
    let kernel = || Kernel::<Wide, C>::general(program.model(), guidance).with_execution(how);
    let mut solutions = Vec::new();
    let outcome = solve_each(kernel(), options, control, &mut |path| {
        solutions.push(path.clone());
        ControlFlow::Continue(())
    });
    Results { outcome, solutions, perft: options.depth_limit.map(|depth| perft(kernel(), depth.min(3), control)) }
}
