//! State a puzzle or a two-player game as a lecture would, and solve it fast.
//!
//! [`load`] reads a `.puz` file, [`analysis`] answers questions about it, and [`search`] runs on any
//! [`Problem`](search::Problem). `docs/library.md` has an example of each.

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;

pub mod analysis;
pub mod check;
pub mod cli;
pub mod compile;
pub mod exercise;
pub mod game;
pub mod kernel;
pub mod limits;
pub mod load;
pub mod lsp;
pub mod model;
pub mod render;
pub mod search;
pub mod source;
pub mod syntax;
