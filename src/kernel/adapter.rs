//! A model as a [`Problem`] and a [`Game`].

use super::interpreter::always_ends_late;
use super::native::DescentCode;
use super::runner::{Extra, Runner, Value};
use super::{Execution, Guidance, as_cost};
use crate::game::{Game, Payoff, Player};
use crate::model::graph::Scalar;
use crate::model::{Checked, Ending, Field, Mobility, Model};
use crate::search::{Aim, Cost, Descent, Fault, Problem, Successors, Wide, Width};
use std::sync::Arc;

/// A model, ready to be searched. It starts out interpreting, and turns to native code once that will pay; clones share
/// that code. Making one is cheap.
#[derive(Clone)]
pub struct Kernel<W, C> {
    runner: Box<Runner>,
    width: W,
    game: Option<GameFacts>,
    /// Takes the moves that are generated only to see whether there are any.
    scratch: Option<Successors<C>>,
}

#[derive(Clone, Copy)]
struct GameFacts {
    turn: Field,
    payoff: Payoff,
    has_late_rules: bool,
    /// Whether one of those can hold in a position that has a move.
    may_end_with_moves: bool,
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
        let game = model.game.as_ref().map(|rules| GameFacts {
            turn: model.layout.field(rules.turn),
            payoff: if rules.is_scored { Payoff::Score } else { Payoff::WinOrLose },
            has_late_rules: rules.late.is_over != Checked::safe(Scalar::FALSE),
            may_end_with_moves: always_ends_late(model, Mobility::Free) != Some(false),
        });
        Kernel { runner: Box::new(Runner::new(model, guidance)), width, game, scratch: None }
    }

    /// The same kernel, answering in another way.
    pub fn with_execution(mut self, execution: Execution) -> Self {
        self.runner.execution = execution;
        self
    }

    #[inline(always)]
    fn game(&self) -> GameFacts {
        self.game.expect("only a game's kernel is used as a game")
    }

    /// Whether a game is over. If not, its moves are appended.
    #[inline(always)]
    fn play(&mut self, state: &[u64], out: &mut Successors<C>) -> Result<bool, Fault> {
        let first = out.len();
        match self.runner.expand(self.width, Extra::Goal, state, C::ZERO, out) {
            Ok(true) => Ok(true),
            expanded => {
                let is_over = self.late_outcome(state, expanded.map(|_| out.len() > first)).map(|it| it.is_some());
                if is_over != Ok(false) {
                    out.truncate(first);
                }
                is_over
            }
        }
    }

    /// The outcome by the rules that may ask whether there is a move, given that no early rule holds.
    #[inline(always)]
    fn late_outcome(&mut self, state: &[u64], has_moves: Result<bool, Fault>) -> Result<Option<f64>, Fault> {
        let mobility = match has_moves {
            Ok(true) if !self.game().may_end_with_moves => return Ok(None),
            Ok(true) => Mobility::Free,
            Ok(false) => Mobility::Stuck,
            // The fault may be an early rule's.
            Err(Fault) => self.runner.value(Value::Goal, state, Mobility::Free).map(|_| Mobility::Faulty)?,
        };
        let outcome = Ending::decode(self.runner.value(Value::LateOutcome, state, mobility)?);
        if outcome.is_none() && mobility != Mobility::Free { Err(Fault) } else { Ok(outcome) }
    }
}

impl<W: Width, C: Cost> Problem for Kernel<W, C> {
    type Cost = C;
    type Width = W;

    #[inline(always)]
    fn width(&self) -> W {
        self.width
    }

    fn state_bits(&self) -> usize {
        self.runner.model.layout.bits_spanned()
    }

    fn start(&self) -> Vec<u64> {
        self.runner.model.start.clone()
    }

    #[inline(always)]
    fn expand(&mut self, state: &[u64], out: &mut Successors<C>) -> Result<(), Fault> {
        match self.game {
            Some(_) => self.play(state, out).map(drop),
            None => self.runner.expand(self.width, Extra::Nothing, state, C::ZERO, out).map(drop),
        }
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        match self.game {
            Some(_) => Ok(self.outcome(state)?.is_some()),
            None => Ok(self.runner.value(Value::Goal, state, Mobility::Free)? != 0),
        }
    }

