//! `verify`, and how plans are read.

use crate::harness::{Folder, Run};
use insta::assert_snapshot;
use serde_json::json;

const HANOI: &str = "tests/cases/classics/hanoi.puz";
const SEVEN_MOVES: [&str; 7] =
    ["move(1, C)", "move(2, B)", "move(1, B)", "move(3, C)", "move(1, A)", "move(2, C)", "move(1, C)"];

fn verify(model: &str, plan: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let call = ["verify", model.rsplit('/').next().unwrap(), "plan.txt"];
    Folder::new().copy(model).file("plan.txt", plan).puzzle(&[&call, options].concat())
}

#[test]
fn the_known_rush_hour_plan_is_optimal() {
    let plan = "(3,1)+2 (3,3)-1 (2,3)+1 (1,2)+3 (3,3)-1 (3,2)+2 (5,2)-3 (3,4)-1 (4,4)-1 (6,4)-2 (5,6)-3 (3,5)+2 (4,4)+1 \
                (4,6)+1 (3,3)+3";
    let answer =
        verify("tests/cases/classics/rush_hour.puz", plan.replace(' ', "\n"), &["--optimal", "--json"]).exits(0).json();
    assert_eq!(answer, json!({"status": "valid", "length": 15, "cost": 15}));
}

#[test]
fn a_plan_is_read_as_people_save_it() {
    let each = |write: &dyn Fn(usize, &str) -> String| -> String {
        SEVEN_MOVES.iter().zip(1..).map(|(label, step)| write(step, label)).collect()
    };
    let plans = [
        each(&|step, label| format!("{step}. {label}\n")).into_bytes(),
        each(&|step, label| format!(" {step})\t{label},\r\n\r\n")).into_bytes(),
        each(&|step, label| format!("# step {step}\n{label}   # why not\n")).into_bytes(),
        each(&|_, label| label.replace(' ', "") + "\n").into_bytes(),
        each(&|_, label| label.replace(' ', "\u{a0} ").replace('(', " ( ") + "\n").into_bytes(),
        format!("\u{feff}{}", SEVEN_MOVES.join("\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for plan in plans {
        assert_eq!(
            verify(HANOI, plan, &["--json"]).exits(0).json(),
            json!({"status": "valid", "length": 7, "cost": 11})
        );
    }
}

#[test]
fn whatever_solve_prints_is_a_plan() {
    let folder = Folder::new().copy(HANOI).copy("tests/cases/classics/sliding.puz");
    let round_trip = |model: &[&str], layout: &str| {
        let printed = folder.puzzle(&[&["solve", layout], model].concat()).exits(0).stdout;
        folder.puzzle_with_input(&[&["verify"], model, &["-", "--json"]].concat(), &printed)
    };
    for (model, length) in [(&["hanoi.puz"][..], 7), (&["hanoi.puz", "--set", "N=8"], 255), (&["sliding.puz"], 19)] {
        for layout in ["--algo=astar", "--moves", "--full"] {
            assert_eq!(round_trip(model, layout).exits(0).json()["length"], length);
        }
    }
    assert!(round_trip(&["hanoi.puz", "--set", "N=10"], "--algo=bfs").exits(2).stdout.contains("abridged"));
}

#[test]
fn a_label_may_look_like_a_number_or_a_comment() {
    let folder = Folder::with_model(
        "const NAME = [\"1. e4\", \"#2\", \"1 12\", \"11 2\", \"a # b\"]
state done: 0..5 = 0
operator next(i in 1..5) { label NAME[i]; done := if i = done + 1 then i else 0 }
goal done = 5",
    );
    let run = folder.puzzle_with_input(&["verify", "model.puz", "-"], "1. e4\n#2\n# a remark\n1 12\n11 2\n5. a # b\n");
    assert!(run.exits(0).stdout.contains("5 moves"));
}

#[test]
fn an_invalid_plan_names_the_step_the_require_and_the_values() {
    let plan = "# the big disc first\nmove(1, C)\nmove(3, B)\n";
    let answer = verify(HANOI, plan, &["--json"]).exits(1).json();
    assert_eq!((&answer["status"], &answer["step"], &answer["line"]), (&json!("invalid"), &json!(2), &json!(3)));
    assert!(answer["reason"].as_str().unwrap().contains("the disc is on top"));
    assert_snapshot!(verify(HANOI, plan, &[]).exits(1).text());
}

#[test]
fn other_ways_to_be_invalid_are_explained() {
    let plans = ["move(4, B)", "jump", "Move(1, b)", "move(1, C) move(2, B)", "move(1, C)", ""];
    assert_snapshot!(plans.map(|plan| format!("> {plan}\n{}", verify(HANOI, plan, &[]).exits(1).text())).join("\n"));
    let eaten = verify("tests/cases/models/missionaries.puz", "cross(1, 0)", &[]).exits(1);
    assert!(eaten.stdout.contains("the constraint \"nobody is eaten\""));
}

#[test]
fn a_detour_is_valid_but_not_optimal() {
    let plan = format!("move(1, B)\n{}", SEVEN_MOVES.join("\n"));
    verify(HANOI, &plan, &[]).exits(0);
    let answer = verify(HANOI, &plan, &["--optimal", "--json"]).exits(1).json();
    assert_eq!((&answer["cost"], &answer["least_cost"]), (&json!(12), &json!(11)));
    verify(HANOI, &plan, &["--optimal", "--max-nodes", "3"]).exits(3);
}

#[test]
fn two_applicable_moves_with_one_label_are_a_fault() {
    let folder = Folder::with_model("state x: 0..2 = 0\noperator go(to in 1..2) { label \"go\"; x := to }\ngoal x = 2");
    assert_snapshot!(folder.puzzle_with_input(&["verify", "model.puz", "-"], "go").exits(2).text());
}

#[test]
fn a_game_is_replayed_to_its_outcome() {
    const NIM: &str = "tests/cases/classics/nim.puz";
    let plan = "take(1, 2)\ntake(2, 4)\ntake(3, 3)\n";
    assert_eq!(verify(NIM, plan, &["--json"]).exits(0).json()["value"], 1);
    assert_eq!(verify(NIM, "take(1, 2)", &["--json"]).exits(0).json()["over"], false);
    assert!(verify(NIM, format!("{plan}take(1, 1)"), &[]).exits(1).stdout.contains("after the end of the game"));
}

#[test]
fn of_the_moves_with_one_label_the_one_that_got_furthest_is_explained() {
    assert!(verify("puzzles/klotski.puz", "(1, 1) down", &[]).exits(1).stdout.contains("\"the way is clear\" fails"));
}

#[test]
fn a_false_distinct_names_the_repeated_value() {
    for (operands, value) in [
        ("a", "5"),
        ("[a, [1, 2]]", "5"),
        ("a[i] for i in 1..4", "5"),
        ("a[1], a[2], a[3], a[4]", "5"),
        ("'abcb'", "\"b\""),
    ] {
        let folder =
            Folder::with_model(&format!("state a[1..4]: 1..9? = [none, 5, none, 5]\ngoal distinct({operands})"));
        let run = folder.puzzle(&["verify", "model.puz", "-"]).exits(1);
        assert!(run.stdout.contains(&format!("the repeated value = {value}\n")), "{}", run.stdout);
    }
}

#[test]
fn a_reason_inside_a_def_is_shown_apart_from_the_require() {
    let model = format!(
        "state x: 0..3 = 0\ndef above(n) = x > n\ndef has_root(n) = exists k in 1..3: k * k = n\n{}\
         operator jump {{ require above(1); x := 3 }}\noperator root {{ require has_root(x + 2); x := 1 }}",
        "# A line between.\n".repeat(4)
    );
    let folder = Folder::with_model(&format!("{}{model}\ngoal x = 3", "# A heading.\n".repeat(9)));
    let refusal = |plan| folder.puzzle_with_input(&["verify", "model.puz", "-"], plan).exits(1).text();
    assert_snapshot!(["jump", "root"].map(refusal).join("\n"));
}
