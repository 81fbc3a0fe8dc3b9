//! What `solve` found in a game.

use super::{assessment, assessment_json};
use crate::analysis::games::Ending;
use crate::analysis::{Halt, labels, player_name};
use crate::compile::Program;
use crate::game::textbook::Algorithm;
use crate::game::{FirstMove, Player, Verdict};
use crate::limits::Limit;
use crate::render::path::{self, Detail};
use crate::render::table::Table;
use crate::render::text::{clipped, counted, duration, indented, real};
use crate::render::{json::merged, style};
use serde_json::{Value as Json, json};
use std::time::Duration;

/// A verdict with the circumstances of its search.
pub struct Report<'a> {
    pub program: &'a Program,
    pub verdict: &'a Verdict,
    /// Who is to move at the root.
    pub turn: Player,
    /// `None` is the engine's own search.
    pub algorithm: Option<Algorithm>,
    /// By position among the game's evaluations.
    pub evaluation: Option<usize>,
    pub time: Duration,
}

const MAX_LABEL_COLUMNS: usize = 60;

impl Report<'_> {
    pub fn json(&self) -> Result<Json, Halt> {
        let Report { program, verdict, .. } = *self;
        let (module, moves) = (program.module(), labels(program, &verdict.line)?);
        let status = json!({"status": if verdict.assessment.is_exact { "solved" } else { "estimate" }});
        let details = json!({
            "best_move": moves.first(),
            "moves": moves,
            "endless": verdict.is_endless,
            "turn": &**player_name(module, self.turn),
            "algorithm": self.algorithm_name(),
            "depth": verdict.depth,
            "evaluation": self.evaluation_name(),
            "positions": verdict.positions,
            "seconds": self.time.as_secs_f64(),
        });
        let mut json = merged(merged(status, assessment_json(module, verdict.assessment)), details);
        if !verdict.first_moves.is_empty() {
            let entry = |first: &FirstMove| {
                Ok(merged(json!({"move": self.label(first)?}), assessment_json(module, first.assessment)))
            };
            json["first_moves"] = verdict.first_moves.iter().map(entry).collect::<Result<_, Halt>>()?;
        }
        Ok(json)
    }

    pub fn text(&self, detail: Detail) -> Result<String, Halt> {
        let Report { program, verdict, .. } = *self;
        // Whoever asks for every first move wants the table, which a long line would push out of sight.
        let body = match verdict.first_moves.is_empty() || detail == Detail::Full {
            true => indented(path::lines(program, &verdict.line, detail)?, 2) + "\n",
            false => String::new(),
        };
        Ok(format!("{body}{}{}", self.first_moves()?, self.summary()?))
    }

    /// The result, and the line of statistics.
    pub fn summary(&self) -> Result<String, Halt> {
        Ok(format!("{}{}\n", self.conclusion()?, style::dim(self.effort())))
    }

    fn first_moves(&self) -> Result<String, Halt> {
        if self.verdict.first_moves.is_empty() {
            return Ok(String::new());
        }
        let mut table = Table::new(["move", "value", "with best play", ""]);
        for first in &self.verdict.first_moves {
            let is_best = first.assessment.worth == self.verdict.assessment.worth;
            table.rows.push(vec![
                clipped(&self.label(first)?, MAX_LABEL_COLUMNS),
                real(first.assessment.worth.value()),
                assessment(self.program.module(), first.assessment),
                if is_best { style::good("best") } else { String::new() },
            ]);
        }
        Ok(indented(table.lines(), 2) + "\n")
    }

    fn conclusion(&self) -> Result<String, Halt> {
        let Report { program, verdict, .. } = *self;
        let (module, value) = (program.module(), verdict.assessment.worth.value());
        let result = assessment(module, verdict.assessment);
        let mut text = match (verdict.assessment.is_exact, verdict.best_move()) {
            (true, None) => {
                format!("{} {}.\n", style::good("Game over:"), super::ending(module, Ending::Outcome(value)))
            }
            (true, _) if verdict.is_endless => {
                format!("{} {result}. Best play can go on for ever.\n", style::good("Solved:"))
            }
            (true, _) => format!("{} {result}, with best play.\n", style::good("Solved:")),
            (false, _) => {
                let horizon = counted(verdict.depth.unwrap_or_default(), "move");
                let judge =
                    self.evaluation_name().map_or("without an evaluation".to_owned(), |name| format!("by `{name}`"));
                format!("{} {result}, looking {horizon} ahead {judge}.\n", style::doubtful("Estimate:"))
            }
        };
        if let Some(by) = verdict.best_move() {
            let label = self.label(&FirstMove { by, assessment: verdict.assessment })?;
            let (mover, label) = (player_name(module, self.turn), style::bold(clipped(&label, MAX_LABEL_COLUMNS)));
            let first = player_name(module, Player::First);
            text += &format!("Best move for {mover}: {label}. The value for {first} is {}.\n", real(value));
        }
        Ok(text)
    }

    fn effort(&self) -> String {
        format!("{}: {}", self.algorithm_name(), effort(self.verdict.positions, self.time))
    }

    fn label(&self, first: &FirstMove) -> Result<String, Halt> {
        let label = self.program.label(self.verdict.line.state(0), first.by);
        label.map_err(|failure| Halt::failure_on(self.program, failure, &self.verdict.line, 0))
    }

    fn algorithm_name(&self) -> &'static str {
        algorithm_name(self.algorithm)
    }

    /// If it had a say.
    fn evaluation_name(&self) -> Option<&str> {
        let index = self.evaluation.filter(|_| self.verdict.depth.is_some())?;
        Some(&self.program.module().game.as_ref()?.evaluations[index].name.text)
    }
}

/// The keys of a search that a limit ended with no move to offer.
pub fn undecided_json(limit: Limit, positions: u64, time: Duration) -> Json {
    let keys = json!({
        "exact": false,
        "value": null,
        "winner": null,
        "best_move": null,
        "moves": [],
        "positions": positions,
        "seconds": time.as_secs_f64(),
    });
    merged(crate::render::halt::json(&limit.into()), keys)
}

/// `None` is the engine's own search.
pub fn algorithm_name(algorithm: Option<Algorithm>) -> &'static str {
    algorithm.map_or("engine", Algorithm::name)
}

/// `20,652 positions, 2.1 ms`
pub fn effort(positions: u64, time: Duration) -> String {
    format!("{}, {}", counted(positions, "position"), duration(time))
}
