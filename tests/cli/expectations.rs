//! `test`, and the facts that an `expect` may ask for.

use crate::harness::Folder;
use insta::assert_snapshot;
use serde_json::json;

const COUNTER: &str = "param N = 3
state x: 0..N = 0
operator up { require x < N; cost 2; x += 1 }
goal x = N
heuristic exact = 2 * (N - x)
heuristic high = 2.5 * (N - x)
heuristic jumpy = if x = 0 then 2 * N else 0
";

#[test]
fn facts_are_proved_for_each_with_clause() {
    let expects = "expect states = 4, transitions = 3, goals = 1, length = 3, cost = 6, perft(3) = 1, perft(4) = 0
expect states = 6 with N = 5
expect admissible(exact), consistent(exact), not admissible(high), not consistent(high)
expect cost = 10 with N = 5
expect admissible(jumpy), not consistent(jumpy)
expect consistent(jumpy) with N = 1";
    let answer =
        Folder::with_model(&format!("{COUNTER}{expects}")).puzzle(&["test", "model.puz", "--json"]).exits(0).json();
    assert_eq!((&answer["passed"], &answer["failed"]), (&json!(6), &json!(0)));
}

#[test]
fn a_folder_is_tested_file_by_file() {
    let folder = Folder::new()
        .file("right.puz", format!("{COUNTER}expect length = 3"))
        .file(
            "deeper/wrong.puz",
            format!("{COUNTER}expect states = 5, length = 3\nexpect goals = 1\nexpect admissible(high)"),
        )
        .file("silent.puz", COUNTER)
        .file(".hidden/ignored.puz", "not a model")
        .file("notes.txt", "not a model");
    assert_snapshot!(folder.puzzle(&["test", "."]).exits(1).text().replace(".\\", "./").replace("r\\w", "r/w"));
}

#[test]
fn a_broken_file_does_not_stop_the_others() {
    let folder = Folder::new().file("a.puz", "goal y").file("b.puz", format!("{COUNTER}expect length = 3"));
    let answer = folder.puzzle(&["test", "a.puz", "b.puz", "--json"]).exits(2).json();
    assert_eq!(
        (&answer["passed"], &answer["failed"], &answer["errors"][0]["file"]),
        (&json!(1), &json!(1), &json!("a.puz"))
    );
}

#[test]
fn a_folder_without_models_is_a_mistake() {
    assert!(Folder::new().puzzle(&["test", "."]).exits(2).stderr.contains("no .puz file"));
}

#[test]
fn a_fault_under_a_with_clause_points_at_the_clause() {
    let model = "param STEP = 1\nstate x: 0..3 = 0\noperator up { require x < 3; x += STEP }\n\n\nexpect states = 3 with STEP = 2";
    assert_snapshot!(Folder::with_model(model).puzzle(&["test", "model.puz"]).exits(2).text());
}
