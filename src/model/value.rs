//! A plain value of the language, as results show it.

use std::fmt::{self, Display};
use std::sync::Arc;

/// A value stands on its own: it needs no model to be read, so those of two models can be compared.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    None,
    Bool(bool),
    Int(i64),
    Real(f64),
    Text(Arc<str>),
    Enum(Arc<str>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Array(Vec<Entry>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub key: Value,
    pub value: Value,
}

impl Value {
    /// As it appears in a move, a template or a drawing: strings have no quotes.
    pub fn unquoted(&self) -> impl Display + '_ {
        Shown { value: self, quoted: false }
    }
}

/// As it would be written in a file.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Shown { value: self, quoted: true }.fmt(f)
    }
}

struct Shown<'a> {
    value: &'a Value,
    quoted: bool,
}

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown = |value| Shown { value, quoted: self.quoted }.to_string();
        let joined = |values: &[Value]| {
            values.iter().map(|value| Shown { value, quoted: self.quoted }.to_string()).collect::<Vec<_>>().join(", ")
        };
        match self.value {
            Value::None => f.write_str("none"),
            Value::Bool(truth) => write!(f, "{truth}"),
            Value::Int(number) => write!(f, "{number}"),
            Value::Real(number) => write!(f, "{number}"),
            Value::Text(text) if self.quoted => {
                let escaped = text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\t', r"\t");
                write!(f, "\"{escaped}\"")
            }
            Value::Text(text) | Value::Enum(text) => f.write_str(text),
            Value::Tuple(parts) => write!(f, "({})", joined(parts)),
            Value::Set(members) => write!(f, "{{{}}}", joined(members)),
            Value::Array(entries) => {
                let is_list = entries
                    .iter()
                    .zip(1..)
                    .all(|(entry, position)| matches!(entry.key, Value::Int(key) if key == position));
                let items = entries.iter().map(|entry| match is_list {
                    true => shown(&entry.value),
                    false => format!("{}: {}", shown(&entry.key), shown(&entry.value)),
                });
                let items = items.collect::<Vec<_>>().join(", ");
                if is_list { write!(f, "[{items}]") } else { write!(f, "{{{items}}}") }
            }
        }
    }
}
