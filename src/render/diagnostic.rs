//! Errors and warnings as miette reports and as JSON.

use super::excerpt::Excerpt;
use super::style;
use super::text::{clipped, counted, indented};
use crate::source::{Diagnostic, Label, Severity, Sources, Span};
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};
use serde_json::{Value as Json, json};
use std::fmt::{self, Display};

/// More reports than this bury the first, which is the one to mend.
const MAX_REPORTS: usize = 25;
const MAX_LABELS: usize = 12;
const MAX_MESSAGE_COLUMNS: usize = 1000;

/// A report for each diagnostic, with blank lines between them.
pub fn reports(sources: &Sources, diagnostics: &[Diagnostic]) -> String {
    let mut reports: Vec<_> = diagnostics.iter().take(MAX_REPORTS).map(|each| report(sources, each)).collect();
    if let Some(left_out @ 1..) = diagnostics.len().checked_sub(MAX_REPORTS) {
        reports.push(format!("  … and {} (--json lists them all)\n", counted(left_out, "more message")));
    }
    reports.join("\n")
}

/// The message, the source with its labels, and the help.
pub fn report(sources: &Sources, diagnostic: &Diagnostic) -> String {
    let mut report = Report {
        severity: diagnostic.severity,
        message: tidied(&diagnostic.message),
        excerpt: None,
        help: diagnostic.help.as_deref().map(tidied),
    };
    let heading = Report { message: report.message.clone(), excerpt: None, help: None, ..report }.rendered();
    // A miette report has one source, so each file and the help are rendered apart and joined under one heading.
    let below_heading = |report: &Report| report.rendered()[heading.len()..].to_owned();
    let help = below_heading(&report);
    report.help = None;
    let mut text = heading.clone();
    for labels in labels_by_file(diagnostic) {
        report.excerpt = Some(Excerpt::new(sources, &labels, diagnostic.span));
        text += &below_heading(&report);
    }
    indented((text + &help).lines(), 0)
}

/// A report without its message: the source with its labels, and the help.
pub fn details(sources: &Sources, diagnostic: &Diagnostic) -> String {
    indented(report(sources, &Diagnostic { message: String::new(), ..diagnostic.clone() }).lines().skip(1), 0)
}

/// Only the source with these labels.
pub fn snippet(sources: &Sources, labels: &[Label]) -> String {
    details(sources, &Diagnostic { labels: labels.to_vec(), ..Diagnostic::unplaced("") })
}

/// Reports on conditions that are false, which are results and not errors.
pub fn failures(sources: &Sources, diagnostics: &[Diagnostic]) -> String {
    let each = |failure: &Diagnostic| {
        format!("  {} {}\n{}", style::bad("failed:"), tidied(&failure.message), details(sources, failure))
    };
    diagnostics.iter().map(each).collect::<Vec<_>>().join("\n")
}

/// `file:line:column: message`, for a cell of a table.
pub fn one_line(sources: &Sources, diagnostic: &Diagnostic) -> String {
    let place = diagnostic.span.map(|span| {
        let position = sources.position(span);
        format!("{}:{}:{}: ", sources.file(span.file).name, position.line, position.column)
    });
    place.unwrap_or_default() + &clipped(&diagnostic.message, MAX_MESSAGE_COLUMNS)
}

/// An object for each diagnostic. `notes` are the remarks that a report writes under the source.
pub fn json(sources: &Sources, diagnostics: &[Diagnostic]) -> Vec<Json> {
    let object = |diagnostic: &Diagnostic| {
        let position = diagnostic.span.map(|span| sources.position(span));
        let notes: Vec<_> = diagnostic.labels.iter().map(|label| &label.text).filter(|text| !text.is_empty()).collect();
        json!({
            "message": diagnostic.message,
            "help": diagnostic.help,
            "file": diagnostic.span.map(|span| &sources.file(span.file).name),
            "line": position.map(|position| position.line),
            "column": position.map(|position| position.column),
            "notes": notes,
        })
    };
    diagnostics.iter().map(object).collect()
}

fn tidied(text: &str) -> String {
    text.lines().map(|line| clipped(line, MAX_MESSAGE_COLUMNS)).collect::<Vec<_>>().join("\n")
}

/// The file at fault comes first.
fn labels_by_file(diagnostic: &Diagnostic) -> Vec<Vec<Label>> {
    let labels = &diagnostic.labels[..diagnostic.labels.len().min(MAX_LABELS)];
    // A remark on a part of the place at fault marks it well enough, and two underlines would run together.
    let unlabelled = diagnostic.span.filter(|&span| !labels.iter().any(|label| holds(span, label.span)));
    let mut labels = labels.to_vec();
    // Among remarks on other places, the place at fault would be the easiest to miss.
    let is_apart = |span: Span| !labels.is_empty() && labels.iter().all(|label| !overlap(label.span, span));
    let at_fault =
        unlabelled.map(|span| Label { span, text: if is_apart(span) { "here".into() } else { String::new() } });
    labels.extend(at_fault);
    labels.sort_by_key(|label| (Some(label.span.file) != diagnostic.span.map(|span| span.file), label.span.file));
    labels.chunk_by(|a, b| a.span.file == b.span.file).map(<[Label]>::to_vec).collect()
}

fn holds(whole: Span, part: Span) -> bool {
    whole.file == part.file && whole.start <= part.start && part.end <= whole.end
}

fn overlap(a: Span, b: Span) -> bool {
    a.file == b.file && a.start <= b.end && b.start <= a.end
}

struct Report {
    severity: Severity,
    message: String,
    excerpt: Option<Excerpt>,
    help: Option<String>,
}

impl Report {
    fn rendered(&self) -> String {
        let mut theme = GraphicalTheme::unicode();
        theme.characters.error = "error:".into();
        theme.characters.warning = "warning:".into();
        let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).without_primary_span_start();
        let mut text = String::new();
        handler.render_report(&mut text, self).expect("every label lies within the excerpt");
        text
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Report {}

impl miette::Diagnostic for Report {
    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.as_ref()?.labels().into_iter()))
    }
}
