//! The current path of a walk, which tells in constant time whether a state is on it.

use crate::limits::{Limit, Limits};
use crate::search::table::words::{difference, hash};
use crate::search::{Cost, Successors, Width};

const FEWEST_SLOTS: usize = 1 << 12;
const SLOTS_FOR_EACH_STEP: usize = 4;

/// A hash table with linear probing from which nothing is ever removed: a slot counts as taken only while the step that
/// it names is on the path and names it back. Steps leave in the reverse order of their coming, so no chain is broken.
pub struct Trail {
    /// By depth. Those at and past the current depth are stale.
    steps: Vec<Step>,
    /// Depths.
    slots: Vec<u32>,
    shift: u32,
}

#[derive(Clone, Copy, Default)]
struct Step {
    /// Where the node lies in the stack.
    position: u32,
    slot: u32,
}

impl Trail {
    pub fn new() -> Trail {
        Trail { steps: Vec::new(), slots: Vec::new(), shift: 0 }
    }

    #[inline(always)]
    pub fn position(&self, depth: usize) -> usize {
        self.steps[depth].position as usize
    }

    /// Makes the node at `position` the step at `depth`, and returns whether its state is not yet on the path. Without
    /// `checks_cycles` it is taken not to be.
    #[inline(always)]
    pub fn step(
        &mut self,
        width: impl Width,
        nodes: &Successors<impl Cost>,
        depth: usize,
        position: usize,
        checks_cycles: bool,
    ) -> bool {
        let mut slot = 0;
        if checks_cycles {
            let state = nodes.state_of(width, position);
            slot = (hash(state) >> self.shift) as usize;
            loop {
                let owner = self.slots[slot] as usize;
                let step = self.steps[owner];
                // One branch that is seldom taken, in place of two that cannot be predicted.
                if std::hint::select_unpredictable(owner < depth, step.slot, u32::MAX) != slot as u32 {
                    break;
                }
                if difference(nodes.state_of(width, step.position as usize), state) == 0 {
                    return false;
                }
                slot = (slot + 1) & (self.slots.len() - 1);
            }
            self.slots[slot] = depth as u32;
        }
        self.steps[depth] = Step { position: position as u32, slot: slot as u32 };
        true
    }

    #[inline(always)]
    pub fn has_room_for(&self, depth: usize) -> bool {
        depth < self.steps.len()
    }

    /// Becomes the path through the nodes at `positions`, with room for one step more.
    #[cold]
    pub fn lay(
        &mut self,
        width: impl Width,
        nodes: &Successors<impl Cost>,
        positions: &[u32],
        checks_cycles: bool,
        limits: &Limits,
    ) -> Result<(), Limit> {
        if !self.has_room_for(positions.len()) {
            let slots = (SLOTS_FOR_EACH_STEP * (positions.len() + 1)).next_power_of_two().max(FEWEST_SLOTS);
            let steps = slots / SLOTS_FOR_EACH_STEP;
            u32::try_from(slots).map_err(|_| Limit::Memory)?;
            *self = Trail::new();
            limits.reserve_if_large(slots * size_of::<u32>() + steps * size_of::<Step>())?;
            *self = Trail { steps: vec![Step::default(); steps], slots: vec![0; slots], shift: 64 - slots.ilog2() };
        }
        for (depth, &position) in positions.iter().enumerate() {
            self.step(width, nodes, depth, position as usize, checks_cycles);
        }
        Ok(())
    }

    /// The positions of the first `count` steps.
    pub fn positions(&self, count: usize) -> Vec<u32> {
        self.steps[..count].iter().map(|step| step.position).collect()
    }
}
