//! The one place where the game searches meet the kernel.

use crate::analysis::{Halt, Walk, labels};
use crate::compile::{Failure, Program};
use crate::game::{self, Aim, Assessment, Game, Player, Verdict, textbook};
use crate::kernel::{self, GameJob, Guidance, Kernel};
use crate::search::{Control, Path, Stop, Wide};
use crate::source::Diagnostic;
use std::time::{Duration, Instant};

/// The engine's own search with one evaluation. It keeps its kernel, so that a whole game warms up only once.
pub struct Solver {
    guidance: Guidance,
    kernel: Box<dyn Searchable>,
}

/// How hard the computer thinks about one move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    Depth(usize),
    Time(Duration),
}

impl Solver {
    /// `evaluation` is a position among the game's evaluations. Without one, an unfinished position is worth 0.
    pub fn new(program: &Program, evaluation: Option<usize>) -> Solver {
        let guidance = Guidance { heuristic: None, evaluation };
        Solver { guidance, kernel: kernel::run_game(program.model(), guidance, Keep) }
    }

    pub fn turn(&self, state: &[u64]) -> Player {
        self.kernel.turn(state)
    }

    /// Searches from where `walk` stands.
    pub fn solve(&mut self, walk: &Walk, request: game::Request, control: &Control) -> Result<Verdict, Halt> {
        self.kernel.solve(walk.state(), request, control).map_err(|stop| explained(walk, self.guidance, stop))
    }

    /// The result of best play from where `walk` stands. An estimate will not do.
    pub fn prove(&mut self, walk: &Walk, control: &Control) -> Result<Assessment, Halt> {
        let request = game::Request { aim: Aim::ProofAlone, ..game::Request::default() };
        Ok(self.solve(walk, request, control)?.assessment)
    }

    /// As [`solve`](Self::solve), but a limit that leaves no move to offer gives `None`.
    pub fn think(&mut self, walk: &Walk, strength: Strength, control: &Control) -> Result<Option<Verdict>, Halt> {
        let mut request = game::Request { aim: Aim::GoodMove, ..game::Request::default() };
        let mut control = control.clone();
        match strength {
            Strength::Depth(depth) => request.depth = Some(depth),
            Strength::Time(time) => {
                let deadlines = [Instant::now().checked_add(time), control.limits.deadline];
                control.limits.deadline = deadlines.into_iter().flatten().min();
            }
        }
        self.solve(walk, request, &control).map(Some).or_else(|halt| halt.into_limit().map(|_| None))
    }
}

/// Runs a textbook algorithm from where `walk` stands. A cycle that it would never leave is a mistake in the call.
pub fn solve_by_textbook(
    walk: &Walk,
    request: textbook::Request,
    evaluation: Option<usize>,
    control: &Control,
    observer: &mut impl textbook::Observer,
) -> Result<Verdict, Halt> {
    let guidance = Guidance { heuristic: None, evaluation };
    let mut kernel = Kernel::<Wide, u64>::general(walk.program().model(), guidance);
    textbook::solve(&mut kernel, walk.state(), request, control, observer).map_err(|halt| match halt {
        textbook::Halt::Stopped(stop) => explained(walk, guidance, stop),
        textbook::Halt::Cycle { path, since } => cycle(walk.program(), request, &path, since).after(walk.labels()),
    })
}

fn explained(walk: &Walk, guidance: Guidance, stop: Stop) -> Halt {
    Halt::stop(walk.program(), guidance, stop).after(walk.labels())
}

fn cycle(program: &Program, request: textbook::Request, path: &Path, since: usize) -> Halt {
    const MOVES_NAMED: usize = 12;
    let labels = match labels(program, path) {
        Ok(labels) => labels,
        Err(halt) => return halt,
    };
    let named: Vec<_> = labels[since..].iter().take(MOVES_NAMED).map(|label| format!("`{label}`")).collect();
    let rest = if labels.len() - since > MOVES_NAMED { ", …" } else { "" };
    let message = format!(
        "{} would never end, since the game has a cycle: the same position comes back after {}{rest}",
        request.algorithm.name(),
        named.join(", "),
    );
    let help =
        "add `--depth N`, or leave out `--algo` and `--trace`: the engine's own search counts endless play as a draw";
    let failure = Failure::Mistakes(vec![Diagnostic::unplaced(message).help(help)]);
    Halt::failure_at(program, failure, labels, path.last())
}

/// A kernel, whichever width it has.
trait Searchable {
    fn turn(&self, state: &[u64]) -> Player;
    fn solve(&mut self, root: &[u64], request: game::Request, control: &Control) -> Result<Verdict, Stop>;
}

impl<G: Game> Searchable for G {
    fn turn(&self, state: &[u64]) -> Player {
        Game::turn(self, state)
    }

    fn solve(&mut self, root: &[u64], request: game::Request, control: &Control) -> Result<Verdict, Stop> {
        game::solve(self, root, request, control)
    }
}

struct Keep;

impl GameJob for Keep {
    type Output = Box<dyn Searchable>;

    fn run<G: Game<Cost = u64>>(self, game: G) -> Box<dyn Searchable> {
        Box::new(game)
    }
}
