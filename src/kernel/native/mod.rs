//! The second tier: machine code, made by Cranelift from a plan or from one expression.

mod arithmetic;
mod children;
mod code;
mod conditions;
mod control;
mod cycles;
mod descent;
mod emitter;
mod expressions;
mod ledger;
mod lookups;
mod moves;
mod output;
mod roster;
mod sieve;
mod state;
mod successor;
mod tables;

pub(super) use code::{DescentCode, MoveCode, ValueCode};
