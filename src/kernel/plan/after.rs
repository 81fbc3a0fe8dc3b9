//! Expressions as they will be once a move has been made, in terms of the state before it.

use super::Attempt;
use crate::model::Overlay;
use crate::model::graph::{Graph, NodeId, Rewriter, Rule, Scalar};

pub(super) struct AfterWrites {
    overlay: Overlay,
    cells: u128,
}

impl Attempt {
    /// For an attempt without loops, whose counters an expression's own would capture.
    pub(super) fn after(&self, graph: &Graph) -> Rewriter<AfterWrites> {
        let cells = self.writes.iter().fold(0, |cells, write| cells | graph.range(write.cell).cell_bits());
        Rewriter::new(AfterWrites { overlay: self.writes.iter().copied().collect(), cells })
    }
}

impl Rule for AfterWrites {
    fn spares(&self, graph: &Graph, node: NodeId) -> bool {
        graph.info(node).cells & self.cells == 0
    }

    fn read(&self, graph: &mut Graph, cell: Scalar, codes: i64) -> Scalar {
        let before = graph.cell(cell, codes);
        self.overlay.read(graph, cell, before)
    }
}
