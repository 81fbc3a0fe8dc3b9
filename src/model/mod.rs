//! A compiled model, as data.

mod value;

pub use value::{Entry, Value};

/// Cells, their layout, and the moves over them.
#[derive(Debug)]
pub struct Model {}

impl Model {
    /// Words in a packed state, at least one.
    pub fn words(&self) -> usize {
        todo!()
    }
    /// Bits that the cells need together.
    pub fn state_bits(&self) -> usize {
        todo!()
    }
    pub fn start(&self) -> &[u64] {
        todo!()
    }
    /// The operator that a move is an instance of.
    pub fn operator_of(&self, _by: crate::search::Move) -> crate::check::tree::OperatorId {
        todo!()
    }
}
