//! `--format`, for the commands whose result is a table.

use super::Session;
use crate::analysis::Halt;
use crate::render::sheet::Format;

#[derive(clap::Args, Debug, Clone)]
pub struct FormatArgs {
    /// How to write the table; `json` is the same as --json [default: text]
    #[arg(long, value_name = "FORMAT", value_parser = ["text", "csv", "markdown", "json"])]
    format: Option<String>,
}

impl FormatArgs {
    pub fn is_json(&self) -> bool {
        self.format.as_deref() == Some("json")
    }

    /// There is none under `--json`.
    pub fn format(&self, session: &Session) -> Result<Option<Format>, Halt> {
        match (self.format.as_deref(), session.json) {
            (None | Some("json"), true) => Ok(None),
            (Some(format), true) => {
                Err(Halt::usage(format!("`--json` contradicts `--format {format}`"), "leave out one of them"))
            }
            (Some("csv"), false) => Ok(Some(Format::Csv)),
            (Some("markdown"), false) => Ok(Some(Format::Markdown)),
            (_, false) => Ok(Some(Format::Text)),
        }
    }
}

/// Only text has colours to strip.
pub fn print_table(session: &Session, format: Format, lines: &str) {
    if format == Format::Text { session.print(lines) } else { session.print_verbatim(lines.as_bytes()) }
}
