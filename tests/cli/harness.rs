//! Runs `puzzle` as a user would.

use serde_json::Value as Json;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

/// Runs `puzzle` in the repository's root.
pub fn puzzle(arguments: &[&str]) -> Run {
    run(&in_repository(""), arguments, "")
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The paths of the files with this extension in one of the repository's folders.
pub fn files_in(folder: &str, extension: &str) -> Vec<String> {
    let names = in_repository(folder).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let paths = names.map(|name| format!("{folder}/{}", name.display()));
    let paths: Vec<_> = paths.filter(|path| path.ends_with(&format!(".{extension}"))).collect();
    assert!(!paths.is_empty(), "{folder} has no .{extension} file");
    paths
}

/// A folder of its own for a test's files.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    /// A folder that holds `text` as `model.puz`.
    pub fn with_model(text: &str) -> Folder {
        Folder::new().file("model.puz", text)
    }

    /// A folder that holds a copy of `puzzles/`.
    pub fn with_gallery() -> Folder {
        let folder = Folder::new();
        let entries = walkdir::WalkDir::new(in_repository("puzzles")).into_iter().map(Result::unwrap);
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let name = file.path().strip_prefix(in_repository("")).unwrap();
            folder.write(name.to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
        folder
    }

    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Folder {
        self.write(name, contents);
        self
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    /// Adds a copy of one of the repository's files, under its own file name.
    pub fn copy(self, path: &str) -> Folder {
        let contents = std::fs::read(in_repository(path)).unwrap();
        self.file(path.rsplit('/').next().unwrap(), contents)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `puzzle` in this folder.
    pub fn puzzle(&self, arguments: &[&str]) -> Run {
        self.puzzle_with_input(arguments, "")
    }

    pub fn puzzle_with_input(&self, arguments: &[&str], input: &str) -> Run {
        run(self.0.path(), arguments, input)
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Run {
        assert_eq!(self.status, Some(status), "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Fails unless standard output is exactly one JSON value.
    #[track_caller]
    pub fn json(&self) -> Json {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{}{}", self.stdout, self.stderr))
    }

    /// Standard error and then standard output, with every timing as `TIME`: the text for a snapshot.
    pub fn text(&self) -> String {
        without_timings(&format!("{}{}", self.stderr, self.stdout))
    }
}

/// `text` with `TIME` in place of every timing.
pub fn without_timings(text: &str) -> String {
    let mut words: Vec<String> = Vec::new();
    for word in text.split_inclusive([' ', '\n']) {
        let unit = word.trim_end_matches([' ', '\n', ',', '.', ')']);
        let follows_number =
            words.last().is_some_and(|last| last.trim_start_matches('(').trim().parse::<f64>().is_ok());
        match words.last_mut() {
            Some(last) if follows_number && matches!(unit, "ms" | "s") => {
                *last = format!("{}TIME{}", if last.starts_with('(') { "(" } else { "" }, &word[unit.len()..]);
            }
            _ => words.push(word.to_owned()),
        }
    }
    words.concat()
}

/// A panic or a hang fails the test, whatever it expects.
fn run(folder: &Path, arguments: &[&str], input: &str) -> Run {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_puzzle"));
    command.current_dir(folder).args(arguments).env_remove("CLICOLOR_FORCE");
    let output = command.write_stdin(input).timeout(Duration::from_secs(300)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
    let run = Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) };
    assert!(run.status.is_some() && !run.stderr.contains("panicked at"), "puzzle {arguments:?}: {run:?}");
    run
}

/// A model whose title, label, drawing and names hold what means something in HTML, DOT, LaTeX or Markdown.
pub const AWKWARD: &str = r##"
    puzzle '</script><b>"a_b" \\n $x$ &amp; 50% #1 {ő} ~^ 漢字 λ'
    const TEXT = '</script><b>"a_b" \\n $x$ &amp;'
    state größe_λ: 0..1 = 0
    operator go_on { require "_it_ is <0> & *small*": größe_λ < 1; label TEXT; größe_λ += 1 }
    goal größe_λ = 1
    show f"{TEXT} {größe_λ}"
    show ["<", "```", "\\"]"##;

/// The standard output of another program, which must succeed in `folder`; `None` if it is not installed.
pub fn external(program: &str, arguments: &[&str], folder: &Folder) -> Option<String> {
    let mut command = assert_cmd::Command::new(program);
    match command.args(arguments).current_dir(folder.path("")).timeout(Duration::from_secs(300)).output() {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            eprintln!("`{program}` is not installed, so the rest of this test is skipped");
            None
        }
        output => {
            let output = output.unwrap();
            let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
            assert!(output.status.success(), "{program} failed:\n{stdout}{stderr}");
            Some(stdout.into_owned())
        }
    }
}
