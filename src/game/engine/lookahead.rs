//! Iterative deepening that can be paused and taken up again.

use super::Request;
use super::alphabeta::Search;
use super::entry::Packing;
use super::horizon::{Guess, Horizon};
use super::memory::Memory;
use crate::game::walk::{Break, Walk};
use crate::game::{Game, Verdict};
use crate::search::Width;

pub(super) struct Lookahead<W> {
    request: Request,
    memory: Memory<W>,
    /// Without the evaluation only a proof is worth reporting.
    evaluates: bool,
    next_depth: usize,
    spent: u64,
    deepest: Option<Verdict>,
}

impl<W: Width> Lookahead<W> {
    pub fn new<G: Game<Width = W>>(walk: &Walk<G>, request: Request, evaluates: bool) -> Self {
        let memory = Memory::new(walk, Packing::Full, request.table_bytes);
        Lookahead { request, memory, evaluates, next_depth: 1, spent: 0, deepest: None }
    }

    /// Looks deeper and deeper, until it has a proof or has reached the depth that was asked for.
    pub fn deepen<G: Game<Width = W>>(&mut self, walk: &mut Walk<G>, budget: u64) -> Result<Verdict, Break> {
        let last_depth = self.request.depth.unwrap_or(usize::MAX);
        walk.restart(budget);
        loop {
            let (depth, before) = (self.next_depth.min(last_depth), walk.positions);
            let horizon = Horizon { ply: depth, guess: if self.evaluates { Guess::Evaluation } else { Guess::Zero } };
            let verdict = Search { walk, memory: &mut self.memory, horizon }.verdict(self.request.every_move)?;
            let mut assessments = verdict.first_moves.iter().map(|first| first.assessment);
            if depth == last_depth || verdict.assessment.is_exact && assessments.all(|first| first.is_exact) {
                return Ok(verdict);
            }
            self.deepest = Some(verdict);
            // In a narrow game one more move costs little more, and single steps would add up to a square.
            let cost = walk.positions - before;
            self.spent += cost;
            self.next_depth = depth + if cost < self.spent / 4 { depth.div_ceil(4) } else { 1 };
        }
    }

    /// The result of the deepest search that was finished.
    pub fn into_best(self) -> Option<Verdict> {
        self.deepest.filter(|_| self.evaluates)
    }
}
