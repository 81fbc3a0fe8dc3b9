//! The command line: turns arguments and files into calls, and does all the I/O.
//!
//! A command is a file in `commands/` with its `Args` and a `run` that is handed the [`Session`].

mod arguments;
mod commands;
mod exit;
mod files;
mod format_args;
mod game_args;
mod grading;
mod method_args;
mod output;
mod plans;
mod search_args;
mod session;
mod watchdog;

pub use exit::Exit;
pub use files::{Disk, read_input, read_text, write_file};
pub use session::Session;

use crate::limits::STACK_BYTES;
use std::sync::Arc;
use std::thread;

/// Runs the command that the process was started with, and ends the process.
pub fn main() -> ! {
    let mut arguments = arguments::parse();
    arguments.common.json |= arguments.command.implies_json();
    let session = Arc::new(Session::new(arguments.common));
    let shared = Arc::clone(&session);
    let work = move || match arguments.command.run(&shared) {
        Ok(exit) => shared.output.finish(exit),
        Err(halt) => shared.output.finish(shared.report(&halt)),
    };
    match thread::Builder::new().name("command".into()).stack_size(STACK_BYTES).spawn(work) {
        Ok(worker) => watchdog::watch(&session, &worker),
        Err(_) => session.output.finish(session.report(&crate::limits::Limit::Memory.into())),
    }
}
