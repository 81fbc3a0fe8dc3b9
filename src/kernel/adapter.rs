//! A model as a [`Problem`] and a [`Game`].

use super::Guidance;
use super::interpreter::Interpreter;
use crate::game::{Game, Payoff, Player};
use crate::model::graph::Scalar;
use crate::model::{Checked, GameRules, Mobility, Model};
use crate::search::{Cost, Fault, Problem, Successors, Wide, Width};
use std::sync::Arc;

/// A model, ready to be searched. It starts out interpreting, and turns to native code once that will pay; clones share
/// that code. Making one is cheap.
#[derive(Clone)]
pub struct Kernel<W, C> {
    model: Arc<Model>,
    guidance: Guidance,
    width: W,
    interpreter: Box<Interpreter>,
    /// Takes the moves that are generated only to see whether there are any.
    scratch: Option<Successors<C>>,
}

impl<C: Cost> Kernel<Wide, C> {
    /// A kernel of one type for every model, for work that is not worth compiling for each width. `Real` serves as the
    /// cost of any model, and `u64` unless it [`has_real_costs`](super::has_real_costs).
    pub fn general(model: &Arc<Model>, guidance: Guidance) -> Self {
        Kernel::new(model, guidance, Wide(model.words()))
    }
}

impl<W: Width, C: Cost> Kernel<W, C> {
    pub(super) fn new(model: &Arc<Model>, guidance: Guidance, width: W) -> Self {
        Kernel { model: model.clone(), guidance, width, interpreter: Box::default(), scratch: None }
    }

    fn rules(&self) -> &GameRules {
        self.model.game.as_ref().expect("only a game's kernel is used as a game")
    }

    /// The outcome of a game, or else its moves.
    fn play(&mut self, state: &[u64], out: &mut Successors<C>) -> Result<Option<f64>, Fault> {
        let (early, late) = (self.rules().early, self.rules().late);
        if let Some(worth) = self.interpreter.worth(&self.model, state, early, Mobility::Free)? {
            return Ok(Some(worth));
        }
        let first = out.len();
        let mobility = match self.interpreter.moves(&self.model, state, out) {
            Err(Fault) => Mobility::Faulty,
            Ok(()) if out.len() == first => Mobility::Stuck,
            Ok(()) => Mobility::Free,
        };
        match self.interpreter.worth(&self.model, state, late, mobility) {
            Ok(None) if mobility == Mobility::Free => Ok(None),
            ended => {
                out.truncate(first);
                ended?.map(Some).ok_or(Fault)
            }
        }
    }

    fn ending(&mut self, state: &[u64]) -> Result<Option<f64>, Fault> {
        if self.rules().late.is_over == Checked::safe(Scalar::FALSE) {
            let early = self.rules().early;
            return self.interpreter.worth(&self.model, state, early, Mobility::Free);
        }
        let mut scratch = self.scratch.take().unwrap_or_else(|| Successors::new(self.width.words()));
        scratch.clear();
        let outcome = self.play(state, &mut scratch);
        self.scratch = Some(scratch);
        outcome
    }
}

impl<W: Width, C: Cost> Problem for Kernel<W, C> {
    type Cost = C;
    type Width = W;

    fn width(&self) -> W {
        self.width
    }

    fn state_bits(&self) -> usize {
        self.model.layout.bits_spanned()
    }

    fn start(&self) -> Vec<u64> {
        self.model.start.clone()
    }

    fn expand(&mut self, state: &[u64], out: &mut Successors<C>) -> Result<(), Fault> {
        match self.model.game {
            Some(_) => self.play(state, out).map(drop),
            None => self.interpreter.moves(&self.model, state, out),
        }
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        match self.model.game {
            Some(_) => Ok(self.ending(state)?.is_some()),
            None => Ok(self.interpreter.value(&self.model, state, self.model.goal)? != 0),
        }
    }

    fn estimate(&mut self, state: &[u64]) -> Result<C, Fault> {
        let heuristic = self.guidance.heuristic.map(|position| self.model.heuristics[position]);
        heuristic.map_or(Ok(C::ZERO), |heuristic| self.interpreter.amount(&self.model, state, heuristic))
    }

    fn uniform_cost(&self) -> Option<C> {
        super::interpreter::uniform_cost(&self.model)
    }

    fn visit(&mut self, state: &[u64], out: &mut Successors<C>) -> Result<bool, Fault> {
        if self.model.game.is_some() {
            return Ok(self.play(state, out)?.is_some());
        }
        let is_goal = self.is_goal(state)?;
        self.expand(state, out).map(|()| is_goal)
    }
}

impl<W: Width, C: Cost> Game for Kernel<W, C> {
    fn payoff(&self) -> Payoff {
        if self.rules().is_scored { Payoff::Score } else { Payoff::WinOrLose }
    }

    fn turn(&self, state: &[u64]) -> Player {
        if self.model.layout.field(self.rules().turn).read(state) == 0 { Player::First } else { Player::Second }
    }

    fn outcome(&mut self, state: &[u64]) -> Result<Option<f64>, Fault> {
        self.ending(state)
    }

    fn evaluate(&mut self, state: &[u64]) -> Result<f64, Fault> {
        let Some(evaluation) = self.guidance.evaluation.map(|position| self.rules().evaluations[position]) else {
            return Ok(0.0);
        };
        Ok(f64::from_bits(self.interpreter.value(&self.model, state, evaluation)? as u64))
    }

    fn obvious_outcome(&mut self, state: &[u64]) -> Result<Option<f64>, Fault> {
        let early = self.rules().early;
        self.interpreter.worth(&self.model, state, early, Mobility::Free)
    }
}
