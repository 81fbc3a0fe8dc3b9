use super::{REFERENCE, RIGHT};
use crate::harness::{Folder, Run};
use insta::assert_snapshot;
use serde_json::json;

const GAME: &str = "\
players A, B
state heap: 0..3 = 3
def seen = (heap, turn = A)
operator take(n in 1..2) {
    require n <= heap
    heap -= n
}
win opponent when heap = 0
";

fn diff(reference: &str, other: &str, options: &str) -> Run {
    let folder = Folder::new().file("reference.puz", reference).file("other.puz", other);
    folder.puzzle(&[vec!["diff", "reference.puz", "other.puz"], options.split_whitespace().collect()].concat())
}

/// The kind, the moves and the move.
#[track_caller]
fn difference(reference: &str, other: &str, level: &str) -> serde_json::Value {
    let found = diff(reference, other, &format!("--json --observe seen --by {level}")).exits(1).json();
    assert_eq!(found["status"], "different");
    json!([found["kind"], found["moves"], found["move"]])
}

#[test]
fn other_names_are_equivalent_at_every_level_but_moves() {
    for level in ["steps", "answers", "facts"] {
        let found = diff(REFERENCE, RIGHT, &format!("--json --observe seen --by {level} --set N=9")).exits(0).json();
        assert_eq!(found["status"], "equivalent");
    }
    assert_eq!(difference(REFERENCE, RIGHT, "moves"), json!(["extra-move", [], "down(1)"]));
    assert!(diff(REFERENCE, RIGHT, "--by facts").stdout.contains("weakest"));
}

#[test]
fn each_kind_in_a_puzzle() {
    let with = |old, new, level| difference(REFERENCE, &REFERENCE.replace(old, new), level);
    for level in ["moves", "steps"] {
        assert_eq!(with("1..2", "1..3", level), json!(["extra-move", [], "up(3)"]));
        assert_eq!(with("<= N", "< N", level), json!(["missing-move", ["up(1)"], "up(2)"]));
        assert_eq!(with("n = N", "n >= 2", level), json!(["goal", ["up(2)"], null]));
        assert_eq!(with("n += by", "cost by n += by", level), json!(["cost", [], "up(2)"]));
    }
    assert_eq!(with("= 0", "= 1", "steps"), json!(["start", [], null]));
    assert_eq!(with("n = N", "n >= 2", "answers"), json!(["extra-answer", ["up(2)"], null]));
    assert_eq!(with("<= N", "< N", "answers"), json!(["missing-answer", ["up(1)", "up(2)"], null]));
    assert_eq!(with("<= N", "< N", "facts"), json!(["solvability", [], null]));
    assert_eq!(with("1..2", "1..3", "facts"), json!(["cost", ["up(3)"], null]));
}

#[test]
fn each_kind_in_a_game() {
    let with = |old, new, level| difference(GAME, &GAME.replace(old, new), level);
    assert_eq!(with("heap -= n", "heap -= n if n = 2 { again }", "moves"), json!(["turn", ["take(2)"], null]));
    assert_eq!(with("win opponent", "win turn", "steps"), json!(["outcome", ["take(1)", "take(2)"], null]));
    assert_eq!(with("win opponent", "win turn", "facts"), json!(["outcome", [], null]));
    assert_eq!(with("heap = 0", "heap <= 1", "moves"), json!(["missing-move", ["take(2)"], "take(1)"]));
    assert_eq!(difference(GAME, REFERENCE, "facts"), json!(["start", [], null]));
    diff(GAME, &GAME.replace('A', "Left").replace('B', "Right"), "--observe seen").exits(0);
}

#[test]
fn of_two_equally_near_differences_the_first_kind_is_reported() {
    // After `up(1)` the goal is wrong, and after `up(2)` a move is missing.
    let other = REFERENCE.replace("n = N", "n in {1, N}").replace("<= N", "<= N and n != 2");
    assert_eq!(difference(REFERENCE, &other, "moves"), json!(["missing-move", ["up(2)"], "up(1)"]));
}

#[test]
fn steps_ignore_bookkeeping_idle_moves_and_dearer_moves() {
    let extras = "state odd: bool = false\noperator wait { n := n }\noperator crawl { require n < N cost 5 n += 1 odd := not odd }\n";
    diff(REFERENCE, &format!("{REFERENCE}{extras}"), "--observe seen").exits(0);
    let toggling = format!("{REFERENCE}state odd: bool = false\noperator toggle {{ odd := not odd }}");
    assert_eq!(difference(REFERENCE, &toggling, "steps"), json!(["extra-move", [], "toggle"]));
}

