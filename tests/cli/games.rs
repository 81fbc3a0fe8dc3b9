//! `solve` and `verify` on games.

use crate::harness::{Folder, puzzle};
use insta::assert_snapshot;
use serde_json::{Value as Json, json};

const TEXTBOOK: [&str; 4] = ["minimax", "negamax", "alphabeta", "negamax-alphabeta"];

/// Whoever reaches 0 wins, and either player may wait instead.
const WAITING: &str = "
players A, B
param START = 2
state n: 0..9 = START
operator wait { n := n }
operator down { n -= 1 }
win opponent when n = 0
";

/// `call` is a gallery game's name and then options, separated by spaces.
fn solve(call: &str) -> Json {
    let (name, options) = call.split_once(' ').unwrap_or((call, ""));
    let call = format!("solve puzzles/{name}.puz --json {options}");
    puzzle(&call.split_whitespace().collect::<Vec<_>>()).exits(0).json()
}

#[test]
fn nim_has_one_winning_move_in_misere_play_too() {
    for misere in [false, true] {
        let answer = solve(&format!("nim --all --set MISERE={misere}"));
        let moves = answer["first_moves"].as_array().unwrap();
        let winning: Vec<_> = moves.iter().filter(|each| each["winner"] == "A").map(|each| &each["move"]).collect();
        assert_eq!((moves.len(), winning), (9, vec![&json!("take(2, 3)")]));
        assert_eq!([&answer["status"], &answer["best_move"]], ["solved", "take(2, 3)"]);
    }
}

#[test]
fn textbook_counts_on_nim() {
    let (plain, pruned) = (solve("nim --algo minimax --depth 5"), solve("nim --algo negamax-alphabeta --depth 5"));
    assert_eq!(plain["positions"], 4392);
    assert!(pruned["positions"].as_u64() < Some(4392) && pruned["value"] == plain["value"]);
    assert_eq!(solve("nim --algo minimax")["positions"], 20_652);
}

#[test]
fn minimax_visits_the_whole_tree_of_tic_tac_toe() {
    let answer = solve("tic_tac_toe --algo minimax");
    assert_eq!([&answer["positions"], &answer["value"], &answer["winner"]], [&json!(549_946), &json!(0), &Json::Null]);
}

/// By hand: alpha-beta skips `O`, and `I` with its three leaves.
#[test]
fn counts_on_an_uneven_tree_match_a_count_by_hand() {
    for (algorithm, positions) in TEXTBOOK.into_iter().zip([24, 24, 19, 19]) {
        let answer = solve(&format!("game_tree --algo {algorithm}"));
        assert_eq!([&answer["positions"], &answer["value"]], [positions, 7]);
        assert_eq!(answer["moves"], json!(["D", "J"]));
    }
}

#[test]
fn every_algorithm_is_right_when_a_player_moves_again() {
    for algorithm in TEXTBOOK {
        assert_eq!(solve(&format!("kalah --set PITS=3 --set SEEDS=2 --algo {algorithm}"))["value"], 4);
    }
}

#[test]
fn small_reversi_is_won_by_white() {
    let answer = solve("reversi --set N=4");
    assert_eq!([&answer["winner"], &answer["value"]], [&json!("White"), &json!(-8)]);
}

#[test]
fn a_left_turn_takes_the_bottom_row_to_the_right_column() {
    let folder = Folder::new().copy("puzzles/connect_four_twist.puz").file("plan", "drop(1, false)\ndrop(2, true)");
    let column = "[board[r, 4] for r in Line]";
    let run = folder.puzzle(&["eval", "connect_four_twist.puz", column, "--after", "plan", "--json"]);
    assert_eq!(run.json()["value"], json!([null, null, "Yellow", "Red"]));
}

#[test]
fn a_depth_gives_an_estimate_unless_a_win_is_forced() {
    let keys = |answer: Json| ["status", "exact", "value", "winner"].map(|key| answer[key].clone());
    assert_eq!(json!(keys(solve("tic_tac_toe --depth 1"))), json!(["estimate", false, 4, null]));
    assert_eq!(json!(keys(solve("nim --set START=[1,1] --depth 2"))), json!(["solved", true, -1, "B"]));
}

#[test]
fn a_time_limit_gives_the_best_move_so_far() {
    // It compiles in a moment, even on a busy machine.
    let answer = solve("nim --set START=[7,7,7,7,7,7,7,7,7,7] --time-limit 1s");
    assert_eq!(answer["status"], "estimate");
    assert!(answer["best_move"].as_str().unwrap().starts_with("take("));
}

