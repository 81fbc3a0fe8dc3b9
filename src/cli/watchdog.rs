//! The main thread's job while a command runs: progress, Ctrl-C, and the backstop for limits.
//!
//! Searches poll their limits and end with a result of their own. The backstop is for all other work, and for a search
//! that is slow to notice.

use super::{Exit, Session};
use crate::analysis::Halt;
use crate::limits::{Limit, Limits, memory_in_use};
use crate::render::{self, text};
use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Most runs are over before the first look, and so pay nothing for it.
const FIRST_LOOK: Duration = Duration::from_millis(5);
const LONGEST_SLEEP: Duration = Duration::from_millis(100);
const PROGRESS_DELAY: Duration = Duration::from_millis(500);
/// How long a command has to end by itself: after its deadline at least this, or a fifteenth of its time limit.
const TIME_GRACE: Duration = Duration::from_millis(40);
const INTERRUPT_GRACE: Duration = Duration::from_millis(500);
/// How far memory may pass its limit: at least this, or a twentieth of the limit.
const MEMORY_GRACE: u64 = 8 << 20;
/// Memory is looked at often enough for a process that grows this fast.
const BYTES_PER_MICROSECOND: u64 = 8_000;

/// What a command may change while it is watched.
#[derive(Clone)]
pub struct Watch {
    pub deadline: Option<Instant>,
    /// In bytes. Without it the default limit holds.
    pub memory: Option<u64>,
    /// Since when the work has gone on without waiting for input, unless it is waiting now.
    pub busy_since: Option<Instant>,
    pub activity: Option<String>,
}

/// The worker ends the process itself, unless it panics.
pub fn watch(session: &Session, worker: &JoinHandle<()>) -> ! {
    thread::sleep(FIRST_LOOK);
    catch_interrupts(session);
    let has_terminal = std::io::stderr().is_terminal();
    let mut interrupted = None;
    let mut next_progress = session.began;
    while !worker.is_finished() {
        let now = Instant::now();
        let is_interrupted = session.control.limits.interrupt.load(Ordering::Relaxed);
        interrupted = is_interrupted.then(|| interrupted.unwrap_or(now));
        let watch = session.watch().clone();
        match time_until_next_look(session, &watch, interrupted) {
            Ok(time) => thread::sleep(time),
            Err(limit) => cut_short(session, limit),
        }
        if has_terminal && now >= next_progress {
            show_progress(session);
            next_progress = now + LONGEST_SLEEP;
        }
    }
    let bug = Halt::usage("`puzzle` met a bug of its own", "please report it, with the file and the command");
    session.output.finish(session.report(&bug))
}

/// A later Ctrl-C ends the process whatever it is doing. A command that carries on clears the flag.
fn catch_interrupts(session: &Session) {
    let interrupt = Arc::clone(&session.control.limits.interrupt);
    let mut first = Instant::now();
    // Without the handler Ctrl-C still ends the process.
    ctrlc::set_handler(move || {
        if !interrupt.swap(true, Ordering::Relaxed) {
            first = Instant::now();
        } else if first.elapsed() > INTERRUPT_GRACE {
            std::process::exit(Exit::Undecided.code());
        }
    })
    .ok();
}

fn time_until_next_look(session: &Session, watch: &Watch, interrupted: Option<Instant>) -> Result<Duration, Limit> {
    let now = Instant::now();
    if interrupted.is_some_and(|since| now >= since + INTERRUPT_GRACE) {
        return Err(Limit::Interrupt);
    }
    let mut time = LONGEST_SLEEP;
    let grace = TIME_GRACE.max(session.time_limit.unwrap_or_default() / 15);
    if let Some(end) = watch.deadline.and_then(|deadline| deadline.checked_add(grace)) {
        time = time.min(end.checked_duration_since(now).ok_or(Limit::Time)?);
    }
    let used = memory_in_use();
    let limits = Limits { memory: watch.memory, ..session.control.limits.clone() };
    let spare = limits.spare_memory(used.saturating_sub(MEMORY_GRACE.max(used / 20)))?;
    Ok(time.min(Duration::from_micros(spare / BYTES_PER_MICROSECOND)).max(Duration::from_millis(1)))
}

fn cut_short(session: &Session, limit: Limit) {
    let mut terminal = session.output.lock();
    if terminal.has_answered {
        drop(terminal);
        return thread::sleep(LONGEST_SLEEP);
    }
    if session.json {
        terminal.write_json(&session.unfinished_json(limit));
    } else {
        terminal.write(&session.unfinished_text(limit));
    }
    terminal.finish(Exit::Undecided)
}

fn show_progress(session: &Session) {
    let mut terminal = session.output.lock();
    let watch = session.watch().clone();
    let time = watch.busy_since.map(|since| since.elapsed()).unwrap_or_default();
    if time >= PROGRESS_DELAY && !terminal.has_answered {
        let statistics = render::statistics::so_far(session.control.progress.statistics(), time);
        let activity = watch.activity.as_deref().unwrap_or("working");
        terminal.show_progress(format!("{activity}: {statistics}, {} MB", text::number(memory_in_use() >> 20)));
    }
}
