//! `explore`.

use crate::harness::{Folder, puzzle};
use insta::assert_snapshot;
use serde_json::json;

#[test]
fn funfair_has_its_known_layers() {
    let answer = puzzle(&["explore", "tests/cases/classics/funfair.puz", "--json"]).exits(0).json();
    let counts = ["states", "transitions", "goals", "depth"].map(|key| answer[key].as_u64().unwrap());
    assert_eq!(counts, [839, 838, 1, 15]);
    assert_eq!(answer["layers"], json!([1, 5, 4, 9, 18, 8, 26, 86, 92, 136, 136, 144, 149, 23, 1, 1]));
    assert_eq!(answer["unused_operators"], json!([]));
}

#[test]
fn operators_that_never_apply_are_named() {
    let folder = Folder::with_model(
        "state x: 0..9 = 0
operator never(i in 1..0) { x := i }
operator double(by in {2, 4}) { require x + by <= 9; x += by }
operator odd { require x = 3; x := 0 }
goal x = 8",
    );
    assert_eq!(folder.puzzle(&["explore", "model.puz", "--json"]).json()["unused_operators"], json!(["never", "odd"]));
    assert_snapshot!(folder.puzzle(&["explore", "model.puz"]).exits(0).text());
}

#[test]
fn a_model_without_moves_has_one_state() {
    let answer = Folder::with_model("state x: bool = true\ngoal x").puzzle(&["explore", "model.puz", "--json"]).json();
    assert_eq!((&answer["layers"], &answer["goals"]), (&json!([1]), &json!(1)));
}

#[test]
fn perft_counts_sequences() {
    let perft =
        |depth| puzzle(&["explore", "tests/cases/classics/reversi.puz", "--perft", depth, "--json"]).exits(0).json();
    assert_eq!(["0", "1", "5"].map(|depth| perft(depth)["perft"].as_u64().unwrap()), [1, 4, 1396]);
}
