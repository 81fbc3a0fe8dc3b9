//! Turns findings into text and JSON. It does no I/O and knows nothing of how they were found.
//!
//! Text carries colour as escape sequences, which the command line strips where they are not wanted.

pub mod diagnostic;

pub mod drawing;

mod excerpt;

pub mod json;

pub mod halt;

pub mod statistics;

pub mod style;

pub mod table;

pub mod text;
