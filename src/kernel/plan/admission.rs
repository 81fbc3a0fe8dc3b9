//! Turns constraints on the successor into conditions on the state, retesting only what a move can change.

use super::Attempt;
use crate::model::Checked;
use crate::model::graph::{Graph, Scalar};

/// The parts of the admission test. All of them hold in every state that was admitted.
pub(super) struct Admission {
    constraints: Vec<Scalar>,
    /// Each rules out a fault.
    safeguards: Vec<Scalar>,
}

impl Admission {
    pub fn new(graph: &mut Graph, admission: Checked) -> Admission {
        let is_sound = graph.not(admission.fault);
        Admission { constraints: graph.all_conjuncts(admission.value), safeguards: graph.all_conjuncts(is_sound) }
    }

    /// Makes the attempt, which has no loops, apply only where its successor is admitted.
    pub fn impose(&self, graph: &mut Graph, attempt: &mut Attempt) {
        let mut rewriter = attempt.after(graph);
        let mut still_hold = |graph: &mut Graph, parts: &[Scalar]| {
            let after = parts.iter().map(|&part| (part, rewriter.rewrite(graph, part)));
            let changed: Vec<Scalar> = after.filter(|(before, after)| before != after).map(|it| it.1).collect();
            graph.all(changed)
        };
        let (is_admitted, is_sound) = (still_hold(graph, &self.constraints), still_hold(graph, &self.safeguards));
        let breaks = graph.and_not(attempt.guard.value, is_sound);
        attempt.guard = Checked {
            value: graph.and(attempt.guard.value, is_admitted),
            fault: graph.or(attempt.guard.fault, breaks),
        };
    }
}
