//! One process, and what it must print.

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

pub struct Job {
    program: PathBuf,
    /// As a shell would read them; `< FILE` may end them.
    arguments: String,
    answer: Answer,
}

/// What the standard output of a job must be, besides its exit status being 0.
#[derive(Clone, Debug)]
pub enum Answer {
    /// JSON with this value under this key, or under this path of keys, such as `runs/0/cost`.
    Field(&'static str, Value),
    /// It holds this text.
    Mentions(&'static str),
    /// It holds this text so many times.
    Repeats(&'static str, usize),
}

pub struct Run {
    pub time: Duration,
    pub output: String,
}

impl Job {
    pub fn new(program: &Path, arguments: &str, answer: Answer) -> Self {
        Self { program: program.into(), arguments: arguments.into(), answer }
    }

    /// Runs in `folder`, where the job finds an empty folder `out` for what it writes.
    pub fn run(&self, folder: &Path) -> Result<Run, Box<dyn Error>> {
        let mut command = self.command(folder)?;
        fs::create_dir(folder.join("out"))?;
        let began = Instant::now();
        let ended = command.output();
        let time = began.elapsed();
        fs::remove_dir_all(folder.join("out"))?;

        let ended = ended.map_err(|error| format!("cannot start {}: {error}", self.program.display()))?;
        let output = String::from_utf8(ended.stdout)?;
        if ended.status.success() && self.answer.is_in(&output) {
            return Ok(Run { time, output });
        }
        let (Self { arguments, answer, .. }, errors) = (self, String::from_utf8_lossy(&ended.stderr));
        Err(format!("`{arguments}` should give {answer:?}; {}\n{output:.500}\n{errors:.500}", ended.status).into())
    }

    fn command(&self, folder: &Path) -> Result<Command, Box<dyn Error>> {
        let words = shlex::split(&self.arguments).ok_or("a quote is not closed")?;
        let mut command = Command::new(&self.program);
        match words.as_slice() {
            [words @ .., sign, input] if sign == "<" => command.args(words).stdin(File::open(folder.join(input))?),
            words => command.args(words),
        };
        command.current_dir(folder);
        Ok(command)
    }
}

pub fn field(path: &'static str, value: impl Into<Value>) -> Answer {
    Answer::Field(path, value.into())
}

impl Answer {
    fn is_in(&self, output: &str) -> bool {
        match self {
            Self::Field(path, value) => value_at(output, path).as_ref() == Some(value),
            Self::Mentions(text) => output.contains(text),
            Self::Repeats(text, times) => output.matches(text).count() == *times,
        }
    }
}

impl Run {
    pub fn count(&self, key: &str) -> u64 {
        value_at(&self.output, key).and_then(|value| value.as_u64()).expect("the command reports this count")
    }

    pub fn times_as_fast_as(&self, other: &Run) -> f64 {
        other.time.div_duration_f64(self.time)
    }
}

fn value_at(json: &str, path: &str) -> Option<Value> {
    serde_json::from_str::<Value>(json).ok()?.pointer_mut(&format!("/{path}")).map(Value::take)
}
