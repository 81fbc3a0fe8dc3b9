//! Move ordering, learned from the cut-offs of the search so far.
//!
//! A move is known by what it changes. That says more than its number does: the same column of a board is a
//! different square at each height. Each move has a merit of its own (the history heuristic), and one as a reply to the
//! move before (the countermove heuristic). A move that fails where a later one cuts off loses merit by the search that
//! was wasted on it, and the later one gains as much.

use crate::game::trail::Trail;
use crate::search::Width;
use crate::search::table::words::hash;

#[derive(Clone)]
pub(super) struct Ordering {
    /// Indexed by hash. A collision can only spoil the order.
    merits: Vec<i32>,
}

/// A move that is still to be searched.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    child: u32,
    priority: i32,
    /// Where its two merits are kept.
    slots: [u16; 2],
    /// A measure of the search that it took.
    weight: i32,
}

const SLOTS: usize = 1 << 14;
/// Merits near this hardly grow, so that recent lessons count for more.
const MOST_MERIT: i64 = 1 << 20;
const LEARNING_RATE: i32 = 64;
/// A cut-off that wasted nothing still teaches this fraction. Playing alike in like positions breeds transpositions.
const HABIT_DIVISOR: i32 = 8;

impl Ordering {
    pub fn new() -> Self {
        Ordering { merits: vec![0; SLOTS] }
    }

    /// Sorts `candidates`, which index `children`: `hint` first, then by merit, then in move order.
    #[inline(always)]
    pub fn sort<W: Width>(
        &self,
        candidates: &mut [Candidate],
        trail: &Trail<W>,
        children: &[u64],
        hint: Option<usize>,
    ) {
        let state = trail.last();
        let previous = change(trail.before_last(), state);
        for candidate in candidates.iter_mut() {
            let own = change(state, &children[candidate.child() * state.len()..][..state.len()]);
            candidate.slots =
                [own, own ^ previous.rotate_left(SLOTS.ilog2())].map(|key| (key >> (64 - SLOTS.ilog2())) as u16);
            let merit = candidate.slots.iter().map(|&slot| self.merits[usize::from(slot)]).sum();
            candidate.priority = if hint == Some(candidate.child()) { i32::MAX } else { merit };
        }
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.priority));
    }

    /// The candidate at `cut` made a cut-off, those before it did not, and those after it were not tried.
    #[inline(always)]
    pub fn learn(&mut self, candidates: &[Candidate], cut: usize) {
        let (failed, untried) = (&candidates[..cut], &candidates[cut + 1..]);
        let habit = candidates[cut].weight / HABIT_DIVISOR;
        let mut reward = habit;
        for candidate in failed {
            self.adjust(candidate, -candidate.weight);
            reward = reward.saturating_add(candidate.weight);
        }
        for candidate in untried {
            self.adjust(candidate, -habit / untried.len() as i32);
        }
        self.adjust(&candidates[cut], reward.min(MOST_MERIT as i32 / 2));
    }

    #[inline(always)]
    fn adjust(&mut self, candidate: &Candidate, by: i32) {
        for slot in candidate.slots {
            let merit = &mut self.merits[usize::from(slot)];
            *merit += by - (i64::from(*merit) * i64::from(by.abs()) / MOST_MERIT) as i32;
        }
    }
}

impl Candidate {
    #[inline(always)]
    pub fn new(child: usize) -> Self {
        Candidate { child: child as u32, priority: 0, slots: [0; 2], weight: 0 }
    }

    /// Its position among the successors on the stack.
    #[inline(always)]
    pub fn child(self) -> usize {
        self.child as usize
    }

    /// Notes how many positions its search took.
    #[inline(always)]
    pub fn charge(&mut self, positions: u64) {
        self.weight = (positions + 1).ilog2().pow(2) as i32 * LEARNING_RATE;
    }
}

/// Hashes what a move adds to each word. Unlike an exclusive or, that tells a bit set from a bit cleared, and so one
/// player's move from the other's; and adding to a counter looks the same whatever it held.
#[inline(always)]
fn change(before: &[u64], after: &[u64]) -> u64 {
    before.iter().zip(after).fold(0, |mixed, (before, after)| hash(&[mixed ^ after.wrapping_sub(*before)]))
}
