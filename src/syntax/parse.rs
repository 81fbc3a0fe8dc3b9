//! Reads a text declaration by declaration, and goes on after an error.

use super::ast::{Declaration, DeclarationKind, Expr, File};
use super::build::Builder;
use super::errors::{self, Passage};
use super::grammar::{Failure, Rule, matched};
use super::tokens::{skip_blanks, tokens};
use super::{MAX_ERRORS, Tally};
use crate::source::{Diagnostic, FileId, Sources, Span};

/// A file's declarations, with a [`Broken`](super::ast::DeclarationKind::Broken) one in the place of each that has
/// an error.
#[derive(Debug, Clone, Default)]
pub struct Parsed {
    pub file: File,
    pub errors: Vec<Diagnostic>,
    /// A limit left some of the text unread, so it may declare more names.
    pub is_cut_short: bool,
}

pub fn parse_file(sources: &Sources, file: FileId) -> Parsed {
    parse_part(sources, file, &mut Tally::default())
}

/// As [`parse_file`], for one of the files that make up a model.
pub fn parse_part(sources: &Sources, file: FileId, tally: &mut Tally) -> Parsed {
    let mut parsed = Parsed::default();
    if let Err(refusal) = read_declarations(sources, file, tally, &mut parsed) {
        parsed.errors.push(*refusal);
        parsed.is_cut_short = true;
    }
    parsed
}

/// Reads a whole text as one expression.
pub fn parse_expression(sources: &Sources, file: FileId) -> Result<Expr, Box<Diagnostic>> {
    let text = &sources.file(file).text;
    Tally::default().admit(sources, file)?;
    match matched(Rule::lone_expression, text, 0..text.len()) {
        Ok(pair) => Builder::new(text, file, 0).expression(pair),
        Err(failure) => Err(Box::new(errors::explain(&Passage::expression(text, file), failure))),
    }
}

/// Fails only at a limit.
fn read_declarations(
    sources: &Sources,
    file: FileId,
    tally: &mut Tally,
    parsed: &mut Parsed,
) -> Result<(), Box<Diagnostic>> {
    tally.admit(sources, file)?;
    let text = &sources.file(file).text;
    let mut at = skip_blanks(text, 0);
    while at < text.len() {
        if parsed.errors.len() == MAX_ERRORS {
            let message = format!("the rest of the file was not read, after {MAX_ERRORS} errors");
            return Err(Box::new(Diagnostic::error(Span::new(file, at..at), message)));
        }
        tally.admit_declaration(text, file, at)?;
        let Reading { declaration, error } = read_declaration(text, file, at);
        at = skip_separators(text, declaration.span.end as usize);
        parsed.file.declarations.push(declaration);
        parsed.errors.extend(error);
    }
    Ok(())
}

struct Reading {
    declaration: Declaration,
    error: Option<Diagnostic>,
}

fn read_declaration(text: &str, file: FileId, start: usize) -> Reading {
    let attempt = |end| matched(Rule::next_declaration, text, start..end);
    let pair = match attempt(text.len()) {
        Ok(pair) => pair,
        // Nobody can tell where such a declaration ends, and looking would take long.
        Err(Failure::TooDeep) => {
            let keyword = Span::new(file, tokens(text, start).next().map_or(start..start, |token| token.range()));
            let (kind, span) = (DeclarationKind::Broken { names: Vec::new() }, Span::new(file, start..text.len()));
            let error = Some(errors::too_deep(text, start, keyword));
            return Reading { declaration: Declaration { kind, span, keyword }, error };
        }
        Err(failure) => {
            let passage = Passage::declaration(text, file, start);
            // The declaration may be whole, and what follows it at fault.
            let whole = passage.fresh_start(&failure).and_then(|end| attempt(end).ok());
            // Keywords are not reserved, so an unfinished declaration may have swallowed the start of the next.
            let overran =
                matches!(failure, Failure::Stuck { at, .. } if at >= passage.limit && passage.limit < text.len());
            match whole.ok_or(failure).or_else(|failure| if overran { attempt(passage.limit) } else { Err(failure) }) {
                Ok(pair) => pair,
                Err(failure) => {
                    return Reading { declaration: passage.broken(), error: Some(errors::explain(&passage, failure)) };
                }
            }
        }
    };
    let mut builder = Builder::new(text, file, start);
    let extent = builder.extent(&pair);
    match builder.declaration(pair) {
        Ok(declaration) => Reading { declaration, error: None },
        Err(error) => Reading { declaration: Passage::broken_at(text, extent), error: Some(*error) },
    }
}

fn skip_separators(text: &str, from: usize) -> usize {
    let mut at = skip_blanks(text, from);
    while text[at..].starts_with(';') {
        at = skip_blanks(text, at + 1);
    }
    at
}
