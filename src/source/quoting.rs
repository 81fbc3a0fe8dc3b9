//! Fits users' text into a message.

/// The first `most` characters, and an ellipsis if there are more.
pub fn cut_short(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// The words of the text, with one space between each two.
pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
