//! Writes observed values so that two files' values are the same exactly if their texts are.

use crate::model::{Entry, Value};
use crate::source::cut_short;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// Parts of a form that a message shows.
const MAX_PARTS_SHOWN: usize = 8;
const MAX_CHARACTERS_SHOWN: usize = 400;

/// How the reference arranges its observation. It holds keys, but no values.
///
/// As in the language, arrays with the same keys are matched key by key. Other arrays, and tuples, are matched by
/// position.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// There was no value to take the form from.
    #[default]
    Any,
    Single,
    Set,
    Tuple(Vec<Form>),
    Array(Vec<Keyed>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Keyed {
    key: String,
    form: Form,
}

impl Form {
    pub fn of(value: &Value) -> Form {
        match value {
            Value::None => Form::Any,
            Value::Set(_) => Form::Set,
            Value::Tuple(parts) => Form::Tuple(parts.iter().map(Form::of).collect()),
            Value::Array(entries) => {
                let keyed = |entry: &Entry| Keyed { key: Form::Any.write(&entry.key), form: Form::of(&entry.value) };
                Form::Array(entries.iter().map(keyed).collect())
            }
            _ => Form::Single,
        }
    }

    /// The value as the reference would write it. Sets are sorted, a string is like an enum value of that name, and
    /// reals keep ten digits.
    pub fn write(&self, value: &Value) -> String {
        if let Some(parts) = self.matched(value) {
            return self.bracketed(parts.into_iter().map(|(form, part)| form.write(part)).collect());
        }
        match value {
            Value::Real(real) if real.fract() != 0.0 => format!("{real:.9e}").parse().unwrap_or(*real).to_string(),
            Value::Text(text) if is_plain_name(text) => text.to_string(),
            Value::Set(members) => {
                let mut members: Vec<_> = members.iter().map(|member| Form::Any.write(member)).collect();
                members.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
                members.dedup();
                format!("{{{}}}", members.join(", "))
            }
            Value::Tuple(_) | Value::Array(_) => Form::of(value).write(value),
            _ => value.to_string(),
        }
    }

    pub fn fits(&self, value: &Value) -> bool {
        match (self, value) {
            (Form::Any, _) | (_, Value::None) => true,
            (Form::Single | Form::Set, _) => *self == Form::of(value),
            _ => self.matched(value).is_some_and(|parts| parts.iter().all(|(form, part)| form.fits(part))),
        }
    }

    /// Each part of this form with the part of `value` that stands for it, if they have as many.
    fn matched<'a>(&'a self, value: &'a Value) -> Option<Vec<(&'a Form, &'a Value)>> {
        let parts: Vec<&Value> = match (self, value) {
            (Form::Array(keyed), Value::Array(entries)) if let Some(parts) = by_key(keyed, entries) => parts,
            (_, Value::Array(entries)) => entries.iter().map(|entry| &entry.value).collect(),
            (_, Value::Tuple(parts)) => parts.iter().collect(),
            _ => return None,
        };
        let forms = self.parts().filter(|forms| forms.len() == parts.len())?;
        Some(forms.into_iter().zip(parts).collect())
    }

    fn parts(&self) -> Option<Vec<&Form>> {
        match self {
            Form::Tuple(forms) => Some(forms.iter().collect()),
            Form::Array(keyed) => Some(keyed.iter().map(|each| &each.form).collect()),
            _ => None,
        }
    }

    fn bracketed(&self, parts: Vec<String>) -> String {
        let Form::Array(keyed) = self else { return format!("({})", parts.join(", ")) };
        if is_list(keyed) {
            return format!("[{}]", parts.join(", "));
        }
        let entries: Vec<_> = keyed.iter().zip(parts).map(|(each, part)| format!("{}: {part}", each.key)).collect();
        format!("{{{}}}", entries.join(", "))
    }
}

/// As in `[(_, _), (_, _)]`.
impl Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(forms) = self.parts() else { return f.write_str(if *self == Form::Set { "{…}" } else { "_" }) };
        let shown = self.bracketed(forms.iter().take(MAX_PARTS_SHOWN).map(ToString::to_string).collect());
        match forms.len() {
            ..=MAX_PARTS_SHOWN => f.write_str(&shown),
            all => write!(f, "{}, … {all} in all{}", &shown[..shown.len() - 1], &shown[shown.len() - 1..]),
        }
    }
}

/// For a message. It is long enough to tell two boards apart.
pub fn abridged(written: &str) -> String {
    cut_short(written, MAX_CHARACTERS_SHOWN)
}

fn is_list(keyed: &[Keyed]) -> bool {
    keyed.iter().zip(1usize..).all(|(each, position)| each.key.parse() == Ok(position))
}

/// There is none if the keys differ, or if the positions already match.
fn by_key<'a>(keyed: &[Keyed], entries: &'a [Entry]) -> Option<Vec<&'a Value>> {
    if is_list(keyed) && entries.iter().zip(1..).all(|(entry, position)| entry.key == Value::Int(position)) {
        return None;
    }
    let values: FxHashMap<_, _> = entries.iter().map(|entry| (Form::Any.write(&entry.key), &entry.value)).collect();
    let parts: Vec<_> = keyed.iter().map_while(|each| values.get(&each.key).copied()).collect();
    (parts.len() == keyed.len() && parts.len() == entries.len()).then_some(parts)
}

fn is_plain_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && text.chars().all(|character| character.is_alphanumeric() || character == '_')
        && !matches!(text, "true" | "false" | "none")
}
