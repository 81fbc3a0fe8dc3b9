use super::{MANIFEST, REFERENCE, RIGHT, graded, verdicts, with_exercise};
use serde_json::json;

/// Right, but with more bookkeeping than can be explored.
fn endless(cells: usize) -> String {
    let bookkeeping =
        format!("state log[1..{cells}]: 0..1_000_000_000 = 0\noperator down(by in 1..min(2, left), note in 0..99)");
    RIGHT
        .replace("operator down(by in 1..min(2, left))", &bookkeeping)
        .replace("left -= by", "left -= by log[left mod 8 + 1] := note")
}

#[test]
fn each_submission_gets_its_verdict() {
    let folder = with_exercise()
        .file("class/right.puz", format!("{RIGHT}expect states = 0, undeclared\n"))
        .file("class/three_fifths.puz", RIGHT.replace("left = 0", "left = 0 and N < 5"))
        .file("class/two_fifths.puz", RIGHT.replace("left = 0", "left = 0 and N = 3"))
        .file("class/unparsed.puz", "state = ")
        .file("class/without_def.puz", RIGHT.replace("seen", "shown"))
        .file("class/without_param.puz", RIGHT.replace('N', "M"))
        .file("class/faulty.puz", RIGHT.replace("min(2, left)", "2"));
    let rows = graded(&folder, &["counting", "class"]);
    let expected = [
        "faulty: runtime-error",
        "right: accepted",
        "three_fifths: partial",
        "two_fifths: wrong-answer",
        "unparsed: compile-error",
        "without_def: compile-error",
        "without_param: compile-error",
    ];
    assert_eq!(verdicts(&rows), expected);
    let standings: Vec<_> = rows.iter().map(|row| json!([row["rank"], row["score"], row["max_score"]])).collect();
    assert_eq!(json!(standings[..5]), json!([[1, 5, 5], [2, 3, 5], [3, 2, 5], [4, 0, 5], [4, 0, 5]]));
    folder.write("counting/exercise.toml", format!("partial_percent = 40\n{MANIFEST}"));
    assert_eq!(graded(&folder, &["counting", "class/two_fifths.puz"])[0]["verdict"], "partial");
}

#[test]
fn a_case_that_hits_a_limit_costs_only_its_own_points() {
    let large_first = |limit| {
        format!(
            "title = 'T'\nby = 'steps'\nobserve = 'seen'\n[[case]]\nset = {{ N = 30 }}\n{limit}\n[[case]]\nset = {{ N = 1 }}\n"
        )
    };
    for (limit, cells, verdict) in
        [("time_limit = '1s'", 8, "time-limit"), ("memory_limit = '64M'\ntime_limit = '2m'", 400, "memory-limit")]
    {
        let folder = with_exercise().file("counting/exercise.toml", large_first(limit)).file("big.puz", endless(cells));
        let row = &graded(&folder, &["counting", "big.puz"])[0];
        assert_eq!(json!([row["verdict"], row["score"], row["cases"][1]["verdict"]]), json!([verdict, 1, "accepted"]));
    }
}

#[test]
fn a_limit_on_the_command_line_is_for_each_case() {
    let folder = with_exercise().file("big.puz", endless(8)).file("right.puz", RIGHT);
    let rows = graded(&folder, &["counting", "big.puz", "right.puz", "--max-nodes", "100"]);
    assert_eq!(verdicts(&rows), ["big: time-limit", "right: accepted"]);
}

#[test]
fn include_reaches_only_a_submissions_own_files() {
    let folder =
        with_exercise().file("class/honest.puz", RIGHT).file("class/whole/main.puz", "include \"parts/all.puz\"");
    folder.write("class/whole/parts/all.puz", RIGHT);
    folder.write("class/neighbour.puz", "include \"honest.puz\"");
    folder.write("class/relative/mine.puz", "include \"../../counting/reference.puz\"");
    folder.write("class/absolute.puz", format!("include {:?}", folder.path("counting/reference.puz")));
    let expected = [
        "absolute: compile-error",
        "honest: accepted",
        "neighbour: compile-error",
        "relative: compile-error",
        "whole: accepted",
    ];
    assert_eq!(verdicts(&graded(&folder, &["counting", "class"])), expected);
    assert_eq!(verdicts(&graded(&folder, &["counting", "class/neighbour.puz"])), ["neighbour: compile-error"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_the_reference_is_not_followed() {
    let folder = with_exercise().file("class/honest.puz", RIGHT);
    std::os::unix::fs::symlink(folder.path("counting/reference.puz"), folder.path("class/linked.puz")).unwrap();
    assert_eq!(verdicts(&graded(&folder, &["counting", "class"])), ["honest: accepted", "linked: compile-error"]);
}

#[test]
fn a_heuristic_is_held_to_each_demand() {
    let demands = ["admissible = true", "consistent = true", "max_expanded = 5"];
    let cases: String = demands.iter().map(|demand| format!("[[case]]\nset = {{ N = 10 }}\n{demand}\n")).collect();
    let folder = with_exercise().file("counting/exercise.toml", format!("title = 'T'\nby = 'moves'\n{cases}"));
    let passed = |heuristic: &str| {
        folder.write("mine.puz", format!("{REFERENCE}{heuristic}"));
        let row = &graded(&folder, &["counting", "mine.puz"])[0];
        [0, 1, 2].map(|case| row["cases"][case]["verdict"] == "accepted")
    };
    // With the exact cost A* expands only the five states before the goal on one cheapest path.
    assert_eq!(passed("heuristic h = ceil((N - n) / 2)"), [true, true, true]);
    assert_eq!(passed("heuristic h = 0"), [true, true, false]);
    assert_eq!(passed("heuristic h = if n = 0 then 5 else 0"), [true, false, false]);
    assert_eq!(passed("heuristic h = N - n"), [false, false, true]);
    assert_eq!(passed(""), [false, false, false]);
}

#[test]
fn a_memory_limit_binds_the_submissions_and_not_the_grader() {
    let folder = with_exercise().file("mine.puz", RIGHT);
    let rows = graded(&folder, &["counting", "mine.puz", "--memory-limit", "1M"]);
    // So small a case may be over before its memory is looked at, so the verdict is open.
    assert_eq!(rows[0]["name"], "mine");
}
