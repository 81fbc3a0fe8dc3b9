//! Users' text inside SVG and HTML.

use super::geometry::{Point, Rect};
use crate::render::text::{printable, width};

/// Safe as an element's content and as a quoted attribute.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars().map(printable) {
        match character {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            // XML allows neither.
            '\u{fffe}' | '\u{ffff}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(character),
        }
    }
    safe
}

/// About how wide `text` is in a sans-serif font of `size`. The reader's fonts are not known.
pub(super) fn breadth(text: &str, size: f64) -> f64 {
    let narrow = text.chars().filter(|character| " ,.:;()[]|'!ijlrtf".contains(*character)).count();
    (0.64 * width(text) as f64 - 0.29 * narrow as f64) * size
}

pub(super) fn rect(place: Rect, radius: f64, attributes: &str) -> String {
    let (Point { x, y }, Point { x: width, y: height }) = (place.top_left(), place.size);
    format!(r#"<rect {attributes} x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}"/>"#)
}

/// A `<text>` whose baseline passes through the point.
pub(super) fn text_at(x: f64, y: f64, class: &str, text: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y:.0}" class="{class}">{}</text>"#, escaped(text))
}
