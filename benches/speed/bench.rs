//! Chooses the rows to time, and times them.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::job::{Answer, Job, Run};

/// A row starts no further round after this long.
const TIME_FOR_A_ROW: Duration = Duration::from_secs(5);

pub struct Bench {
    binary: PathBuf,
    folder: TempDir,
    filters: Vec<String>,
    runs: u32,
    rows_chosen: usize,
    failed_rows: Vec<String>,
}

impl Bench {
    pub fn new(binary: PathBuf, folder: TempDir, filters: Vec<String>, runs: u32) -> Self {
        Self { binary, folder, filters, runs, rows_chosen: 0, failed_rows: Vec::new() }
    }

    pub fn puzzle(&self, arguments: &str, answer: Answer) -> Job {
        Job::new(&self.binary, arguments, answer)
    }

    /// The quickest run of each job, or nothing if the row is filtered out or fails.
    pub fn time<const N: usize>(&mut self, row: &str, jobs: [Job; N]) -> Option<[Run; N]> {
        if !self.filters.is_empty() && !self.filters.iter().any(|filter| row.contains(filter)) {
            return None;
        }
        self.rows_chosen += 1;
        self.best_runs(&jobs)
            .inspect_err(|failure| {
                eprintln!("{row} failed: {failure}");
                self.failed_rows.push(row.into());
            })
            .ok()
    }

    pub fn finish(self) -> ExitCode {
        if self.rows_chosen == 0 {
            eprintln!("No row's name contains {}.", self.filters.join(" or "));
        } else if !self.failed_rows.is_empty() {
            eprintln!("Failed: {}.", self.failed_rows.join(", "));
        } else {
            return ExitCode::SUCCESS;
        }
        ExitCode::FAILURE
    }

    /// The jobs take turns, so that a busy spell of the machine slows them alike.
    fn best_runs<const N: usize>(&self, jobs: &[Job; N]) -> Result<[Run; N], Box<dyn std::error::Error>> {
        let began = Instant::now();
        let mut best = jobs.each_ref().map(|_| Run { time: Duration::MAX, output: String::new() });
        for _ in 0..self.runs {
            for (job, best) in jobs.iter().zip(&mut best) {
                let run = job.run(self.folder.path())?;
                if run.time < best.time {
                    *best = run;
                }
            }
            if began.elapsed() > TIME_FOR_A_ROW {
                break;
            }
        }
        Ok(best)
    }
}
