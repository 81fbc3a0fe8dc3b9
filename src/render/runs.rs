//! Searches as records. A table of them shows some keys of their JSON, so that all formats agree.

use super::games::verdict::{Report, algorithm_name, undecided_json};
use super::sheet::{Cell, Format, Sheet};
use super::{finding, json};
use crate::analysis::{GameMethod, GameRun, Halt, Run};
use crate::compile::Program;
use serde_json::{Value as Json, json};
use std::time::Duration;

const PUZZLE_KEYS: &[&str] = &[
    "algorithm",
    "heuristic",
    "status",
    "length",
    "cost",
    "guarantee",
    "expanded",
    "generated",
    "branching",
    "seconds",
];
const GAME_KEYS: &[&str] =
    &["algorithm", "evaluation", "status", "value", "winner", "best_move", "positions", "branching", "seconds"];

/// `solve`'s keys.
pub fn json(program: &Program, run: &Run) -> Result<Json, Halt> {
    match run {
        Run::Puzzle(finding) => finding::json(program, finding),
        &Run::Game(GameRun { method, turn, ref verdict, positions, time }) => {
            let GameMethod { algorithm, depth, evaluation } = method;
            match verdict {
                Ok(verdict) => Report { program, verdict, turn, algorithm, evaluation, time }.json(),
                &Err(limit) => {
                    let game = program.module().game.as_ref().filter(|_| depth.is_some());
                    let evaluation = game.zip(evaluation).map(|(game, at)| &*game.evaluations[at].name.text);
                    let names = json!({"algorithm": algorithm_name(algorithm), "evaluation": evaluation});
                    Ok(json::merged(undecided_json(limit, positions, time), names))
                }
            }
        }
    }
}

/// `solve`'s keys, and `branching`.
pub fn compared_json(program: &Program, run: &Run) -> Result<Json, Halt> {
    let rounded = run.branching_factor().map(|factor| (factor * 1e6).round() / 1e6);
    Ok(json::merged(json(program, run)?, json!({"branching": rounded})))
}

/// A line for each of `records`, without the columns that are blank in all of them unless it is CSV.
pub fn comparison(records: &[Json], is_game: bool, format: Format) -> String {
    let is_shown =
        |key: &&str| format == Format::Csv || records.iter().any(|it| !matches!(cell(it, key, format), Cell::Blank));
    let mut keys: Vec<&str> =
        (if is_game { GAME_KEYS } else { PUZZLE_KEYS }).iter().copied().filter(is_shown).collect();
    keys.extend((format == Format::Csv).then_some("limit"));
    let row = |record| keys.iter().map(|key| cell(record, key, format)).collect();
    let rows: Vec<Vec<Cell>> = records.iter().map(row).collect();
    let sheet = Sheet::new(format, keys.iter().map(|key| heading(key, format)).collect(), &rows);
    rows.iter().fold(sheet.header(), |text, row| text + &sheet.line(row))
}

pub(super) fn heading(key: &str, format: Format) -> String {
    match (key, format) {
        (_, Format::Csv) => key.to_owned(),
        ("seconds", _) => "time".to_owned(),
        _ => key.replace('_', " "),
    }
}

pub(super) fn cell(record: &Json, key: &str, format: Format) -> Cell {
    match (key, &record[key]) {
        ("seconds", seconds) if let Some(seconds) = seconds.as_f64() => Cell::Time(Duration::from_secs_f64(seconds)),
        ("branching", factor) if let Some(factor) = factor.as_f64() => Cell::Rounded(factor),
        ("status", _) if let Some(limit) = record["limit"].as_str().filter(|_| format != Format::Csv) => {
            Cell::Text(format!("limit: {limit}"))
        }
        ("guarantee", _) if record["length"].is_null() => Cell::Blank,
        ("moves", Json::Array(labels)) => {
            Cell::Text(labels.iter().filter_map(Json::as_str).collect::<Vec<_>>().join("; "))
        }
        (_, value) => Cell::of(value),
    }
}
