//! The files in `puzzles/`, which people learn from.

use crate::harness::{Folder, files_in, in_repository, puzzle};
use rayon::prelude::*;
use serde_json::json;

#[test]
fn every_file_opens_with_its_rules_and_meets_its_expects_without_a_warning() {
    files_in("puzzles", "puz").par_iter().for_each(|file| {
        assert!(std::fs::read_to_string(in_repository(file)).unwrap().starts_with("# "), "{file}");
        assert_eq!(puzzle(&["check", file, "--json"]).exits(0).json()["warnings"], json!([]));
        assert_ne!(puzzle(&["test", file, "--json"]).exits(0).json()["passed"], 0, "{file}");
    });
}

#[test]
fn every_file_is_formatted() {
    puzzle(&["fmt", "--check", "puzzles"]).exits(0);
}

#[test]
fn the_commands_that_a_file_suggests_are_accepted() {
    files_in("puzzles", "puz").par_iter().for_each(|file| {
        let text = std::fs::read_to_string(in_repository(file)).unwrap();
        let folder = Folder::new().copy(file);
        let comments = text.lines().filter_map(|line| line.strip_prefix('#'));
        let commands =
            comments.filter_map(|comment| comment.trim_start_matches(" Try:").trim().strip_prefix("puzzle "));
        // `=@` names a file of the reader's own.
        for command in commands.filter(|command| !command.contains("=@")) {
            let words = shlex::split(&format!("{command} --max-nodes 20")).unwrap();
            let run = folder.puzzle(&words.iter().map(String::as_str).collect::<Vec<_>>());
            assert_ne!(run.status, Some(2), "puzzle {command}\n{}", run.stderr);
        }
    });
}

#[test]
fn both_funfairs_have_the_same_solution() {
    assert_eq!(goal_of("funfair_clues"), goal_of("funfair"));
}

#[test]
fn the_norwegian_drinks_water_and_the_japanese_owns_the_zebra() {
    let plan = puzzle(&["solve", "puzzles/zebra.puz", "--moves"]).exits(0).stdout;
    let question = "house[Norwegian] = house[water] and house[Japanese] = house[zebra]";
    let answer = Folder::with_gallery().puzzle_with_input(&["eval", "puzzles/zebra.puz", question, "--after=-"], &plan);
    assert_eq!(answer.exits(0).stdout, "true\n");
}

#[test]
fn send_more_money_has_its_known_sum() {
    let digits = puzzle(&["solve", "puzzles/send_more_money.puz"]).exits(0).stdout.replace(' ', "");
    assert!(digits.contains("9567\n1085\n10652\n"), "{digits}");
}

fn goal_of(name: &str) -> serde_json::Value {
    puzzle(&["solve", &format!("puzzles/{name}.puz"), "--json"]).exits(0).json()["state"].take()
}
