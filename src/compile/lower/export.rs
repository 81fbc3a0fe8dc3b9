//! Terms as plain values, and as text for messages.

use super::{Lowered, Lowerer, Stop};
use crate::compile::terms::{Kind, Members, Set, Term};
use crate::model::graph::Scalar;
use crate::model::{Entry, Value};
use crate::source::{Span, cut_short};

/// Messages cut longer texts and sets short.
const LONGEST_QUOTE: usize = 60;
const MOST_MEMBERS_SHOWN: usize = 8;

impl Lowerer {
    /// The whole value of a term that does not vary.
    pub fn export(&mut self, term: &Term, span: Span) -> Lowered<Value> {
        Ok(match term {
            _ if let Some(value) = self.plain_value(term) => value,
            Term::Tuple(parts) => {
                Value::Tuple(parts.iter().map(|part| self.export(part, span)).collect::<Lowered<_>>()?)
            }
            Term::Set(set) => {
                self.hold(set.len() as u64, span)?;
                Value::Set(set.iter().map(|member| self.export(&member, span)).collect::<Lowered<_>>()?)
            }
            Term::Array(_) | Term::Stored(_) => {
                let (keys, elements) = (self.keys(term, span)?, self.elements(term, span)?);
                let entry =
                    |(key, element)| Ok(Entry { key: self.export(&key, span)?, value: self.export(&element, span)? });
                Value::Array(keys.iter().zip(elements).map(entry).collect::<Lowered<_>>()?)
            }
            Term::Faulty(fault) => return Err(Stop::Fault(fault.clone())),
            _ => return Err(Stop::Varies(span)),
        })
    }

    fn plain_value(&self, term: &Term) -> Option<Value> {
        Some(match term {
            Term::None => Value::None,
            &Term::Scalar(kind, Scalar::Const(word)) => match kind {
                Kind::Bool => Value::Bool(word != 0),
                Kind::Int => Value::Int(word),
                Kind::Real => Value::Real(f64::from_bits(word as u64) + 0.0),
                Kind::Text => Value::Text(self.strings.text(word)),
                Kind::Enum(id) => Value::Enum(self.module.enums[id.index()].values.get(word as usize)?.text.clone()),
            },
            Term::Tuple(parts) => Value::Tuple(parts.iter().map(|part| self.plain_value(part)).collect::<Option<_>>()?),
            _ => return None,
        })
    }

    /// A cell's value or a key, as a message shows it. Only messages about a known state are ever seen.
    pub fn show(&self, term: &Term) -> String {
        self.plain_value(term).map_or_else(|| "…".into(), |value| shorten(&value.to_string()))
    }

    pub fn show_set(&self, set: &Set) -> String {
        let in_brackets = |this: &Self, set: &Set| match &set.members {
            Members::Listed(_) => this.show_set(set),
            _ => format!("({})", this.show_set(set)),
        };
        match &set.members {
            Members::Run { kind: Kind::Int, .. } if set.len() > 1 => {
                format!("{}..{}", self.show(&set.get(0)), self.show(&set.get(set.len() - 1)))
            }
            Members::Product(factors) => {
                factors.iter().map(|factor| in_brackets(self, factor)).collect::<Vec<_>>().join(" * ")
            }
            Members::Optional(inner) => format!("{}?", self.show_set(inner)),
            _ => {
                let mut members: Vec<String> =
                    set.iter().take(MOST_MEMBERS_SHOWN).map(|member| self.show(&member)).collect();
                members.extend((set.len() > MOST_MEMBERS_SHOWN as i64).then(|| "…".into()));
                format!("{{{}}}", members.join(", "))
            }
        }
    }
}

pub(super) fn shorten(text: &str) -> String {
    cut_short(text, LONGEST_QUOTE)
}
