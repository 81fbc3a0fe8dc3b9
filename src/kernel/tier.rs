//! When to leave the interpreter for native code.

use super::plan::Evidence;
use crate::model::Model;
use std::sync::{Arc, Mutex, PoisonError};

/// Compiling takes about three times as long as interpreting this much work, and so much more for each node.
const BASE_PRICE: u64 = 20_000;
const PRICE_OF_NODE: u64 = 12;
/// Code that keeps declining states is made again: with more evidence, and the last time without guessing.
const MOST_ROUNDS: usize = 3;
/// States that are kept from each round, as evidence.
const SAMPLES: usize = 32;
const MOST_SAMPLED_WORDS: usize = 1 << 16;

/// Which way a kernel answers. The answers are the same.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Execution {
    /// Interprets until that has cost a fair share of what compiling would.
    #[default]
    Adaptive,
    Interpreted,
    /// Compiles after the first state.
    Native,
}

/// The code for one question, or the account of what it has cost to go without.
#[derive(Clone)]
pub(super) struct Tier<Code> {
    pub code: Option<Code>,
    rounds: usize,
    spent: u64,
    interpreted: usize,
    samples: Vec<u64>,
    /// The code of each round, as made by whichever clone got there first.
    shared: Arc<Mutex<Vec<Option<Code>>>>,
}

/// One state that was interpreted.
pub(super) struct Expense<'a> {
    pub state: &'a [u64],
    pub work: u64,
    /// How many nodes compiling would deal with.
    pub size: usize,
}

impl<Code: Clone> Tier<Code> {
    pub fn new() -> Self {
        Tier { code: None, rounds: 0, spent: 0, interpreted: 0, samples: Vec::new(), shared: Arc::default() }
    }

    /// Whether an expense could still lead to new code.
    #[inline(always)]
    pub fn may_compile(&self) -> bool {
        self.rounds < MOST_ROUNDS
    }

    /// Enters an expense, and compiles if it is time to.
    pub fn charge(
        &mut self,
        model: &Model,
        execution: Execution,
        expense: Expense,
        compile: impl FnOnce(&Evidence) -> Option<Code>,
    ) {
        if !self.may_compile() || execution == Execution::Interpreted {
            return;
        }
        self.interpreted += 1;
        // Later states are sampled ever more thinly.
        let stride = (self.interpreted / SAMPLES + 1).next_power_of_two();
        if self.interpreted.is_multiple_of(stride) && self.samples.len() < MOST_SAMPLED_WORDS {
            self.samples.extend_from_slice(&expense.state[..model.words()]);
        }
        self.spent += expense.work + 1;
        let price = (BASE_PRICE + PRICE_OF_NODE * expense.size as u64) << self.rounds;
        let is_due = self.spent >= price || execution == Execution::Native && self.interpreted > 8 * self.rounds;
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        if is_due && shared.len() == self.rounds {
            let samples = (self.rounds + 1 < MOST_ROUNDS).then_some(&self.samples[..]);
            shared.push(crate::limits::with_stack(|| compile(&Evidence::new(&model.layout, samples))));
        }
        if shared.len() > self.rounds {
            (self.code, self.rounds) = (shared[shared.len() - 1].clone(), shared.len());
            self.rounds = if self.code.is_some() { self.rounds } else { MOST_ROUNDS };
            (self.spent, self.interpreted) = (0, 0);
        }
    }
}
