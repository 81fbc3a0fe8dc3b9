use super::{format, generator, shape};
use fastrand::Rng;
use puzzle::syntax::{TokenKind, tokens};

#[test]
fn layout() {
    insta::assert_snapshot!(format(include_str!("untidy.txt")).unwrap());
}

#[test]
fn formatting_keeps_meaning_and_comments_and_is_idempotent() {
    for seed in 0..150 {
        assert_formats_faithfully(&generator::file(&mut Rng::with_seed(seed)));
    }
    assert_formats_faithfully(include_str!("untidy.txt"));
}

#[test]
fn a_file_of_nothing_or_of_comments_alone() {
    assert_eq!(format(" \n\n").unwrap(), "");
    assert_eq!(format("\n  # a\n\n\n# b").unwrap(), "# a\n\n# b\n");
}

#[track_caller]
pub fn assert_formats_faithfully(text: &str) {
    let before = shape(text);
    let formatted = format(text).unwrap();
    assert!(shape(&formatted) == before, "the meaning changed:\n{text}\n---\n{formatted}");
    assert_eq!(spellings(&formatted), spellings(text));
    let again = format(&formatted).unwrap();
    assert!(again == formatted, "not idempotent:\n{text}\n---\n{formatted}\n---\n{again}");
}

/// Every token and comment, but for the separators that are the layout's to choose.
fn spellings(text: &str) -> Vec<&str> {
    let kept = tokens(text, 0).filter(|token| !matches!(token.text, "," | ";"));
    kept.map(|token| if token.kind == TokenKind::Comment { token.text.trim_end() } else { token.text }).collect()
}
