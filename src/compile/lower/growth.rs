//! Notices early that writing a binder out would take too long.

use super::Lowerer;

/// A binder becomes a loop if its remaining members would take this many steps, which is about a quarter of a second.
/// What is written out can be searched far faster, so it is worth that wait.
const MOST_STEPS: u64 = 16_000_000;
/// Once one binder has become a loop that way, writing out others gains less.
const MOST_STEPS_BESIDE_LOOP: u64 = MOST_STEPS / 40;
/// The rest is estimated once one part in so many of the allowance is spent.
const SAMPLE: u64 = 80;
/// Parts with fewer operands are written out however many they are: the kernel makes tables of them.
const SMALL_PART: u64 = 200;

/// Watches the work and its product while one binder is written out.
#[derive(Default)]
pub(in crate::compile) struct Growth {
    /// With the steps spent by then. The first member also builds what all share, so it is no guide to the others.
    after_first: Option<(Output, u64)>,
}

/// What has been made so far.
#[derive(Clone, Copy)]
pub(in crate::compile) struct Output {
    /// Operands in the model.
    pub size: u64,
    /// Actions, or items of a reduction.
    pub parts: u64,
}

impl Growth {
    /// Asked before the member at each `position` below `bound`.
    #[inline]
    pub fn is_runaway(&mut self, lowerer: &mut Lowerer, now: Output, position: i64, bound: i64) -> bool {
        if position == 0 {
            return false;
        }
        let (first, steps_then) = *self.after_first.get_or_insert((now, lowerer.steps_spent()));
        let steps = lowerer.steps_spent().saturating_sub(steps_then);
        let most = if lowerer.has_run_away { MOST_STEPS_BESIDE_LOOP } else { MOST_STEPS };
        let is_runaway = steps >= most / SAMPLE
            && now.size - first.size > SMALL_PART * now.parts.saturating_sub(first.parts)
            && (steps / (position as u64 - 1)).saturating_mul((bound - position) as u64) > most;
        lowerer.has_run_away |= is_runaway;
        is_runaway
    }
}
