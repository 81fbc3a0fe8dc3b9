//! Operators that never apply.

use super::diagnostic;
use super::text::{clipped, counted, listed};
use crate::analysis::{Blockage, Cause, readings};
use crate::compile::{Hurdle, ObstacleKind, Program};
use crate::source::{Label, Span};
use serde_json::{Value as Json, json};

const MAX_NAMES: usize = 20;

/// A paragraph for each, with its obstacle marked in the source. `never` ends "The operator `f` …".
pub fn paragraphs(program: &Program, blockages: &[Blockage], never: &str) -> Vec<String> {
    let explained = blockages.iter().filter_map(|blockage| {
        let operator = &program.module().operators[blockage.operator.index()];
        let (clause, label) = match blockage.cause.as_ref()? {
            Cause::NoInstance => {
                let sets = operator.parameters.binders.iter().map(|binder| binder.source.span);
                let span = sets.reduce(Span::to).unwrap_or(operator.name.span);
                ("it has no instance".to_owned(), Label { span, text: "there is no value to take".to_owned() })
            }
            Cause::Hurdle { hurdle, example, depth } => {
                let when =
                    if *depth == 0 { "at the start".into() } else { format!("after {}", counted(*depth, "move")) };
                let values = example.obstacle.as_ref().and_then(|obstacle| readings(&obstacle.reason));
                let values = values.map(|values| format!(": {values}")).unwrap_or_default();
                let is_first = program.hurdles(blockage.operator)[0].span == hurdle.span;
                let blocks = if is_first { "always blocks it" } else { "blocks every move that gets so far" };
                let text = format!("false for `{}` {when}{values}", clipped(&example.label, 60));
                (format!("{} {blocks}", hurdle_name(hurdle)), Label { span: hurdle.span, text })
            }
        };
        let snippet = diagnostic::snippet(program.sources(), &[label]);
        Some(format!("  The operator `{}` {never}: {clause}.\n{snippet}", operator.name.text))
    });
    let others = blockages.iter().filter(|blockage| blockage.cause.is_none());
    let mut names: Vec<_> = others.map(|blockage| format!("`{}`", name(program, blockage))).collect();
    if names.len() > MAX_NAMES {
        let rest = counted(names.drain(MAX_NAMES..).count(), "other");
        names.push(rest);
    }
    let subject = if names.len() == 1 { "The operator" } else { "Each of the operators" };
    let named = (!names.is_empty()).then(|| format!("  {subject} {} {never}.\n", listed(&names, "and")));
    explained.chain(named).collect()
}

pub fn json(program: &Program, blockages: &[Blockage]) -> Json {
    let object = |blockage: &Blockage| {
        let obstacle = match &blockage.cause {
            Some(Cause::Hurdle { hurdle, example, .. }) => {
                let values = example.obstacle.as_ref().and_then(|obstacle| readings(&obstacle.reason));
                super::json::merged(hurdle_json(program, hurdle), json!({"move": example.label, "values": values}))
            }
            Some(Cause::NoInstance) => json!({"kind": "parameters"}),
            None => Json::Null,
        };
        json!({"operator": name(program, blockage), "blocked_by": obstacle})
    };
    blockages.iter().map(object).collect()
}

pub(super) fn hurdle_json(program: &Program, hurdle: &Hurdle) -> Json {
    super::json::merged(json!({"kind": keyword(hurdle), "name": hurdle.name}), place_json(program, hurdle.span))
}

/// The keys `text`, `file`, `line` and `column`.
pub(super) fn place_json(program: &Program, span: Span) -> Json {
    let (sources, position) = (program.sources(), program.sources().position(span));
    let file = &sources.file(span.file).name;
    json!({"text": sources.text(span), "file": file, "line": position.line, "column": position.column})
}

fn name<'a>(program: &'a Program, blockage: &Blockage) -> &'a str {
    &program.module().operators[blockage.operator.index()].name.text
}

fn hurdle_name(hurdle: &Hurdle) -> String {
    match &hurdle.name {
        Some(name) => format!("the {} \"{}\"", keyword(hurdle), clipped(name, 120)),
        None => format!("this `{}`", keyword(hurdle)),
    }
}

fn keyword(hurdle: &Hurdle) -> &'static str {
    match hurdle.kind {
        ObstacleKind::Parameter => "where",
        ObstacleKind::Require => "require",
        ObstacleKind::Constraint => "constraint",
    }
}
