//! The current path of a walk, which tells in constant time whether a state is on it.

use crate::limits::{Limit, Limits};
use crate::search::table::words::{difference, nth, nth_mut, quick_hash};
use crate::search::{Cost, Move, Width};

const FEWEST_STEPS: usize = 1 << 8;
const FEWEST_SLOTS: usize = 1 << 12;
const SLOTS_FOR_EACH_STEP: usize = 4;

/// The steps are numbered from 1, the start's. Step 0 repeats the start, so that every step has one before it.
///
/// Beside them is a hash table with linear probing from which nothing is ever removed: a slot counts as taken only while the
/// step that it names is on the path and names it back. Steps leave in the reverse order of their coming, so no chain is
/// broken.
pub struct Trail<C> {
    /// Those past the current one are stale.
    steps: Vec<Step<C>>,
    states: Vec<u64>,
    slots: Vec<u32>,
    shift: u32,
    checks_cycles: bool,
}

#[derive(Clone, Copy)]
pub struct Step<C> {
    pub g: C,
    pub h: C,
    pub by: Move,
    slot: u32,
}

/// How a state is come to, and its estimate.
pub struct Arrival<C> {
    pub by: Move,
    pub cost: C,
    pub h: C,
}

impl<C: Cost> Step<C> {
    const NONE: Step<C> = Step { g: C::ZERO, h: C::ZERO, by: Move(0), slot: u32::MAX };
}

impl<C: Cost> Trail<C> {
    pub fn new(start: Vec<u64>, checks_cycles: bool) -> Self {
        Trail { steps: vec![Step::NONE], states: start, slots: Vec::new(), shift: 0, checks_cycles }
    }

    #[inline(always)]
    pub fn step(&self, depth: u32) -> Step<C> {
        self.steps[depth as usize + 1]
    }

    pub fn set_estimate(&mut self, depth: u32, h: C) {
        self.steps[depth as usize + 1].h = h;
    }

    pub fn start(&self, width: impl Width) -> &[u64] {
        nth(width, &self.states, 0)
    }

    /// The state at `depth`, after the one before it.
    #[inline(always)]
    pub fn last_two(&self, width: impl Width, depth: u32) -> &[u64] {
        &self.states[depth as usize * width.words()..][..2 * width.words()]
    }

    /// The states from the start to `depth`, one after another.
    pub fn states(&self, width: impl Width, depth: u32) -> &[u64] {
        &self.states[width.words()..(depth as usize + 2) * width.words()]
    }

    /// The steps from the start to `depth`.
    pub fn steps(&self, depth: u32) -> &[Step<C>] {
        &self.steps[1..=depth as usize + 1]
    }

    /// Makes `state` the end of the path at `depth`. Returns its step, and whether the
    /// state is new to the path. Without the cycle check it is taken to be.
    #[inline(always)]
    pub fn extend(
        &mut self,
        width: impl Width,
        depth: u32,
        state: &[u64],
        Arrival { by, cost, h }: Arrival<C>,
        limits: &Limits,
    ) -> Result<(Step<C>, bool), Limit> {
        let number = depth as usize + 1;
        if number >= self.steps.len() {
            self.grow(width, number, limits)?;
        }
        nth_mut(width, &mut self.states, number).copy_from_slice(state);
        let slot = if self.checks_cycles { self.claim_slot(width, number, state) } else { Some(0) };
        let step = Step { g: self.steps[number - 1].g.saturating_plus(cost), h, by, slot: slot.unwrap_or(u32::MAX) };
        self.steps[number] = step;
        Ok((step, slot.is_some()))
    }

    /// A copy of the path above `depth`. Its table is made again at the next step.
    pub fn above(&self, width: impl Width, depth: u32) -> Trail<C> {
        let count = depth as usize + 1;
        let (steps, states) = (self.steps[..count].to_vec(), self.states[..count * width.words()].to_vec());
        Trail { steps, states, slots: Vec::new(), ..*self }
    }

    /// The slot for the step `number`, unless its state is that of an earlier one.
    #[inline(always)]
    fn claim_slot(&mut self, width: impl Width, number: usize, state: &[u64]) -> Option<u32> {
        let mut slot = (quick_hash(state) >> self.shift) as usize;
        loop {
            let owner = self.slots[slot] as usize;
            // One branch that is seldom taken, in place of two that cannot be predicted.
            if std::hint::select_unpredictable(owner < number, self.steps[owner].slot, u32::MAX) != slot as u32 {
                self.slots[slot] = number as u32;
                return Some(slot as u32);
            }
            if difference(nth(width, &self.states, owner), state) == 0 {
                return None;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    /// Makes room for the step `number`, and enters those before it in a new table.
    #[cold]
    fn grow(&mut self, width: impl Width, number: usize, limits: &Limits) -> Result<(), Limit> {
        let (len, count) = (self.steps.len(), (number + number / 2).max(FEWEST_STEPS));
        limits.make_room(&mut self.steps, count - len)?;
        self.steps.resize(count, Step::NONE);
        limits.make_room(&mut self.states, (count - len) * width.words())?;
        self.states.resize(count * width.words(), 0);
        let slots = (SLOTS_FOR_EACH_STEP * count).next_power_of_two().max(FEWEST_SLOTS);
        u32::try_from(slots).map_err(|_| Limit::Memory)?;
        if self.checks_cycles {
            self.slots = Vec::new();
            limits.reserve_if_large(slots * size_of::<u32>())?;
            (self.slots, self.shift) = (vec![0; slots], 64 - slots.ilog2());
            let mut state = Vec::new();
            for earlier in 1..number {
                nth(width, &self.states, earlier).clone_into(&mut state);
                self.steps[earlier].slot = self.claim_slot(width, earlier, &state).unwrap_or(u32::MAX);
            }
        }
        Ok(())
    }
}
