//! Mistakes inside one token: strings, templates, numbers, and characters that only look right.

use super::scene::Scene;
use super::{excerpt, expected, first_of};
use crate::source::{Diagnostic, Span};
use crate::syntax::tokens::{RESERVED_WORDS, Token, TokenKind, is_line_break};

pub fn explain(scene: &Scene) -> Option<Diagnostic> {
    first_of(&[broken_string, template, stray_quote, code_fence, curly_quotes, number, invisible], scene)
}

fn broken_string(scene: &Scene) -> Option<Diagnostic> {
    let token = scene.token(scene.at).filter(|token| token.kind == TokenKind::BrokenString)?;
    let part = |from: usize, length| Span::new(scene.passage.file, token.start + from..token.start + from + length);
    if token.text.starts_with("\"\"\"") {
        return Some(Diagnostic::error(part(0, 3), "this text block is never closed").help("end it with `\"\"\"`"));
    }
    let mut characters = token.text.char_indices();
    while let Some((at, _)) = characters.find(|&(_, character)| character == '\\') {
        if let Some((_, escaped)) = characters.next().filter(|(_, escaped)| !"nt\\\"'".contains(*escaped)) {
            let error = Diagnostic::error(part(at, 1 + escaped.len_utf8()), format!("`\\{escaped}` is not an escape"));
            return Some(
                error.help("a backslash is written `\\\\`; the other escapes are `\\n`, `\\t`, `\\\"` and `\\'`"),
            );
        }
    }
    let quote = token.text.get(..1)?;
    let follows_name = scene.is(scene.back(1), Token::is_name) && scene.touches_previous(scene.at);
    if quote == "'" && follows_name && scene.previous() != "f" {
        let name = scene.quote_one(scene.back(1));
        let help = format!("choose a name such as `{name}2`; to give `{name}` its next value, write `{name} := …`");
        return Some(Diagnostic::error(part(0, 1), "a name cannot have a prime").help(help));
    }
    let help = if token.text.contains(['”', '“', '’']) {
        format!("a curly quote does not end it; use a straight one, `{quote}`")
    } else {
        format!("end it with `{quote}` on the same line; text of several lines stands between `\"\"\"`")
    };
    Some(Diagnostic::error(part(0, 1), "this string is never closed").help(help))
}

/// A template that fails is cut into the word `f` and a string.
fn template(scene: &Scene) -> Option<Diagnostic> {
    let is_template =
        |at: usize| scene.touches_previous(at) && scene.word(at - 1) == "f" && scene.word(at).starts_with(['"', '\'']);
    let at = (scene.line_start(scene.at.saturating_sub(1))..=scene.at).find(|&at| is_template(at))?;
    let token = scene.token(at)?;
    let help = "a value stands in braces, as `{x}` or, with its sign, `{x:+}`; a brace itself is written `{{`";
    let inside = token.range().contains(&scene.offset) && scene.offset + 1 < token.end();
    let (offset, message) = match token.text.rfind('{') {
        _ if inside && token.text[scene.offset - token.start..].starts_with(':') => {
            (scene.offset, "the only format in a template is `:+`".to_owned())
        }
        _ if inside && token.text[scene.offset - token.start..].contains('}') => {
            (scene.offset, format!("expected {} here, inside the template's braces", expected::wanted(scene)))
        }
        Some(brace) => (token.start + brace, "this `{` in a template is never closed".to_owned()),
        None => return None,
    };
    let end = scene.passage.text.ceil_char_boundary(offset + 1);
    Some(Diagnostic::error(Span::new(scene.passage.file, offset..end), message).help(help))
}

