//! Replaces the exact condition of a fault by a cheaper one that holds at least as often.
//!
//! A fault needs all of a conjunction, so one conjunct that never holds will do to rule it out. Which one that is can only
//! be guessed, from states seen so far. A wrong guess costs time alone: the state is declined and interpreted.

use super::Cubes;
use super::cases::Case;
use crate::model::graph::{Graph, Op, Scalar};
use crate::model::{Evaluator, Layout, Mobility};
use rustc_hash::FxHashMap;

/// A condition of at most this size, or of so few cubes, is tested as it is.
const CHEAP: u32 = 24;
const FEW_CUBES: usize = 512;
/// In one case of a pivot, which often implies that some cells are set, a guess is much more likely to hold.
const FEW_CUBES_IN_A_CASE: usize = 24;
/// How far into a condition its likelihood is worked out.
const DEEPEST_GUESS: u32 = 3;

/// The states to guess from. Without any list, nothing is guessed.
#[derive(Clone)]
pub(in crate::kernel) struct Evidence<'a> {
    layout: &'a Layout,
    samples: Option<Vec<&'a [u64]>>,
    few_cubes: usize,
}

struct Weakening<'a> {
    layout: &'a Layout,
    samples: Vec<Evaluator>,
    done: FxHashMap<Scalar, Scalar>,
}

impl<'a> Evidence<'a> {
    pub fn new(layout: &'a Layout, states: Option<&'a [u64]>) -> Self {
        Evidence { layout, samples: states.map(|states| states.chunks(layout.words()).collect()), few_cubes: FEW_CUBES }
    }

    /// A condition that holds wherever `fault` does.
    pub fn doubt(&self, graph: &mut Graph, cubes: &mut Cubes, fault: Scalar) -> Scalar {
        let is_dear = fault.node().is_some_and(|node| graph.info(node).size > CHEAP);
        match &self.samples {
            Some(samples) if is_dear && cubes.of(graph, fault).is_none_or(|cubes| cubes.len() > self.few_cubes) => {
                let samples = samples.iter().map(|state| loaded(state)).collect();
                Weakening { layout: self.layout, samples, done: FxHashMap::default() }.weaken(graph, fault)
            }
            _ => fault,
        }
    }

    /// The evidence for each case of one base.
    pub(super) fn by_cases(&self, graph: &Graph, cases: &[Case]) -> Vec<Evidence<'a>> {
        let samples = self.samples.as_ref().map(|_| Vec::new());
        let mut each = vec![Evidence { layout: self.layout, samples, few_cubes: FEW_CUBES_IN_A_CASE }; cases.len()];
        let mut evaluator = Evaluator::default();
        for &state in self.samples.iter().flatten() {
            evaluator.load(state, Mobility::Free);
            let position = evaluator.value(graph, self.layout, cases[0].base.into()) - cases[0].value;
            each[position as usize].samples.get_or_insert_default().push(state);
        }
        each
    }
}

impl Weakening<'_> {
    fn weaken(&mut self, graph: &mut Graph, fault: Scalar) -> Scalar {
        if let Some(&doubt) = self.done.get(&fault) {
            return doubt;
        }
        let doubt = crate::limits::with_stack(|| match graph.negated(fault).and_then(|sound| graph.op_of(sound)) {
            Some(Op::All(safeguards)) => {
                let faults: Vec<Scalar> = safeguards.clone().iter().map(|&part| graph.not(part)).collect();
                let doubts: Vec<Scalar> = faults.into_iter().map(|fault| self.weaken(graph, fault)).collect();
                graph.any(doubts)
            }
            _ if matches!(graph.op_of(fault), Some(Op::All(_))) => {
                self.rarest(graph, graph.all_conjuncts(fault)).map_or(fault, |part| self.weaken(graph, part))
            }
            _ => fault,
        });
        self.done.insert(fault, doubt);
        doubt
    }

    fn rarest(&mut self, graph: &Graph, parts: Vec<Scalar>) -> Option<Scalar> {
        let mut ranked: Vec<_> = parts.into_iter().map(|part| (likelihood(graph, part, DEEPEST_GUESS), part)).collect();
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut parts = ranked.into_iter().map(|(_, part)| part);
        parts.find(|&part| !self.samples.iter_mut().any(|sample| sample.holds(graph, self.layout, part)))
    }
}

fn loaded(state: &[u64]) -> Evaluator {
    let mut evaluator = Evaluator::default();
    evaluator.load(state, Mobility::Free);
    evaluator
}

/// How often `test` would hold if all values were equally likely and independent.
fn likelihood(graph: &Graph, test: Scalar, depth: u32) -> f64 {
    match (graph.negated(test), graph.op_of(test), graph.function(test)) {
        _ if depth == 0 => 0.5,
        (Some(contrary), ..) => 1.0 - likelihood(graph, contrary, depth),
        (_, Some(Op::All(parts)), _) => parts.iter().map(|&part| likelihood(graph, part, depth - 1)).product(),
        (_, _, Some(function)) => {
            function.results().map(|result| result as f64).sum::<f64>() / function.domain.len() as f64
        }
        _ => 0.5,
    }
}