#[test]
fn observations_are_equal_whatever_their_order_and_brackets() {
    let observing = |declarations: &str| format!("{declarations}\nstate n: 0..1 = 0\ngoal true\n");
    let reference = observing("enum K { a, b }\ndef seen = ({a: 1, b: 2}, {3, 4}, a, 2)");
    let by_key = observing("enum K { b, a }\ndef seen = ({b: 2, a: 1}, {4, 3}, \"a\", 4 / 2)");
    let by_position = observing("enum K { a }\ndef seen = ((1, 2), 3..4, a, 2)");
    for other in [by_key, by_position] {
        diff(&reference, &other, "--observe seen").exits(0);
    }
    let swapped = observing("enum K { b, a }\ndef seen = ({b: 1, a: 2}, {3, 4}, a, 2)");
    assert_eq!(difference(&reference, &swapped, "steps")[0], "start");
    assert_snapshot!(diff(&reference, &observing("def seen = 1"), "--observe seen").exits(1).text());
}

#[test]
fn real_costs_are_equal_within_rounding_and_whole_ones_exactly() {
    let costing = |cost: &str| REFERENCE.replace("n += by", &format!("cost {cost} n += by"));
    diff(&costing("0.3"), &costing("0.1 + 0.2"), "--by moves").exits(0);
    diff(&costing("2"), &costing("4 / 2"), "--by moves").exits(0);
    diff(&costing("100_000_000_000"), &costing("100_000_000_001"), "--by moves").exits(1);
}

#[test]
fn a_missing_step_shows_the_require_that_blocks_it() {
    let other = REFERENCE.replace("<= N", "<= N\n    require \"no leap from one\": n != 1 or by = 1");
    assert_snapshot!(diff(REFERENCE, &other, "--observe seen").exits(1).text());
}

#[test]
fn a_move_that_no_require_blocks_shows_the_operators() {
    let other = REFERENCE.replace("1..2", "1..1");
    assert_snapshot!(
        diff(REFERENCE, &other, "--observe seen").exits(1).text() + &diff(REFERENCE, &other, "").exits(1).text()
    );
}

#[test]
fn an_extra_move_shows_its_operator() {
    assert_snapshot!(diff(REFERENCE, &REFERENCE.replace("1..2", "1..3"), "--by moves").exits(1).text());
}

#[test]
fn an_observation_that_hides_too_much_is_the_references_mistake() {
    let reference = REFERENCE.replace("seen = n", "seen = n mod 2");
    assert_snapshot!(diff(&reference, RIGHT, "--observe seen").exits(2).text());
}

#[test]
fn what_is_missing_is_explained_as_such() {
    let runs = [
        diff(REFERENCE, &RIGHT.replace("seen", "Seen"), "--observe seen"),
        diff(REFERENCE, &RIGHT.replace("param", "const"), "--observe seen --set N=4"),
        diff(REFERENCE, RIGHT, "--by answers"),
        diff(REFERENCE, &REFERENCE.replace("n += by", "label \"up\" n += by"), "--by moves"),
    ];
    assert_snapshot!(runs.map(|run| run.exits(2).text()).join("\n"));
}

#[test]
fn a_limit_is_neither_a_pass_nor_a_difference() {
    let deep = REFERENCE.replace("n = N", "n = N - 1");
    for (other, level) in [(REFERENCE, "moves"), (&deep, "steps"), (&deep, "answers"), (&deep, "facts")] {
        let run = diff(REFERENCE, other, &format!("--json --observe seen --by {level} --set N=500 --max-nodes 20"));
        assert_eq!(run.exits(3).json()["status"], "limit");
    }
}

#[test]
fn a_near_difference_is_found_in_a_space_too_large_to_explore() {
    let endless = REFERENCE.replace("n: 0..N", "n: 0..1_000_000_000_000").replace("require n + by <= N", "");
    assert_eq!(difference(REFERENCE, &endless, "steps"), json!(["extra-move", ["up(2)"], "up(2)"]));
}

#[test]
fn a_difference_beyond_the_first_part_of_a_large_space_is_found() {
    let reference = "state n: 0..1 = 0\noperator flip { n := 1 - n }\ngoal false";
    let other = "state n: 0..5000 = 0\noperator flip { require n < 5000 n += 1 }\ngoal false";
    let found = difference(reference, other, "moves");
    assert_eq!((&found[0], found[1].as_array().unwrap().len()), (&json!("missing-move"), 5000));
}

#[test]
fn a_label_is_worked_out_again_wherever_what_it_reads_differs() {
    let model = |label: &str| {
        format!(
            "state wide[1..40]: 0..3 = 0\nstate x: 0..3 = 0\nstate y: 0..3 = 0\n\
            operator right {{ require x < 3; x += 1; then label {label} }}\n\
            operator up {{ require y < 3; y += 1 }}\ngoal wide[1] = 1"
        )
    };
    // It reads `y` only in some states, and `x` through an earlier stage.
    let odd = model("if x = 3 and y = 2 then \"odd\" else \"right\"");
    let folder = Folder::new().file("a.puz", model("\"right\"")).file("b.puz", odd);
    let found = folder.puzzle(&["diff", "a.puz", "b.puz", "--json"]).exits(1).json();
    assert_eq!(json!([found["move"], found["state"]["x"], found["state"]["y"]]), json!(["odd", 2, 2]));
}
