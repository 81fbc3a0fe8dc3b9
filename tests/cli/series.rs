//! `match`.

use crate::harness::{Folder, puzzle};
use insta::assert_snapshot;
use serde_json::json;

#[test]
fn perfect_play_wins_nim_from_the_winning_seat() {
    let call = ["match", "puzzles/nim.puz", "nim_sum:1", "none:9", "--games", "4", "--opening", "0"];
    assert_snapshot!(puzzle(&call).exits(0).text());
}

#[test]
fn a_series_follows_from_its_seed_and_plays_each_opening_from_both_seats() {
    let series = |seed| {
        puzzle(&["match", "puzzles/tic_tac_toe.puz", "lines:2", "random", "--games=6", "--json", "--seed", seed]).json()
    };
    let answer = series("5");
    assert!(answer == series("5") && answer != series("6"));
    let games = answer["games"].as_array().unwrap();
    let openings: Vec<_> = games.iter().map(|game| &game["moves"].as_array().unwrap()[..2]).collect();
    assert!(openings.chunks(2).all(|pair| pair[0] == pair[1]) && openings[0] != openings[2]);
    assert_eq!(json!(games.iter().map(|game| &game["first"]).collect::<Vec<_>>()), json!([0, 1, 0, 1, 0, 1]));
    let counts = [&answer["wins"][0], &answer["wins"][1], &answer["draws"]];
    assert_eq!(counts.map(|count| count.as_u64().unwrap()).iter().sum::<u64>(), 6);
}

#[test]
fn an_agent_enters_the_evaluation_of_its_own_file() {
    let folder = Folder::new()
        .copy("puzzles/nim.puz")
        .file("student-01.puz", "include \"nim.puz\"\nevaluation backwards for turn = -nim_sum");
    let call = ["match", "nim.puz", "student-01.puz", "nim_sum", "--depth=1", "--opening=0", "--games=2", "--json"];
    assert_eq!(folder.puzzle(&call).exits(0).json()["wins"], json!([0, 2]));
}

#[test]
fn a_file_for_another_game_is_refused() {
    let folder = Folder::new().copy("puzzles/nim.puz").file("other.puz", "include \"nim.puz\" with START = [2, 4, 2]");
    assert_snapshot!(folder.puzzle(&["match", "nim.puz", "other.puz", "random", "--opening=0"]).exits(2).text());
}

#[test]
fn a_game_without_end_is_drawn() {
    let folder = Folder::with_model("players A, B\nstate on: bool = false\noperator flip { on := not on }");
    for (agent, reason) in [("none:2", "repetition"), ("random", "length")] {
        let answer = folder.puzzle(&["match", "model.puz", agent, agent, "--games=2", "--json"]).exits(0).json();
        assert_eq!(json!([answer["draws"], answer["games"][0]["ended_by"]]), json!([2, reason]));
    }
}
