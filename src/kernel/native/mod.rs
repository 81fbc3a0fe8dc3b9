//! The second tier: machine code, made by Cranelift from a plan or from one expression.

mod arithmetic;
mod code;
mod conditions;
mod control;
mod emitter;
mod expressions;
mod lookups;
mod moves;
mod roster;
mod sieve;
mod state;
mod successor;
mod tables;

pub(super) use code::{MoveCode, ValueCode};
