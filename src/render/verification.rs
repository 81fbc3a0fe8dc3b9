//! The judgement of a plan.

use super::drawing::Drawing;
use super::finding::size;
use super::text::{amount, clipped, counted, indented};
use super::{diagnostic, games, json, style};
use crate::analysis::games::Ending;
use crate::analysis::{Judgement, Snapshot, Verification};
use crate::compile::Program;
use crate::search::Path;
use crate::source::Diagnostic;
use serde_json::{Value as Json, json};

pub fn json(program: &Program, verification: &Verification) -> Json {
    let Verification { path, judgement } = verification;
    let length = path.length();
    let details = match judgement {
        Judgement::Valid { .. } => json!({}),
        Judgement::Legal { outcome } => games::ending_json(program.module(), outcome.map(Ending::Outcome)),
        Judgement::Refused { line, reason } => json!({"step": length + 1, "line": line, "reason": reason.message}),
        Judgement::Unfinished { reason } => json!({"step": length, "reason": reason.message}),
        Judgement::Dearer { cheapest } => {
            json!({"step": length, "reason": dearer(path, cheapest), "least_cost": json::amount(cheapest.cost())})
        }
    };
    let status = if verification.is_valid() { "valid" } else { "invalid" };
    json::merged(json!({"status": status, "length": length, "cost": json::amount(path.cost())}), details)
}

pub fn text(program: &Program, verification: &Verification) -> String {
    let Verification { path, judgement } = verification;
    let (valid, invalid) = (style::good("Valid:"), style::bad("Invalid"));
    let state = || indented(Drawing::of(&Snapshot::take_anyway(program, path.last())).lines(), 4);
    let explained = |reason: &Diagnostic| {
        let place = match path.length() {
            0 => "At the start".to_owned(),
            moves => format!("After {}", counted(moves, "move")),
        };
        let details = diagnostic::details(program.sources(), reason);
        format!("{}\n{details}\n  {place}, the state is:\n\n{}", clipped(&reason.message, 1000), state())
    };
    match judgement {
        Judgement::Valid { is_cheapest } => {
            let promise = if *is_cheapest { " No solution is cheaper." } else { "" };
            format!("{valid} the plan reaches a goal in {}.{promise}\n", size(path))
        }
        Judgement::Legal { outcome } => {
            let result = outcome.map(|value| games::ending(program.module(), Ending::Outcome(value)));
            let result = result.as_deref().unwrap_or("the game is not over");
            format!("{}\n{valid} after {}, {result}.\n", state(), counted(path.length(), "move"))
        }
        Judgement::Refused { line, reason } => {
            let step = path.length() + 1;
            let line = if *line == step { String::new() } else { format!(" (line {line})") };
            format!("{invalid} at step {step}{line}: {}", explained(reason))
        }
        Judgement::Unfinished { reason } => format!("{invalid}: {}", explained(reason)),
        Judgement::Dearer { cheapest } => format!("{invalid}: {}.\n", dearer(path, cheapest)),
    }
}

fn dearer(path: &Path, cheapest: &Path) -> String {
    let (cost, least) = (amount(path.cost()), amount(cheapest.cost()));
    format!("the plan reaches a goal, but it is not optimal: it costs {cost}, and the least cost is {least}")
}
