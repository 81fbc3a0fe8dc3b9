//! Records the first steps of a search, as a tree of named moves and drawable states.
//!
//! A search takes the same steps every time. So the record is made by a run of its own, which ends when the record is
//! full, and the search for the answer goes unwatched and at full speed.

mod game;
mod search;
mod tree;

pub use game::{GameEvent, GameTrace, Position, Visit, trace_game};
pub use search::{Arrival, OpenNodes, SearchEvent, SearchTrace, Step, trace_search};
pub use tree::{Branch, NodeId, Quota, Tree};
