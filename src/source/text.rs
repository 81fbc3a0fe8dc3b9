//! Bytes into text, for every kind of file that is read, and back again.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::fmt;

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. Every line of the result ends in `\n` alone.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (text, encoding, malformed) = UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(NotText::NulCharacters);
    }
    let text = with_plain_line_breaks(&text);
    if malformed {
        let line = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count() + 1;
        return Err(NotText::Malformed { encoding: encoding.name(), line });
    }
    Ok(text)
}

pub fn with_plain_line_breaks(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

/// Text that is copied from a web page has no-break spaces, which nobody can tell from plain ones.
pub fn with_plain_spaces(text: &str) -> String {
    text.replace('\u{A0}', " ")
}

/// The bytes of `text`, with the encoding, byte-order mark and line breaks of the file `original`.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (before, encoding, _) = UTF_8.decode(original);
    let mostly_crlf = 2 * before.matches("\r\n").count() > before.matches('\n').count();
    let mark = if Encoding::for_bom(original).is_some() { "\u{FEFF}" } else { "" };
    let text = format!("{mark}{}", if mostly_crlf { text.replace('\n', "\r\n") } else { text.to_owned() });
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.into_bytes()
    }
}

/// Why bytes are not text. It reads well after "cannot read FILE: ", and ends with the mend.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NotText {
    NulCharacters,
    Malformed { encoding: &'static str, line: usize },
}

impl fmt::Display for NotText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            NotText::NulCharacters => {
                write!(
                    f,
                    "it contains NUL characters, so it is not plain text or is UTF-16 without a byte-order mark"
                )?;
            }
            NotText::Malformed { encoding, line } => write!(f, "line {line} is not valid {encoding} text")?,
        }
        write!(f, "; save it as plain text in UTF-8")
    }
}

impl std::error::Error for NotText {}
