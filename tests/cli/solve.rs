//! `solve` on puzzles.

use crate::harness::{Folder, Run, puzzle, without_timings};
use insta::assert_snapshot;
use serde_json::{Value as Json, json};

const HANOI: &str = "tests/cases/classics/hanoi.puz";
const FUNFAIR: &str = "tests/cases/classics/funfair.puz";
const SLIDING: &str = "tests/cases/classics/sliding.puz";
const ROMANIA: &str = "tests/cases/models/romania.puz";
const COUNTER: &str = "param N = 3\nstate x: 0..N = 0\noperator up { require x < N; x += 1 }\ngoal x = N";

fn solve(file: &str, options: &str) -> Run {
    puzzle(&["solve", file].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>())
}

fn keys(answer: &Json, keys: &[&str]) -> Json {
    keys.iter().map(|&key| answer[key].clone()).collect()
}

#[test]
fn funfair_prints_its_solution_as_a_table() {
    assert_snapshot!(solve(FUNFAIR, "--algo astar").exits(0).text());
}

#[test]
fn funfair_has_the_published_solution() {
    let answer = solve(FUNFAIR, "--all --json").exits(0).json();
    let published = json!({
        "month": [3, 4, 7, 11, 8],
        "game": ["dodgem", "scenic", "roller", "castle", "carousel"],
        "cake": ["almond", "vanilla", "caramel", "walnut", "choco"],
    });
    assert_eq!((&answer["count"], &answer["solutions"][0]["state"]), (&json!(1), &published));
}

#[test]
fn funfair_has_two_solutions_when_carol_is_denied_the_castle() {
    let text = Folder::new().copy(FUNFAIR).read("funfair.puz").replace("Paula => g != castle", "Carol => g != castle");
    let folder = Folder::with_model(&text);
    assert_eq!(folder.puzzle(&["explore", "model.puz", "--json"]).json()["states"], 1123);
    assert_snapshot!(folder.puzzle(&["solve", "model.puz", "--all"]).exits(0).text());
}

#[test]
fn small_states_make_a_table_of_moves() {
    assert_snapshot!(solve(HANOI, "").exits(0).text());
}

#[test]
fn boards_stand_side_by_side() {
    assert_snapshot!(solve(SLIDING, "--algo astar --set START=[[1,4,2],[5,0,8],[3,6,7]]").exits(0).text());
}

#[test]
fn a_long_solution_is_abridged_unless_it_is_wanted_in_full() {
    let folder = Folder::with_model(COUNTER);
    let solve = |option: &str| folder.puzzle(&["solve", "model.puz", "--set", "N=5000", option]).exits(0);
    assert_snapshot!(solve("--algo=bfs").text());
    assert_eq!(solve("--moves").stdout, "up\n".repeat(5000));
    assert_eq!(solve("--full").stdout.matches(". up").count(), 5000);
}

#[test]
fn every_algorithm_claims_only_what_it_proves() {
    let claims = [
        ("backtrack", "none"),
        ("branch-and-bound", "cheapest"),
        ("bfs", "shortest"),
        ("dfs", "none"),
        ("dls --depth-limit 9", "none"),
        ("iddfs", "shortest"),
        ("dijkstra", "cheapest"),
        ("best-first", "none"),
        ("astar", "cheapest-if-admissible"),
        ("astar --heuristic none", "cheapest"),
        ("astar --weight 2", "none"),
        ("idastar", "cheapest-if-admissible"),
    ];
    for (options, guarantee) in claims {
        let answer = solve(ROMANIA, &format!("--json --algo {options}")).exits(0).json();
        assert_eq!(answer["guarantee"], guarantee, "{options}");
        assert_eq!(answer["state"], json!({"at": ["Bucharest"]}));
        assert!(!guarantee.starts_with("cheapest") || answer["cost"] == 418, "{options}");
        assert!(guarantee != "shortest" || answer["length"] == 3, "{options}");
    }
    assert_eq!(solve(ROMANIA, "--json --algo greedy").json()["cost"], 450);
    assert_eq!(keys(&solve(ROMANIA, "--json").json(), &["cost", "guarantee"]), json!([418, "cheapest"]));
}

