//! The few colours that text output uses.

use anstyle::{AnsiColor, Style};
use std::fmt::Display;

pub fn bold(text: impl Display) -> String {
    styled(Style::new().bold(), text)
}

pub fn dim(text: impl Display) -> String {
    styled(Style::new().dimmed(), text)
}

/// For a yes.
pub fn good(text: impl Display) -> String {
    styled(AnsiColor::Green.on_default().bold(), text)
}

/// For a proven no.
pub fn bad(text: impl Display) -> String {
    styled(AnsiColor::Red.on_default().bold(), text)
}

/// For a warning, or what is undecided.
pub fn doubtful(text: impl Display) -> String {
    styled(AnsiColor::Yellow.on_default().bold(), text)
}

fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}
