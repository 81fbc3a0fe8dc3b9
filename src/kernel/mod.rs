//! Turns a model into a fast [`Problem`] and [`Game`].

use crate::game::{Game, Payoff, Player};
use crate::model::Model;
use crate::search::{Cost, Fault, Fixed, Problem, Real, Successors, Wide, Width};
use std::marker::PhantomData;
use std::sync::Arc;

/// The estimates that a kernel offers, by position among the module's heuristics and evaluations.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Guidance {
    pub heuristic: Option<usize>,
    pub evaluation: Option<usize>,
}

/// A model, ready to be searched. It starts out interpreting, and turns to native code once that will pay; clones share
/// that code. Making one is cheap.
#[derive(Clone)]
pub struct Kernel<W, C> {
    width: W,
    cost: PhantomData<C>,
}

/// Work to be done on a puzzle's kernel, whichever width and kind of cost it turns out to have.
pub trait PuzzleJob {
    type Output;
    fn run<P: Problem>(self, problem: P) -> Self::Output;
}

/// Work to be done on a game's kernel, whichever width it turns out to have.
pub trait GameJob {
    type Output;
    fn run<G: Game<Cost = u64>>(self, game: G) -> Self::Output;
}

/// Runs `job` on the fastest kernel for `model`. The job is compiled several times over, so keep it for hot loops.
pub fn run_puzzle<J: PuzzleJob>(model: &Arc<Model>, guidance: Guidance, job: J) -> J::Output {
    match (has_real_costs(model, guidance), model.words()) {
        (false, 1) => job.run(Kernel::<_, u64>::new(model, guidance, Fixed::<1>)),
        (false, 2) => job.run(Kernel::<_, u64>::new(model, guidance, Fixed::<2>)),
        (false, words) => job.run(Kernel::<_, u64>::new(model, guidance, Wide(words))),
        (true, 1) => job.run(Kernel::<_, Real>::new(model, guidance, Fixed::<1>)),
        (true, words) => job.run(Kernel::<_, Real>::new(model, guidance, Wide(words))),
    }
}

/// As [`run_puzzle`], for a game.
pub fn run_game<J: GameJob>(model: &Arc<Model>, guidance: Guidance, job: J) -> J::Output {
    match model.words() {
        1 => job.run(Kernel::<_, u64>::new(model, guidance, Fixed::<1>)),
        2 => job.run(Kernel::<_, u64>::new(model, guidance, Fixed::<2>)),
        words => job.run(Kernel::<_, u64>::new(model, guidance, Wide(words))),
    }
}

/// Whether a move's cost or the chosen heuristic is a real, so that `u64` cannot serve as the kernel's cost. In a game
/// it never is.
pub fn has_real_costs(_model: &Model, _guidance: Guidance) -> bool {
    todo!()
}

impl<C: Cost> Kernel<Wide, C> {
    /// A kernel of one type for every model, for work that is not worth compiling for each width. `Real` serves as the
    /// cost of any model, and `u64` unless it [`has_real_costs`].
    pub fn general(model: &Arc<Model>, guidance: Guidance) -> Self {
        Kernel::new(model, guidance, Wide(model.words()))
    }
}

impl<W: Width, C: Cost> Kernel<W, C> {
    fn new(_model: &Arc<Model>, _guidance: Guidance, width: W) -> Self {
        Kernel { width, cost: PhantomData }
    }
}

#[allow(unused_variables)]
impl<W: Width, C: Cost> Problem for Kernel<W, C> {
    type Cost = C;
    type Width = W;
    fn width(&self) -> W {
        self.width
    }
    fn start(&self) -> Vec<u64> {
        todo!()
    }
    fn expand(&mut self, state: &[u64], out: &mut Successors<C>) -> Result<(), Fault> {
        todo!()
    }
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        todo!()
    }
}

#[allow(unused_variables)]
impl<W: Width, C: Cost> Game for Kernel<W, C> {
    fn payoff(&self) -> Payoff {
        todo!()
    }
    fn turn(&self, state: &[u64]) -> Player {
        todo!()
    }
    fn outcome(&mut self, state: &[u64]) -> Result<Option<f64>, Fault> {
        todo!()
    }
}
