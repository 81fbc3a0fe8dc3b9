//! `solve --trace`, held to textbook figures and to searches done by hand.

use crate::harness::{Folder, puzzle};
use serde_json::{Value as Json, json};

const ROMANIA: &str = "puzzles/romania.puz";
const HANOI: &str = "tests/cases/classics/hanoi.puz";
const NIM: &str = "tests/cases/classics/nim.puz";
/// Figure 5.2 of Russell and Norvig, whose leaves are 3 12 8, 2 4 6 and 14 5 2.
const GAME_TREE: &str = "tests/cases/models/game_tree.puz";

/// `h` is admissible but inconsistent, so A* closes C before it finds the cheaper way through A.
const DIAMOND: &str = "
    enum Place { S, A, B, C, G }
    const ROAD = {(S, A): 1, (S, B): 2, (A, C): 1, (B, C): 2, (C, G): 5}
    const H = {S: 0, A: 5, B: 0, C: 0, G: 0}
    state at: Place = S
    operator go(to in Place) { require (at, to) in keys(ROAD); cost ROAD[at, to]; at := to }
    goal at = G
    heuristic h = H[at]";

fn column(steps: &Json, key: &str) -> Json {
    steps.as_array().unwrap().iter().map(|step| step[key].clone()).collect()
}

fn names(steps: &Json) -> String {
    steps.as_array().unwrap().iter().map(|step| step["name"].as_str().unwrap()).collect()
}

#[test]
fn astar_takes_the_cities_of_the_textbook() {
    let answer = puzzle(&["solve", ROMANIA, "--algo", "astar", "--trace", "--json"]).exits(0).json();
    let trace = &answer["trace"];
    assert_eq!(column(trace, "name"), json!(["Arad", "Sibiu", "Rimnicu", "Fagaras", "Pitesti", "Bucharest"]));
    assert_eq!(column(trace, "f"), json!([366, 393, 413, 415, 417, 418]));
    assert_eq!(column(trace, "g"), json!([0, 140, 220, 239, 317, 418]));
    assert_eq!(column(trace, "h"), json!([366, 253, 193, 176, 100, 0]));
    assert_eq!(trace[1]["state"], json!({"at": "Sibiu"}));
    assert_eq!(column(&trace[1]["open"], "f"), json!([413, 415, 447, 449, 671]));
    assert_eq!((&answer["cost"], &answer["trace_complete"]), (&json!(418), &json!(true)));
}

#[test]
fn greedy_goes_by_fagaras() {
    let answer = puzzle(&["solve", ROMANIA, "--algo", "greedy", "--trace", "--json"]).exits(0).json();
    assert_eq!(column(&answer["trace"], "name"), json!(["Arad", "Sibiu", "Fagaras", "Bucharest"]));
    assert_eq!(answer["trace"][3]["g"], 450);
}

#[test]
fn every_algorithm_takes_the_steps_of_a_search_by_hand() {
    let folder = Folder::with_model(DIAMOND);
    let by_hand = [
        ("backtrack", "SACG"),
        ("branch-and-bound", "SACGBC"),
        ("bfs", "SABC"),
        ("dfs", "SACG"),
        ("dls --depth-limit 2", "SACBC"),
        ("iddfs", "S SAB SACBC SACG"),
        ("ucs", "SABCG"),
        ("greedy", "SBCG"),
        ("astar", "SBCACG"),
        ("idastar", "S SB SBC SACBC SACG"),
    ];
    for (algorithm, steps) in by_hand {
        let call = format!("solve model.puz --trace --json --algo {algorithm}");
        let answer = folder.puzzle(&call.split(' ').collect::<Vec<_>>()).json();
        assert_eq!(names(&answer["trace"]), steps.replace(' ', ""), "{algorithm}");
    }
}

#[test]
fn a_reopened_state_leaves_the_closed_list() {
    let run = Folder::with_model(DIAMOND).puzzle(&["solve", "model.puz", "--algo", "astar", "--trace"]).exits(0);
    insta::assert_snapshot!(run.text());
}

#[test]
fn a_path_says_why_it_backtracks() {
    let run = puzzle(&["solve", HANOI, "--set", "N=2", "--algo", "dls", "--depth-limit", "3", "--trace"]).exits(0);
    insta::assert_snapshot!(run.text());
}

#[test]
fn each_step_of_an_iteration_has_its_bound() {
    let run = Folder::with_model(DIAMOND).puzzle(&["solve", "model.puz", "--algo", "idastar", "--trace", "--json"]);
    assert_eq!(column(&run.json()["trace"], "bound"), json!([0, 2, 2, 4, 4, 4, 6, 6, 6, 6, 6, 7, 7, 7, 7]));
}

#[test]
fn alphabeta_cuts_the_two_leaves_of_the_textbook() {
    let answer = puzzle(&["solve", GAME_TREE, "--trace", "--json"]).exits(0).json();
    let trace = &answer["trace"];
    assert_eq!(column(trace, "value"), json!([3, 3, 3, 12, 8, 2, 2, 2, 14, 5, 2]));
    assert_eq!((&trace[5]["alpha"], &trace[5]["beta"]), (&json!(3), &json!("inf")));
    assert_eq!(trace[5]["cut"], json!(["choose(2)", "choose(3)"]));
    assert_eq!((&answer["algorithm"], &answer["positions"]), (&json!("alphabeta"), &json!(11)));
}

#[test]
fn negamax_turns_the_window_round() {
    insta::assert_snapshot!(puzzle(&["solve", GAME_TREE, "--algo", "negamax-alphabeta", "--trace"]).exits(0).text());
}

#[test]
fn a_game_has_a_step_for_each_position() {
    let answer = puzzle(&["solve", NIM, "--algo", "minimax", "--depth", "5", "--trace", "--json"]).exits(0).json();
    assert_eq!(answer["trace"].as_array().unwrap().len(), 4392);
}

#[test]
fn the_search_goes_on_after_the_trace_ends() {
    let answer = puzzle(&["solve", HANOI, "--algo", "ucs", "--trace", "--trace-limit", "3", "--json"]).exits(0).json();
    assert_eq!(names(&answer["trace"]), "AAABAACAA");
    assert_eq!((&answer["cost"], &answer["trace_complete"]), (&json!(11), &json!(false)));
}

#[test]
fn large_states_are_numbered_and_drawn_in_a_key() {
    let model = "state row[1..40]: bool = false\noperator set(i in 1..2) { row[i] := true }\ngoal row[2]\nshow row";
    insta::assert_snapshot!(
        Folder::with_model(model).puzzle(&["solve", "model.puz", "--trace", "--trace-limit", "1"]).exits(0).text()
    );
}

#[test]
fn a_step_that_does_not_fit_is_left_out_whole() {
    let model =
        "state n: 0..20_000 = 0\noperator to(k in 1..20_000) { require n = 1 or k = 1; n := k }\ngoal n = 20_000";
    let answer = Folder::with_model(model)
        .puzzle(&["solve", "model.puz", "--trace", "--trace-limit", "5", "--json"])
        .exits(0)
        .json();
    assert_eq!((names(&answer["trace"]).as_str(), &answer["trace_complete"]), ("0", &json!(false)));
}

#[test]
fn the_trace_is_printed_ahead_of_a_fault() {
    let folder = Folder::with_model("state n: 0..2 = 0\noperator up { n += 1 }\ngoal false");
    let run = folder.puzzle(&["solve", "model.puz", "--algo", "backtrack", "--trace"]).exits(2);
    assert!(run.stdout.contains("0 → 1 → 2"), "{run:?}");
}
