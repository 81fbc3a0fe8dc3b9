//! Texts that must read alike.

use super::shape;
use puzzle::source::{NotText, Position, Sources, Span, decode};

#[test]
fn other_spellings_read_as_the_plain_ones() {
    for (other, plain) in [
        ("∀ i ∈ S: ¬a ∧ b ∨ c ⊃ d ≡ e", "forall i in S: not a and b or c => d <=> e"),
        ("!a && b || c -> d <-> e", "not a and b or c implies d iff e"),
        ("a × b % c − 1 ≤ d == e", "a * b mod c - 1 <= d = e"),
        ("x<-1", "x < - 1"),
        ("x ∉ S", "x not # remark\n in S"),
        ("1_000\u{A0}= 'it\\'s'", "1000 = \"it's\""),
        ("\"\"\"\r\n    a\\\r\n\r\n      b\r\n  \"\"\"", "\"a\\\\\\n\\n  b\""),
        ("f'{{{x}}}'", "f\"{{{ x }}\""),
    ] {
        assert_eq!(shape(&format!("goal {other}")), shape(&format!("goal {plain}")), "{other}");
    }
}

#[test]
fn bytes_decode_alike_however_they_were_saved() {
    let utf_16: Vec<u8> = "\u{FEFF}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in ["é\nb".as_bytes(), "\u{FEFF}é\r\nb".as_bytes(), "é\rb".as_bytes(), &utf_16] {
        assert_eq!(decode(bytes).unwrap(), "é\nb");
    }
    assert_eq!(decode(&utf_16[2..]), Err(NotText::NulCharacters));
    assert_eq!(decode(b"a\r\n\xE9"), Err(NotText::Malformed { encoding: "UTF-8", line: 2 }));
}

#[test]
fn positions_count_lines_and_characters() {
    let text = format!("{}\n", "é😀x".repeat(100)).repeat(3);
    let mut sources = Sources::default();
    let file = sources.add("model.puz", text.as_str());
    for (count, (at, _)) in text.char_indices().chain([(text.len(), ' ')]).enumerate() {
        assert_eq!(
            sources.position(Span::new(file, at..at)),
            Position { line: count / 301 + 1, column: count % 301 + 1 }
        );
    }
}
