//! Refuses a model that is too large, before the time and memory to parse it are spent.

use super::tokens::{TokenKind, declaration_subject, tokens};
use super::{DECLARATION_KEYWORDS, MAX_DECLARATIONS, MAX_FILE_BYTES, MAX_TOKENS};
use crate::source::{Diagnostic, FileId, Sources, Span, thousands};

const HELP: &str = "compute large tables with `[… for …]`, or keep their data in a string";

/// Counts the tokens and declarations of texts that share one limit.
#[derive(Debug, Default)]
pub struct Tally {
    /// Left uncounted for as long as they have too few bytes to matter.
    uncounted: Vec<FileId>,
    bytes: usize,
    tokens: usize,
    declarations: usize,
}

impl Tally {
    pub(super) fn admit(&mut self, sources: &Sources, file: FileId) -> Result<(), Box<Diagnostic>> {
        let text = &sources.file(file).text;
        check_bytes(text, file)?;
        self.uncounted.push(file);
        self.bytes += text.len();
        if self.bytes <= MAX_TOKENS {
            return Ok(());
        }
        std::mem::take(&mut self.uncounted).into_iter().try_for_each(|file| self.count(&sources.file(file).text, file))
    }

    /// Counts the declaration that starts at `start`.
    pub(super) fn admit_declaration(&mut self, text: &str, file: FileId, start: usize) -> Result<(), Box<Diagnostic>> {
        self.declarations += 1;
        if self.declarations <= MAX_DECLARATIONS {
            return Ok(());
        }
        let message = format!(
            "{} is declaration number {}, and the limit is {}",
            declaration_subject(text, start),
            thousands(self.declarations),
            thousands(MAX_DECLARATIONS)
        );
        let help = "put many alike into one: a list, a map, a state array, or an operator with parameters";
        Err(Box::new(Diagnostic::error(Span::new(file, start..start), message).help(help)))
    }

    fn count(&mut self, text: &str, file: FileId) -> Result<(), Box<Diagnostic>> {
        let mut declaration = 0;
        for token in tokens(text, 0) {
            self.tokens += match token.kind {
                TokenKind::Comment => 0,
                // It may hold a token in every byte.
                TokenKind::Template => token.text.len(),
                _ => 1,
            };
            if text[..token.start].ends_with('\n') && DECLARATION_KEYWORDS.contains(&token.text) {
                declaration = token.start;
            }
            if self.tokens > MAX_TOKENS {
                let message = format!(
                    "{} brings the model to at least {} words, numbers and signs, and the limit is {}",
                    declaration_subject(text, declaration),
                    thousands(self.tokens),
                    thousands(MAX_TOKENS)
                );
                return Err(Box::new(Diagnostic::error(Span::new(file, token.range()), message).help(HELP)));
            }
        }
        Ok(())
    }
}

pub(super) fn check_bytes(text: &str, file: FileId) -> Result<(), Box<Diagnostic>> {
    if text.len() <= MAX_FILE_BYTES {
        return Ok(());
    }
    let message = format!("this text has {} bytes, and the limit is {} MiB", text.len(), MAX_FILE_BYTES >> 20);
    let help = "compute large tables with `[… for …]`, or spread them over several files with `include`";
    Err(Box::new(Diagnostic::error(Span::new(file, 0..0), message).help(help)))
}
