//! `puzzle audit`

use crate::harness::{Folder, puzzle};
use serde_json::{Value as Json, json};

/// A line from 0 to 4 with a pit beside 1. The true remaining costs are 4, 3, 2, 1, 0.
const LINE: &str = r#"state x: 0..5 = 0

operator step {
    require x < 4
    require "not out of the pit": x != 5
    x += 1
}

operator fall {
    require x = 1
    x := 5
}

operator fly {
    require x > 1
    require x = 1
    x := 4
}

goal x = 4

heuristic exact = [4, 3, 2, 1, 0, 9][x + 1]
heuristic half = exact / 2
heuristic same = if x = 5 then 9 else 4 - x
heuristic jumpy = if x = 0 then 4 else 0
heuristic double = 2 * exact
"#;

fn audit(model: &str, options: &[&str], status: i32) -> Json {
    Folder::with_model(model).puzzle(&[&["audit", "model.puz", "--json"], options].concat()).exits(status).json()
}

fn each(list: &Json, key: &str) -> Json {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn the_report_has_every_kind_of_finding() {
    insta::assert_snapshot!(Folder::with_model(LINE).puzzle(&["audit", "model.puz"]).exits(1).text());
}

#[test]
fn heuristics_are_judged_and_ranked() {
    let found = audit(LINE, &[], 1);
    let heuristics = &found["heuristics"];
    assert_eq!(each(heuristics, "admissible"), json!([true, true, true, true, false]));
    assert_eq!(each(heuristics, "consistent"), json!([true, true, true, false, false]));
    assert_eq!(each(heuristics, "overestimates"), json!([0, 0, 0, 0, 4]));
    assert_eq!(each(heuristics, "informedness"), json!([1.0, 0.5, 1.0, 0.25, 2.0]));
    assert_eq!(each(heuristics, "dominates"), json!([["half", "jumpy"], [], ["half", "jumpy"], [], []]));
    let witness = json!({
        "moves": ["step", "step", "step"],
        "state": {"x": 3},
        "estimate": 2,
        "remaining_cost": 1,
        "remaining_moves": ["step"],
    });
    assert_eq!(heuristics[4]["witness"], witness);
    assert_eq!((&found["dead_ends"], &found["nearest_dead_end"]["moves"]), (&json!(1), &json!(["step", "fall"])));
}

#[test]
fn counting_the_blank_of_the_eight_puzzle_is_caught() {
    let model = r#"include "puzzles/sliding.puz"
        heuristic misplaced_and_blank = count(board[p] != GOAL[p] for p in cells(GOAL))"#;
    let found =
        Folder::with_gallery().file("model.puz", model).puzzle(&["audit", "model.puz", "--json"]).exits(1).json();
    assert_eq!((&found["states"], &found["dead_ends"]), (&json!(181_440), &json!(0)));
    assert_eq!(each(&found["heuristics"], "overestimates"), json!([0, 0, 4650, 78]));
    assert_eq!(each(&found["heuristics"], "consistent"), json!([true, true, false, false]));
    assert_eq!(found["heuristics"][0]["dominates"], json!(["misplaced"]));
    assert_eq!(found["heuristics"][2]["witness"]["remaining_cost"], 1);
}

#[test]
fn a_require_is_idle_only_if_deleting_it_changes_nothing() {
    for (body, idle) in [
        ("require x < 3  require x < 3  x += 1", &["x < 3"][..]),
        ("require x < 5  require x < 3  x += 1", &["x < 5"]),
        ("require x < 3  require x >= 0  require x != 7  x += 1", &["x >= 0", "x != 7"]),
        // The constraint does its work.
        ("require x != 5  x += 1", &["x != 5"]),
        // It keeps the next one from a fault.
        ("require x != 3  require 6 div (3 - x) > 0  x += 1", &["6 div (3 - x) > 0"]),
        ("require x != 3  require 3 div (3 - x) < 3  x += 1", &["x != 3"]),
        ("require x > 0 or true  x += 1  then  require x < 4", &["x > 0 or true"]),
    ] {
        let found =
            audit(&format!("state x: 0..9 = 0  constraint x != 6  operator up {{ {body} }}  goal x = 1"), &[], 0);
        assert_eq!(each(&found["idle_requires"], "text"), json!(idle), "{body}");
    }
}

#[test]
fn funfair_keeps_its_states_without_its_idle_requires() {
    let folder = Folder::new().copy("puzzles/funfair.puz");
    let idle = each(&folder.puzzle(&["audit", "funfair.puz", "--json"]).exits(0).json()["idle_requires"], "text");
    let texts: Vec<&str> = idle.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect();
    assert!(!texts.is_empty());
    folder.write("lean.puz", texts.iter().fold(folder.read("funfair.puz"), |model, text| model.replace(text, "true")));
    let census = folder.puzzle(&["explore", "lean.puz", "--json"]).exits(0).json();
    assert_eq!((&census["states"], &census["transitions"]), (&json!(839), &json!(838)));
}

#[test]
fn on_part_of_the_space_only_a_counterexample_is_claimed() {
    let model = "state x: 0..1_000_000_000 = 0  operator up { require x < 1_000_000_000  x += 1 }  goal x = 9
        heuristic fair = max(0, 9 - x)";
    let found = audit(model, &["--max-nodes", "600"], 3);
    assert_eq!((&found["states"], &found["complete"], &found["limit"]), (&json!(600), &json!(false), &json!("nodes")));
    for unknown in [&found["heuristics"][0]["admissible"], &found["heuristics"][0]["consistent"], &found["dead_ends"]] {
        assert_eq!(*unknown, Json::Null);
    }
    let folder = Folder::with_model(&format!("{model}  heuristic high = 2 * fair"));
    insta::assert_snapshot!(folder.puzzle(&["audit", "model.puz", "--max-nodes", "600"]).exits(1).text());
}

#[test]
fn a_fault_in_a_heuristic_comes_with_the_way_there() {
    let model = "state x: 0..3 = 0  operator up { require x < 3  x += 1 }  goal x = 3  heuristic h = 1 - x";
    assert_eq!(audit(model, &[], 2)["moves"], json!(["up", "up"]));
}

#[test]
fn a_game_is_refused() {
    assert!(puzzle(&["audit", "puzzles/nim.puz"]).exits(2).stderr.contains("this file is a game"));
}

/// Free moves, cycles and dead ends, against Floyd and Warshall.
#[test]
fn random_graphs_agree_with_all_pairs_distances() {
    const N: usize = 7;
    const NO_WAY: i64 = 1000;
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..25 {
        let weight: [[i64; N]; N] = [(); N].map(|()| [(); N].map(|()| random.i64(-8..4).max(-1)));
        let estimate: [i64; N] = std::array::from_fn(|at| if at == N - 1 { 0 } else { random.i64(0..3) });
        let mut distance = weight.map(|row| row.map(|cost| if cost < 0 { NO_WAY } else { cost }));
        (0..N).for_each(|at| distance[at][at] = 0);
        for (via, from, to) in (0..N * N * N).map(|n| (n / N / N, n / N % N, n % N)) {
            distance[from][to] = distance[from][to].min(distance[from][via] + distance[via][to]);
        }
        let (reached, remaining) = (|| (0..N).filter(|&at| distance[0][at] < NO_WAY), |at: usize| distance[at][N - 1]);
        let too_high: Vec<i64> = reached().filter(|&at| estimate[at] > remaining(at)).map(remaining).collect();
        let is_steep =
            |from: usize| (0..N).any(|to| weight[from][to] >= 0 && estimate[from] > weight[from][to] + estimate[to]);
        let expected = json!([
            too_high.len(),
            too_high.iter().min(),
            !reached().any(is_steep),
            reached().filter(|&at| remaining(at) == NO_WAY).count(),
        ]);

        let model = format!(
            "const W = {weight:?}  const H = {estimate:?}  state at: 1..{N} = 1  goal at = {N}  heuristic h = H[at]
            operator go(to in 1..{N}) {{ require W[at, to] >= 0  cost W[at, to]  at := to }}"
        );
        let found = audit(&model, &[], (!too_high.is_empty()).into());
        let h = &found["heuristics"][0];
        let found = json!([h["overestimates"], h["witness"]["remaining_cost"], h["consistent"], found["dead_ends"]]);
        assert_eq!(found, expected, "{model}");
    }
}
