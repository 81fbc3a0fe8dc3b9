//! The result of checking an exercise.

use super::grades::feedback;
use super::text::{clipped, counted, indented, number, real};
use super::{diagnostic, style};
use crate::exercise::{Concern, Level, Mark, Mutant, Mutation, Review};
use crate::source::{Diagnostic, Sources};
use serde_json::{Value as Json, json};

const MAX_LINE_COLUMNS: usize = 100;

/// `sources` are the reference's.
pub fn text(review: &Review, sources: &Sources) -> String {
    let key = review.key;
    let hidden = key.cases.iter().filter(|keyed| keyed.case.hidden).count();
    let (title, cases) = (style::bold(clipped(&key.rubric.title, 200)), counted(key.cases.len(), "case"));
    let mut text = format!("{title}: {cases} ({hidden} hidden), compared by {}\n\n", key.rubric.by.name());
    let earns = |marks| format!("earns {} of {} points", real(score(review, marks)), real(key.max_score()));
    text += &line(review.reference_passes(), format!("the reference {}", earns(&review.reference)));
    for (mark, keyed) in review.reference.iter().zip(&key.cases).filter(|(mark, _)| !mark.passes()) {
        text += &format!("\n    In the case \"{}\":\n", clipped(&keyed.case.name, 200));
        text += &(indented(feedback::of(mark).lines(), 4) + "\n");
    }
    if let Some(marks) = &review.starter {
        text += &line(!review.starter_passes(), format!("the starter {}", earns(marks)));
    }
    text += &review.mutation.as_ref().map(|found| mutation(found, sources)).unwrap_or_default();
    for warning in warnings(review) {
        text += &format!("\n{}", diagnostic::report(sources, &warning));
    }
    text + "\n"
        + &match (review.reference_passes(), review.starter_passes()) {
            (false, _) => format!("{} the reference must pass every case.\n", style::bad("Not ready:")),
            (_, true) => format!("{} the starter already passes every case.\n", style::bad("Not ready:")),
            _ => style::good("Ready to pack.") + "\n",
        }
}

pub fn json(review: &Review, sources: &Sources) -> Json {
    let marks = |marks: &Vec<Mark>| {
        let case = |(mark, keyed): (&Mark, &crate::exercise::KeyedCase)| json!({"name": keyed.case.name, "verdict": mark.verdict.name(), "feedback": mark.feedback});
        let cases: Vec<_> = marks.iter().zip(&review.key.cases).map(case).collect();
        json!({"score": super::grades::points(score(review, marks)), "cases": cases})
    };
    let mutants = review.mutation.as_ref().map(|Mutation { caught, survivors }| {
        let places: Vec<_> = survivors.iter().map(|it| Diagnostic::warning(it.span, it.description.clone())).collect();
        json!({"tried": caught + survivors.len(), "caught": caught, "survivors": diagnostic::json(sources, &places)})
    });
    json!({
        "status": if review.is_sound() { "passed" } else { "failed" },
        "max_score": super::grades::points(review.key.max_score()),
        "reference": marks(&review.reference),
        "starter": review.starter.as_ref().map(marks),
        "mutants": mutants,
        "warnings": diagnostic::json(sources, &warnings(review)),
    })
}

fn score(review: &Review, marks: &[Mark]) -> f64 {
    marks.iter().zip(&review.key.cases).map(|(mark, keyed)| mark.share_of(keyed.case.points)).sum()
}

fn line(is_good: bool, statement: String) -> String {
    format!("  {} {statement}\n", if is_good { style::good("ok:") } else { style::bad("failed:") })
}

fn mutation(Mutation { caught, survivors }: &Mutation, sources: &Sources) -> String {
    let all = counted(caught + survivors.len(), "mutant");
    let statement = format!("the cases catch {} of {all} of the reference", number(*caught));
    if survivors.is_empty() {
        return line(true, statement);
    }
    let listed: String = survivors.iter().map(|mutant| survivor(mutant, sources)).collect();
    let advice = "Add a case in which the change matters, unless it never does.";
    format!("  {} {statement}. These pass every case:\n\n{listed}\n  {advice}\n", style::doubtful("warning:"))
}

fn survivor(mutant: &Mutant, sources: &Sources) -> String {
    let place = diagnostic::one_line(sources, &Diagnostic::warning(mutant.span, mutant.description.clone()));
    let line = sources.file(mutant.span.file).text.lines().nth(sources.position(mutant.span).line - 1);
    format!("    {place}\n        {}\n", style::dim(clipped(line.unwrap_or_default().trim(), MAX_LINE_COLUMNS)))
}

fn warnings(review: &Review) -> Vec<Diagnostic> {
    let warning = |concern: &Concern| {
        let (message, help) = match concern {
            Concern::OneAnswerFitsAll => (
                "one hard-coded answer would pass every case".to_owned(),
                match review.key.rubric.by {
                    Level::Answers => "make a clue depend on a `param`, and add a hidden case that has another answer",
                    _ => "add a hidden case that gives a `param` a value with which the reference behaves otherwise",
                },
            ),
            Concern::NoHiddenCase => (
                "no case is hidden".to_owned(),
                "the handout shows what each visible case expects; add one with `hidden = true`",
            ),
            Concern::NoVisibleCase => (
                "every case is hidden".to_owned(),
                "students get no feedback, and the handout cannot grade; make one visible",
            ),
            Concern::NoStatement => ("there is no statement".to_owned(), "write the task in `statement.md`"),
            Concern::NoStarter => {
                ("there is no starter".to_owned(), "write `starter.puz`, with the `param`s that the cases set")
            }
            Concern::UnannouncedParam(name) => (
                format!("only hidden cases set `{name}`, and the starter does not declare it"),
                "a file without it fails those cases and is not told why; add the `param` to the starter",
            ),
            Concern::UnannouncedName(name) => (
                format!("every submission needs `{name}`, but neither the statement nor the starter mentions it"),
                "tell students its name, and what it must give",
            ),
        };
        Diagnostic { severity: crate::source::Severity::Warning, ..Diagnostic::unplaced(message).help(help) }
    };
    review.concerns.iter().map(warning).collect()
}
