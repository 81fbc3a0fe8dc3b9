//! The one evaluator of the graph: on demand, and each node once for each state and counter value.

use super::graph::{Graph, MAX_COUNTERS, NodeId, Op, Range, Reduction, Scalar};
use super::{CellId, Field, Layout};

/// Whether a position has a move, as the end rules see it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Mobility {
    #[default]
    Free,
    Stuck,
    /// Generating the moves is a fault.
    Faulty,
}

/// Holds a current state and counters. It is always used with one graph and layout.
#[derive(Debug, Clone)]
pub(crate) struct Evaluator {
    state: Vec<u64>,
    mobility: Mobility,
    counters: [i64; MAX_COUNTERS],
    memos: Vec<Memo>,
    /// When the state (first entry) and each counter last changed. A memo is good while the time of the innermost
    /// thing that its node reads has not moved.
    changed: [u64; MAX_COUNTERS + 1],
    clock: u64,
    /// Nodes asked for so far.
    pub work: u64,
}

#[derive(Debug, Clone, Copy)]
enum Memo {
    Nothing,
    /// Good while `changed[innermost]` is `time`.
    Value {
        value: i64,
        time: u64,
        innermost: u8,
    },
    /// A test on one cell is quicker to make than to remember. Bit `n` says whether code `n` passes.
    Test {
        field: Field,
        passing: u64,
    },
}

impl Default for Evaluator {
    fn default() -> Evaluator {
        Evaluator {
            state: Vec::new(),
            mobility: Mobility::Free,
            counters: [0; MAX_COUNTERS],
            memos: Vec::new(),
            changed: [1; MAX_COUNTERS + 1],
            clock: 1,
            work: 0,
        }
    }
}

impl Evaluator {
    pub fn load(&mut self, state: &[u64], mobility: Mobility) {
        self.state.clear();
        self.state.extend_from_slice(state);
        self.mobility = mobility;
        self.clock += 1;
        self.changed[0] = self.clock;
    }

    /// Counters are set from the outermost in, after `load`.
    pub fn set_counter(&mut self, level: usize, value: i64) {
        self.counters[level] = value;
        self.clock += 1;
        self.changed[level + 1] = self.clock;
    }

    #[inline]
    pub fn holds(&mut self, graph: &Graph, layout: &Layout, scalar: Scalar) -> bool {
        self.value(graph, layout, scalar) != 0
    }

    #[inline(always)]
    pub fn value(&mut self, graph: &Graph, layout: &Layout, scalar: Scalar) -> i64 {
        match scalar {
            Scalar::Const(value) => value,
            Scalar::Node(node) => self.node(graph, layout, node),
        }
    }

    #[inline(always)]
    fn node(&mut self, graph: &Graph, layout: &Layout, node: NodeId) -> i64 {
        self.work += 1;
        match self.memos.get(node.index()) {
            Some(&Memo::Test { field, passing }) => (passing >> (field.read(&self.state) & 63) & 1) as i64,
            Some(&Memo::Value { value, time, innermost }) if time == self.changed[usize::from(innermost)] => value,
            _ => self.remember(graph, layout, node),
        }
    }

    #[inline(never)]
    fn remember(&mut self, graph: &Graph, layout: &Layout, node: NodeId) -> i64 {
        let value = match graph.is_shallow(node) {
            true => self.compute(graph, layout, node),
            false => self.compute_with_stack(graph, layout, node),
        };
        match self.memos.get_mut(node.index()) {
            Some(Memo::Value { value: known, time, innermost }) => {
                (*known, *time) = (value, self.changed[usize::from(*innermost)]);
            }
            _ => self.remember_first(graph, layout, node, value),
        }
        value
    }

    #[cold]
    fn remember_first(&mut self, graph: &Graph, layout: &Layout, node: NodeId, value: i64) {
        if node.index() >= self.memos.len() {
            self.memos.resize(graph.len(), Memo::Nothing);
        }
        self.memos[node.index()] = test_on_cell(graph, layout, node).unwrap_or_else(|| {
            let innermost = (u64::BITS - graph.info(node).counters.leading_zeros()) as u8;
            Memo::Value { value, time: self.changed[usize::from(innermost)], innermost }
        });
    }

    #[inline(never)]
    fn compute_with_stack(&mut self, graph: &Graph, layout: &Layout, node: NodeId) -> i64 {
        crate::limits::with_stack(|| self.compute(graph, layout, node))
    }

    #[inline(always)]
    fn compute(&mut self, graph: &Graph, layout: &Layout, node: NodeId) -> i64 {
        match graph.op(node) {
            &Op::Cell { cell, .. } => layout.field(CellId(self.value(graph, layout, cell) as u32)).read(&self.state),
            &Op::Counter { level, .. } => self.counters[usize::from(level)],
            Op::Mobility => self.mobility as i64,
            &Op::Lookup { table, first, index } => {
                graph.table(table)[(self.value(graph, layout, index) - first) as usize]
            }
            &Op::Search { table, key } => Op::search(graph.table(table), self.value(graph, layout, key)),
            &Op::Unary(op, operand) => op.apply(self.value(graph, layout, operand)),
            &Op::Binary(op, left, right) => op.apply(self.value(graph, layout, left), self.value(graph, layout, right)),
            Op::All(tests) => tests.iter().all(|&test| self.value(graph, layout, test) != 0).into(),
            Op::FirstTrue(tests) => {
                tests.iter().position(|&test| self.value(graph, layout, test) != 0).unwrap_or(tests.len()) as i64
            }
            Op::Sum(terms) => terms.iter().fold(0, |sum, &term| sum.wrapping_add(self.value(graph, layout, term))),
            Op::Switch { index, options } => {
                let chosen = options[self.value(graph, layout, *index) as usize];
                self.value(graph, layout, chosen)
            }
            &Op::Fold { reduction, level, count, body } => {
                let count = self.value(graph, layout, count);
                self.fold(graph, layout, reduction, level.into(), count, body)
            }
        }
    }

    fn fold(
        &mut self,
        graph: &Graph,
        layout: &Layout,
        reduction: Reduction,
        level: usize,
        count: i64,
        body: Scalar,
    ) -> i64 {
        // A closed loop may stand inside another of its own level.
        let (outer_value, outer_time) = (self.counters[level], self.changed[level + 1]);
        let mut result = reduction.of_nothing(count);
        for counter in 0..count {
            self.set_counter(level, counter);
            let term = self.value(graph, layout, body);
            match reduction.combiner() {
                Some(op) => result = op.apply(result, term),
                None if term != 0 => {
                    result = counter;
                    break;
                }
                None => {}
            }
        }
        (self.counters[level], self.changed[level + 1]) = (outer_value, outer_time);
        result
    }
}

fn test_on_cell(graph: &Graph, layout: &Layout, node: NodeId) -> Option<Memo> {
    let function =
        graph.function(node.into()).filter(|it| it.domain.len() <= 64 && graph.info(node).range == Range::BOOL)?;
    let field = layout.field(graph.fixed_cell(function.base.into())?);
    Some(Memo::Test { field, passing: function.domain.values().map(|code| (function.at(code) as u64) << code).sum() })
}
