//! Keeps an estimate up to date from a move's writes, where it is a sum of which a move changes little.

use super::{Attempt, CellFunction};
use crate::model::graph::{Graph, Op, Range, Scalar, TableId};
use crate::model::{CellId, Checked, Layout, Overlay, Write};
use std::collections::BTreeMap;

const LARGEST_TABLE: usize = 1 << 16;
/// A move that writes more of the sum's cells is quicker to estimate afresh.
const MOST_WRITES: usize = 6;

pub(super) enum Increments {
    /// Each term reads one cell.
    ByCell(CellTerms),
    ByTerm(Vec<Scalar>),
}

pub(super) struct CellTerms {
    /// The term for each cell and code.
    terms: TableId,
    codes: i64,
    cells: Range,
}

impl Increments {
    pub fn new(graph: &mut Graph, layout: &Layout, estimate: Checked) -> Option<Increments> {
        let (Some(Op::Sum(terms)), Scalar::FALSE) = (graph.op_of(estimate.value), estimate.fault) else { return None };
        let terms: Vec<Scalar> = terms.iter().copied().filter(|term| term.node().is_some()).collect();
        Some(CellTerms::new(graph, layout, &terms).map_or(Increments::ByTerm(terms), Increments::ByCell))
    }

    /// What the attempt adds to the estimate where it applies, unless the successor is as quick to estimate afresh.
    pub fn change(&self, graph: &mut Graph, layout: &Layout, attempt: &Attempt) -> Option<Scalar> {
        match self {
            Increments::ByCell(terms) => terms.change(graph, layout, attempt),
            Increments::ByTerm(terms) => attempt.loops.is_empty().then(|| change_of_terms(graph, terms, attempt))?,
        }
    }
}

/// Terms that the move leaves alone, or only swaps among themselves, cancel.
fn change_of_terms(graph: &mut Graph, terms: &[Scalar], attempt: &Attempt) -> Option<Scalar> {
    let (mut rewriter, mut balance) = (attempt.after(graph), BTreeMap::<Scalar, i64>::new());
    for &before in terms {
        let after = rewriter.rewrite(graph, before);
        if after != before {
            *balance.entry(oriented(graph, after)).or_default() += 1;
            *balance.entry(oriented(graph, before)).or_default() -= 1;
        }
    }
    balance.retain(|_, times| *times != 0);
    (balance.len() <= terms.len() / 2).then(|| {
        let changes: Vec<Scalar> = balance.into_iter().map(|(term, times)| graph.scale(term, times)).collect();
        graph.sum(changes)
    })
}

/// A function of `a - b` is also one of `b - a`. This is the same one of the two forms, whichever is given.
fn oriented(graph: &mut Graph, term: Scalar) -> Scalar {
    let Some(function) = graph.function(term).filter(|it| it.domain.low > i64::MIN) else { return term };
    let Op::Sum(parts) = graph.op(function.base).clone() else { return term };
    let (first, mirrored) = (-function.domain.high, Vec::from_iter(function.results().rev()));
    let negated: Vec<Scalar> = parts.iter().map(|&part| graph.scale(part, -1)).collect();
    let (table, opposite) = (graph.add_table(&mirrored), graph.sum(negated));
    term.min(graph.lookup(table, first, opposite))
}

impl CellTerms {
    fn new(graph: &mut Graph, layout: &Layout, terms: &[Scalar]) -> Option<CellTerms> {
        let terms: Vec<CellFunction> =
            terms.iter().map(|&term| CellFunction::of(graph, term)).collect::<Option<_>>()?;
        let codes = 1usize << terms.iter().map(|term| layout.field(term.cell).bits).max()?;
        if layout.cells() * codes > LARGEST_TABLE {
            return None;
        }
        let mut table = vec![0i64; layout.cells() * codes];
        for term in &terms {
            let row = &mut table[term.cell.0 as usize * codes..];
            row.iter_mut().zip(term.values()).for_each(|(entry, value)| *entry = entry.wrapping_add(value));
        }
        let cells = Range::of(terms.iter().map(|term| term.cell.0.into()));
        Some(CellTerms { terms: graph.add_table(&table), codes: codes as i64, cells })
    }

    fn change(&self, graph: &mut Graph, layout: &Layout, attempt: &Attempt) -> Option<Scalar> {
        let writes: Vec<Write> =
            attempt.writes.iter().copied().filter(|write| graph.range(write.cell).meets(self.cells)).collect();
        if writes.len() > MOST_WRITES {
            return None;
        }
        let mut changes = Vec::new();
        for (position, write) in writes.iter().enumerate() {
            let mut widths = graph.range(write.cell).values().map(|cell| layout.field(CellId(cell as u32)).bits);
            let bits = widths.next().filter(|&bits| 1 << bits <= self.codes && widths.all(|other| other == bits))?;
            let may_collide = |other: &Write| {
                let is_same_cell = graph.equal(write.cell, other.cell);
                graph.and(attempt.guard.value, is_same_cell) != Scalar::FALSE
            };
            let earlier: Overlay = writes[..position].iter().copied().filter(may_collide).collect();
            let original = graph.cell(write.cell, 1 << bits);
            let old = earlier.read(graph, write.cell, original);
            let (gained, lost) = (self.term(graph, write.cell, write.code), self.term(graph, write.cell, old));
            let change = graph.subtract(gained, lost);
            changes.push(graph.select(write.when, change, Scalar::ZERO));
        }
        Some(graph.sum(changes))
    }

    fn term(&self, graph: &mut Graph, cell: Scalar, code: Scalar) -> Scalar {
        let row = graph.scale(cell, self.codes);
        let index = graph.add(row, code);
        graph.lookup(self.terms, 0, index)
    }
}
