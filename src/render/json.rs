//! Values and states as JSON.

use crate::compile::Variable;
use crate::model::Value;
use crate::search::Amount;
use serde_json::Value as Json;

/// An enum value is its name, `none` is `null`, and tuples, sets and arrays are lists in key order.
pub fn value(of: &Value) -> Json {
    match of {
        Value::None => Json::Null,
        Value::Bool(truth) => Json::from(*truth),
        Value::Int(number) => Json::from(*number),
        Value::Real(number) => Json::from(*number),
        Value::Text(text) | Value::Enum(text) => Json::from(&**text),
        Value::Tuple(items) | Value::Set(items) => items.iter().map(value).collect(),
        Value::Array(entries) => entries.iter().map(|entry| value(&entry.value)).collect(),
    }
}

pub fn amount(cost: Amount) -> Json {
    match cost {
        Amount::Whole(whole) => Json::from(whole),
        // A real heuristic makes a search add whole costs as reals.
        Amount::Real(real) if real.fract() == 0.0 && real < u64::MAX as f64 => Json::from(real as u64),
        Amount::Real(real) => Json::from(real),
    }
}

/// The items of a long list. As text they take a tenth of the memory that values would.
#[derive(Debug, Default)]
pub struct List(Vec<u8>);

impl List {
    pub fn push(&mut self, item: &Json) {
        self.0.extend((!self.0.is_empty()).then_some(b','));
        serde_json::to_writer(&mut self.0, item).expect("memory can be written to");
    }
}

impl FromIterator<Json> for List {
    fn from_iter<Items: IntoIterator<Item = Json>>(items: Items) -> List {
        let mut list = List::default();
        items.into_iter().for_each(|item| list.push(&item));
        list
    }
}

/// Writes one line, piece by piece: the keys of `object`, of which there are some, and then each list under its key.
pub fn write_with_lists(object: &Json, lists: &[(&str, &List)], mut write: impl FnMut(&[u8])) {
    let keys = object.to_string();
    write(keys.strip_suffix('}').expect("it is an object").as_bytes());
    for (key, List(items)) in lists {
        [format!(",\"{key}\":[").as_bytes(), items, b"]"].into_iter().for_each(&mut write);
    }
    write(b"}\n");
}

/// An object with a key for each variable.
pub fn state(variables: &[Variable]) -> Json {
    variables.iter().map(|variable| (variable.name.to_string(), value(&variable.value))).collect()
}

/// The keys of `first`, and then those of `second`. Both are objects.
pub fn merged(mut first: Json, second: Json) -> Json {
    if let (Some(keys), Json::Object(more)) = (first.as_object_mut(), second) {
        keys.extend(more);
    }
    first
}
