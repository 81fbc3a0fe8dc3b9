//! The reason that comes with "Unsolvable".

use crate::harness::{Folder, puzzle};
use serde_json::{Value as Json, json};

const LOCKED: &str = r#"state x: 0..9 = 0
state key: bool = false
state door: bool = false

constraint "nobody stands on the trap": x != 9

operator step {
    require x < 8
    x += 2
}

operator take {
    require x > 2
    require "the key lies at 5": x = 5
    key := true
}

operator open {
    require key
    door := true
}

operator jump(n in 1..3 where n > 1) {
    require x + n = 9
    x += n
}

goal door and x = 8
"#;

/// The reachable states are `a = [0, 0, 0]`, `[2, 0, 0]`, `[0, 2, 0]` and `[2, 2, 0]`.
const THREE_CELLS: &str = "
state a[1..3]: 0..9 = 0
state maybe: 0..9? = none
def is(i, n) = a[i] = n
def both(n) = a[1] = n and a[3] = n
operator raise(i in 1..2) { a[i] := 2 }
";

fn reason(model: &str) -> Json {
    Folder::with_model(model).puzzle(&["solve", "model.puz", "--json"]).exits(1).json()["reason"].clone()
}

fn parts(list: &Json) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|part| part["part"].as_str().unwrap()).collect()
}

#[test]
fn it_shows_the_goal_the_nearest_state_and_what_blocks_each_operator() {
    insta::assert_snapshot!(Folder::with_model(LOCKED).puzzle(&["solve", "model.puz"]).exits(1).text());
}

#[test]
fn the_obstacle_is_the_furthest_condition_that_a_move_reaches() {
    let reason = reason(LOCKED);
    let unused = reason["unused_operators"].as_array().unwrap().iter();
    let found: Vec<_> =
        unused.map(|it| json!([it["operator"], it["blocked_by"]["kind"], it["blocked_by"]["line"]])).collect();
    assert_eq!(json!(found), json!([["take", "require", 14], ["open", "require", 19], ["jump", "constraint", 5]]));
}

#[test]
fn obstacles_of_every_kind_are_found() {
    for (operator, kind, text) in [
        ("f(n in 1..x - 5) { x := n }", "parameters", None),
        ("f(n in 1..3 where n = x + 4) { x := n }", "where", Some("n = x + 4")),
        ("f(n in 1..3) { require n > 3  x := n }", "require", Some("n > 3")),
        ("f { require x = 1  x := 3  then  require x = 2 }", "require", Some("x = 2")),
        ("f { cost 1 div x  require x = 7  x := 3 }", "require", Some("x = 7")),
        ("f(n in 1..5000) { require n > 10  require n = x  x := 3 }", "require", Some("n = x")),
        ("f { x := 8 }", "constraint", Some("x != 8")),
    ] {
        let model = "state x: 0..9 = 0  constraint x != 9  constraint x != 8  operator one { x := 1 }  goal x = 3";
        let obstacle = &reason(&format!("{model}  operator {operator}"))["unused_operators"][0]["blocked_by"];
        assert_eq!((obstacle["kind"].as_str(), obstacle["text"].as_str()), (Some(kind), text), "{operator}");
    }
}

#[test]
fn a_goal_is_split_however_it_is_written() {
    for (goal, never) in [
        ("a[1] = 2 and a[3] = 2", &["a[3] = 2"][..]),
        ("forall i in 1..3: a[i] = 2", &["a[i] = 2, for i = 3"]),
        ("forall i in 1..3: i > 1 => a[i] = 1", &["i > 1 => a[i] = 1, for i = 2", "i > 1 => a[i] = 1, for i = 3"]),
        ("not exists i in 1..3: a[i] = 0", &["not (a[i] = 0), for i = 3"]),
        ("not (a[1] = 0 or a[3] = 0)", &["not (a[3] = 0)"]),
        ("a = [2, 1, 0]", &["a = [2, 1, 0], at [2]"]),
        ("is(1, 2) and is(2, 1)", &["is(2, 1)"]),
        ("both(2)", &["a[3] = n, in both(2)"]),
        ("let n = 2: a[1] = n and a[3] = n", &["a[3] = n"]),
        ("a[1] = 1 or a[2] = 1", &["a[1] = 1 or a[2] = 1"]),
        ("maybe != none and maybe > 3", &["maybe != none", "maybe > 3"]),
    ] {
        let reason = reason(&format!("{THREE_CELLS} goal {goal}"));
        assert_eq!(parts(&reason["never_hold"]), never, "{goal}");
    }
}

