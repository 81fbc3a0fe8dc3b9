//! A formula as a row of tokens.

use crate::model::Value;
use crate::render::text::clipped;
use std::sync::Arc;

#[derive(Debug, Clone, Default)]
pub struct Math(pub Vec<Token>);

#[derive(Debug, Clone)]
pub enum Token {
    Symbol(Symbol),
    /// Of a variable, a constant or a set.
    Name(Arc<str>),
    /// An enum value, `true`, `false` or `none`.
    Value(Arc<str>),
    Function(Arc<str>),
    /// Such as `if` and `mod`.
    Keyword(&'static str),
    Number(String),
    Text(String),
    Primes(usize),
    Subscript(Math),
}

/// How a symbol is written in Unicode, with the spaces around it, and in LaTeX.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symbol {
    pub unicode: &'static str,
    pub latex: &'static str,
}

macro_rules! symbols {
    ($($name:ident $unicode:literal $latex:literal,)+) => {
        $(pub const $name: Symbol = Symbol { unicode: $unicode, latex: $latex };)+
    };
}

symbols! {
    FORALL "∀" r"\forall ",
    EXISTS "∃" r"\exists ",
    NOT "¬" r"\lnot ",
    AND " ∧ " r" \;\land\; ",
    OR " ∨ " r" \;\lor\; ",
    IMPLIES " ⊃ " r" \;\;\supset\;\; ",
    IFF " ≡ " r" \;\equiv\; ",
    EQUAL " = " " = ",
    UNEQUAL " ≠ " r" \neq ",
    LESS " < " " < ",
    AT_MOST " ≤ " r" \leq ",
    GREATER " > " " > ",
    AT_LEAST " ≥ " r" \geq ",
    IN " ∈ " r" \in ",
    NOT_IN " ∉ " r" \notin ",
    PLUS " + " " + ",
    MINUS " − " " - ",
    NEGATIVE "−" "{-}",
    TIMES " · " r" \cdot ",
    OVER " / " " / ",
    UNION " ∪ " r" \cup ",
    WITHOUT " ∖ " r" \setminus ",
    CROSS " × " r" \times ",
    EMPTY "∅" r"\emptyset ",
    SUM "∑" r"\sum",
    MAPS_TO " ↦ " r" \mapsto ",
    SUCH_THAT " | " r" \mid ",
    COLON ": " r"\colon\allowbreak ",
    COMMA ", " r",\allowbreak ",
    DOTS "…" r"\dots ",
    SPACE " " r"\,",
    BLANK r"\_" r"\_",
    OPEN "(" "(",
    CLOSE ")" ")",
    OPEN_LIST "[" "[",
    CLOSE_LIST "]" "]",
    OPEN_SET "{" r"\{",
    CLOSE_SET "}" r"\}",
    OPEN_ANGLE "⟨" r"\langle ",
    CLOSE_ANGLE "⟩" r"\rangle ",
    OPEN_BAR "|" r"\lvert ",
    CLOSE_BAR "|" r"\rvert ",
    OPEN_FLOOR "⌊" r"\lfloor ",
    CLOSE_FLOOR "⌋" r"\rfloor ",
    OPEN_CEILING "⌈" r"\lceil ",
    CLOSE_CEILING "⌉" r"\rceil ",
}

/// Symbols, tokens and formulas in a row.
macro_rules! math {
    ($($part:expr),+ $(,)?) => { Math::from_iter([$(Math::from($part)),+]) };
}
pub(super) use math;

/// A list is cut off after this many items.
const MAX_ITEMS: usize = 400;
/// What is longer stays on the line, where it can be read and can break.
const MAX_SUBSCRIPT_TOKENS: usize = 14;

impl Math {
    pub fn name(name: &str) -> Math {
        Token::Name(name.into()).into()
    }

    pub fn joined(parts: impl IntoIterator<Item = Math>, separator: Symbol) -> Math {
        let mut tokens = Vec::new();
        for part in parts {
            tokens.extend((!tokens.is_empty()).then_some(Token::Symbol(separator)));
            tokens.extend(part.0);
        }
        Math(tokens)
    }

    /// With commas between.
    pub fn list(items: impl IntoIterator<Item = Math>) -> Math {
        let mut items = items.into_iter();
        let mut shown: Vec<Math> = items.by_ref().take(MAX_ITEMS).collect();
        shown.extend(items.next().map(|_| DOTS.into()));
        Math::joined(shown, COMMA)
    }

    pub fn bracketed(self) -> Math {
        math![OPEN, self, CLOSE]
    }

    /// As the index of what stands before it.
    pub fn lowered(self) -> Math {
        if self.fits_in_subscript() { Token::Subscript(self).into() } else { math![OPEN_LIST, self, CLOSE_LIST] }
    }

    pub fn fits_in_subscript(&self) -> bool {
        self.0.len() <= MAX_SUBSCRIPT_TOKENS && !self.0.iter().any(|token| matches!(token, Token::Subscript(_)))
    }

    /// The names that it uses.
    pub fn mentions(&self) -> Vec<Arc<str>> {
        let mentions = |token: &Token| match token {
            Token::Name(name) | Token::Function(name) => vec![name.clone()],
            Token::Subscript(inner) => inner.mentions(),
            _ => Vec::new(),
        };
        self.0.iter().flat_map(mentions).collect()
    }
}

/// A string as a file would write it, cut off where it is too long to be read.
pub fn quoted(text: &str) -> String {
    clipped(&Value::Text(text.into()).to_string(), 2000)
}

impl From<Token> for Math {
    fn from(token: Token) -> Math {
        Math(vec![token])
    }
}

impl From<Symbol> for Math {
    fn from(symbol: Symbol) -> Math {
        Token::Symbol(symbol).into()
    }
}

impl FromIterator<Math> for Math {
    fn from_iter<I: IntoIterator<Item = Math>>(parts: I) -> Math {
        Math(parts.into_iter().flat_map(|part| part.0).collect())
    }
}
