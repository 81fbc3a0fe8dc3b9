//! The lines of a file that a report shows, clipped to a size that a person and miette can take.

use super::text::printable;
use crate::source::{Label, Sources, Span};
use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};
use std::collections::BTreeMap;

/// A longer line is shown only around what is marked on it.
const MAX_LINE_BYTES: usize = 160;
/// What is kept of a long line on either side of a mark.
const MARGIN_BYTES: usize = 40;
const MAX_MARKED_LINES: usize = 6;

/// A copy of a file in which the lines far from any label are empty, so that every line keeps its number.
pub struct Excerpt {
    text: String,
    marks: Vec<Mark>,
}

struct Mark {
    span: LabeledSpan,
    /// `file:line:column` in the original.
    place: String,
}

impl Excerpt {
    /// `labels` are all in one file, and there is at least one.
    pub fn new(sources: &Sources, labels: &[Label], primary: Option<Span>) -> Excerpt {
        let file = sources.file(labels[0].span.file);
        let ranges: Vec<_> = labels.iter().map(|label| visible_range(&file.text, label.span)).collect();
        let mut offsets = ranges.iter().flat_map(|range| [(range.start, 0), (range.end, 0)]).collect();
        let text = copy_near(&file.text, &ranges, &mut offsets);
        let marks = labels.iter().zip(&ranges).map(|(label, range)| {
            let start = offsets[&range.start];
            let span = SourceSpan::from(start..text.ceil_char_boundary(offsets[&range.end].max(start + 1)));
            let remark = Some(super::text::clipped(&label.text, 400)).filter(|remark| !remark.is_empty());
            let position = sources.position(label.span);
            Mark {
                span: match Some(label.span) == primary {
                    true => LabeledSpan::new_primary_with_span(remark, span),
                    false => LabeledSpan::new_with_span(remark, span),
                },
                place: format!("{}:{}:{}", file.name, position.line, position.column),
            }
        });
        Excerpt { marks: marks.collect(), text }
    }

    pub fn labels(&self) -> Vec<LabeledSpan> {
        self.marks.iter().map(|mark| mark.span.clone()).collect()
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let read = self.text.read_span(span, before, after)?;
        let mark = self.marks.iter().find(|mark| mark.span.offset() == span.offset()).unwrap_or(&self.marks[0]);
        let place = mark.place.clone();
        // miette counts from the top of the file, and would then join snippets across lines that are empty here.
        let lines = read.data().split_inclusive(|&byte| byte == b'\n').count();
        Ok(Box::new(MietteSpanContents::new_named(place, read.data(), *read.span(), read.line(), read.column(), lines)))
    }
}

type Range = std::ops::Range<usize>;

/// The first lines of `span`, without white space at the end. An empty span at the end of the file moves up to the
/// last thing written.
fn visible_range(text: &str, span: Span) -> Range {
    let written = text.trim_end().len();
    let start = text.floor_char_boundary((span.start as usize).min(written));
    let marked = &text[start..text.ceil_char_boundary((span.end as usize).clamp(start, written))];
    let cut = marked.match_indices('\n').nth(MAX_MARKED_LINES - 1).map_or(marked.len(), |(at, _)| at);
    start..start + marked[..cut].trim_end().len()
}

/// Copies the lines that `ranges` touch and their neighbours, and notes where each of `offsets` lands in the copy.
fn copy_near(text: &str, ranges: &[Range], offsets: &mut BTreeMap<usize, usize>) -> String {
    let line_of = |offset: usize| text[..offset].matches('\n').count();
    let shown: Vec<Range> =
        ranges.iter().map(|range| line_of(range.start).saturating_sub(1)..line_of(range.end) + 2).collect();
    let last = shown.iter().map(|lines| lines.end).max().unwrap_or(0);
    let mut copy = String::new();
    let mut start = 0;
    for (number, line) in text.trim_end().split('\n').take(last).enumerate() {
        if shown.iter().any(|lines| lines.contains(&number)) {
            copy_line(line, start, offsets, &mut copy);
        }
        copy.push('\n');
        start += line.len() + 1;
    }
    copy
}

fn copy_line(line: &str, start: usize, offsets: &mut BTreeMap<usize, usize>, copy: &mut String) {
    let marked: Vec<usize> = offsets.range(start..=start + line.len()).map(|(offset, _)| offset - start).collect();
    let is_kept = |at: usize| match marked.is_empty() || line.len() <= MAX_LINE_BYTES {
        true => at < MAX_LINE_BYTES,
        false => marked.iter().any(|mark| mark.abs_diff(at) <= MARGIN_BYTES),
    };
    let mut was_kept = true;
    // The space after a marked line gives a mark at its very end something to point at.
    for (at, character) in line.char_indices().chain((!marked.is_empty()).then_some((line.len(), ' '))) {
        if marked.contains(&at) {
            offsets.insert(start + at, copy.len());
        }
        match (is_kept(at), was_kept) {
            (true, _) => copy.push(if character == '\t' { character } else { printable(character) }),
            (false, true) => copy.push('…'),
            (false, false) => {}
        }
        was_kept = is_kept(at);
    }
}
