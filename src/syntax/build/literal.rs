//! The values of numbers, strings, text blocks and templates.

use super::{Builder, Built, Parts};
use crate::source::{Diagnostic, with_plain_line_breaks, with_plain_spaces};
use crate::syntax::ast::{ExprKind, TemplatePart, Text};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    pub(super) fn number(&self, pair: &Pair) -> Built<ExprKind> {
        let digits = pair.as_str().replace('_', "");
        let value = if digits.contains('.') {
            digits.parse().ok().filter(|real: &f64| real.is_finite()).map(ExprKind::Real)
        } else {
            digits.parse().ok().map(ExprKind::Int)
        };
        value.ok_or_else(|| {
            let help = format!("the largest integer is {}; a long row of digits can be a string", i64::MAX);
            Box::new(Diagnostic::error(self.span(pair), "this number is too large").help(help))
        })
    }

    /// Where a tab stands under a space, the columns of a text block depend on the editor that shows it.
    pub(super) fn string(&self, pair: Pair) -> Built<ExprKind> {
        let rows = pair.as_str().lines().skip(1).filter(|row| !matches!(row.trim(), "" | "\"\"\""));
        let margins: Vec<_> = rows.filter_map(|row| row.chars().next()).collect();
        if margins.iter().all(|margin| margin.is_whitespace()) && margins.contains(&'\t') && margins.contains(&' ') {
            let message = "some lines of this text block are indented with tabs, and others with spaces";
            let help = "indent them all with spaces, so that its columns line up in every editor";
            return Err(Box::new(Diagnostic::error(self.span(&pair), message).help(help)));
        }
        Ok(ExprKind::Text(self.text(pair).value))
    }

    pub(super) fn text(&self, pair: Pair) -> Text {
        let written = pair.as_str();
        let value = match written.strip_prefix("\"\"\"") {
            Some(block) => dedented(&block[..block.len() - 3]),
            None => unescaped(&written[1..written.len() - 1]),
        };
        Text { value: value.into(), span: self.span(&pair) }
    }

    pub(super) fn template(&mut self, pair: Pair) -> Built<ExprKind> {
        let whole = self.span(&pair).range();
        let source = self.text;
        let literal = |range| {
            let written: &str = &source[range];
            (!written.is_empty()).then(|| TemplatePart::Text(unescaped(&written.replace("{{", "{").replace("}}", "}"))))
        };
        let mut at = whole.start + "f\"".len();
        let mut pieces = Vec::new();
        for hole in pair.into_inner() {
            let braces = self.span(&hole).range();
            pieces.extend(literal(at..braces.start));
            let mut parts = Parts::of(hole);
            let value = self.expression(parts.next())?;
            pieces.push(TemplatePart::Value { value, signed: parts.peek() == Some(Rule::SIGNED) });
            at = braces.end;
        }
        pieces.extend(literal(at..whole.end - 1));
        Ok(ExprKind::Template(pieces))
    }
}

fn unescaped(written: &str) -> String {
    let mut value = String::with_capacity(written.len());
    let mut characters = written.chars();
    while let Some(character) = characters.next() {
        value.push(match (character == '\\').then(|| characters.next()).flatten() {
            Some('n') => '\n',
            Some('t') => '\t',
            Some(escaped) => escaped,
            None => character,
        });
    }
    with_plain_spaces(&value)
}

/// A text block without a blank first line, a blank last line and the common indentation.
fn dedented(block: &str) -> String {
    let is_blank = |line: &str| line.trim().is_empty();
    let block = with_plain_spaces(&with_plain_line_breaks(block));
    let mut lines: Vec<&str> = block.split('\n').collect();
    if is_blank(lines[0]) {
        lines.remove(0);
    }
    lines.pop_if(|last| is_blank(last));
    let indentation = |line: &&str| line.chars().take_while(|c| c.is_whitespace()).count();
    let common = lines.iter().filter(|line| !is_blank(line)).map(indentation).min().unwrap_or(usize::MAX);
    let lines = lines.iter().map(|line| line.char_indices().nth(common).map_or("", |(at, _)| &line[at..]));
    lines.collect::<Vec<_>>().join("\n")
}
