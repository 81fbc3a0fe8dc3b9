//! Explanations about one known state: why a condition is false, why a move is blocked, and where a fault lies.
//!
//! Each lowers the expressions concerned again, over that state, so it cannot disagree with what they mean.

mod attempts;
mod near_misses;
mod readings;
mod reasons;
mod trials;

pub(super) use readings::with_readings;