#[test]
fn parts_that_never_hold_together_come_without_the_innocent() {
    let reason =
        reason(&format!("{THREE_CELLS} goal a[2] = 2 and a[1] > 0 and a[3] = 0 and a[1] + a[2] < 4 and a[2] < 5"));
    assert_eq!(parts(&reason["never_hold"]), [""; 0]);
    assert_eq!(parts(&reason["never_together"]), ["a[2] = 2", "a[1] > 0", "a[1] + a[2] < 4"]);
}

#[test]
fn the_nearest_state_has_the_closest_numbers() {
    let walker = "state at: (0..9) * (0..9) = (0, 0)  operator right { require at[1] < 6  at := at + (2, 0) }";
    for goal in ["at = (4, 1)", "exists p in {(4, 1), (9, 9)}: at = p", "let x = 4 * at[1]: 17 in [x, 100]"] {
        assert_eq!(reason(&format!("{walker}  goal {goal}"))["nearest"]["moves"], json!(["right", "right"]), "{goal}");
    }
}

#[test]
fn the_heuristic_decides_what_is_near_when_the_goal_cannot() {
    let model = "state x: 0..9 = 0  state won: bool = false  operator up { require x < 9  x += 1 }  goal won";
    assert_eq!(reason(model)["nearest"], Json::Null);
    assert_eq!(reason(&format!("{model}  heuristic h = abs(x - 3)"))["nearest"]["state"]["x"], 3);
}

#[test]
fn swapped_tiles_leave_two_out_of_place() {
    let start = "START=[[3, 2, 1], [0, 4, 5]]";
    let reason = puzzle(&["solve", "puzzles/sliding.puz", "--set", start, "--json"]).exits(1).json()["reason"].clone();
    // Half of the 6! boards.
    assert_eq!((&reason["states"], &reason["complete"]), (&json!(360), &json!(true)));
    assert_eq!(parts(&reason["nearest"]["failing"]).len(), 2);
}

#[test]
fn past_its_budget_it_says_what_it_covered() {
    // Each state has a thousand parts of a thousand words to test.
    let model = "state n: 0..300 = 0  state wide[1..1000]: 0..4_000_000_000_000 = 0
        operator up { require n < 300  n += 1 }
        operator late { require n = 300  wide[1] := 2 }
        goal forall i in 1..1000: wide[i] = 1";
    let run = Folder::with_model(model).puzzle(&["solve", "model.puz"]).exits(1);
    assert!(run.stdout.contains("states nearest to the start were looked at. Among those:"), "{}", run.stdout);
    assert!(run.stdout.contains("`late` applies in no state") && !run.stdout.contains("never applies"));
}

#[test]
fn it_stays_out_of_the_moves_and_can_be_turned_off() {
    let folder = Folder::with_model(LOCKED);
    let moves = folder.puzzle(&["solve", "model.puz", "--moves"]).exits(1);
    assert!(moves.stdout.is_empty() && moves.stderr.contains("never applies"));
    assert_eq!(folder.puzzle(&["solve", "model.puz", "--no-reason", "--json"]).exits(1).json().get("reason"), None);
    assert_eq!(folder.puzzle(&["solve", "model.puz", "--all", "--json"]).exits(1).json()["reason"]["states"], 5);
}

#[test]
fn the_example_of_a_blocked_move_is_the_one_that_gets_furthest() {
    let model = "enum Item { Map, Key, Lamp }\nstate at: 0..9 = 0\noperator step { require at < 4  at += 1 }
        operator use(item in Item) { require item = Key and at = 5  at := 9 }\ngoal at = 9";
    let answer = Folder::with_model(model).puzzle(&["solve", "model.puz", "--json"]).exits(1).json();
    let obstacle = &answer["reason"]["unused_operators"][0]["blocked_by"];
    assert_eq!([&obstacle["move"], &obstacle["values"]], ["use(Key)", "at = 0"]);
}
