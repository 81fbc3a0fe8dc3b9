//! The conversation with the player: a line editor on a terminal, and plain lines from a pipe.

use crate::analysis::Halt;
use crate::cli::{Session, files};
use crate::render::text::clipped;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper};
use rustyline::{highlight::Highlighter, hint::Hinter, validate::Validator};
use std::collections::VecDeque;
use std::io::{self, IsTerminal};

pub struct Console<'a> {
    session: &'a Session,
    /// Only a terminal has one.
    editor: Option<Editor<Completions, DefaultHistory>>,
    /// Lines that came together with an earlier one.
    unread: VecDeque<String>,
}

impl<'a> Console<'a> {
    pub fn new(session: &'a Session) -> Console<'a> {
        session.show_progress(false);
        let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal() && !session.json;
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
        let editor = has_terminal.then(|| Editor::with_config(config).ok()).flatten();
        Console { session, editor, unread: VecDeque::new() }
    }

    /// Under `--json` standard output is kept for the result.
    pub fn say(&self, text: &str) {
        if self.session.json { self.session.warn(text) } else { self.session.print(text) }
    }

    /// The next line, trimmed; `None` at the end of the input, and on Ctrl-D or a second Ctrl-C.
    pub fn ask(&mut self, prompt: &str, completions: Vec<String>) -> Result<Option<String>, Halt> {
        if let Some(editor) = self.editor.as_mut().filter(|_| self.unread.is_empty()) {
            editor.set_helper(Some(Completions(completions)));
            let mut line = editor.readline(prompt);
            // One that was meant to hurry the computer, and came too late, must not end the game.
            if matches!(line, Err(ReadlineError::Interrupted)) {
                self.session.print("Press Ctrl-C again to leave.\n");
                line = editor.readline(prompt);
            }
            let Ok(text) = line else { return Ok(None) };
            // Pasted moves come as one text.
            let mut lines = text.lines().map(|line| line.trim().to_owned());
            let first = lines.next().unwrap_or_default();
            self.unread.extend(lines);
            return Ok(Some(first));
        }
        self.say(prompt);
        let line = self.next_line()?.map(|line| line.trim().to_owned());
        if self.editor.is_some() || !self.is_interactive() {
            self.say(&(clipped(line.as_deref().unwrap_or_default(), 200) + "\n"));
        }
        Ok(line)
    }

    pub fn is_interactive(&self) -> bool {
        io::stdin().is_terminal()
    }

    fn next_line(&mut self) -> Result<Option<String>, Halt> {
        if self.unread.is_empty() {
            self.unread.extend(files::read_available_input()?.lines().map(str::to_owned));
        }
        Ok(self.unread.pop_front())
    }
}

struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = String;

    fn complete(&self, line: &str, position: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let squeezed = |text: &str| text.to_lowercase().replace(' ', "");
        let typed = squeezed(&line[..position]);
        Ok((0, self.0.iter().filter(|each| squeezed(each).starts_with(&typed)).cloned().collect()))
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}

impl Validator for Completions {}

impl Helper for Completions {}
