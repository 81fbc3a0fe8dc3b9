//! `play`, scripted from a pipe.

use crate::harness::{Folder, Run};
use insta::assert_snapshot;
use serde_json::json;

const TWO_HUMANS: [&str; 5] = ["--first", "human", "--second", "human", "--json"];

fn play(name: &str, options: &[&str], input: &str) -> Run {
    let folder = Folder::new().copy(&format!("puzzles/{name}.puz"));
    folder.puzzle_with_input(&[&["play", &format!("{name}.puz")], options].concat(), input).exits(0)
}

#[test]
fn a_game_against_the_computer() {
    let input = "hint\n2 3\ntake(9, 1)\nundo\nhistory\nquit\n";
    assert_snapshot!(play("nim", &["--depth", "9", "--hint-depth", "9"], input).text());
}

#[test]
fn a_move_is_typed_by_label_by_arguments_or_by_number() {
    let answer = play("tic_tac_toe", &TWO_HUMANS, "mark((1, 1))\n2 1\n1\nMARK 2,2\n#1\n").json();
    let moves = ["mark((1, 1))", "mark((2, 1))", "mark((1, 2))", "mark((2, 2))", "mark((1, 3))"];
    assert_eq!(json!([answer["moves"], answer["status"], answer["winner"]]), json!([moves, "finished", "X"]));
}

#[test]
fn a_bare_number_is_a_column_even_if_it_is_full() {
    let run = play("connect_four", &[&TWO_HUMANS[..], &["--set", "ROWS=2"]].concat(), "1\n1\n1\n2\n");
    assert_eq!(run.json()["moves"], json!(["drop(1)", "drop(1)", "drop(2)"]));
    assert!(run.stderr.contains("the require \"the column has room\" fails"), "{}", run.stderr);
}

#[test]
fn an_illegal_move_gets_its_require_and_another_try() {
    assert_snapshot!(play("tic_tac_toe", &TWO_HUMANS[..4], "2 2\n2 2\n1 1\n").text());
}

#[test]
fn the_computer_plays_itself_and_may_start() {
    let both = play("nim", &["--first", "computer", "--second", "computer", "--depth", "9", "--json"], "").json();
    assert_eq!(both["winner"], "A");
    let opening = play("nim", &["--first", "computer", "--depth", "9", "--json"], "").json();
    assert_eq!(json!([opening["status"], opening["moves"]]), json!(["unfinished", ["take(2, 3)"]]));
}

#[test]
fn a_script_may_end_its_lines_in_any_way() {
    for input in ["\u{feff}1 2\r\n\r\n2 4\r\n", "1 2\r2 4"] {
        assert_eq!(play("nim", &TWO_HUMANS, input).json()["moves"], json!(["take(1, 2)", "take(2, 4)"]));
    }
}

#[test]
fn a_saved_game_is_resumed() {
    let folder = Folder::new().copy("puzzles/nim.puz");
    let call = [&["play", "nim.puz"], &TWO_HUMANS[..]].concat();
    folder.puzzle_with_input(&call, "1 2\n2 4\nsave game.txt\n").exits(0);
    let resuming = [&call[..], &["--after", "game.txt", "--save", "game.txt"]].concat();
    assert_eq!(folder.puzzle_with_input(&resuming, "3 3\n").json()["winner"], "A");
    assert_eq!(folder.read("game.txt"), "take(1, 2)\ntake(2, 4)\ntake(3, 3)\n");
}

#[test]
fn saving_replaces_no_other_file() {
    let folder = Folder::new().copy("puzzles/nim.puz").file("notes.txt", "mine");
    let model = folder.read("nim.puz");
    let call = [&["play", "nim.puz"], &TWO_HUMANS[..]].concat();
    folder.puzzle_with_input(&call, "1 2\nsave nim.puz\nsave notes.txt\n").exits(0);
    folder.puzzle_with_input(&[&call[..], &["--save", "notes.txt"]].concat(), "1 2\n").exits(2);
    assert_eq!((folder.read("nim.puz"), folder.read("notes.txt")), (model, "mine".to_owned()));
}

#[test]
fn a_puzzle_is_played_with_hints_from_the_solver() {
    assert_snapshot!(play("hanoi", &["--set", "N=2", "--hints"], "1 B\n2 c\n1 C\n").text());
}

#[test]
fn the_computer_makes_a_forced_move_without_thinking() {
    let model =
        "players A, B\nstate n: 0..2 = 0\noperator up { n += 1 }\ndraw when n = 2\nevaluation e for A = 1 / (n - 1)";
    let folder = Folder::new().file("forced.puz", model);
    let run = folder.puzzle(&["play", "forced.puz", "--first", "computer", "--second", "computer"]).exits(0);
    assert!(run.stdout.contains("A plays up (the only move)"), "{}", run.stdout);
    // A search would meet the evaluation's fault.
    folder.puzzle(&["match", "forced.puz", "e:1", "e:1", "--opening", "0"]).exits(0);
}
