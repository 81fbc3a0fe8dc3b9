//! A state described by the writes that lead to it, so that later expressions can read their results.

use super::CellId;
use super::graph::{Graph, Scalar};
use rustc_hash::FxHashMap;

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
    }

    /// The code of `cell` after the writes, given the code `before` them.
    pub fn read(&self, graph: &mut Graph, cell: Scalar, before: Scalar) -> Scalar {
        let mut relevant: Vec<usize> = match cell {
            _ if self.writes.is_empty() => return before,
            Scalar::Const(cell) => {
                self.fixed.get(&CellId(cell as u32)).into_iter().flatten().chain(&self.roaming).copied().collect()
            }
            Scalar::Node(_) => (0..self.writes.len()).collect(),
        };
        relevant.sort_unstable();
        relevant.into_iter().map(|position| self.writes[position]).fold(before, |code, write| {
            let same_cell = graph.equal(cell, write.cell);
            let lands = graph.and(write.when, same_cell);
            graph.select(lands, write.code, code)
        })
    }
}

impl FromIterator<Write> for Overlay {
    fn from_iter<Writes: IntoIterator<Item = Write>>(writes: Writes) -> Overlay {
        let mut overlay = Overlay::default();
        writes.into_iter().for_each(|write| overlay.push(write));
        overlay
    }
}
