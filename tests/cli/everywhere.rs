//! What holds in every command.

use crate::harness::puzzle;

#[test]
fn a_mistake_in_the_call_is_one_json_value() {
    let answer = puzzle(&["check", "puzzles/hanoi.puz", "--time-limt", "3s", "--json"]).exits(2).json();
    assert_eq!(answer["status"], "error");
    assert!(answer["errors"][0]["help"].as_str().unwrap().contains("--time-limit"));
}

#[test]
fn a_missing_file_that_is_named_like_an_example_gets_a_hint() {
    assert!(puzzle(&["check", "funfair.puz"]).exits(2).text().contains("`puzzle examples funfair`"));
}
