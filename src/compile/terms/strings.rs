//! Strings as numbers, so that they compare and store like any other scalar.

use super::{Kind, Term};
use crate::model::graph::Scalar;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use std::sync::Arc;

/// A character's number is its code point; other strings are numbered from here.
const FIRST_LONG: i64 = char::MAX as i64 + 1;

#[derive(Debug, Default)]
pub(in crate::compile) struct Strings {
    long: Vec<Arc<str>>,
    numbers: FxHashMap<Arc<str>, i64>,
    characters: FxHashMap<i64, Term>,
}

impl Strings {
    pub const LAST_CHARACTER: i64 = FIRST_LONG - 1;

    pub fn character(character: char) -> Term {
        Term::Scalar(Kind::Text, Scalar::Const(character as i64))
    }

    pub fn term(&mut self, text: &str) -> Term {
        let mut characters = text.chars();
        if let (Some(only), None) = (characters.next(), characters.next()) {
            return Strings::character(only);
        }
        let number = self.numbers.get(text).copied().unwrap_or_else(|| {
            let number = FIRST_LONG + self.long.len() as i64;
            let shared: Arc<str> = text.into();
            self.long.push(shared.clone());
            self.numbers.insert(shared, number);
            number
        });
        Term::Scalar(Kind::Text, Scalar::Const(number))
    }

    /// How many have been numbered, characters aside.
    pub fn count(&self) -> usize {
        self.long.len()
    }

    /// A number that stands for no string, as a value that a fault hides can, gives the empty one.
    pub fn text(&self, number: i64) -> Arc<str> {
        match u32::try_from(number).ok().and_then(char::from_u32) {
            Some(character) => (&*character.encode_utf8(&mut [0; 4])).into(),
            None => self.long.get(number.wrapping_sub(FIRST_LONG) as usize).cloned().unwrap_or_default(),
        }
    }

    /// The string as a list of characters.
    pub fn characters(&mut self, number: i64) -> Term {
        if let Some(list) = self.characters.get(&number) {
            return list.clone();
        }
        let list = Term::list(self.text(number).chars().map(Strings::character).collect());
        self.characters.insert(number, list.clone());
        list
    }

    /// The ascending order of plain constants: `none` first, `false` before `true`, tuples by their first difference.
    pub fn order(&self, left: &Term, right: &Term) -> Ordering {
        let real = |kind, word: i64| if kind == Kind::Real { f64::from_bits(word as u64) } else { word as f64 };
        match (left, right) {
            (&Term::Scalar(kind, Scalar::Const(left)), &Term::Scalar(other_kind, Scalar::Const(right))) => match kind {
                Kind::Text if left.max(right) >= FIRST_LONG => self.text(left).cmp(&self.text(right)),
                _ if kind == Kind::Real || other_kind == Kind::Real => {
                    (real(kind, left) + 0.0).total_cmp(&(real(other_kind, right) + 0.0))
                }
                _ => left.cmp(&right),
            },
            (Term::Tuple(lefts), Term::Tuple(rights)) => {
                let mut orders = lefts.iter().zip(&rights[..]).map(|(left, right)| self.order(left, right));
                orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
            }
            _ => matches!(right, Term::None).cmp(&matches!(left, Term::None)),
        }
    }
}
