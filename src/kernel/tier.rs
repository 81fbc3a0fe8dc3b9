//! When to leave the interpreter for native code.

use super::plan::Evidence;
use crate::model::Model;

/// Compiling takes about as long as interpreting this much work, and so much more for each node.
const BASE_PRICE: u64 = 8_000;
const PRICE_OF_NODE: u64 = 24;
/// Code that keeps declining states is made again: with more evidence, and the last time without guessing.
const MOST_ROUNDS: u32 = 3;
/// States that are kept from each round, as evidence.
const SAMPLES: usize = 32;
const MOST_SAMPLED_WORDS: usize = 1 << 16;

/// Which way a kernel answers. The answers are the same.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Execution {
    /// Interprets until that has cost about as much as compiling would.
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
    rounds: u32,
    spent: u64,
    interpreted: usize,
    samples: Vec<u64>,
}

/// One state that was interpreted.
pub(super) struct Expense<'a> {
    pub state: &'a [u64],
    pub work: u64,
    /// How many nodes compiling would deal with.
    pub size: usize,
}

impl<Code> Tier<Code> {
    pub fn new() -> Self {
        Tier { code: None, rounds: 0, spent: 0, interpreted: 0, samples: Vec::new() }
    }

    /// Enters an expense, and compiles if it is time to.
    pub fn charge(
        &mut self,
        model: &Model,
        execution: Execution,
        expense: Expense,
        compile: impl FnOnce(&Evidence) -> Option<Code>,
    ) {
        if self.rounds == MOST_ROUNDS || execution == Execution::Interpreted {
            return;
        }
        self.interpreted += 1;
        // Later states are sampled ever more thinly.
        let stride = (self.interpreted / SAMPLES + 1).next_power_of_two();
        if self.interpreted.is_multiple_of(stride) && self.samples.len() < MOST_SAMPLED_WORDS {
            self.samples.extend_from_slice(&expense.state[..model.words()]);
        }
        self.spent += expense.work + 1;
        let price = (BASE_PRICE + PRICE_OF_NODE * expense.size as u64) << (3 * self.rounds);
        if self.spent >= price || execution == Execution::Native && self.interpreted > 8 * self.rounds as usize {
            (self.rounds, self.spent, self.interpreted) = (self.rounds + 1, 0, 0);
            let samples = (self.rounds < MOST_ROUNDS).then_some(&self.samples[..]);
            self.code = crate::limits::with_stack(|| compile(&Evidence::new(&model.layout, samples)));
        }
    }
}
