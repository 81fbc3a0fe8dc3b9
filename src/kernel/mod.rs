//! Turns a model into a fast [`Problem`] and [`Game`].

mod adapter;
mod interpreter;
mod native;
mod plan;
mod runner;
mod tier;

pub use adapter::Kernel;
pub use tier::Execution;

use crate::game::Game;
use crate::model::Model;
use crate::model::graph::Unary;
use crate::search::{Cost, Fixed, Problem, Real, Wide};
use std::sync::Arc;

/// The estimates that a kernel offers, by position among the module's heuristics and evaluations.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Guidance {
    pub heuristic: Option<usize>,
    pub evaluation: Option<usize>,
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
pub fn has_real_costs(model: &Model, guidance: Guidance) -> bool {
    let heuristic = guidance.heuristic.map(|position| &model.heuristics[position]);
    model.game.is_none() && model.actions.iter().map(|action| &action.cost).chain(heuristic).any(|it| it.is_real)
}

/// A cost or an estimate of the model as one of the search.
#[inline(always)]
fn as_cost<C: Cost>(word: i64, is_real: bool) -> C {
    bytemuck::cast(if C::IS_REAL && !is_real { Unary::ToReal.apply(word) } else { word })
}
