//! Numbers, words and padding for people to read.

pub use crate::source::thousands as number;

use crate::search::Amount;
use std::time::Duration;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The columns that output is laid out for. It is fixed, so that the same input gives the same output everywhere.
pub const PAGE_WIDTH: usize = 80;

/// `1 move`, `1,024 moves`
pub fn counted(count: impl TryInto<u128>, noun: &str) -> String {
    let count = number(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A real without the noise of its last binary digits: `0.3` for `0.1 + 0.2`.
pub fn real(number: f64) -> String {
    format!("{number:.11e}").parse().unwrap_or(number).to_string()
}

pub fn amount(cost: Amount) -> String {
    match cost {
        Amount::Whole(whole) => number(whole),
        Amount::Real(number) => real(number),
    }
}

/// `0.4 ms`, `12 ms`, `3.21 s`
pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 0.01 => format!("{:.1} ms", seconds * 1e3),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

/// `a`, `a or b`, `a, b or c`
pub fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The columns that `text` takes up in a terminal, its colours aside.
pub fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

pub fn pad_right(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(width(text)))
}

pub fn pad_left(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text))) + text
}

/// A user's text as one line of at most `columns`, with nothing in it that a terminal would obey.
pub fn clipped(text: &str, columns: usize) -> String {
    let mut line = String::new();
    let mut used = 0;
    for character in text.chars().map(printable) {
        used += character.width().unwrap_or(1);
        if used > columns {
            line.pop();
            line.push('…');
            break;
        }
        line.push(character);
    }
    line
}

/// A control character as a space or a placeholder, and any other as it is.
pub fn printable(character: char) -> char {
    match character {
        _ if !character.is_control() => character,
        _ if character.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    }
}

/// Each line indented and ended, without spaces at its end.
pub fn indented(lines: impl IntoIterator<Item = impl AsRef<str>>, columns: usize) -> String {
    let mut text = String::new();
    for line in lines {
        text += format!("{:columns$}{}", "", line.as_ref()).trim_end();
        text.push('\n');
    }
    text
}

/// `items` in equal columns across the page, row by row.
pub fn in_columns(items: &[String]) -> Vec<String> {
    let column = items.iter().map(|item| width(item)).max().unwrap_or(0) + 3;
    let across = (PAGE_WIDTH / column).max(1);
    items.chunks(across).map(|row| row.iter().map(|item| pad_right(item, column)).collect()).collect()
}