#[test]
fn a_limit_without_a_move_is_undecided() {
    let answer = puzzle(&["solve", "puzzles/connect_four.puz", "--max-nodes", "100", "--json"]).exits(3).json();
    assert_eq!(json!([answer["status"], answer["exact"], answer["best_move"]]), json!(["limit", false, null]));
}

#[test]
fn the_line_of_best_play_verifies_with_the_same_result() {
    let folder = Folder::new().copy("puzzles/nim.puz");
    let line = folder.puzzle(&["solve", "nim.puz", "--moves"]).exits(0).stdout;
    let verified = folder.puzzle_with_input(&["verify", "nim.puz", "-", "--json"], &line).exits(0).json();
    assert_eq!(json!([verified["over"], verified["value"], verified["winner"]]), json!([true, 1, "A"]));
    let too_long = folder.puzzle_with_input(&["verify", "nim.puz", "-"], &(line + "take(1, 1)")).exits(1);
    assert!(too_long.stdout.contains("comes after the end of the game"));
}

#[test]
fn it_takes_the_quickest_win_after_a_plan() {
    let plan = "mark((1, 1))\nmark((2, 1))\nmark((2, 2))\nmark((1, 2))\n";
    let folder = Folder::new().copy("puzzles/tic_tac_toe.puz").file("plan", plan);
    assert_snapshot!(folder.puzzle(&["solve", "tic_tac_toe.puz", "--after", "plan", "--all"]).exits(0).text());
}

#[test]
fn endless_play_is_a_draw() {
    let folder = Folder::with_model(WAITING);
    let answer = folder.puzzle(&["solve", "model.puz", "--json"]).exits(0).json();
    assert_eq!(json!([answer["exact"], answer["value"], answer["moves"]]), json!([true, 0, ["wait", "wait"]]));
    assert_eq!(folder.puzzle(&["solve", "model.puz", "--set", "START=1", "--json"]).json()["winner"], "A");
}

#[test]
fn a_textbook_algorithm_names_a_cycle() {
    assert_snapshot!(Folder::with_model(WAITING).puzzle(&["solve", "model.puz", "--algo", "minimax"]).exits(2).text());
}

#[test]
fn a_position_without_a_move_or_an_end_is_a_fault() {
    let model =
        "players A, B\nstate n: 0..2 = 0\noperator up {\n    require n < 2\n    n += 1\n}\nwin A when n > 5 - n\n";
    let folder = Folder::with_model(model);
    for options in [&[][..], &["--algo", "alphabeta"], &["--depth", "5"]] {
        let answer = folder.puzzle(&[&["solve", "model.puz", "--json"], options].concat()).exits(2).json();
        assert_eq!(json!([answer["moves"], answer["errors"][0]["line"]]), json!([["up", "up"], 1]));
    }
}

/// The loser takes what it likes, and the winner makes up four.
#[test]
fn a_very_long_game_is_solved() {
    let model = "players A, B\nstate n: 0..20_000 = 20_000\noperator take(k in 1..3 where k <= n) { n -= k }\n\
        win opponent when n = 0";
    let answer = Folder::with_model(model).puzzle(&["solve", "model.puz", "--json"]).exits(0).json();
    assert_eq!((answer["winner"].as_str(), answer["moves"].as_array().unwrap().len()), (Some("B"), 10_000));
}

#[test]
fn options_for_the_other_kind_of_file_are_refused() {
    let calls: [&[&str]; 5] = [
        &["solve", "puzzles/nim.puz", "--algo", "bfs"],
        &["solve", "puzzles/nim.puz", "--depth-limit", "3"],
        &["solve", "puzzles/nim.puz", "--evaluation", "nimsum"],
        &["solve", "puzzles/hanoi.puz", "--depth", "3"],
        &["play", "puzzles/hanoi.puz", "--first", "computer"],
    ];
    assert_snapshot!(calls.map(|call| puzzle(call).exits(2).text()).concat());
}

#[test]
fn a_long_game_with_choices_is_solved_backwards() {
    let model = "players A, B\nstate n: 0..60_001 = 60_001\noperator take(k in 1..min(3, n)) { n -= k }\nwin opponent when n = 0";
    let answer = Folder::new().file("long.puz", model).puzzle(&["solve", "long.puz", "--json"]).exits(0).json();
    // The winner leaves a multiple of four, so that each later pair of moves takes four.
    assert_eq!(json!([answer["winner"], answer["best_move"]]), json!(["A", "take(1)"]));
    assert_eq!(answer["moves"].as_array().unwrap().len(), 1 + 2 * 15_000);
    // There are two positions for each `n`, and alpha-beta visits each more than twice.
    assert!(answer["positions"].as_u64().unwrap() < 3 * 60_001, "{}", answer["positions"]);
}