    #[inline]
    fn estimate(&mut self, state: &[u64]) -> Result<C, Fault> {
        self.runner.estimate(state)
    }

    fn uniform_cost(&self) -> Option<C> {
        let model = &self.runner.model;
        let possible =
            model.actions.iter().filter(|action| model.game.is_none() && action.guard.value != Scalar::FALSE);
        let mut costs = possible.map(|it| Some(as_cost::<C>(it.cost.amount.value.constant()?, it.cost.is_real)));
        let first = costs.next().unwrap_or(Some(C::ONE))?;
        costs.all(|cost| cost == Some(first)).then_some(first)
    }

    #[inline(always)]
    fn visit(&mut self, state: &[u64], out: &mut Successors<C>) -> Result<bool, Fault> {
        match self.game {
            Some(_) => self.play(state, out),
            None => self.runner.expand(self.width, Extra::Goal, state, C::ZERO, out),
        }
    }

    #[inline(always)]
    fn expand_estimated(&mut self, state: &[u64], estimate: C, out: &mut Successors<C>) -> Result<(), Fault> {
        if self.game.is_none() {
            return self.runner.expand(self.width, Extra::Estimates, state, estimate, out).map(drop);
        }
        self.play_estimated(state, out).map(drop)
    }

    #[inline(always)]
    fn visit_estimated(&mut self, state: &[u64], estimate: C, out: &mut Successors<C>) -> Result<bool, Fault> {
        if self.game.is_none() {
            return self.runner.expand(self.width, Extra::GoalAndEstimates, state, estimate, out);
        }
        self.play_estimated(state, out)
    }

    #[inline(always)]
    fn descend(&mut self, descent: &mut Descent<'_>) {
        // A descent does not know the late rules, so all that it can do for a game is to count move sequences.
        let suits = |game: GameFacts| descent.gait.aim == Aim::Leaves && !game.may_end_with_moves;
        if self.width.words() <= DescentCode::MOST_WORDS && self.game.is_none_or(suits) {
            self.runner.descend(descent);
        }
    }
}

impl<W: Width, C: Cost> Kernel<W, C> {
    #[cold]
    fn play_estimated(&mut self, state: &[u64], out: &mut Successors<C>) -> Result<bool, Fault> {
        let first = out.len();
        let is_over = self.play(state, out)?;
        out.estimate_from(first, |_| Ok(C::ZERO)).map(|()| is_over)
    }
}

impl<W: Width, C: Cost> Game for Kernel<W, C> {
    fn payoff(&self) -> Payoff {
        self.game().payoff
    }

    #[inline(always)]
    fn turn(&self, state: &[u64]) -> Player {
        if self.game().turn.read(state) == 0 { Player::First } else { Player::Second }
    }

    fn outcome(&mut self, state: &[u64]) -> Result<Option<f64>, Fault> {
        let early = self.obvious_outcome(state)?;
        if early.is_some() || !self.game().has_late_rules {
            return Ok(early);
        }
        let mut scratch = self.scratch.take().unwrap_or_else(|| Successors::new(self.width.words()));
        scratch.clear();
        let has_moves =
            self.runner.expand(self.width, Extra::Goal, state, C::ZERO, &mut scratch).map(|_| !scratch.is_empty());
        self.scratch = Some(scratch);
        self.late_outcome(state, has_moves)
    }

    #[inline]
    fn evaluate(&mut self, state: &[u64]) -> Result<f64, Fault> {
        Ok(f64::from_bits(self.runner.value(Value::Evaluation, state, Mobility::Free)? as u64))
    }

    #[inline(always)]
    fn obvious_outcome(&mut self, state: &[u64]) -> Result<Option<f64>, Fault> {
        self.runner.value(Value::EarlyOutcome, state, Mobility::Free).map(Ending::decode)
    }
}
