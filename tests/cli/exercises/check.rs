use super::{MANIFEST, REFERENCE, with_exercise};
use crate::harness::Folder;
use insta::assert_snapshot;
use serde_json::json;

#[test]
fn a_new_exercise_passes_its_check_and_replaces_nothing() {
    let folder = Folder::new();
    folder.puzzle(&["exercise", "new", "week 1/vízöntés"]).exits(0);
    let found = folder.puzzle(&["exercise", "check", "week 1/vízöntés", "--json"]).exits(0).json();
    assert_eq!((&found["warnings"], &found["mutants"]["survivors"]), (&json!([]), &json!([])));
    folder.write("week 1/vízöntés/statement.md", "mine");
    folder.puzzle(&["exercise", "new", "week 1/vízöntés"]).exits(2);
    assert_eq!(folder.read("week 1/vízöntés/statement.md"), "mine");
}

#[test]
fn a_rule_that_no_case_exercises_is_listed() {
    let reference = REFERENCE.replace("n += by", "require \"no leap over 90\": n != 89 or by = 1\n    n += by");
    let folder = with_exercise().file("counting/reference.puz", reference);
    assert_snapshot!(folder.puzzle(&["exercise", "check", "counting"]).exits(0).text());
    folder.write("counting/exercise.toml", MANIFEST.replace("77", "95"));
    let found = folder.puzzle(&["exercise", "check", "counting", "--json"]).exits(0).json();
    assert_eq!(found["mutants"]["survivors"], json!([]));
}

#[test]
fn cases_that_one_answer_passes_are_warned_of() {
    let manifest = "title = 'T'\nby = 'facts'\n[[case]]\nset = { N = 3 }\n[[case]]\nset = { N = 4 }\n";
    let folder = Folder::new().file("exercise.toml", manifest).file("reference.puz", REFERENCE);
    let found = folder.puzzle(&["exercise", "check", ".", "--json"]).exits(0).json();
    let warnings: Vec<_> = found["warnings"].as_array().unwrap().iter().map(|it| it["message"].clone()).collect();
    let expected = [
        "one hard-coded answer would pass every case",
        "no case is hidden",
        "there is no statement",
        "there is no starter",
    ];
    assert_eq!(warnings, expected);
}

#[test]
fn a_starter_that_passes_fails_the_check_and_is_not_packed() {
    let folder = with_exercise().file("counting/starter.puz", super::RIGHT);
    assert!(folder.puzzle(&["exercise", "check", "counting"]).exits(1).stdout.contains("starter already passes"));
    folder.puzzle(&["exercise", "pack", "counting", "--handout-only"]).exits(1);
    assert!(!folder.path("counting-handout.zip").exists());
}

#[test]
fn a_reference_that_fails_a_demand_fails_the_check() {
    let folder = with_exercise()
        .file("counting/reference.puz", format!("{REFERENCE}heuristic rest = N - n\n"))
        .file("counting/exercise.toml", format!("{MANIFEST}admissible = true\n"));
    let found = folder.puzzle(&["exercise", "check", "counting", "--json"]).exits(1).json();
    assert!(found["reference"]["cases"][2]["feedback"].as_str().unwrap().contains("`rest` is not admissible"));
}

#[test]
fn what_students_are_not_told_is_warned_of() {
    let manifest = "title = 'T'\nby = 'steps'\nobserve = 'seen'\n[[case]]\n[[case]]\nset = { N = 4 }\nhidden = true\n";
    let folder = Folder::new().file("exercise.toml", manifest).file("reference.puz", REFERENCE);
    let folder = folder.file("starter.puz", "state n: bool = false").file("statement.md", "Count.");
    let warnings = || {
        let found = folder.puzzle(&["exercise", "check", ".", "--json"]).exits(0).json();
        found["warnings"].as_array().unwrap().iter().map(|it| it["message"].clone()).collect::<Vec<_>>()
    };
    let expected = [
        "only hidden cases set `N`, and the starter does not declare it",
        "every submission needs `seen`, but neither the statement nor the starter mentions it",
    ];
    assert_eq!(warnings(), expected);
    folder.write("statement.md", "Let `seen` be the count.");
    assert_eq!(warnings(), expected[..1]);
}
