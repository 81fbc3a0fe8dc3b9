//! Lends a walk to its problem, which may have a quicker way through the nodes at which nothing happens.
//!
//! A descent takes the steps that [`Walk::advance`] would, on the same stack and trail. It stops at the first node that
//! calls for a decision, so every verdict, limit and finding is still the walk's own.

use super::Walk;
use super::records::Word;
use super::stack::Stack;
use super::trail::Trail;
use crate::limits::Limit;
use crate::search::run::{Meter, Search};
use crate::search::{Cost, Observer, Problem, Wide, Width};
use std::ops::Range;

/// Below this, adding a whole cost cannot overflow.
const LARGEST_WHOLE_F: u64 = 1 << 62;

/// A depth-first walk on loan to [`Problem::descend`].
pub struct Descent<'a> {
    pub(crate) gait: Gait,
    stack: &'a mut Stack,
    trail: &'a mut Trail,
    goals: &'a mut [u64],
    meter: &'a Meter<'a>,
    terms: Terms,
    tally: Tally,
    landing: Result<Landing, Limit>,
}

/// What stays the same for the whole of a walk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Gait {
    pub aim: Aim,
    pub checks_cycles: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Every estimate is 0.
    Goal,
    GoalByEstimates,
    Leaves,
}

/// Where a descent stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Landing {
    /// It took no step.
    Unmoved,
    /// It has dealt with every node that it took from the stack.
    Between,
    /// The last node is new on the path, and nothing else was done with it.
    Entered,
    /// That node is also within the horizon, and a goal.
    Goal,
}

/// All that a descent reads and writes. The stack and the steps are [records](Word).
#[repr(C)]
pub(crate) struct Ledger {
    pub bottom: *mut u64,
    pub top: *mut u64,
    pub ceiling: *mut u64,
    pub steps: *mut u64,
    /// The trail has no room for a node at this depth.
    pub too_deep: u64,
    pub slots: *mut u32,
    pub shift: u64,
    /// Takes the states of goals that need only be counted.
    pub goals: *mut u64,
    pub alarm: *const bool,
    pub terms: Terms,
    pub tally: Tally,
}

/// Costs are given by their [`Cost::rank`].
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Terms {
    /// A node whose `f` or `g` is greater is left to the walk.
    pub max_f: u64,
    pub max_g: u64,
    /// But one within `max_f` whose `g` is greater than this may be dropped.
    pub silent_g: u64,
    /// A child whose `f` is greater may be dropped.
    pub max_child_f: u64,
    /// All ones if a node with a child of lower `f` is left to the walk, else 0.
    pub minds_flaws: u64,
    pub max_depth: u64,
    /// The room for goals. Once it is used up, the next is left to the walk.
    pub goal_words: u64,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Tally {
    /// How many more nodes may be expanded.
    pub fuel: u64,
    pub generated: u64,
    pub leaves: u64,
    pub goal_words: u64,
    /// Not 0 if a node at the greatest depth was no goal.
    pub cut_by_depth: u64,
    /// Of the last node that was taken from the stack.
    pub depth: u64,
}

impl Descent<'_> {
    /// Runs `descend` on a walk that has room for its next node and for `children` more. States have `words` words.
    pub(crate) fn run(&mut self, words: usize, children: usize, descend: impl FnOnce(&mut Ledger) -> Landing) {
        self.landing = self.ledger(Wide(words), children).map(|mut ledger| {
            let landing = descend(&mut ledger);
            self.stack.len = (ledger.top.addr() - ledger.bottom.addr()) / (8 * Word::in_all(words));
            self.tally = ledger.tally;
            landing
        });
    }

    fn ledger(&mut self, width: Wide, children: usize) -> Result<Ledger, Limit> {
        self.stack.make_room(width, children, self.meter.limits)?;
        self.trail.make_room(width, self.stack.depth(width, self.stack.len - 1), self.meter.limits)?;
        let (Range { start: bottom, end: ceiling }, steps) =
            (self.stack.nodes.addresses(), self.trail.steps.addresses());
        let record = Word::in_all(width.words());
        assert!(
            steps.end == steps.start.wrapping_add(self.trail.steps.count() * record),
            "the states have another width"
        );
        Ok(Ledger {
            bottom,
            top: bottom.wrapping_add(self.stack.len * record),
            ceiling,
            steps: steps.start,
            too_deep: self.trail.steps.count() as u64 - 1,
            slots: self.trail.slots.as_mut_ptr(),
            shift: self.trail.shift.into(),
            goals: self.goals.as_mut_ptr(),
            alarm: self.meter.alarm.address(),
            terms: self.terms,
            tally: self.tally,
        })
    }
}

impl<P: Problem, const INFORMED: bool> Walk<P, INFORMED> {
    /// Lets the problem go on from the top of the stack, until the meter is next due.
    #[inline(always)]
    pub(super) fn descend<O: Observer>(&mut self, search: &mut Search<'_, P, O>) -> Result<Landing, Limit> {
        let fuel = search.meter.nodes_until_due();
        if O::WATCHES || fuel == 0 {
            return Ok(Landing::Unmoved);
        }
        let (gait, terms) = (self.gait(search), self.terms(search));
        let (stack, trail, tally) = (&mut self.stack, &mut self.trail, Tally { fuel, ..Tally::default() });
        let mut descent = Descent {
            gait,
            stack,
            trail,
            goals: &mut self.goals,
            meter: &search.meter,
            terms,
            tally,
            landing: Ok(Landing::Unmoved),
        };
        search.problem.descend(&mut descent);
        let (landing, tally) = (descent.landing?, descent.tally);
        if landing != Landing::Unmoved {
            search.meter.statistics.expanded += fuel - tally.fuel;
            search.meter.statistics.generated += tally.generated;
            search.findings.cut_by_depth |= tally.cut_by_depth != 0;
            (self.leaves, self.depth) = (self.leaves + tally.leaves, tally.depth as u32);
            search.solutions.count_all(&self.goals[..tally.goal_words as usize], self.width.words())?;
        }
        Ok(landing)
    }

    #[inline(always)]
    fn gait<O>(&self, search: &Search<'_, P, O>) -> Gait {
        let aim = match self.horizon.counts_leaves {
            true => Aim::Leaves,
            false if INFORMED && search.options.heuristic => Aim::GoalByEstimates,
            false => Aim::Goal,
        };
        Gait { aim, checks_cycles: self.trail.checks_cycles }
    }

    #[inline(always)]
    fn terms<O>(&self, search: &Search<'_, P, O>) -> Terms {
        // The first node to be cut off by the cost limit has to be noted, and the others tell nothing new.
        let cuts_silently = self.horizon.g < search.max_cost || search.findings.cut_by_cost;
        let silent_g = if cuts_silently { self.horizon.g } else { P::Cost::MAX };
        let bound = |cost: P::Cost| if P::Cost::IS_REAL { cost.rank() } else { cost.rank().min(LARGEST_WHOLE_F) };
        Terms {
            // An estimate that is not known yet makes `f` the greatest cost.
            max_f: bound(self.horizon.f.min(P::Cost::MAX.just_below())),
            max_g: bound(self.horizon.g),
            silent_g: silent_g.rank(),
            max_child_f: if INFORMED { self.max_child_f() } else { silent_g }.rank(),
            minds_flaws: if search.findings.flaw.is_none() { u64::MAX } else { 0 },
            max_depth: self.horizon.depth.into(),
            // A later iteration has to tell which goals it has met before.
            goal_words: if self.horizon.reported.is_none() { self.goals.len() as u64 } else { 0 },
        }
    }
}
