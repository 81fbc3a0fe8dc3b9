//! Why a puzzle has no solution.

use super::json::merged;
use super::text::{clipped, counted, indented, number};
use super::{blockage, diagnostic, route};
use crate::analysis::{Explanation, Halt, Nearest, quoted, readings};
use crate::compile::{Context, GoalPart, Program};
use crate::source::Label;
use serde_json::{Value as Json, json};

const MAX_PARTS_LISTED: usize = 10;

pub fn json(program: &Program, explanation: &Explanation) -> Result<Json, Halt> {
    let parts = |parts: &[GoalPart]| -> Json {
        let object =
            |part: &GoalPart| merged(json!({"part": clause(program, part)}), blockage::place_json(program, part.span));
        parts.iter().map(object).collect()
    };
    let nearest = |nearest: &Nearest| -> Result<Json, Halt> {
        let values = nearest.reason.as_ref().and_then(readings);
        Ok(merged(route::json(program, &nearest.path)?, json!({"failing": parts(&nearest.failing), "values": values})))
    };
    Ok(json!({
        "states": explanation.states,
        "complete": explanation.is_complete,
        "never_hold": parts(&explanation.never_hold),
        "never_together": parts(&explanation.never_together),
        "nearest": explanation.nearest.as_ref().map(nearest).transpose()?,
        "unused_operators": blockage::json(program, &explanation.blockages),
    }))
}

/// Paragraphs, each after a blank line.
pub fn text(program: &Program, explanation: &Explanation) -> Result<String, Halt> {
    let mut paragraphs = vec![coverage(explanation)];
    paragraphs.extend(goal(program, explanation));
    paragraphs.extend(explanation.nearest.as_ref().map(|it| nearest(program, explanation, it)).transpose()?);
    let never = if explanation.is_complete { "never applies" } else { "applies in no state" };
    paragraphs.extend(blockage::paragraphs(program, &explanation.blockages, never));
    Ok(paragraphs.iter().map(|paragraph| format!("\n{paragraph}")).collect())
}

fn coverage(explanation: &Explanation) -> String {
    let states = counted(explanation.states, "state");
    match (explanation.is_complete, explanation.states) {
        (true, 1) => "  The start is the only state that can be reached.\n".to_owned(),
        (true, _) => format!("  {states} can be reached.\n"),
        (false, _) => format!("  Only the {states} nearest to the start were looked at. Among those:\n"),
    }
}

fn goal(program: &Program, explanation: &Explanation) -> Option<String> {
    let Explanation { never_hold, never_together, .. } = explanation;
    let (statement, parts, remark) = match (never_hold.len(), never_together.len()) {
        (0, 0) => return None,
        (1, _) if explanation.part_count == 1 => ("The goal holds in no state".to_owned(), never_hold, "never"),
        (1, _) => ("This part of the goal holds in no state".to_owned(), never_hold, "never"),
        (0, count) => {
            let statement =
                format!("Each part of the goal holds somewhere, but in no state do these {count} hold together");
            (statement, never_together, "not together")
        }
        (count, _) => (format!("These {} parts of the goal hold in no state", number(count)), never_hold, "never"),
    };
    let mut labels: Vec<Label> = Vec::new();
    for part in parts.iter().take(MAX_PARTS_LISTED) {
        if labels.iter().all(|label| label.span != part.span) {
            labels.push(Label {
                span: part.span,
                text: if part.is_denied { "should be false" } else { remark }.to_owned(),
            });
        }
    }
    let is_plain = |part: &GoalPart| part.context.is_empty() && !part.is_denied;
    let marks_all = labels.len() == parts.len() && parts.iter().all(is_plain);
    let list = if marks_all { String::new() } else { list(program, parts) };
    Some(format!("  {statement}:\n{list}{}", diagnostic::snippet(program.sources(), &labels)))
}

fn nearest(program: &Program, explanation: &Explanation, nearest: &Nearest) -> Result<String, Halt> {
    let (place, way) = (route::distance(&nearest.path), route::text(program, &nearest.path)?);
    let values = nearest.reason.as_ref().and_then(readings);
    let shortfall = match (explanation.part_count, values) {
        (1, Some(values)) => format!("\n  There, the goal is false, as {}.\n", clipped(&values, 400)),
        (1, None) => String::new(),
        (all, _) => {
            let (failing, parts) = (nearest.failing.len(), list(program, &nearest.failing));
            let verb = if failing == 1 { "fails" } else { "fail" };
            format!("\n  There, {} of the goal's {} parts {verb}:\n{parts}", number(failing), number(all))
        }
    };
    Ok(format!("  The state nearest to the goal is {place}:\n\n{way}{shortfall}"))
}

fn list(program: &Program, parts: &[GoalPart]) -> String {
    let listed = parts.iter().take(MAX_PARTS_LISTED).map(|part| clipped(&clause(program, part), 200));
    let rest = parts.len().checked_sub(MAX_PARTS_LISTED).filter(|&rest| rest > 0);
    indented(listed.chain(rest.map(|rest| format!("… and {} more", number(rest)))), 4)
}

/// `on[d] = C, for d = 3`
fn clause(program: &Program, part: &GoalPart) -> String {
    let condition = quoted(program.sources(), part.span);
    let condition = if part.is_denied { format!("not ({condition})") } else { condition };
    let context = part.context.iter().map(|context| match context {
        Context::Binding(reading) => format!("for {} = {}", reading.text, reading.value),
        Context::Cell(index) => {
            format!("at [{}]", index.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
        }
        Context::Call(span) => format!("in {}", quoted(program.sources(), *span)),
    });
    [condition].into_iter().chain(context).collect::<Vec<_>>().join(", ")
}
