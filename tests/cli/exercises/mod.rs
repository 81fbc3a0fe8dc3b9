//! `diff`, `exercise` and `grade`.

mod check;
mod diff;
mod manifest;
mod package;
mod reports;
mod roster;
mod shipped;
mod verdicts;

use crate::harness::Folder;
use serde_json::Value as Json;
use std::io::{Cursor, Write};

/// Counts up to `N` in steps of one or two. The comment is there to be looked for.
const REFERENCE: &str = "\
# the reference's own words
param N = 3
state n: 0..N = 0
def seen = n
operator up(by in 1..2) {
    require n + by <= N
    n += by
}
goal n = N
";

/// The same, counting down.
const RIGHT: &str = "\
param N = 3
state left: 0..N = N
def seen = N - left
operator down(by in 1..min(2, left)) { left -= by }
goal left = 0
";

const MANIFEST: &str = r#"title = "Counting"
by = "steps"
observe = "seen"

[[case]]
name = "three"
set = { N = "3" }
points = 2

[[case]]
name = "four"
set = { N = 4 }

[[case]]
name = "seventy-seven"
set = { N = "77" }
points = 2
hidden = true
"#;

/// A folder with the exercise in `counting`.
fn with_exercise() -> Folder {
    Folder::new()
        .file("counting/exercise.toml", MANIFEST)
        .file("counting/reference.puz", REFERENCE)
        .file("counting/starter.puz", "param N = 3\nstate n: 0..N = 0\ndef seen = n\ngoal false\n")
        .file("counting/statement.md", "Count to `N`.\n")
}

fn graded(folder: &Folder, arguments: &[&str]) -> Vec<Json> {
    let mut report = folder.puzzle(&[&["grade", "--json"], arguments].concat()).exits(0).json();
    serde_json::from_value(report["submissions"].take()).unwrap()
}

/// `name: verdict` for each row, by name.
fn verdicts(rows: &[Json]) -> Vec<String> {
    let mut verdicts: Vec<_> =
        rows.iter().map(|row| format!("{}: {}", row["name"], row["verdict"]).replace('"', "")).collect();
    verdicts.sort();
    verdicts
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
