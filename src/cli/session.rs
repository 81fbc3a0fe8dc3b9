//! What every command works through: the common options, the models it loads, and its output.

use super::arguments::Common;
use super::output::Output;
use super::watchdog::Watch;
use super::{Disk, Exit, files};
use crate::analysis::{Halt, Prepared, prepare};
use crate::compile::Program;
use crate::limits::{Limit, Limits};
use crate::load::{Document, Options, Setting};
use crate::render;
use crate::search::{Control, Progress};
use crate::source::{Diagnostic, Sources};
use serde_json::Value as Json;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// It may be shared among threads.
pub struct Session {
    /// Whether `--json` was given.
    pub json: bool,
    /// For the whole command. The watchdog holds the process to these limits, and shows this progress.
    pub control: Control,
    /// As it was given.
    pub time_limit: Option<Duration>,
    pub began: Instant,
    settings: Vec<Setting>,
    pub(super) output: Output,
    watch: Mutex<Watch>,
}

impl Session {
    pub(super) fn new(common: Common) -> Session {
        let began = Instant::now();
        let deadline = common.time_limit.and_then(|limit| began.checked_add(limit));
        let limits = Limits { deadline, memory: common.memory_limit, nodes: common.max_nodes, ..Limits::default() };
        Session {
            json: common.json,
            control: Control { limits, threads: common.threads, progress: Progress::default() },
            time_limit: common.time_limit,
            began,
            settings: common.settings,
            output: Output::default(),
            watch: Mutex::new(Watch { deadline, memory: common.memory_limit, busy_since: Some(began), activity: None }),
        }
    }

    /// Reads, checks and compiles a model under `--set`, and prints its warnings.
    pub fn program(&self, path: &Path) -> Result<Program, Halt> {
        self.compile(&self.document(path)?, &self.options()?)
    }

    /// Reads and parses a model, with what it includes.
    pub fn document(&self, path: &Path) -> Result<Document, Halt> {
        Ok(Document::parse(path, &files::read_model(path)?, &Disk)?)
    }

    /// The `--set`s, with each `@file` read.
    pub fn options(&self) -> Result<Options, Halt> {
        let settings = self.settings.iter().map(files::resolve_setting).collect::<Result<_, _>>()?;
        Ok(Options { settings, ..Options::default() })
    }

    /// Checks and compiles, and prints the warnings.
    pub fn compile(&self, document: &Document, options: &Options) -> Result<Program, Halt> {
        let Prepared { program, warnings } = prepare(document, options, &self.control.limits)?;
        self.report_warnings(program.sources(), &warnings);
        Ok(program)
    }

    /// Prints them on standard error, with a blank line after each.
    pub fn report_warnings(&self, sources: &Sources, warnings: &[Diagnostic]) {
        if !warnings.is_empty() {
            self.warn(&(render::diagnostic::reports(sources, warnings) + "\n"));
        }
    }

    /// For a command that has no `param`s to set.
    pub fn refuse_settings(&self, command: &str) -> Result<(), Halt> {
        match self.settings.is_empty() {
            true => Ok(()),
            false => Err(Halt::usage(format!("`--set` means nothing to `{command}`"), "leave it out")),
        }
    }

    /// Prints the command's result, or its last part, as text or as JSON. From here on no limit cuts in.
    pub fn answer(&self, text: impl FnOnce() -> String, json: impl FnOnce() -> Json) {
        if self.json { self.answer_json(&json()) } else { self.answer_text(&text()) }
    }

    /// Answers with a picture or a document: writes it to `file` and says so, ending in `remark`, or else prints it.
    pub fn deliver(&self, text: &str, file: Option<&Path>, remark: &str, keys: Json) -> Result<(), Halt> {
        self.conclude();
        let answer =
            |key: &str, value: &str| render::json::merged(serde_json::json!({"status": "ok", key: value}), keys);
        match file {
            Some(file) => {
                files::write_file(file, text.as_bytes())?;
                let name = file.display().to_string();
                self.answer(|| format!("Wrote {name}{remark}\n"), || answer("file", &name));
            }
            None if self.json => self.answer_json(&answer("text", text)),
            None => self.print_verbatim(text.as_bytes()),
        }
        Ok(())
    }

    /// The result is known: no limit cuts in while it is drawn and printed.
    pub fn conclude(&self) {
        self.output.lock().has_answered = true;
    }

    pub fn answer_text(&self, text: &str) {
        self.conclude();
        self.print(text);
    }

    pub fn answer_json(&self, json: &Json) {
        self.conclude();
        self.print_json(json);
    }

    /// Prints part of a result that comes bit by bit. Colours are stripped where they are not wanted.
    pub fn print(&self, text: &str) {
        self.output.lock().write(text);
    }

    /// Prints exactly these bytes, such as CSV or a formatted file.
    pub fn print_verbatim(&self, bytes: &[u8]) {
        self.output.lock().write_verbatim(bytes);
    }

    /// Prints one line of JSON.
    pub fn print_json(&self, json: &Json) {
        self.output.write_json(json);
    }

    /// Prints on standard error.
    pub fn warn(&self, text: &str) {
        self.output.lock().write_error(text);
    }

    /// Answers with a halt. Returning it from a command does the same.
    pub fn report(&self, halt: &Halt) -> Exit {
        match halt {
            &Halt::Limit(limit @ Limit::Interrupt) => {
                self.answer(|| self.unfinished_text(limit), || self.unfinished_json(limit))
            }
            _ if self.json => self.answer_json(&render::halt::json(halt)),
            Halt::Limit(_) => self.answer_text(&render::halt::text(halt)),
            Halt::Mistakes(_) => {
                self.conclude();
                self.warn(&render::halt::text(halt));
            }
        }
        halt.into()
    }

    /// The limit that ended the work, and the statistics so far.
    pub(super) fn unfinished_text(&self, limit: Limit) -> String {
        let statistics = render::statistics::so_far(self.control.progress.statistics(), self.began.elapsed());
        format!("{}{statistics}\n", render::halt::text(&limit.into()))
    }

    pub(super) fn unfinished_json(&self, limit: Limit) -> Json {
        let statistics = render::statistics::json(self.control.progress.statistics(), self.began.elapsed());
        render::json::merged(render::halt::json(&limit.into()), statistics)
    }

    /// For a command in which `--time-limit` bounds each row, run or move: lifts the limit on the whole process, and
    /// gives a control whose time starts now.
    pub fn control_for_one_run(&self) -> Control {
        self.watch().deadline = None;
        let mut control = self.control.clone();
        control.limits.deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        control
    }

    /// Whether Ctrl-C has been pressed.
    pub fn is_interrupted(&self) -> bool {
        self.control.limits.interrupt.load(Ordering::Relaxed)
    }

    /// Progress is shown on a terminal once work has lasted a while. Turn it off while waiting for input.
    pub fn show_progress(&self, is_shown: bool) {
        self.watch().busy_since = is_shown.then(Instant::now);
        self.output.lock().hide_progress();
    }

    /// What the progress line says ahead of the statistics, such as `row 12 of 200`.
    pub fn set_activity(&self, activity: impl Into<String>) {
        self.watch().activity = Some(activity.into());
    }

    pub(super) fn watch(&self) -> MutexGuard<'_, Watch> {
        self.watch.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
