//! The exercises in `puzzles/exercises`. Each answer opens with the verdict that it deserves.

use super::graded;
use crate::harness::{Folder, files_in, in_repository, puzzle};
use rayon::prelude::*;

fn names() -> Vec<String> {
    let entries = in_repository("puzzles/exercises").read_dir().unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// A copy in `task`, with time enough for a debug build on a busy machine.
pub fn with_task(name: &str) -> Folder {
    let folder = Folder::new();
    folder.puzzle(&["exercise", "new", "task", "--from", name]).exits(0);
    let manifest = folder.read("task/exercise.toml").replace("time_limit = \"10s\"", "");
    folder.file("task/exercise.toml", format!("time_limit = '4m'\n{manifest}"))
}

#[test]
fn every_answer_gets_its_verdict() {
    assert!(names().len() >= 6);
    names().par_iter().for_each(|name| {
        let folder = with_task(name);
        let rows = graded(&folder, &["task", "task/answers"]);
        assert_eq!(rows.len(), files_in(&format!("puzzles/exercises/{name}/answers"), "puz").len());
        for row in &rows {
            let text = folder.read(&format!("task/answers/{}.puz", row["name"].as_str().unwrap()));
            assert!(text.starts_with(&format!("# {}: ", row["verdict"].as_str().unwrap())), "{name}: {row}");
        }
        let right = rows.iter().filter(|row| row["verdict"] == "accepted").count();
        assert!(right >= 2 && rows.len() - right >= 2, "{name}");
    });
}

#[test]
fn every_reference_meets_its_expects() {
    assert_eq!(puzzle(&["test", "puzzles/exercises", "--json"]).exits(0).json()["failed"], 0);
}

#[test]
fn every_exercise_can_be_packed() {
    names().par_iter().for_each(|name| {
        with_task(name).puzzle(&["exercise", "pack", "task", "--handout-only"]).exits(0);
    });
}
