//! A state as plain values, which can be drawn without its program.

use crate::compile::{Failure, Program, Variable};
use crate::model::Value;

#[derive(Debug, Clone)]
pub struct Snapshot {
    pub variables: Vec<Variable>,
    /// The value of each `show`.
    pub shows: Vec<Value>,
}

impl Snapshot {
    /// Fails if a `show` meets a fault.
    pub fn take(program: &Program, state: &[u64]) -> Result<Snapshot, Failure> {
        let shows = program.module().shows.iter().map(|show| program.evaluate(show, state));
        Ok(Snapshot { variables: program.variables(state), shows: shows.collect::<Result<_, _>>()? })
    }

    /// For explaining something else: if a `show` meets a fault, the variables stand in for it.
    pub fn take_anyway(program: &Program, state: &[u64]) -> Snapshot {
        Snapshot::take(program, state)
            .unwrap_or_else(|_| Snapshot { variables: program.variables(state), shows: Vec::new() })
    }

    /// How many plain values it holds: a measure of its memory, and of the time that it took.
    pub fn size(&self) -> usize {
        self.variables.iter().map(|variable| &variable.value).chain(&self.shows).map(size).sum()
    }
}

fn size(value: &Value) -> usize {
    match value {
        Value::Tuple(items) | Value::Set(items) => items.iter().map(size).sum(),
        Value::Array(entries) => entries.iter().map(|entry| size(&entry.value)).sum(),
        Value::Text(text) => 1 + text.len() / size_of::<Value>(),
        _ => 1,
    }
}
