//! A problem taken up in a later state.

use crate::search::{Fault, Problem, Successors};

/// `problem`, with `start` as its start.
#[derive(Debug, Clone)]
pub struct Resumed<P> {
    pub problem: P,
    pub start: Vec<u64>,
}

impl<P: Problem> Problem for Resumed<P> {
    type Cost = P::Cost;
    type Width = P::Width;

    fn width(&self) -> P::Width {
        self.problem.width()
    }

    fn state_bits(&self) -> usize {
        self.problem.state_bits()
    }

    fn start(&self) -> Vec<u64> {
        self.start.clone()
    }

    fn expand(&mut self, state: &[u64], out: &mut Successors<P::Cost>) -> Result<(), Fault> {
        self.problem.expand(state, out)
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        self.problem.is_goal(state)
    }

    fn estimate(&mut self, state: &[u64]) -> Result<P::Cost, Fault> {
        self.problem.estimate(state)
    }

    fn uniform_cost(&self) -> Option<P::Cost> {
        self.problem.uniform_cost()
    }

    fn visit(&mut self, state: &[u64], out: &mut Successors<P::Cost>) -> Result<bool, Fault> {
        self.problem.visit(state, out)
    }
}
