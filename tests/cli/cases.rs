//! The files in `tests/cases`, which are tests written in the language itself.
//!
//! A file with a trailing `# error:` comment must be refused on that line by `check`, and one with `# fault:` by
//! `explore` or `test`. Any other must pass its `expect`s. Files in a `parts` folder are only there to be included.

use crate::harness::puzzle;
use std::path::Path;

#[test]
fn semantics() {
    assert_cases("semantics");
}

#[test]
fn refused() {
    assert_cases("refused");
}

#[test]
fn classics() {
    assert_cases("classics");
}

#[test]
fn models() {
    assert_cases("models");
}

fn assert_cases(folder: &str) {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(folder)).unwrap();
    let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    assert!(!files.is_empty());
    let complaints: Vec<_> =
        files.iter().filter_map(|file| Some(format!("{}: {}", file.display(), complaint(file)?))).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

fn complaint(file: &Path) -> Option<String> {
    let text = std::fs::read_to_string(file).unwrap();
    let run = |command: &str| puzzle(&[command, file.to_str().unwrap(), "--json"]);
    let line_of = |mark: &str| text.lines().position(|line| line.contains(mark)).map(|index| index + 1);
    let (line, commands) = match (line_of("# error:"), line_of("# fault:")) {
        (Some(line), _) => (line, &["check"][..]),
        (_, Some(line)) => (line, &["explore", "test"][..]),
        _ => {
            let tested = run("test");
            let expects = text.lines().filter(|line| line.starts_with("expect ")).count();
            let all_ran = tested.json()["passed"].as_u64() >= Some(expects as u64);
            return (tested.status != Some(0) || !all_ran).then_some(tested.stdout);
        }
    };
    let Some(refusal) = commands.iter().map(|command| run(command)).find(|run| run.status == Some(2)) else {
        return Some(format!("line {line} is not refused"));
    };
    let is_on_the_line = refusal.json()["errors"].as_array().unwrap().iter().any(|error| error["line"] == line);
    (!is_on_the_line).then(|| format!("not refused on line {line}: {}", refusal.stdout))
}
