//! A class's grades, for the terminal, a grade book, a page and Gradescope.

pub mod feedback;
mod page;
mod terminal;

pub use page::html;
pub use terminal::text;

use super::spreadsheet;
use super::text::real;
use crate::exercise::{Grade, Gradebook, KeyedCase, Mark};
use serde_json::{Value as Json, json};

/// For the instructor, so hidden cases have their names.
pub fn json(book: &Gradebook) -> Json {
    let case = |(mark, KeyedCase { case, .. }): (&Mark, &KeyedCase)| {
        json!({
            "name": case.name,
            "hidden": case.hidden,
            "verdict": mark.verdict.name(),
            "score": points(mark.share_of(case.points)),
            "max_score": points(case.points),
            "feedback": mark.feedback,
        })
    };
    let submission = |grade: &Grade| {
        json!({
            "name": grade.author.name,
            "id": grade.author.id,
            "late": grade.author.is_late,
            "rank": grade.rank,
            "verdict": grade.verdict.name(),
            "score": points(grade.score),
            "max_score": points(book.key.max_score()),
            "mistake": grade.first_mistake(),
            "note": grade.author.note,
            "cases": grade.marks.iter().zip(&book.key.cases).map(case).collect::<Vec<_>>(),
        })
    };
    let submissions: Vec<_> = book.grades.iter().map(submission).collect();
    json!({"status": "graded", "title": book.key.rubric.title, "submissions": submissions})
}

/// A row for each submission, with a column of points for each case.
pub fn csv(book: &Gradebook) -> Vec<u8> {
    let cases = || book.key.cases.iter().map(|keyed| &keyed.case);
    let header = ["name", "id", "verdict", "score", "max_score", "late", "mistake", "note"].map(str::to_owned);
    let row = |grade: &Grade| {
        let author = grade.author.clone();
        let [id, mistake, note] = [author.id, grade.first_mistake(), author.note].map(Option::unwrap_or_default);
        let (score, most, late) = (real(grade.score), real(book.key.max_score()), author.is_late.to_string());
        let scores = grade.marks.iter().zip(cases()).map(|(mark, case)| real(mark.share_of(case.points)));
        [author.name, id, grade.verdict.name().into(), score, most, late, mistake, note]
            .into_iter()
            .chain(scores)
            .collect()
    };
    let header: Vec<_> = header.into_iter().chain(cases().map(|case| case.name.clone())).collect();
    spreadsheet::csv([header].into_iter().chain(book.grades.iter().map(row)))
}

/// The `results.json` of the first submission. Every test is visible, since a hidden one would hide the total too.
pub fn gradescope(book: &Gradebook) -> Json {
    let Some(grade) = book.grades.first() else { return json!({"score": 0, "output": "Nothing was handed in."}) };
    let test = |entry: feedback::Entry| {
        json!({
            "name": entry.name,
            "score": points(entry.score),
            "max_score": points(entry.max_score),
            "status": if entry.mark.passes() { "passed" } else { "failed" },
            "output": format!("{}\n\n{}", entry.mark.verdict.name(), entry.text).trim_end(),
            "visibility": "visible",
        })
    };
    let note = grade.author.note.as_ref().map(|note| format!("\n{note}")).unwrap_or_default();
    json!({
        "score": points(grade.score),
        "output": format!("{}{note}", grade.verdict.name()),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "tests": feedback::entries(book.key, grade).into_iter().map(test).collect::<Vec<_>>(),
    })
}

/// Whole points have no decimals.
pub(super) fn points(points: f64) -> Json {
    real(points).parse().unwrap_or_default()
}
