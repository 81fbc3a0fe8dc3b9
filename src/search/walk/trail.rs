//! The current path of a walk, which tells in constant time whether a state is on it.

use super::records::{Records, Step, Word};
use crate::limits::{Limit, Limits};
use crate::search::table::words::{difference, quick_hash};
use crate::search::{Cost, Move, Width};

const FEWEST_STEPS: usize = 1 << 8;
const FEWEST_SLOTS: usize = 1 << 12;
const SLOTS_FOR_EACH_STEP: usize = 4;
const NO_SLOT: u32 = u32::MAX;

/// The steps are numbered from 1, the start's. Step 0 repeats the start, so that every step has one before it.
///
/// Beside them is a hash table with linear probing from which nothing is ever removed: a slot counts as taken only while the
/// step that it names is on the path and names it back. Steps leave in the reverse order of their coming, so no chain is
/// broken.
pub struct Trail {
    /// Those past the current one are stale.
    pub steps: Records,
    pub slots: Vec<u32>,
    /// A hash shifted by this much picks a slot.
    pub shift: u32,
    pub checks_cycles: bool,
}

impl Trail {
    pub fn new(width: impl Width, start: &[u64], checks_cycles: bool) -> Self {
        let mut steps = Records::new(width);
        steps.set(width, 0, Step { g: 0, h: 0, by: Move::default(), mark: NO_SLOT }, start);
        Trail { steps, slots: Vec::new(), shift: 0, checks_cycles }
    }

    #[inline(always)]
    pub fn step<C: Cost>(&self, width: impl Width, depth: u32) -> Step<C> {
        self.steps.step(width, depth as usize + 1)
    }

    #[inline(always)]
    pub fn state(&self, width: impl Width, depth: u32) -> &[u64] {
        self.steps.state(width, depth as usize + 1)
    }

    /// The state before the one at `depth`, or the start.
    #[inline(always)]
    pub fn state_before(&self, width: impl Width, depth: u32) -> &[u64] {
        self.steps.state(width, depth as usize)
    }

    pub fn set_estimate(&mut self, width: impl Width, depth: u32, h: impl Cost) {
        self.steps.set_word(width, depth as usize + 1, Word::H, bytemuck::cast(h));
    }

    #[inline(always)]
    pub fn make_room(&mut self, width: impl Width, depth: u32, limits: &Limits) -> Result<(), Limit> {
        let number = depth as usize + 1;
        if number >= self.steps.count() { self.grow(width, number, limits) } else { Ok(()) }
    }

    /// Makes a node of the stack the end of the path, and returns whether its state is new there. Without the cycle check
    /// it is taken to be.
    #[inline(always)]
    pub fn extend(
        &mut self,
        width: impl Width,
        node: Step<impl Cost>,
        state: &[u64],
        limits: &Limits,
    ) -> Result<bool, Limit> {
        self.make_room(width, node.mark, limits)?;
        let number = node.mark as usize + 1;
        let slot = if self.checks_cycles { self.claim_slot(width, number, state) } else { 0 };
        self.steps.set(width, number, Step { mark: slot, ..node }, state);
        Ok(slot != NO_SLOT)
    }

    /// A copy of the path above `depth`. Its table is made again at the next step.
    pub fn above(&self, width: impl Width, depth: u32, limits: &Limits) -> Result<Trail, Limit> {
        Ok(Trail { steps: self.steps.part(width, 0..depth as usize + 1, limits)?, slots: Vec::new(), ..*self })
    }

    /// The slot for the step `number`, or [`NO_SLOT`] if its state is that of an earlier one.
    #[inline(always)]
    fn claim_slot(&mut self, width: impl Width, number: usize, state: &[u64]) -> u32 {
        let mut slot = (quick_hash(state) >> self.shift) as usize;
        loop {
            let owner = self.slots[slot] as usize;
            // One branch that is seldom taken, in place of two that cannot be predicted.
            let named = self.steps.step::<u64>(width, owner).mark;
            if std::hint::select_unpredictable(owner < number, named, NO_SLOT) != slot as u32 {
                self.slots[slot] = number as u32;
                return slot as u32;
            }
            if difference(self.steps.state(width, owner), state) == 0 {
                return NO_SLOT;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    /// Makes room for the step `number`, and enters those before it in a new table.
    #[cold]
    fn grow(&mut self, width: impl Width, number: usize, limits: &Limits) -> Result<(), Limit> {
        let count = (number + number / 2).max(FEWEST_STEPS);
        let slots = (SLOTS_FOR_EACH_STEP * count).next_power_of_two().max(FEWEST_SLOTS);
        u32::try_from(slots).map_err(|_| Limit::Memory)?;
        self.steps.grow(width, count, limits)?;
        if self.checks_cycles {
            self.slots = Vec::new();
            limits.reserve_if_large(slots * size_of::<u32>())?;
            (self.slots, self.shift) = (vec![0; slots], 64 - slots.ilog2());
            let mut state = Vec::new();
            for earlier in 1..number {
                self.steps.state(width, earlier).clone_into(&mut state);
                let slot = self.claim_slot(width, earlier, &state);
                self.steps.set_word(width, earlier, Word::Mark, slot.into());
            }
        }
        Ok(())
    }
}
