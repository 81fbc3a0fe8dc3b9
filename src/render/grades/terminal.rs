//! Grades as text: a ranking of a class, or the feedback on one submission.

use super::feedback;
use crate::exercise::{Grade, Gradebook, Key, Verdict};
use crate::render::style;
use crate::render::table::Table;
use crate::render::text::{clipped, counted, indented, real};

const MAX_MISTAKES_SHOWN: usize = 5;
const MAX_NAME_COLUMNS: usize = 60;
const MAX_NOTE_COLUMNS: usize = 300;

pub fn text(book: &Gradebook) -> String {
    let body = match &book.grades[..] {
        [only] => one(book.key, only),
        _ => ranking(book),
    };
    let withheld = match book.key.withheld {
        0 => String::new(),
        hidden => format!("Your instructor will also try {}.\n", counted(hidden, "hidden case")),
    };
    format!("{}\n\n{body}{withheld}", style::bold(clipped(&book.key.rubric.title, 200)))
}

fn one(key: &Key, grade: &Grade) -> String {
    let mut text = String::new();
    for entry in feedback::entries(key, grade) {
        text += &format!("{}: {}, {}\n", entry.name, verdict(entry.mark.verdict), out_of(entry.score, entry.max_score));
        if !entry.text.is_empty() {
            text += &format!("\n{}\n", entry.text);
        }
    }
    let note = grade.author.note.as_ref().map(|note| format!("Note: {}.\n", clipped(note, MAX_NOTE_COLUMNS)));
    let (name, score) = (clipped(&grade.author.name, MAX_NAME_COLUMNS), out_of(grade.score, key.max_score()));
    format!("{}\n\n{}{name}: {}, {score} points.\n", text.trim_end(), note.unwrap_or_default(), verdict(grade.verdict))
}

fn ranking(book: &Gradebook) -> String {
    let mut table = Table::new(["Rank", "Name", "Verdict", "Score", "First mistake"]);
    let mut notes = Vec::new();
    for grade in &book.grades {
        let name = clipped(&grade.author.name, MAX_NAME_COLUMNS) + if grade.author.is_late { " (late)" } else { "" };
        let mistake = grade.first_mistake();
        if let Some(note) = grade.author.note.as_ref().filter(|&note| mistake.as_ref() != Some(note)) {
            notes.push(format!("{name}: {}", clipped(note, MAX_NOTE_COLUMNS)));
        }
        table.rows.push(vec![
            grade.rank.to_string(),
            name,
            verdict(grade.verdict),
            real(grade.score),
            mistake.unwrap_or_default(),
        ]);
    }
    let shared = book.mistakes().into_iter().filter(|mistake| mistake.authors.len() > 1).take(MAX_MISTAKES_SHOWN);
    let shared = shared.map(|mistake| format!("{:>4} × {}", mistake.authors.len(), mistake.gist)).collect();
    let accepted = book.grades.iter().filter(|grade| grade.verdict == Verdict::Accepted).count();
    format!(
        "{}{}{}\n{accepted} of {} accepted; full marks are {} points.\n",
        indented(table.lines(), 0),
        section("Commonest mistakes", shared),
        section("Notes", notes),
        counted(book.grades.len(), "submission"),
        real(book.key.max_score()),
    )
}

fn section(heading: &str, lines: Vec<String>) -> String {
    if lines.is_empty() { String::new() } else { format!("\n{}\n{}", style::bold(heading), indented(lines, 2)) }
}

fn out_of(score: f64, most: f64) -> String {
    format!("{} of {}", real(score), real(most))
}

fn verdict(verdict: Verdict) -> String {
    match verdict {
        Verdict::Accepted => style::good(verdict.name()),
        Verdict::Partial | Verdict::TimeLimit | Verdict::MemoryLimit => style::doubtful(verdict.name()),
        Verdict::WrongAnswer | Verdict::CompileError | Verdict::RuntimeError => style::bad(verdict.name()),
    }
}
