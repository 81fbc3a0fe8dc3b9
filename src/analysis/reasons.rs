//! Puts into words why a condition is false.

use crate::compile::{Obstacle, ObstacleKind, Reason};
use crate::source::{Diagnostic, Sources, Span, cut_short, on_one_line};

const MAX_QUOTED_CHARACTERS: usize = 120;

/// Says what rules out the move called `label`, and marks it in the source.
pub fn blocked(sources: &Sources, label: &str, obstacle: &Obstacle) -> Diagnostic {
    let name = match &obstacle.name {
        Some(name) => format!("\"{name}\""),
        None => format!("`{}`", quoted(sources, obstacle.span)),
    };
    let cause = match obstacle.kind {
        ObstacleKind::Parameter => format!("its arguments do not fit {name}"),
        ObstacleKind::Require => format!("the require {name} fails"),
        ObstacleKind::Constraint => format!("it would break the constraint {name}"),
    };
    falsified(format!("`{label}` is not applicable: {cause}"), obstacle.span, &obstacle.reason)
}

/// `statement` about the condition at `span`, followed by the values that make it false.
pub fn falsified(statement: String, span: Span, reason: &Reason) -> Diagnostic {
    match readings(reason) {
        Some(values) => Diagnostic::error(span, format!("{statement}, as {values}")).label(reason.culprit, values),
        None => Diagnostic::error(span, statement).label(reason.culprit, "this is false"),
    }
}

/// `i = 1, on[i] = A`, unless there are no values to give.
pub fn readings(reason: &Reason) -> Option<String> {
    let readings = reason.readings.iter();
    let each: Vec<_> = readings.map(|each| format!("{} = {}", each.text, shortened(&each.value.to_string()))).collect();
    (!each.is_empty()).then(|| each.join(", "))
}

/// The source at `span`, on one line and not too long.
pub fn quoted(sources: &Sources, span: Span) -> String {
    shortened(&on_one_line(sources.text(span)))
}

pub fn shortened(text: &str) -> String {
    cut_short(text, MAX_QUOTED_CHARACTERS)
}
