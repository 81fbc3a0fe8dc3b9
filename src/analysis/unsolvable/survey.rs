//! Tests every part of the goal in every state.

use super::conflict::Failing;
use crate::analysis::space::find_state;
use crate::compile::{GoalProbe, Program};
use crate::kernel::{Guidance, Kernel};
use crate::limits::{Limit, Limits};
use crate::search::{Cost, Problem, Real, StateGraph, StateId, Successors, Wide};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct Survey {
    /// Each set of parts that fails in some state, once.
    pub failures: Vec<Failing>,
    /// There is none if several states are all equally near.
    pub nearest: Option<Approach>,
}

pub(super) struct Approach {
    pub state: StateId,
    pub failing: Failing,
    distance: Distance,
}

/// The fields count in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    failing: usize,
    gap: u64,
    estimate: Real,
}

impl Survey {
    pub fn take<C: Cost>(
        program: &Program,
        probe: &GoalProbe,
        graph: &StateGraph<C>,
        limits: &Limits,
    ) -> Result<Survey, Limit> {
        let guidance = Guidance { heuristic: (!program.module().heuristics.is_empty()).then_some(0), evaluation: None };
        let mut guide = Kernel::<Wide, Real>::general(program.model(), guidance);
        let mut parts = Kernel::<Wide, u64>::general(&probe.model, Guidance::default());
        let mut out = Successors::new(probe.model.words());
        let mut failures = FxHashSet::<Failing>::default();
        let (mut nearest, mut is_all_alike): (Option<Approach>, _) = (None, graph.state_count() > 1);
        find_state(graph, limits, |state| {
            out.clear();
            parts.expand(graph.state(state), &mut out).expect("a part that is a fault only fails");
            let failing: &[u32] = &out.moves().iter().map(|by| by.0).collect::<smallvec::SmallVec<[_; 32]>>();
            if !failures.contains(failing) {
                failures.insert(failing.into());
            }
            let mut distance = Distance { failing: out.len(), gap: out.costs().iter().sum(), estimate: Real::ZERO };
            let least = nearest.as_ref().map(|it| &it.distance);
            if least.is_none_or(|least| distance <= *least) {
                // The search may not have used the heuristic, so a fault in it is not ours to report.
                distance.estimate = guide.estimate(graph.state(state)).unwrap_or(Real::MAX);
            }
            is_all_alike &= least.is_none_or(|least| distance == *least);
            if least.is_none_or(|least| distance < *least) {
                nearest = Some(Approach { state, failing: failing.into(), distance });
            }
            false
        })?;
        Ok(Survey { failures: failures.into_iter().collect(), nearest: nearest.filter(|_| !is_all_alike) })
    }
}
