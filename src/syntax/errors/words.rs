//! What a token is for, judged by its spelling alone.

use crate::syntax::tokens::{Token, TokenKind};

pub fn is_opener(text: &str) -> bool {
    matches!(text, "(" | "[" | "{")
}

pub fn is_closer(text: &str) -> bool {
    matches!(text, ")" | "]" | "}")
}

pub fn closer_of(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

pub fn is_assignment(text: &str) -> bool {
    matches!(text, ":=" | "+=" | "-=" | "−=")
}

pub fn is_arithmetic(text: &str) -> bool {
    matches!(text, "+" | "-" | "−" | "*" | "×" | "/" | "%" | "div" | "mod" | "..")
}

pub fn is_comparison(text: &str) -> bool {
    matches!(text, "=" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "≠" | "≤" | "≥" | "in" | "∈" | "∉")
}

pub fn is_connective(text: &str) -> bool {
    matches!(text, "and" | "&&" | "∧" | "or" | "||" | "∨")
        || matches!(text, "=>" | "implies" | "->" | "⊃" | "→" | "⇒" | "<=>" | "iff" | "<->" | "≡" | "↔" | "⇔")
}

pub fn is_infix(text: &str) -> bool {
    is_arithmetic(text) || is_comparison(text) || is_connective(text)
}

pub fn is_not(text: &str) -> bool {
    matches!(text, "not" | "!" | "¬")
}

pub fn is_quantifier(text: &str) -> bool {
    matches!(text, "forall" | "exists" | "∀" | "∃")
}

/// Whether a value has to come next.
pub fn wants_operand(text: &str) -> bool {
    is_infix(text) || is_assignment(text) || is_not(text) || matches!(text, ":" | "where" | "require")
}

pub fn starts_value(token: &Token) -> bool {
    is_atom(token) || is_opener(token.text) || is_not(token.text) || is_quantifier(token.text)
}

pub fn ends_value(token: &Token) -> bool {
    is_atom(token) || is_closer(token.text) || token.text == "?"
}

fn is_atom(token: &Token) -> bool {
    token.is_name()
        || matches!(token.kind, TokenKind::Number | TokenKind::String | TokenKind::Template)
        || matches!(token.text, "true" | "false" | "none")
}
