//! From a byte offset to a line and a column in constant time, however long the text or its lines.

use super::Position;

/// Bytes from one landmark to the next.
const SPACING: usize = 256;

/// The position of every `SPACING`-th byte of a text.
#[derive(Debug)]
pub struct Landmarks(Vec<Position>);

impl Landmarks {
    pub fn of(text: &str) -> Landmarks {
        let mut positions = vec![Position { line: 1, column: 1 }];
        for stretch in text.as_bytes().chunks(SPACING) {
            positions.push(advance(positions[positions.len() - 1], stretch));
        }
        Landmarks(positions)
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let landmark = offset / SPACING;
        advance(self.0[landmark], &text.as_bytes()[landmark * SPACING..offset])
    }
}

fn advance(from: Position, bytes: &[u8]) -> Position {
    bytes.iter().fold(from, |at, byte| match byte {
        b'\n' => Position { line: at.line + 1, column: 1 },
        // The later bytes of a character.
        0x80..0xC0 => at,
        _ => Position { column: at.column + 1, ..at },
    })
}