/// A quote that is missing or one too many turns the rest of its line inside out.
fn stray_quote(scene: &Scene) -> Option<Diagnostic> {
    if scene.word(scene.back(1)) == "f\"\"" && scene.found().starts_with('"') {
        let error = Diagnostic::error(scene.span_of(scene.back(1)), "a template cannot be a text block");
        return Some(error.help("join templates of one line with `+`, and write a line break as `\\n`"));
    }
    let line_end = scene.line_end(scene.at);
    let open = (scene.at..line_end).find(|&at| scene.is_kind(at, TokenKind::BrokenString))?;
    let quote = scene.word(open).get(..1)?;
    let is_at_fault =
        scene.is_kind(scene.back(1), TokenKind::String) && scene.touches_previous(scene.at) || quote == "\"";
    is_at_fault.then(|| {
        Diagnostic::error(
            scene.span_of(open),
            format!("the quotes on this line do not pair up: a `{quote}` is missing"),
        )
        .help(format!("a string has a `{quote}` at each end, and one inside it is written `\\{quote}`"))
    })
}

/// The line above or below a model that was copied from a page or a chat.
fn code_fence(scene: &Scene) -> Option<Diagnostic> {
    (scene.starts_line(scene.at) && scene.source(scene.at..scene.at + 3) == "```").then(|| {
        let line = scene.span(scene.at..scene.line_end(scene.at));
        let error = Diagnostic::error(line, "this line marks code in Markdown, and is no part of a model");
        error.help("delete it").replacement("")
    })
}

fn curly_quotes(scene: &Scene) -> Option<Diagnostic> {
    const CURLY: [char; 11] = ['“', '”', '„', '‘', '’', '‚', '«', '»', '`', '´', '″'];
    let token = scene.token(scene.at).filter(|token| token.text.starts_with(CURLY))?;
    let line = scene.passage.text[token.end()..].split(is_line_break).next()?;
    let message = if token.text == "`" { "backquotes do not make a string" } else { "these are curly quotes" };
    let help = "a string is written with straight quotes";
    let Some((length, closer)) = line.char_indices().find(|&(_, c)| CURLY.contains(&c) || c == '"') else {
        return Some(scene.error(message).help(format!("{help}, `\"`")));
    };
    let span = Span::new(scene.passage.file, token.start..token.end() + length + closer.len_utf8());
    let help = format!("{help}: `\"{}\"`", excerpt(&line[..length]));
    Some(Diagnostic::error(span, message).help(help).replacement(format!("\"{}\"", &line[..length])))
}

fn number(scene: &Scene) -> Option<Diagnostic> {
    let is_number = |at| scene.is_kind(at, TokenKind::Number);
    if scene.found() == "." && is_number(scene.at + 1) && scene.expects_value() && scene.previous() != ".." {
        let mended = format!("0{}", scene.quote(scene.at..scene.at + 2));
        return Some(scene.error("a number starts with a digit").help(format!("write `{mended}`")).replacement("0."));
    }
    if !scene.is_kind(scene.at, TokenKind::BrokenNumber) {
        return None;
    }
    let written = scene.quote_one(scene.at);
    let (digits, rest) = written.split_at(written.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let help = if scene.expects_name() {
        "a name starts with a letter or `_`".to_owned()
    } else if rest.starts_with('_') {
        "`_` stands only between two digits, as in `1_000`".to_owned()
    } else if rest.starts_with(['e', 'E']) && rest[1..].chars().all(|c| c.is_ascii_digit()) {
        "write the digits out, as in `1_000_000`, or use `pow(10, 6)`".to_owned()
    } else if digits == "0" && rest.starts_with(['x', 'b', 'o']) {
        "numbers are written in decimal".to_owned()
    } else if RESERVED_WORDS.contains(&rest) {
        format!("put a space between them: `{digits} {rest}`")
    } else {
        format!("a product is written `{digits} * {rest}`, and a name cannot start with a digit")
    };
    Some(scene.error(format!("`{written}` is neither a number nor a name")).help(help))
}

fn invisible(scene: &Scene) -> Option<Diagnostic> {
    let character = scene.found().chars().next().filter(|_| scene.is_kind(scene.at, TokenKind::Symbol))?;
    if unicode_width::UnicodeWidthChar::width(character).unwrap_or(0) > 0 {
        return None;
    }
    let error = scene.error(format!("there is an invisible character here, U+{:04X}", u32::from(character)));
    Some(error.help("delete it; such characters come with text copied from a web page or a PDF").replacement(""))
}
