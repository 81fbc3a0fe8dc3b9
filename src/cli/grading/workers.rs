//! Runs each submission in a process of its own, so that none can stop the others or use their memory.
//!
//! A worker is this program as `grade-worker`. It reads a [`Job`] and then the cases, each as a line of JSON, and writes
//! a [`Mark`] for each. After a limit it ends, and a new one takes up the remaining cases.

use crate::analysis::Halt;
use crate::cli::Session;
use crate::exercise::{Key, Mark, Rubric, Setback, Work};
use crate::limits::Limit;
use crate::render::grades::feedback;
use crate::render::halt::limit_name;
use crate::search::Control;
use crate::source::Diagnostic;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::ops::Range;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Workers<'a> {
    key: &'a Key,
    extent: Extent,
    control: &'a Control,
    /// Each case as a line of JSON.
    lines: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Extent {
    EveryCase,
    UntilFailure,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub rubric: Rubric,
    pub work: Work,
    pub extent: Extent,
}

impl<'a> Workers<'a> {
    pub fn new(key: &'a Key, extent: Extent, control: &'a Control) -> Workers<'a> {
        Workers { key, extent, control, lines: key.cases.iter().map(line).collect() }
    }

    /// The marks of each, in order.
    pub fn mark(&self, works: &[&Work], session: &Session) -> Result<Vec<Vec<Mark>>, Halt> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.control.threads.map_or(0, usize::from)).build();
        let done = AtomicUsize::new(0);
        let mark = |work: &&Work| {
            let marks = self.mark_one(work);
            session.set_activity(format!("graded {} of {}", done.fetch_add(1, Ordering::Relaxed) + 1, works.len()));
            marks
        };
        pool.map_err(cannot_start)?.install(|| works.par_iter().with_max_len(1).map(mark).collect())
    }

    fn mark_one(&self, work: &Work) -> Result<Vec<Mark>, Halt> {
        let job = line(&Job { rubric: self.key.rubric.clone(), work: work.clone(), extent: self.extent });
        let (cases, mut marks) = (&self.key.cases, Vec::<Mark>::new());
        while marks.len() < cases.len() && (self.extent == Extent::EveryCase || marks.iter().all(Mark::passes)) {
            // A process has one memory limit.
            let (first, bytes) = (marks.len(), cases[marks.len()].case.bytes);
            let alike = cases[first..].iter().take_while(|keyed| keyed.case.bytes == bytes).count();
            let output = self.run(&job, first..first + alike, bytes).map_err(cannot_start)?;
            self.control.limits.poll()?;
            marks.extend(output.lines().map_while(|line| serde_json::from_str(line).ok()).take(alike));
            // A case that a worker died on after others is first given a fresh one.
            if marks.len() == first {
                marks.push(feedback::mark(Err(Setback::Running(cause_of_death(&output)))));
            }
        }
        Ok(marks)
    }

    fn run(&self, job: &str, cases: Range<usize>, bytes: u64) -> io::Result<String> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["grade-worker", "--json", "--threads=1", &format!("--memory-limit={bytes}B")]);
        command.args(self.control.limits.nodes.map(|nodes| format!("--max-nodes={nodes}")));
        let mut worker = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut input = worker.stdin.take().expect("it is piped");
        let mut lines = [job].into_iter().chain(self.lines[cases].iter().map(String::as_str));
        std::thread::scope(|scope| {
            // Writing fails if the worker has ended early, which its output shows.
            scope.spawn(move || lines.try_for_each(|line| input.write_all(line.as_bytes())).ok());
            Ok(String::from_utf8_lossy(&worker.wait_with_output()?.stdout).into_owned())
        })
    }
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data") + "\n"
}

/// A worker's watchdog reports a limit as every command's does.
fn cause_of_death(output: &str) -> Halt {
    let report: serde_json::Value = serde_json::from_str(output).unwrap_or_default();
    match [Limit::Time, Limit::Memory].into_iter().find(|&limit| report["limit"] == limit_name(limit)) {
        Some(limit) => limit.into(),
        None => Halt::usage("the process that ran this file died", "try the file with `puzzle explore`"),
    }
}

fn cannot_start(cause: impl std::fmt::Display) -> Halt {
    Diagnostic::unplaced(format!("cannot start a process for a submission: {cause}"))
        .help("try fewer `--threads`")
        .into()
}
