//! Standard output, standard error and the progress line, which must not run into one another.

use super::Exit;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub struct Output(Mutex<Terminal>);

/// Whoever holds this is alone in writing.
#[derive(Default)]
pub struct Terminal {
    spinner: Option<ProgressBar>,
    /// The result is out, so that a limit can no longer change it.
    pub has_answered: bool,
}

impl Output {
    pub fn lock(&self) -> MutexGuard<'_, Terminal> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write_json(&self, value: &serde_json::Value) {
        self.lock().write_json(value);
    }

    pub fn finish(&self, exit: Exit) -> ! {
        self.lock().finish(exit)
    }
}

impl Terminal {
    /// Colours are stripped unless a terminal wants them.
    pub fn write(&mut self, text: &str) {
        self.hide_progress();
        let mut stream = anstream::AutoStream::new(Vec::new(), anstream::AutoStream::choice(&io::stdout()));
        let written = match cfg!(windows) {
            // An old console is coloured by calls, not by escape sequences.
            true => anstream::stdout().write_all(text.as_bytes()),
            // Stripping piece by piece would write line by line.
            false => stream.write_all(text.as_bytes()).and_then(|()| io::stdout().write_all(&stream.into_inner())),
        };
        self.settle(written);
    }

    pub fn write_verbatim(&mut self, bytes: &[u8]) {
        self.hide_progress();
        self.settle(io::stdout().write_all(bytes));
    }

    /// On one line.
    pub fn write_json(&mut self, value: &serde_json::Value) {
        self.hide_progress();
        let mut buffer = BufWriter::with_capacity(1 << 16, io::stdout());
        let written = serde_json::to_writer(&mut buffer, value).map_err(io::Error::from);
        self.settle(written.and_then(|()| buffer.write_all(b"\n")).and_then(|()| buffer.flush()));
    }

    pub fn write_error(&mut self, text: &str) {
        self.hide_progress();
        // There is nowhere left to report a failure of standard error.
        anstream::stderr().write_all(text.as_bytes()).ok();
    }

    pub fn show_progress(&mut self, message: String) {
        let spinner = self.spinner.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
            ProgressBar::new_spinner().with_style(style)
        });
        spinner.set_message(message);
        spinner.tick();
        // The line fills the terminal's width, so the echo of Ctrl-C would wrap and leave it behind.
        if !spinner.is_hidden() {
            io::stderr().write_all(b"\r").ok();
        }
    }

    pub fn hide_progress(&mut self) {
        if let Some(spinner) = self.spinner.take() {
            spinner.finish_and_clear();
        }
    }

    /// Ends the process at once: the system frees memory faster than destructors do.
    pub fn finish(&mut self, exit: Exit) -> ! {
        self.hide_progress();
        std::process::exit(exit.code())
    }

    /// A reader that has gone, such as `head`, has all that it wants.
    fn settle(&mut self, written: io::Result<()>) {
        match written.and_then(|()| io::stdout().flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.finish(Exit::Yes),
            Err(error) => {
                self.write_error(&format!("  error: cannot write the output: {error}\n"));
                self.finish(Exit::Mistake)
            }
        }
    }
}
