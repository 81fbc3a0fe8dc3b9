//! A state described by the writes that lead to it, so that later expressions can read their results.

use super::CellId;
use super::graph::{Graph, Scalar};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// A read is compared with each of up to this many writes. More are worth an index.
const FEW: usize = 16;

/// Stores `code` in the cell numbered `cell`, if `when` is true.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Write {
    pub when: Scalar,
    pub cell: Scalar,
    pub code: Scalar,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Overlay {
    writes: Vec<Write>,
    /// Positions in `writes`, by the fixed cell that they name.
    fixed: FxHashMap<CellId, Vec<usize>>,
    /// Positions of the writes whose cell depends on the state.
    roaming: Vec<usize>,
    reach: OnceLock<Reach>,
}

/// The roaming writes' positions, by the cells that they may fall on.
#[derive(Debug, Clone, Default)]
struct Reach {
    by_cell: FxHashMap<CellId, Vec<usize>>,
    /// Those whose cells cannot be listed.
    anywhere: Vec<usize>,
}

impl Overlay {
    pub fn writes(&self) -> &[Write] {
        &self.writes
    }

    pub fn push(&mut self, write: Write) {
        if write.when == Scalar::FALSE {
            return;
        }
        match write.cell {
            Scalar::Const(cell) => self.fixed.entry(CellId(cell as u32)).or_default().push(self.writes.len()),
            Scalar::Node(_) => self.roaming.push(self.writes.len()),
        }
        self.writes.push(write);
        self.reach.take();
    }

    /// The code of `cell` after the writes, given the code `before` them.
    pub fn read(&self, graph: &mut Graph, cell: Scalar, before: Scalar) -> Scalar {
        if self.writes.is_empty() {
            return before;
        }
        let mut relevant = self.may_fall_on(graph, cell);
        relevant.sort_unstable();
        relevant.dedup();
        relevant.into_iter().map(|position| self.writes[position]).fold(before, |code, write| {
            let same_cell = graph.equal(cell, write.cell);
            let lands = graph.and(write.when, same_cell);
            graph.select(lands, write.code, code)
        })
    }

    fn may_fall_on(&self, graph: &Graph, cell: Scalar) -> Vec<usize> {
        let Some(cells) = (self.writes.len() > FEW).then(|| choices(graph, cell)).flatten() else {
            return (0..self.writes.len()).collect();
        };
        let reach = self.reach.get_or_init(|| {
            let mut reach = Reach::default();
            for &position in &self.roaming {
                match choices(graph, self.writes[position].cell) {
                    Some(cells) => cells.into_iter().for_each(|it| reach.by_cell.entry(it).or_default().push(position)),
                    None => reach.anywhere.push(position),
                }
            }
            reach
        });
        let listed = cells.iter().flat_map(|cell| [self.fixed.get(cell), reach.by_cell.get(cell)]).flatten().flatten();
        listed.chain(&reach.anywhere).copied().collect()
    }
}

/// The cells that `cell` may name, if they are few enough to list.
fn choices(graph: &Graph, cell: Scalar) -> Option<Vec<CellId>> {
    match cell {
        Scalar::Const(cell) => Some(vec![CellId(cell as u32)]),
        Scalar::Node(_) => graph.function(cell).map(|it| it.results().map(|cell| CellId(cell as u32)).collect()),
    }
}

impl FromIterator<Write> for Overlay {
    fn from_iter<Writes: IntoIterator<Item = Write>>(writes: Writes) -> Overlay {
        let mut overlay = Overlay::default();
        writes.into_iter().for_each(|write| overlay.push(write));
        overlay
    }
}
