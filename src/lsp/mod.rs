//! The language server. It runs the same checker and compiler as the command line.

mod diagnostics;
mod features;
mod server;
mod snapshot;
mod uri;
mod workspace;

pub use server::serve;
