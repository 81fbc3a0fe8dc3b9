//! Where the solutions go.

use crate::limits::{Limit, Limits};
use crate::search::{Path, StateTable, Wanted, Wide};
use std::ops::ControlFlow;

pub type Listener<'a> = &'a mut dyn FnMut(&Path) -> ControlFlow<()>;

pub struct Solutions<'a> {
    pub count: u64,
    pub best: Option<Path>,
    wanted: Wanted,
    listener: Option<Listener<'a>>,
    /// The goal states so far, where each may count only once.
    goals: Option<StateTable<Wide>>,
}

/// What another thread has counted.
pub enum Counted {
    Paths(u64),
    /// One after another.
    States(Vec<u64>),
}

impl<'a> Solutions<'a> {
    pub fn new(wanted: Wanted, listener: Option<Listener<'a>>) -> Self {
        Solutions { count: 0, best: None, wanted, listener, goals: None }
    }

    /// From now on a goal state that comes again is no new solution.
    pub fn count_states_once(&mut self, words: usize, limits: &Limits) {
        if self.wanted != Wanted::First {
            self.goals = Some(StateTable::new(Wide(words), limits));
        }
    }

    pub fn counts_states_once(&self) -> bool {
        self.goals.is_some()
    }

    /// Counts a solution that ends in `goal`, and returns whether it is new.
    pub fn count(&mut self, goal: &[u64]) -> Result<bool, Limit> {
        let is_new = match &mut self.goals {
            Some(goals) => goals.insert(goal)?.is_new,
            None => true,
        };
        self.count = if self.wanted == Wanted::First { 1 } else { self.count + u64::from(is_new) };
        Ok(is_new)
    }

    /// Counts a solution for each of `goals`, which are states of so many words.
    pub fn count_all(&mut self, goals: &[u64], words: usize) -> Result<(), Limit> {
        goals.chunks_exact(words).try_for_each(|goal| self.count(goal).map(drop))
    }

    /// Begins again from nothing, with every solution counting.
    pub fn take_count(&mut self) -> Counted {
        let count = std::mem::take(&mut self.count);
        self.goals.take().map_or(Counted::Paths(count), |goals| Counted::States(goals.states().to_vec()))
    }

    pub fn merge(&mut self, later: Counted, words: usize) -> Result<(), Limit> {
        match later {
            Counted::Paths(count) => self.count += count,
            Counted::States(goals) => self.count_all(&goals, words)?,
        }
        Ok(())
    }

    /// Takes the path of a solution that was counted. Where one is wanted, it betters any before it.
    pub fn keep(&mut self, path: Path) -> Result<(), Limit> {
        let listener = self.listener.as_mut().filter(|_| self.wanted == Wanted::All);
        let flow = listener.map_or(ControlFlow::Continue(()), |listener| listener(&path));
        if self.wanted == Wanted::First || self.best.is_none() {
            self.best = Some(path);
        }
        if flow.is_break() { Err(Limit::Interrupt) } else { Ok(()) }
    }

    #[inline]
    pub fn are_enough(&self) -> bool {
        self.wanted == Wanted::First && self.count > 0
    }
}
