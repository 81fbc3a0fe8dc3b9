//! What a search notices on its way, besides solutions.

use crate::search::{Bound, Cost, Flaw, Stop, Successors, Verdict};

#[derive(Debug, Default)]
pub struct Findings {
    /// A state was not expanded because of the depth limit.
    pub cut_by_depth: bool,
    pub cut_by_cost: bool,
    /// A state was dropped because the heuristic put every solution through it beyond the cost limit.
    pub cut_by_estimate: bool,
    /// A path was dropped because its cost could not be represented.
    pub overflowed: bool,
    /// The whole space was seen to hold no goal, whatever was cut.
    pub has_no_goal: bool,
    pub flaw: Option<Flaw>,
}

impl Findings {
    /// Adds what was found later.
    pub fn merge(&mut self, later: Findings) {
        self.cut_by_depth |= later.cut_by_depth;
        self.cut_by_cost |= later.cut_by_cost;
        self.cut_by_estimate |= later.cut_by_estimate;
        self.overflowed |= later.overflowed;
        self.has_no_goal |= later.has_no_goal;
        self.flaw = self.flaw.take().or(later.flaw);
    }

    /// The verdict of a search that ran to its end and found nothing.
    pub fn failure(&self) -> Verdict {
        match self {
            Findings { has_no_goal: true, .. } => Verdict::Unsolvable,
            Findings { overflowed: true, .. } => Verdict::Stopped(Stop::CostOverflow),
            Findings { cut_by_estimate: true, .. } => Verdict::Cut(Bound::EstimatedCost),
            Findings { cut_by_depth: true, .. } => Verdict::Cut(Bound::Depth),
            Findings { cut_by_cost: true, .. } => Verdict::Cut(Bound::Cost),
            _ => Verdict::Unsolvable,
        }
    }

    /// Looks for a move from `state`, whose estimate is `before`, that lowers the estimate by more than it costs.
    #[inline]
    pub fn check_consistency<C: Cost>(&mut self, state: &[u64], before: C, successors: &Successors<C>) {
        let mut moves = successors.costs().iter().zip(successors.estimates());
        if self.flaw.is_none()
            && let Some(index) = moves.position(|(&cost, &after)| before.exceeds(cost.saturating_plus(after)))
        {
            self.note_inconsistency(state, before, successors, index);
        }
    }

    #[cold]
    fn note_inconsistency<C: Cost>(&mut self, state: &[u64], before: C, successors: &Successors<C>, index: usize) {
        self.flaw = Some(Flaw::Inconsistent {
            from: state.to_vec(),
            by: successors.moves()[index],
            to: successors.state(index).to_vec(),
            cost: successors.costs()[index].amount(),
            before: before.amount(),
            after: successors.estimates()[index].amount(),
        });
    }

    pub fn check_goal<C: Cost>(&mut self, goal: &[u64], estimate: C) {
        if self.flaw.is_none() && estimate.to_f64() > 1e-9 {
            self.flaw = Some(Flaw::NonZeroAtGoal { state: goal.to_vec(), estimate: estimate.amount() });
        }
    }
}
