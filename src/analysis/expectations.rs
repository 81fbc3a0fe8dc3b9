//! Runs a file's `expect`s.

use super::{Facts, Halt, prepare, readings};
use crate::check::tree::{Expectation, Expr, ExprKind, Fact};
use crate::compile::{Failure, Program};
use crate::load::{Document, Expectations, Options};
use crate::search::Control;
use crate::source::{Diagnostic, Sources, Span};

/// What became of one `expect`.
#[derive(Debug, Clone)]
pub struct Trial {
    /// In the sources of the program that was tested.
    pub span: Span,
    /// A diagnostic for each condition that is false: none if it passed.
    pub failures: Result<Vec<Diagnostic>, Halt>,
}

/// Tries every `expect`, in the order of the file. `program` is `document` as compiled with `options`.
pub fn test(document: &Document, options: &Options, program: &Program, control: &Control) -> Vec<Trial> {
    let expectations = &program.module().expectations;
    let clause = |&at: &usize| with_clause(program.sources(), &expectations[at]);
    let mut order: Vec<usize> = (0..expectations.len()).collect();
    order.sort_by_cached_key(clause);
    let mut trials = Vec::new();
    for alike in order.chunk_by(|a, b| clause(a) == clause(b)) {
        let mut facts = Facts::default();
        for &at in alike {
            let failures = if expectations[at].settings.is_empty() {
                failures(program, at, &mut facts, control)
            } else {
                let options = Options { expectations: Expectations::With(at), ..options.clone() };
                prepare(document, &options, &control.limits)
                    .and_then(|prepared| failures(&prepared.program, at, &mut facts, control))
            };
            let failures = failures.map_err(|halt| under_clause(halt, &expectations[at]));
            trials.push(Trial { span: expectations[at].span, failures });
        }
    }
    trials.sort_by_key(|trial| trial.span);
    trials
}

/// The same for two `expect`s that set the same `param`s to the same texts.
fn with_clause(sources: &Sources, expectation: &Expectation) -> Vec<String> {
    let settings = expectation.settings.iter();
    settings.map(|setting| format!("{} = {}", setting.name.text, sources.text(setting.value))).collect()
}

fn failures(program: &Program, at: usize, facts: &mut Facts, control: &Control) -> Result<Vec<Diagnostic>, Halt> {
    let conditions = program.module().expectations[at].conditions.iter();
    conditions.filter_map(|condition| failure(program, condition, facts, control).transpose()).collect()
}

fn failure(
    program: &Program,
    condition: &Expr,
    facts: &mut Facts,
    control: &Control,
) -> Result<Option<Diagnostic>, Halt> {
    // A `Failure` has no room for the moves that lead to a fault, so the halt goes round the compiler.
    let mut halted = None;
    let mut oracle = |question| {
        facts.answer(program, question, control).map_err(|halt| {
            halted = Some(halt);
            Failure::Mistakes(Vec::new())
        })
    };
    let reason = program.test(condition, &mut oracle);
    let reason = reason.map_err(|failure| halted.unwrap_or_else(|| Halt::failure(program.sources(), failure)))?;
    Ok(reason.map(|reason| {
        let message = format!("expected `{}`", super::quoted(program.sources(), condition.span));
        let failure = match readings(&reason) {
            Some(found) => {
                Diagnostic::error(condition.span, format!("{message}, but {found}")).label(reason.culprit, found)
            }
            None => Diagnostic::error(condition.span, format!("{message}, but it is false")),
        };
        match condition.kind {
            ExprKind::Fact(Fact::Admissible(_) | Fact::Consistent(_)) => {
                failure.help("`puzzle audit` shows a state in which the heuristic goes wrong")
            }
            _ => failure,
        }
    }))
}

/// A mistake that only a `with` clause brings about points at that clause too.
fn under_clause(mut halt: Halt, expectation: &Expectation) -> Halt {
    if let (Halt::Mistakes(mistakes), [first, ..], [.., last]) =
        (&mut halt, &expectation.settings[..], &expectation.settings[..])
    {
        let clause = first.name.span.to(last.value);
        let is_inside = |span: Span| span.file == clause.file && (clause.start..clause.end).contains(&span.start);
        for diagnostic in mistakes.diagnostics.iter_mut().filter(|each| !each.span.is_some_and(is_inside)) {
            *diagnostic = diagnostic.clone().label(clause, "with this in force");
        }
    }
    halt
}
