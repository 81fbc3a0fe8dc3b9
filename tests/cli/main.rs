//! Tests that run the binary, a file for each feature. They all go through [`harness`].

mod harness;

mod cases;

mod everywhere;

mod fmt;

mod messages;
