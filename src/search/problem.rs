//! The trait that every search works on.

use super::{Cost, Descent, Successors};

/// A state space whose states are packed into 64-bit words. Equal states have equal words.
///
/// Each thread of a search works on its own clone.
pub trait Problem: Clone + Send {
    type Cost: Cost;
    type Width: Width;

    fn width(&self) -> Self::Width;

    /// The bits of a state from this one up are always zero. A state of few bits can index a bitmap.
    fn state_bits(&self) -> usize {
        64 * self.width().words()
    }

    fn start(&self) -> Vec<u64>;

    /// Appends the successors of `state` to `out`, in move order. After a fault `out` is as it was.
    fn expand(&mut self, state: &[u64], out: &mut Successors<Self::Cost>) -> Result<(), Fault>;

    /// Whether `state` is a goal, or in a game whether it is over.
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault>;

    /// The heuristic's estimate of the remaining cost.
    fn estimate(&mut self, _state: &[u64]) -> Result<Self::Cost, Fault> {
        Ok(Self::Cost::ZERO)
    }

    /// What every move costs, if that is known to be one value.
    fn uniform_cost(&self) -> Option<Self::Cost> {
        None
    }

    /// [`is_goal`](Self::is_goal) and then [`expand`](Self::expand), for problems that do both faster at once.
    fn visit(&mut self, state: &[u64], out: &mut Successors<Self::Cost>) -> Result<bool, Fault> {
        let is_goal = self.is_goal(state)?;
        self.expand(state, out)?;
        Ok(is_goal)
    }

    /// [`expand`](Self::expand), also filling in each successor's estimate; `estimate` is that of `state`.
    ///
    /// A fault may come from a successor that the search would have skipped, so the caller then goes one by one.
    fn expand_estimated(
        &mut self,
        state: &[u64],
        _estimate: Self::Cost,
        out: &mut Successors<Self::Cost>,
    ) -> Result<(), Fault> {
        let first = out.len();
        self.expand(state, out)?;
        out.estimate_from(first, |successor| self.estimate(successor))
    }

    /// [`is_goal`](Self::is_goal) and then [`expand_estimated`](Self::expand_estimated), for problems that do both faster
    /// at once. The successors of a goal may be left out.
    fn visit_estimated(
        &mut self,
        state: &[u64],
        estimate: Self::Cost,
        out: &mut Successors<Self::Cost>,
    ) -> Result<bool, Fault> {
        Ok(self.is_goal(state)? || self.expand_estimated(state, estimate, out).map(|()| false)?)
    }

    /// Takes some steps of a depth-first walk in the search's place. Only a kernel has the means to.
    #[inline(always)]
    fn descend(&mut self, _descent: &mut Descent<'_>) {}
}

/// Tells the moves of one state apart. The same number means the same move in every state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
#[repr(transparent)]
pub struct Move(pub u32);

/// The problem could not answer for a state. The search stops and reports the way to that state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fault;

/// How many words a state has. Searches are compiled for each implementation.
pub trait Width: Copy + Send + Sync + 'static {
    fn words(self) -> usize;
}

/// A width known when the program is compiled.
#[derive(Debug, Clone, Copy)]
pub struct Fixed<const WORDS: usize>;

/// A width known only at run time, of at least one word.
#[derive(Debug, Clone, Copy)]
pub struct Wide(pub usize);

impl<const WORDS: usize> Width for Fixed<WORDS> {
    #[inline(always)]
    fn words(self) -> usize {
        WORDS
    }
}

impl Width for Wide {
    #[inline(always)]
    fn words(self) -> usize {
        self.0
    }
}
