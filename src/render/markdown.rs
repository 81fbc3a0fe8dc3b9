//! Markdown in which a user's text stays text.

use super::text::printable;

/// An underscore within a word means nothing to Markdown, and is left as it is.
pub fn escaped(text: &str) -> String {
    let characters: Vec<char> = text.chars().map(printable).collect();
    let is_letter = |at: usize| characters.get(at).is_some_and(|character| character.is_alphanumeric());
    let mut safe = String::new();
    for (at, &character) in characters.iter().enumerate() {
        match character {
            '_' if at > 0 && is_letter(at - 1) && is_letter(at + 1) => safe.push('_'),
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '$' | '|' | '~' | '^' => safe.extend(['\\', character]),
            _ => safe.push(character),
        }
    }
    safe
}
