//! The successors of a run of states, gathered so that the table can look them up many at a time.

use crate::limits::{Alarm, Limit};
use crate::search::run::{Failure, ask};
use crate::search::{Cost, Problem, Question, Successors, Width};

/// What a sweep wants to know of each state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asking {
    Moves,
    GoalAndMoves,
    MovesUnlessGoal,
    Goal,
}

pub struct Batch<C> {
    pub successors: Successors<C>,
    /// For each state that was dealt with, the number of successors up to and including its own.
    pub ends: Vec<usize>,
    /// Which of those states are goals, if that was asked.
    pub goals: Vec<usize>,
    pub expanded: u64,
    /// What went wrong at the next state.
    pub failure: Option<Failure>,
}

/// Where a batch ends, even if states are left.
#[derive(Clone, Copy)]
pub struct Quota<'a> {
    pub expansions: u64,
    pub successors: usize,
    pub alarm: &'a Alarm,
}

impl<C: Cost> Batch<C> {
    pub fn new(words: usize) -> Self {
        Batch { successors: Successors::new(words), ends: Vec::new(), goals: Vec::new(), expanded: 0, failure: None }
    }

    /// Deals with `states` in order: with the first, and with as many more as the quota allows.
    pub fn fill<P: Problem<Cost = C>>(&mut self, problem: &mut P, states: &[u64], asking: Asking, quota: Quota<'_>) {
        self.successors.clear();
        self.ends.clear();
        self.goals.clear();
        self.expanded = 0;
        let result = match asking {
            // The common questions get a loop each.
            Asking::Moves => self.try_fill(problem, states, Asking::Moves, quota),
            Asking::GoalAndMoves => self.try_fill(problem, states, Asking::GoalAndMoves, quota),
            _ => self.try_fill(problem, states, asking, quota),
        };
        self.failure = result.err();
    }

    #[inline(always)]
    fn try_fill<P: Problem<Cost = C>>(
        &mut self,
        problem: &mut P,
        states: &[u64],
        asking: Asking,
        quota: Quota<'_>,
    ) -> Result<(), Failure> {
        for state in states.chunks_exact(problem.width().words()) {
            let first = self.successors.len();
            let is_goal = asking.ask(problem, state, &mut self.successors)?;
            if asking != Asking::Goal && !(is_goal && asking == Asking::MovesUnlessGoal) {
                if self.expanded == quota.expansions {
                    self.successors.truncate(first);
                    return Err(Limit::Nodes.into());
                }
                self.expanded += 1;
            }
            if is_goal {
                self.goals.push(self.ends.len());
            }
            self.ends.push(self.successors.len());
            if self.successors.len() >= quota.successors || quota.alarm.is_ringing() {
                break;
            }
        }
        Ok(())
    }
}

impl Asking {
    /// Appends the successors that are wanted to `out`, and returns whether `state` is known to be a goal.
    #[inline(always)]
    pub fn ask<P: Problem>(
        self,
        problem: &mut P,
        state: &[u64],
        out: &mut Successors<P::Cost>,
    ) -> Result<bool, Question> {
        match self {
            Asking::Moves => problem.expand(state, out).map(|()| false).map_err(|_| Question::Moves),
            Asking::GoalAndMoves => ask::visit(problem, state, out),
            Asking::MovesUnlessGoal => ask::expand_unless_goal(problem, state, out),
            Asking::Goal => problem.is_goal(state).map_err(|_| Question::Goal),
        }
    }
}
