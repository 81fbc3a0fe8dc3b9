//! A compiled model, as data: cells, their packed layout, one graph of scalar expressions, and the moves over it.

mod evaluator;
pub(crate) mod graph;
mod layout;
mod overlay;
mod value;

pub(crate) use evaluator::{Evaluator, Mobility};
pub(crate) use layout::{CellId, Field, Layout};
pub(crate) use overlay::{Overlay, Write};
pub use value::{Entry, Value};

use crate::check::tree::OperatorId;
use crate::search::Move;
use graph::{Graph, Scalar};
use std::ops::Range;

/// Cells, their layout, and the moves over them.
#[derive(Debug, Clone)]
pub struct Model {
    pub(crate) graph: Graph,
    pub(crate) layout: Layout,
    pub(crate) start: Vec<u64>,
    /// In move order.
    pub(crate) actions: Vec<Action>,
    /// Moves are numbered below this.
    pub(crate) moves: u32,
    /// Tested on each successor: the constraints, with a broken assertion as a fault.
    pub(crate) admission: Checked,
    pub(crate) goal: Checked,
    pub(crate) heuristics: Vec<Quantity>,
    pub(crate) game: Option<GameRules>,
}

/// A value that means nothing where `fault` is true.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Checked {
    pub value: Scalar,
    pub fault: Scalar,
}

/// A number, zero or more, that is either an int or a real.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Quantity {
    pub amount: Checked,
    pub is_real: bool,
}

/// One instance of an operator, or with `loops` a family of them.
#[derive(Debug, Clone)]
pub(crate) struct Action {
    pub operator: OperatorId,
    pub first_move: Move,
    /// Outermost first; the n-th sets the graph's n-th counter.
    pub loops: Vec<ParameterLoop>,
    /// Whether the move applies, constraints aside. Its fault covers the effects too.
    pub guard: Checked,
    /// Needed only for a move that is admitted.
    pub cost: Quantity,
    /// A later write to a cell replaces an earlier one.
    pub writes: Vec<Write>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct ParameterLoop {
    /// Zero wherever a test that does not need this parameter already rules the move out.
    pub count: Checked,
    /// What one step of the counter adds to the move's number.
    pub stride: u32,
}

#[derive(Debug, Clone)]
pub(crate) struct GameRules {
    pub turn: CellId,
    pub is_scored: bool,
    /// The end rules before the first that mentions `stuck`.
    pub early: Ending,
    /// The others, which matter only where none of the early ones holds.
    pub late: Ending,
    /// Reals, for the first player.
    pub evaluations: Vec<Checked>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Ending {
    pub is_over: Checked,
    /// A real, for the first player, or [`Ending::GOES_ON`].
    pub worth: Scalar,
}

impl Model {
    /// Words in a packed state, at least one.
    pub fn words(&self) -> usize {
        self.layout.words()
    }

    /// Bits that the cells need together.
    pub fn state_bits(&self) -> usize {
        self.layout.bits_needed()
    }

    pub fn start(&self) -> &[u64] {
        &self.start
    }

    /// The operator that a move is an instance of.
    pub fn operator_of(&self, by: Move) -> OperatorId {
        self.actions[self.action_of(by)].operator
    }

    /// The numbers of an operator's moves.
    pub fn moves_of(&self, operator: OperatorId) -> Range<Move> {
        let Range { start, end } = self.positions_of(operator);
        let first_move =
            |position: usize| self.actions.get(position).map_or(Move(self.moves), |action| action.first_move);
        first_move(start)..first_move(end)
    }

    pub(crate) fn actions_of(&self, operator: OperatorId) -> &[Action] {
        &self.actions[self.positions_of(operator)]
    }

    fn positions_of(&self, operator: OperatorId) -> Range<usize> {
        let start = self.actions.partition_point(|action| action.operator < operator);
        start..self.actions.partition_point(|action| action.operator <= operator)
    }

    pub(crate) fn action_of(&self, by: Move) -> usize {
        self.actions.partition_point(|action| action.first_move <= by) - 1
    }
}

impl Checked {
    pub const fn safe(value: Scalar) -> Checked {
        Checked { value, fault: Scalar::FALSE }
    }
}

impl Ending {
    /// Stands for the worth where the game is not over. It is the bits of no finite real.
    pub const GOES_ON: i64 = -1;

    /// One word that says all, for [`decode`](Self::decode).
    pub fn outcome(self) -> Checked {
        Checked { value: self.worth, fault: self.is_over.fault }
    }

    #[inline(always)]
    pub fn decode(outcome: i64) -> Option<f64> {
        (outcome != Ending::GOES_ON).then(|| f64::from_bits(outcome as u64))
    }
}

impl Quantity {
    pub const UNIT: Quantity = Quantity { amount: Checked::safe(Scalar::Const(1)), is_real: false };
}

impl Action {
    /// The counters that make this action the move `by`.
    pub fn counters(&self, by: Move) -> impl Iterator<Item = i64> {
        let mut rest = by.0 - self.first_move.0;
        self.loops.iter().map(move |parameter| {
            let counter = rest / parameter.stride;
            rest %= parameter.stride;
            i64::from(counter)
        })
    }
}
