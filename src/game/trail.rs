//! The positions from the root of a search to the one that it is in.

use crate::search::table::words::hash;
use crate::search::{Amount, Move, Path, Width};

/// A stack of positions that notices a repetition in constant time, however long it is.
///
/// Positions with one hash are chained from the newest down, so that popping only has to restore one link.
#[derive(Debug)]
pub(super) struct Trail<W> {
    width: W,
    states: Vec<u64>,
    steps: Vec<Step>,
    /// For each hash, the ply of the newest position that has it.
    newest: Vec<u32>,
}

#[derive(Debug, Clone, Copy)]
struct Step {
    /// The move that led here; the root's means nothing.
    by: Move,
    hash: u32,
    older: u32,
}

const NO_PLY: u32 = u32::MAX;

impl<W: Width> Trail<W> {
    pub fn new(width: W, root: &[u64]) -> Self {
        let mut trail = Trail { width, states: Vec::new(), steps: Vec::new(), newest: vec![NO_PLY; 1024] };
        trail.push(Move::default(), root);
        trail
    }

    /// The number of moves from the root.
    #[inline]
    pub fn ply(&self) -> usize {
        self.steps.len() - 1
    }

    #[inline]
    pub fn last(&self) -> &[u64] {
        &self.states[self.states.len() - self.width.words()..]
    }

    /// The position before the last, or the root if there is no other.
    #[inline(always)]
    pub fn before_last(&self) -> &[u64] {
        let words = self.width.words();
        &self.states[self.ply().saturating_sub(1) * words..][..words]
    }

    #[inline(always)]
    pub fn push(&mut self, by: Move, state: &[u64]) {
        let state = &state[..self.width.words()];
        self.states.extend_from_slice(state);
        self.steps.push(Step { by, hash: (hash(state) >> 32) as u32, older: NO_PLY });
        if self.steps.len() > self.newest.len() {
            self.grow();
        } else {
            self.link(self.ply());
        }
    }

    #[inline]
    pub fn pop(&mut self) {
        if let Some(step) = self.steps.pop() {
            let bucket = self.bucket(step);
            self.newest[bucket] = step.older;
            self.states.truncate(self.states.len() - self.width.words());
        }
    }

    pub fn return_to_root(&mut self) {
        while self.ply() > 0 {
            self.pop();
        }
    }

    /// The earlier ply that has the same position as the last.
    #[inline]
    pub fn repeated_ply(&self) -> Option<usize> {
        let words = self.width.words();
        let mut ply = self.steps[self.ply()].older;
        while ply != NO_PLY {
            if self.states[ply as usize * words..][..words] == *self.last() {
                return Some(ply as usize);
            }
            ply = self.steps[ply as usize].older;
        }
        None
    }

    pub fn to_path(&self) -> Path {
        let moves = self.steps[1..].iter().map(|step| step.by).collect();
        Path::new(self.states.clone(), moves, Amount::Whole(self.ply() as u64))
    }

    #[inline]
    fn bucket(&self, step: Step) -> usize {
        step.hash as usize & (self.newest.len() - 1)
    }

    #[inline]
    fn link(&mut self, ply: usize) {
        let bucket = self.bucket(self.steps[ply]);
        self.steps[ply].older = std::mem::replace(&mut self.newest[bucket], ply as u32);
    }

    #[cold]
    fn grow(&mut self) {
        self.newest = vec![NO_PLY; 4 * self.newest.len()];
        (0..self.steps.len()).for_each(|ply| self.link(ply));
    }
}
