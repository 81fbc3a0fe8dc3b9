//! Tests that run the binary, a file for each feature. They all go through [`harness`].

mod harness;

mod audit;

mod batch;

mod cases;

mod compare;

mod docs;

mod gallery;

mod everywhere;

mod exercises;

mod fmt;

mod messages;

mod eval;

mod examples;

mod expectations;

mod explore;

mod reports;

mod solve;

mod unsolvable;

mod games;
mod verify;

mod play;

mod series;

mod model_size;

mod saved_files;

mod doc;

mod graph;

mod node_counts;
mod page;

mod trace;
