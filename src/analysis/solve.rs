//! Solves a puzzle's program: the one place where the searches meet the kernel.

use super::{Halt, Walk};
use crate::check::tree::{self, Module};
use crate::compile::Program;
use crate::kernel::{self, Guidance, PuzzleJob};
use crate::limits::Limit;
use crate::model::Model;
use crate::search::{
    self, Algorithm, Bound, Control, Flaw, Guarantee, Options, Outcome, Path, Problem, SolutionKind, Statistics,
    Verdict, Wanted,
};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Searches for what `request` asks. A limit is a [`Status`], since the statistics still count; a fault is a [`Halt`].
pub fn solve(program: &Program, request: &Request, control: &Control) -> Result<Finding, Halt> {
    solve_each(program, request, control, &mut |_| Ok(()))
}

/// As [`solve`]; under [`Wanted::All`] each solution goes to `each` as it is found.
pub fn solve_each(
    program: &Program,
    request: &Request,
    control: &Control,
    each: &mut dyn FnMut(&Path) -> Result<(), Halt>,
) -> Result<Finding, Halt> {
    solve_model(program, program.model(), request, control, each)
}

/// As [`solve`], from where `walk` stands.
pub fn solve_from(walk: &Walk, request: &Request, control: &Control) -> Result<Finding, Halt> {
    let mut model = Model::clone(walk.program().model());
    model.start = walk.state().to_vec();
    solve_model(walk.program(), &model.into(), request, control, &mut |_| Ok(()))
        .map_err(|halt| halt.after(walk.labels()))
}

/// `model` is the program's, its start aside.
fn solve_model(
    program: &Program,
    model: &Arc<Model>,
    request: &Request,
    control: &Control,
    each: &mut dyn FnMut(&Path) -> Result<(), Halt>,
) -> Result<Finding, Halt> {
    let began = Instant::now();
    let mut halted = None;
    let mut each = |path: &Path| {
        halted = each(path).err();
        if halted.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let job = Search { options: &request.search_options(), control, each: &mut each };
    let outcome = kernel::run_puzzle(model, request.guidance(), job);
    halted.map_or_else(|| Finding::new(program, request, outcome, began.elapsed()), Err)
}

#[derive(Debug, Clone, Default)]
pub struct Request {
    /// Their `heuristic` is not read: it follows from the field below.
    pub options: Options,
    /// By position in the module. An algorithm that uses none ignores it.
    pub heuristic: Option<usize>,
}

impl Request {
    /// What the file itself asks for: its kind of solution, with its first heuristic.
    pub fn of(module: &Module) -> Request {
        let solution = match module.solution {
            tree::SolutionKind::Path => SolutionKind::Path,
            tree::SolutionKind::State => SolutionKind::State,
        };
        let heuristic = (!module.heuristics.is_empty()).then_some(0);
        Request { options: Options { solution, ..Options::default() }, heuristic }
    }

    /// A cheapest solution, trusting no heuristic.
    pub fn cheapest() -> Request {
        Request::default()
    }

    /// A solution with the fewest moves.
    pub fn shortest() -> Request {
        Request { options: Options { algorithm: Some(Algorithm::Bfs), ..Options::default() }, heuristic: None }
    }

    pub fn guidance(&self) -> Guidance {
        let heuristic = self.heuristic.filter(|_| self.options.algorithm.is_none_or(Algorithm::uses_heuristic));
        Guidance { heuristic, evaluation: None }
    }

    pub fn search_options(&self) -> Options {
        Options { heuristic: self.guidance().heuristic.is_some(), ..self.options.clone() }
    }
}

/// What a search found, and how much that proves.
#[derive(Debug, Clone)]
pub struct Finding {
    pub status: Status,
    pub wanted: Wanted,
    pub kind: SolutionKind,
    pub algorithm: Algorithm,
    /// The one that guided the search, by position in the module.
    pub heuristic: Option<usize>,
    pub guarantee: Guarantee,
    /// The answer, the first of all, or after a limit the best so far.
    pub solution: Option<Path>,
    pub count: u64,
    pub statistics: Statistics,
    pub time: Duration,
    pub flaw: Option<Flaw>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Solved,
    Unsolvable,
    /// There is no solution within this bound, which hid part of the space.
    Cut(Bound),
    Limit(Limit),
}

impl Finding {
    /// Explains the fault, if the search met one.
    pub fn new(program: &Program, request: &Request, outcome: Outcome, time: Duration) -> Result<Finding, Halt> {
        let Outcome { verdict, algorithm, guarantee, solution, count, statistics, flaw } = outcome;
        let status = match verdict {
            Verdict::Solved => Status::Solved,
            Verdict::Unsolvable => Status::Unsolvable,
            Verdict::Cut(bound) => Status::Cut(bound),
            Verdict::Stopped(stop) => Status::Limit(Halt::stop(program, request.guidance(), stop).into_limit()?),
        };
        let heuristic = request.guidance().heuristic.filter(|_| algorithm.uses_heuristic() || flaw.is_some());
        let (wanted, kind) = (request.options.wanted, request.options.solution);
        Ok(Finding { status, wanted, kind, algorithm, heuristic, guarantee, solution, count, statistics, time, flaw })
    }

    /// For a search without bounds: the solution, or `None` if there is proved to be none.
    pub fn decided(self) -> Result<Option<Path>, Halt> {
        match self.status {
            Status::Limit(limit) => Err(limit.into()),
            _ => Ok(self.solution),
        }
    }
}

struct Search<'a> {
    options: &'a Options,
    control: &'a Control,
    each: &'a mut dyn FnMut(&Path) -> ControlFlow<()>,
}

impl PuzzleJob for Search<'_> {
    type Output = Outcome;

    fn run<P: Problem>(self, problem: P) -> Outcome {
        search::solve_each(problem, self.options, self.control, self.each)
    }
}
