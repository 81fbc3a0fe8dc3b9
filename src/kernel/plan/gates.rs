//! Finds the conditions that all the instances of an operator share, so that one test can rule them all out.

use super::{Attempt, CellFunction};
use crate::model::graph::{Graph, Scalar};
use std::ops::Range;

/// Guards with fewer operations in all are not worth a branch that may be mispredicted.
const LEAST_SIZE: u64 = 400;

/// Where `gate` does not hold, none of these attempts applies or is a fault within its loops.
pub(in crate::kernel) struct Gated {
    pub gate: Scalar,
    pub attempts: Range<usize>,
}

/// Cuts `attempts` into stretches, as few as their gates allow.
pub(in crate::kernel) fn gated(graph: &mut Graph, attempts: &[Attempt]) -> Vec<Gated> {
    let mut stretches: Vec<Gated> = Vec::new();
    for instances in attempts.chunk_by(|one, next| one.operator == next.operator) {
        let (gate, first) = (gate_of(graph, instances), stretches.last().map_or(0, |last| last.attempts.end));
        match stretches.last_mut().filter(|last| last.gate == gate) {
            Some(last) => last.attempts.end += instances.len(),
            None => stretches.push(Gated { gate, attempts: first..first + instances.len() }),
        }
    }
    stretches
}

fn gate_of(graph: &mut Graph, instances: &[Attempt]) -> Scalar {
    let has_loops = instances.iter().any(|attempt| !attempt.loops.is_empty());
    let guards = instances.iter().filter_map(|attempt| attempt.guard.value.node());
    if !has_loops && (instances.len() < 2 || guards.map(|it| u64::from(graph.info(it).size)).sum::<u64>() < LEAST_SIZE)
    {
        return Scalar::TRUE;
    }
    let mut common = graph.conjuncts(instances[0].guard.value);
    // Outside loops, the tests on single cells are made all at once anyway.
    common.retain(|&test| graph.counters_read(test) == 0 && (has_loops || CellFunction::of(graph, test).is_none()));
    for attempt in instances {
        let own = graph.conjuncts(attempt.guard.value);
        let of_move = if attempt.loops.is_empty() { Scalar::FALSE } else { attempt.fault(graph) };
        let fault = graph.any(attempt.loops.iter().map(|it| it.count.fault).chain([of_move]));
        common.retain(|&test| own.contains(&test) && graph.and_not(fault, test) == Scalar::FALSE);
    }
    graph.all(common)
}