#[test]
fn backtracking_finds_every_cycle_free_path() {
    let answer = solve(HANOI, "--algo backtrack --all --depth-limit 10 --json").exits(0).json();
    let lengths: Vec<_> = answer["solutions"].as_array().unwrap().iter().map(|each| &each["length"]).collect();
    let counts = [7, 8, 9, 10].map(|length| lengths.iter().filter(|each| ***each == length).count());
    assert_eq!((&answer["count"], counts, lengths[0]), (&json!(54), [2, 8, 16, 28], &json!(10)));
    assert_eq!(solve(HANOI, "--algo backtrack --count --json").exits(0).json()["count"], 2592);
    assert_eq!(solve(HANOI, "--algo backtrack --json").exits(0).json()["length"], 14);
    assert_snapshot!(solve(HANOI, "--algo backtrack --all --depth-limit 7").exits(0).text());
}

#[test]
fn eight_puzzles_have_their_known_lengths() {
    let known = [
        ("102345678", json!(1)),
        ("142508367", json!(8)),
        ("152308467", json!(10)),
        ("051238647", json!(16)),
        ("314872506", json!(19)),
        ("103426758", json!(21)),
        ("216530478", json!(23)),
        ("876543210", json!(28)),
        ("015342678", Json::Null),
    ];
    for (digits, length) in known {
        let start = format!("START=[[int(d) for d in row] for row in grid('{digits}', 3)]");
        let run = puzzle(&["solve", SLIDING, "--algo", "astar", "--set", &start, "--json"]);
        assert_eq!(run.exits(i32::from(length.is_null())).json()["length"], length);
    }
}

#[test]
fn a_bound_leaves_the_question_open_and_exhaustion_settles_it() {
    for bound in ["depth", "cost"] {
        let answer = solve(HANOI, &format!("--{bound}-limit 6 --json")).exits(3).json();
        assert_eq!(keys(&answer, &["status", "limit", "length"]), json!(["limit", bound, null]));
    }
    assert_eq!(solve("tests/cases/models/queens.puz", "--set N=3 --json").exits(1).json()["status"], "unsolvable");
}

#[test]
fn a_heuristic_that_overestimates_is_named_and_does_no_harm() {
    let folder = Folder::with_model(
        "state at: 0..2 = 0
operator direct { require at = 0; cost 5; at := 2 }
operator step { require at < 2; at += 1 }
goal at = 2
heuristic wild = if at = 1 then 10 else 0",
    );
    assert_eq!(
        keys(&folder.puzzle(&["solve", "model.puz", "--json"]).json(), &["cost", "guarantee"]),
        json!([2, "cheapest"])
    );
    assert_snapshot!(folder.puzzle(&["solve", "model.puz"]).exits(0).text());
}

#[test]
fn an_option_that_makes_no_sense_is_refused() {
    let calls = ["--heuristic misplace", "--algo bfs --heuristic misplace", "--algo dls", "--algo minimax"];
    assert_snapshot!(calls.map(|call| format!("{call}\n{}", solve(HANOI, call).exits(2).text())).join("\n"));
    let without_goal = Folder::with_model("state x: bool = false\noperator flip { x := not x }");
    assert!(without_goal.puzzle(&["solve", "model.puz"]).exits(2).stderr.contains("no `goal`"));
}

#[test]
fn an_option_that_the_algorithm_does_not_use_is_ignored_with_a_warning() {
    let calls = [
        ("--algo bfs", "--weight 2"),
        ("", "--weight 2"),
        ("--algo idastar", "--weight 2"),
        ("--algo ucs", "--heuristic misplaced"),
        ("--algo bfs", "--no-cycle-check"),
        ("--algo dfs", "--ties lifo"),
    ];
    let warnings = calls.map(|(algorithm, option)| {
        let (plain, given) = (solve(HANOI, algorithm), solve(HANOI, &format!("{algorithm} {option}")).exits(0));
        assert_eq!(without_timings(&given.stdout), without_timings(&plain.stdout));
        given.stderr
    });
    assert_snapshot!(warnings.concat());
}

#[test]
fn an_algorithm_may_be_spelt_as_in_a_textbook() {
    for (written, name) in [("A*", "astar"), ("IDA*", "idastar"), ("BFS", "bfs"), ("Dijkstra", "ucs")] {
        assert_eq!(solve(ROMANIA, &format!("--json --algo {written}")).exits(0).json()["algorithm"], name);
    }
}

#[test]
fn a_start_that_is_a_goal_takes_no_move() {
    let folder = Folder::with_model("state lit: bool = true\noperator flip { lit := not lit }\ngoal lit");
    assert_snapshot!(
        ["--full", "--all"].map(|option| folder.puzzle(&["solve", "model.puz", option]).exits(0).text()).join("\n")
    );
}
