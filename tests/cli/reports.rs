//! How errors, warnings and faults are shown.

use crate::harness::Folder;
use insta::assert_snapshot;
use serde_json::json;

const OVERFLOWING: &str = "param N = 4\nstate jug: 0..N = 0\noperator fill { jug += 2 }\ngoal jug = 1";

#[test]
fn a_fault_shows_the_expression_the_values_the_moves_and_the_state() {
    let folder = Folder::with_model(OVERFLOWING);
    for command in ["solve", "explore"] {
        let answer = folder.puzzle(&[command, "model.puz", "--json"]).exits(2).json();
        assert_eq!((&answer["errors"][0]["line"], &answer["moves"]), (&json!(3), &json!(["fill", "fill"])));
    }
    assert_snapshot!(folder.puzzle(&["solve", "model.puz"]).exits(2).text());
}

#[test]
fn a_long_way_to_a_fault_is_abridged() {
    assert_snapshot!(
        Folder::with_model(OVERFLOWING).puzzle(&["explore", "model.puz", "--set", "N=4000"]).exits(2).text()
    );
}

#[test]
fn faults_in_heuristics_labels_and_shows_have_their_moves() {
    let model = |extra: &str, statement: &str| {
        format!("state x: 0..3 = 0\noperator up {{ require x < 3; {statement} x += 1 }}\ngoal x = 3\n{extra}")
    };
    for text in [
        model("heuristic h = 6 div (2 - x)", ""),
        model("", "label f\"{6 div (2 - x)}\";"),
        model("show [6 div (2 - x)]", ""),
    ] {
        let run = Folder::with_model(&text).puzzle(&["solve", "model.puz", "--algo", "astar"]).exits(2);
        assert!(run.stderr.contains("after 2 moves") && run.stdout.is_empty(), "{run:?}");
    }
}

#[test]
fn columns_count_characters() {
    let folder = Folder::with_model("state ő: bool = true\ngoal ¬ő ∧ typo");
    let error = folder.puzzle(&["check", "model.puz", "--json"]).exits(2).json()["errors"][0].clone();
    assert_eq!((&error["file"], &error["line"], &error["column"]), (&json!("model.puz"), &json!(2), &json!(11)));
    assert!(folder.puzzle(&["check", "model.puz"]).stderr.contains("model.puz:2:11"));
}

#[test]
fn a_very_long_line_is_clipped_around_the_mistake() {
    let numbers = "1, ".repeat(30_000);
    let folder = Folder::with_model(&format!("const A = [{numbers}]\nconst B = [{numbers}typo, {numbers}]\n"));
    assert_snapshot!(folder.puzzle(&["check", "model.puz"]).exits(2).text());
}

#[test]
fn a_mistake_at_the_very_end_is_still_marked() {
    assert_snapshot!(Folder::with_model("state x: 0..3 =\n\n\n").puzzle(&["check", "model.puz"]).exits(2).text());
}

#[test]
fn a_report_may_span_two_files() {
    let folder = Folder::with_model("include \"part.puz\"\nconst N = 2").file("part.puz", "const N = 1");
    assert_snapshot!(folder.puzzle(&["check", "model.puz"]).exits(2).text());
}

#[test]
fn several_files_are_checked_in_one_run() {
    let folder =
        Folder::new().file("good.puz", "param UNUSED = 1\nstate x: 0..7 = 0\ngoal x = 1").file("bad.puz", "goal y");
    let good = folder.puzzle(&["check", "good.puz", "--json"]).exits(0).json();
    assert_eq!(
        (&good["status"], &good["state_bits"], &good["warnings"][0]["line"]),
        (&json!("ok"), &json!(3), &json!(1))
    );
    let both = folder.puzzle(&["check", "bad.puz", "good.puz", "--json"]).exits(2).json();
    assert_eq!((&both["errors"][0]["file"], &both["files"][1]["status"]), (&json!("bad.puz"), &json!("ok")));
    assert_eq!(folder.puzzle(&["check", ".", "--json"]).exits(2).json()["files"][1]["status"], "ok");
    assert_snapshot!(folder.puzzle(&["check", "bad.puz", "good.puz"]).exits(2).text());
}
