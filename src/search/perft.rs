//! Counts move sequences.
#![allow(unused_variables)]

use super::{Control, Problem, Stop};

/// The number of sequences of exactly `depth` moves from the start.
pub fn perft<P: Problem>(problem: P, depth: u64, control: &Control) -> Result<u64, Stop> {
    todo!()
}
