//! What every depth-first game search needs: the current position and its moves, a count, the limits, a deep stack.

use super::trail::Trail;
use super::{Game, Payoff, Player, Worth};
use crate::limits::{self, Alarm, Limit};
use crate::search::{Control, FaultSite, Question, Statistics, Stop, Successors, Width};
use std::ops::Range;

pub(super) struct Walk<'a, G: Game> {
    pub game: &'a mut G,
    pub payoff: Payoff,
    pub trail: Trail<G::Width>,
    /// The successors of the positions on the trail, one batch above another.
    pub children: Successors<G::Cost>,
    pub positions: u64,
    pub control: &'a Control,
    /// One position of a large model can take long, so the clock is not left to the count.
    alarm: Alarm,
    /// The count of positions at which the limits are next looked at.
    next_poll: u64,
    /// The count of positions at which the walk pauses.
    budget: u64,
    /// How long a trail the memory limit is known to allow.
    affordable_plies: usize,
}

/// Why a walk was broken off. The trail is left as it was, so it shows where.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Break {
    Limit(Limit),
    Fault(Question),
    /// The last position of the trail is also an earlier one.
    Repetition,
    /// The budget is spent.
    Pause,
}

const POSITIONS_BETWEEN_POLLS: u64 = 1024;
const PLIES_BETWEEN_STACK_CHECKS: usize = 16;
/// A bound on the stack that a thousand plies take.
const STACK_SEGMENT: usize = 4 << 20;

impl<'a, G: Game> Walk<'a, G> {
    pub fn new(game: &'a mut G, root: &[u64], control: &'a Control) -> Self {
        let width = game.width();
        Walk {
            payoff: game.payoff(),
            game,
            trail: Trail::new(width, root),
            children: Successors::new(width.words()),
            positions: 0,
            control,
            alarm: Alarm::new(&control.limits),
            next_poll: 0,
            budget: u64::MAX,
            affordable_plies: 1024,
        }
    }

    /// Goes back to the root, with leave to visit this many more positions.
    pub fn restart(&mut self, budget: u64) {
        self.trail.return_to_root();
        self.children.clear();
        self.budget = self.positions.saturating_add(budget);
        self.next_poll = self.positions;
    }

    #[inline]
    pub fn count_position(&mut self) -> Result<(), Break> {
        if self.positions >= self.next_poll || self.alarm.is_ringing() {
            self.poll()?;
        }
        self.positions += 1;
        Ok(())
    }

    #[inline]
    pub fn turn(&self) -> Player {
        self.game.turn(self.trail.last())
    }

    /// Stacks up the current position's successors. There are none when the game is over.
    #[inline]
    pub fn expand(&mut self) -> Result<Range<usize>, Break> {
        let first = self.children.len();
        self.game.expand(self.trail.last(), &mut self.children).map_err(|_| Break::Fault(Question::Moves))?;
        Ok(first..self.children.len())
    }

    #[inline]
    pub fn child(&self, index: usize) -> &[u64] {
        let words = self.game.width().words();
        &self.children.states()[index * words..][..words]
    }

    #[inline(always)]
    pub fn enter(&mut self, child: usize) {
        self.trail.push(self.children.moves()[child], &self.children.states()[child * self.game.width().words()..]);
    }

    #[inline]
    pub fn leave(&mut self) {
        self.trail.pop();
    }

    /// The worth of the current position to the first player, if the game is over.
    #[inline]
    pub fn outcome(&mut self) -> Result<Option<Worth>, Break> {
        let outcome = self.game.outcome(self.trail.last()).map_err(|_| Break::Fault(Question::Goal))?;
        Ok(outcome.map(|outcome| Worth::of_outcome(outcome, self.payoff)))
    }

    /// The outcome of a position without moves. It is a fault if there is none.
    pub fn final_outcome(&mut self) -> Result<Worth, Break> {
        self.outcome()?.ok_or(Break::Fault(Question::Moves))
    }

    /// A child's worth to the first player, if it is plain that the game is over there.
    #[inline(always)]
    pub fn obvious_outcome(&mut self, child: usize) -> Result<Option<Worth>, Break> {
        let words = self.game.width().words();
        match self.game.obvious_outcome(&self.children.states()[child * words..][..words]) {
            Ok(outcome) => Ok(outcome.map(|outcome| Worth::of_outcome(outcome, self.payoff))),
            Err(_) => {
                self.enter(child);
                Err(Break::Fault(Question::Goal))
            }
        }
    }

    #[inline]
    pub fn evaluate(&mut self) -> Result<Worth, Break> {
        self.game.evaluate(self.trail.last()).map(Worth::number).map_err(|_| Break::Fault(Question::Estimate))
    }

    pub fn publish(&self) {
        self.control.progress.publish(Statistics { expanded: self.positions, ..Statistics::default() });
    }

    /// What to tell the caller of a limit or a fault. The other breaks are the search's own affair.
    pub fn stop(&self, cause: Break) -> Option<Stop> {
        self.publish();
        match cause {
            Break::Limit(limit) => Some(Stop::Limit(limit)),
            Break::Fault(question) => Some(Stop::Fault(Box::new(FaultSite { path: self.trail.to_path(), question }))),
            Break::Repetition | Break::Pause => None,
        }
    }

    /// The result if there is one, `None` after a pause, and an error after a limit or a fault.
    pub fn settle<T>(&self, result: Result<T, Break>) -> Result<Option<T>, Stop> {
        result.map(Some).or_else(|cause| self.stop(cause).map_or(Ok(None), Err))
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Break> {
        let limits = &self.control.limits;
        let allowed = limits.nodes.unwrap_or(u64::MAX);
        self.publish();
        limits.poll().map_err(Break::Limit)?;
        if self.positions >= allowed {
            return Err(Break::Limit(Limit::Nodes));
        }
        if self.positions >= self.budget {
            return Err(Break::Pause);
        }
        if self.trail.ply() > self.affordable_plies {
            limits.reserve(STACK_SEGMENT).map_err(Break::Limit)?;
            self.affordable_plies += 1024;
        }
        self.next_poll = (self.positions + POSITIONS_BETWEEN_POLLS).min(allowed).min(self.budget);
        Ok(())
    }
}

/// Runs one level of a recursion that is `ply` deep, on a new piece of stack if this one is nearly used up.
#[inline(always)]
pub(super) fn with_stack<T>(ply: usize, descend: impl FnOnce() -> T) -> T {
    if (ply + 1).is_multiple_of(PLIES_BETWEEN_STACK_CHECKS) { limits::with_stack(descend) } else { descend() }
}
