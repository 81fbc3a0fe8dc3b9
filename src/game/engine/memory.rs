//! What one search learns for the next.

use super::entry::Packing;
use super::ordering::{Candidate, Ordering};
use super::table::Table;
use crate::game::Game;
use crate::game::walk::Walk;
use crate::search::Width;

pub(super) struct Memory<W> {
    pub table: Table<W>,
    pub ordering: Ordering,
    /// The moves still to be searched of the positions on the trail, one batch above another.
    pub candidates: Vec<Candidate>,
}

impl<W: Width> Memory<W> {
    pub fn new<G: Game<Width = W>>(walk: &Walk<G>, packing: Packing, table_bytes: usize) -> Self {
        let table = Table::new(walk.game.width(), packing, table_bytes, &walk.control.limits);
        Memory { table, ordering: Ordering::new(), candidates: Vec::new() }
    }

    /// For a search with another [`Guess`](super::horizon::Guess), in which the bounds would be wrong.
    pub fn without_bounds(&self) -> Self {
        Memory { table: self.table.emptied(), ordering: self.ordering.clone(), candidates: Vec::new() }
    }
}
