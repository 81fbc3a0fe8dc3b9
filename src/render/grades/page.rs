//! Grades as one self-contained page.

use super::{feedback, points};
use crate::exercise::{Grade, Gradebook, Mistake};
use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::json;

const MAX_MISTAKES_SHOWN: usize = 15;

pub fn html(book: &Gradebook) -> String {
    let case = |entry: feedback::Entry| {
        let (score, max_score) = (points(entry.score), points(entry.max_score));
        json!({"name": entry.name, "verdict": entry.mark.verdict.name(), "score": score, "max_score": max_score, "text": entry.text})
    };
    let student = |grade: &Grade| {
        json!({
            "name": grade.author.name,
            "late": grade.author.is_late,
            "note": grade.author.note,
            "rank": grade.rank,
            "verdict": grade.verdict.name(),
            "score": points(grade.score),
            "mistake": grade.first_mistake().unwrap_or_default(),
            "cases": feedback::entries(book.key, grade).into_iter().map(case).collect::<Vec<_>>(),
        })
    };
    let mistake = |Mistake { gist, authors }| json!({"gist": gist, "names": authors.iter().map(|it| &it.name).collect::<Vec<_>>()});
    let context = json!({
        "title": book.key.rubric.title,
        "level": book.key.rubric.by.name(),
        "max_score": points(book.key.max_score()),
        "students": book.grades.iter().map(student).collect::<Vec<_>>(),
        "mistakes": book.mistakes().into_iter().take(MAX_MISTAKES_SHOWN).map(mistake).collect::<Vec<_>>(),
    });
    // The name's ending makes the template escape every value.
    let page = Environment::new().render_named_str("page.html", include_str!("page.html"), Serde(&context));
    page.expect("the template fits its context") + "\n"
}
