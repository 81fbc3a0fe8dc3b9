//! Tests of the public API, a file or a folder for each feature.

mod equivalence;
mod game;
mod kernel;
mod lsp;
mod search;
mod syntax;
