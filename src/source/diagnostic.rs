//! An error or a warning, as data. `render` turns it into a report or JSON.

use super::Span;

#[derive(Debug, Clone, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// A plain statement of what is wrong.
    pub message: String,
    /// The place at fault. Only a mistake in the call, such as a missing file, has none.
    pub span: Option<Span>,
    /// Remarks on that place or on others, in any file.
    pub labels: Vec<Label>,
    /// How to mend it.
    pub help: Option<String>,
    /// Text that may replace `span`, for an editor's quick fix.
    pub replacement: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { span: Some(span), ..Diagnostic::unplaced(message) }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(span, message) }
    }

    pub fn unplaced(message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            message: message.into(),
            span: None,
            labels: Vec::new(),
            help: None,
            replacement: None,
        }
    }

    pub fn help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(help.into()), ..self }
    }

    pub fn label(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    pub fn replacement(self, text: impl Into<String>) -> Diagnostic {
        Diagnostic { replacement: Some(text.into()), ..self }
    }
}

/// A count as messages write it: `1,234,567`.
pub fn thousands(count: impl TryInto<u128>) -> String {
    match count.try_into().unwrap_or(0) {
        small @ 0..1000 => small.to_string(),
        large => format!("{},{:03}", thousands(large / 1000), large % 1000),
    }
}
