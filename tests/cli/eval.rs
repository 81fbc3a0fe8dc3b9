//! `eval`, values as JSON, and how values and states are drawn.

use crate::harness::{Folder, puzzle};
use insta::assert_snapshot;
use serde_json::json;

const HANOI: &str = "tests/cases/classics/hanoi.puz";

#[test]
fn every_kind_of_value_has_its_json() {
    let value = |expression: &str| puzzle(&["eval", HANOI, expression, "--json"]).exits(0).json()["value"].clone();
    assert_eq!(value("(none, true, -3, 0.5, 'a\"b', B, (1, 2))"), json!([null, true, -3, 0.5, "a\"b", "B", [1, 2]]));
    assert_eq!(value("{3, 1}"), json!([3, 1]));
    assert_eq!(value("{C: [1], A: [2, 3]}"), json!([[1], [2, 3]]));
    assert_eq!(value("-N"), json!(-3));
}

#[test]
fn a_plan_moves_the_state_first() {
    let folder = Folder::new().copy(HANOI);
    let after = |plan| folder.puzzle_with_input(&["eval", "hanoi.puz", "on", "--after", "-"], plan);
    assert_eq!(after("move(1, C)\nmove(2, B)").exits(0).stdout, "[C, B, A]\n");
    assert!(after("move(1, C)\nmove(2, C)").exits(2).stderr.contains("step 2"));
}

#[test]
fn a_mistake_in_the_expression_is_shown_in_it() {
    assert_snapshot!(
        ["onn[1]", "on[1] =", "on[4]"].map(|text| puzzle(&["eval", HANOI, text]).exits(2).text()).join("\n")
    );
}

#[test]
fn arrays_are_drawn_as_rows_and_boards() {
    let values = [
        "[1, 20, none]",
        "[[r * c for c in 1..4] for r in 1..3]",
        "{(r, c): r = c for r in 1..3, c in 1..3 where (r, c) != (2, 1)}",
        "[[c for c in 2..5 where c != r] for r in 2..4]",
        "[['猫', 'a'], ['b', '犬']]",
        "[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]",
        "'two\\nlines'",
        "[i mod 10 for i in 1..100_000]",
    ];
    let drawn = |value| format!("> {value}\n{}", puzzle(&["eval", HANOI, value, "--draw"]).exits(0).stdout);
    assert_snapshot!(values.map(drawn).join("\n"));
}

#[test]
fn a_state_without_a_show_is_drawn_by_its_variables() {
    let folder = Folder::with_model(
        "enum Name { Ann, Bob }
state score: 0..9 = 3
state age[Name]: 0..99? = [7, none]
state queue[1..3]: Name = Bob
state pet[Name]: {'cat', 'goldfish'} = 'goldfish'
state lit[r in 1..2, c in 1..3]: bool = r = c
goal score = 3
solution state",
    );
    assert_snapshot!(folder.puzzle(&["solve", "model.puz"]).exits(0).stdout.split("Solved").next().unwrap());
}
