//! `puzzle compare`

use crate::harness::{Folder, puzzle};
use serde_json::{Value as Json, json};

fn columns(report: &Json, keys: &[&str]) -> Json {
    let row = |run: &Json| keys.iter().map(|&key| run[key].clone()).collect::<Json>();
    report["runs"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn romania_as_text_and_as_markdown() {
    insta::assert_snapshot!(puzzle(&["compare", "puzzles/romania.puz"]).exits(0).text());
    let markdown = puzzle(&["compare", "puzzles/romania.puz", "--algo", "ucs,astar", "--format", "markdown"]);
    insta::assert_snapshot!(markdown.exits(0).text());
}

#[test]
fn only_informed_algorithms_run_once_for_each_heuristic() {
    let options = ["--algo", "dijkstra,greedy,astar", "--heuristic", "straight_line,none", "--format", "json"];
    let report = puzzle(&[&["compare", "puzzles/romania.puz"], &options[..]].concat()).exits(0).json();
    let found = columns(&report, &["algorithm", "heuristic"]);
    let line = "straight_line";
    assert_eq!(found, json!([["ucs", null], ["greedy", line], ["greedy", null], ["astar", line], ["astar", null]]));
    assert_eq!([0, 1, 3, 4].map(|run| report["runs"][run]["cost"].as_u64().unwrap()), [418, 450, 418, 418]);
}

#[test]
fn the_branching_factor_of_a_full_tree_is_its_own() {
    let tree = "state n: 1..15 = 1  operator child(k in 0..1) { require n < 8  n := 2 * n + k }  goal n = 15";
    let run = Folder::with_model(tree).puzzle(&["compare", "model.puz", "--algo", "bfs", "--format", "csv"]).exits(0);
    let lines: Vec<&str> = run.stdout.lines().collect();
    assert_eq!(lines[0], "algorithm,heuristic,status,length,cost,guarantee,expanded,generated,branching,seconds,limit");
    assert!(lines[1].starts_with("bfs,,solved,3,3,shortest,7,14,2.00,0."), "{}", lines[1]);
}

#[test]
fn a_limit_ends_one_run_and_not_the_others() {
    let options = ["--algo", "iddfs,astar", "--max-nodes", "6", "--json"];
    let report = puzzle(&[&["compare", "puzzles/romania.puz"], &options[..]].concat()).exits(0).json();
    assert_eq!(
        columns(&report, &["status", "limit", "cost"]),
        json!([["limit", "nodes", null], ["solved", null, 418]])
    );
    puzzle(&["compare", "puzzles/romania.puz", "--max-nodes", "1"]).exits(3);
    puzzle(&["compare", "puzzles/queens.puz", "--set", "N=3"]).exits(1);
}

#[test]
fn a_game_compares_positions_visited() {
    let report = puzzle(&["compare", "puzzles/nim.puz", "--depth", "5", "--json"]).exits(0).json();
    let names = json!([["minimax"], ["negamax"], ["alphabeta"], ["negamax-alphabeta"], ["engine"]]);
    assert_eq!(columns(&report, &["algorithm"]), names);
    assert_eq!(columns(&report, &["best_move"]), json!(vec![["take(2, 3)"]; 5]));
    assert_eq!(report["runs"][0]["positions"], 4392);
}

#[test]
fn options_that_mean_nothing_are_refused() {
    for (file, options, message) in [
        ("romania", &["--algo", "bfs", "--heuristic", "straight_line"][..], "`--heuristic` means nothing"),
        ("romania", &["--algo", "bfs", "--weight", "2"], "`--weight` means nothing"),
        ("romania", &["--heuristic", "crow"], "no heuristic named `crow`"),
        ("romania", &["--algo", "dls"], "dls needs a depth limit"),
        ("romania", &["--algo", "minimax"], "an algorithm for games"),
        ("romania", &["--depth", "3"], "`--depth` is for games"),
        ("nim", &["--algo", "bfs"], "an algorithm for puzzles"),
        ("nim", &["--weight", "2"], "`--weight` is for puzzles"),
    ] {
        let run = puzzle(&[&["compare", &format!("puzzles/{file}.puz")], options].concat()).exits(2);
        assert!(run.stderr.contains(message), "{options:?}: {}", run.stderr);
    }
}
