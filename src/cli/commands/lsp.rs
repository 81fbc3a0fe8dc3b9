use crate::analysis::Halt;
use crate::cli::{Disk, Exit, Session};
use crate::lsp::serve;
use lsp_server::Connection;
use std::io::IsTerminal;

const EXAMPLES: &str = "\
An editor starts this command, and talks to it on standard input and output.

Examples:
  vim.lsp.config('puzzle', { cmd = { 'puzzle', 'lsp' }, filetypes = { 'puz' } })";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Accepted because some editors pass it; there is no other transport
    #[arg(long = "stdio", hide = true)]
    _stdio: bool,
}

pub fn run(_: Args, session: &Session) -> Result<Exit, Halt> {
    session.refuse_settings("lsp")?;
    session.show_progress(false);
    if std::io::stdin().is_terminal() {
        session
            .warn("`puzzle lsp` is waiting for an editor; Ctrl-D ends it. To check a file, run `puzzle check FILE`.\n");
    }
    let (connection, threads) = Connection::stdio();
    let broken = |cause: &dyn std::fmt::Display| {
        Halt::usage(format!("the conversation with the editor broke down: {cause}"), "let an editor start `puzzle lsp`")
    };
    let was_shut_down = serve(&connection, &Disk).map_err(|error| broken(&error))?;
    drop(connection);
    threads.join().map_err(|error| broken(&error))?;
    // The protocol asks for status 1 when the editor leaves without a shutdown.
    Ok(if was_shut_down { Exit::Yes } else { Exit::No })
}
