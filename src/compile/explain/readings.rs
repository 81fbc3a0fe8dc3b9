//! The values that an expression was computed from.

use crate::check::tree::{Expr, ExprKind, Pattern};
use crate::compile::Reading;
use crate::compile::lower::{Lowered, Lowerer, Stop};
use crate::compile::terms::Term;
use crate::model::Value;
use crate::source::Span;
use std::rc::Rc;

const MOST_READINGS: usize = 12;
/// A collection with more values than this is not worth quoting.
const LARGEST_QUOTED: usize = 16;

/// A message with the values behind it.
pub(in crate::compile) fn with_readings(message: String, readings: &[Reading]) -> String {
    let values: Vec<String> = readings.iter().map(|reading| format!("{} = {}", reading.text, reading.value)).collect();
    if values.is_empty() { message } else { format!("{message} (here {})", values.join(", ")) }
}

impl Lowerer {
    /// Adds to a new fault the values that `expr` was working on.
    #[cold]
    pub fn describe(&mut self, stop: Stop, expr: &Expr) -> Stop {
        let Stop::Fault(mut fault) = stop else { return stop };
        if self.describes_faults && !fault.is_described {
            let mut readings = Vec::new();
            if let Err(stop) = self.read_parts(expr, &mut readings) {
                return stop;
            }
            let fault = Rc::make_mut(&mut fault);
            readings.retain(|reading| !fault.diagnostic.message.contains(&format!("`{}` is", reading.text)));
            fault.diagnostic.message = with_readings(std::mem::take(&mut fault.diagnostic.message), &readings);
            fault.is_described = true;
        }
        Stop::Fault(fault)
    }

    /// Adds the values of the names, cells and calls in `expr` that can be evaluated.
    pub(super) fn read_parts(&mut self, expr: &Expr, readings: &mut Vec<Reading>) -> Lowered<()> {
        use ExprKind::{
            Aggregate, And, Arithmetic, Call, Compare, Constant, Fact, Function, If, Iff, Implies, In, Index,
        };
        use ExprKind::{List, Local, Negate, Not, Or, Path, Range, Set, Stuck, Tuple, Variable, Widen};
        if readings.len() >= MOST_READINGS {
            return Ok(());
        }
        let (parts, is_quoted): (Vec<&Expr>, bool) = match &expr.kind {
            Local(_) | Variable(_) | Constant(_) | Fact(_) | Stuck | Aggregate(..) => (Vec::new(), true),
            Index(array, key) | Path(array, key) => {
                let mut keys = vec![&**key];
                let mut inner = &**array;
                while let Index(array, key) = &inner.kind {
                    keys.insert(0, key);
                    inner = array;
                }
                (keys, true)
            }
            Call(_, arguments) | Function(_, arguments) => (arguments.iter().collect(), true),
            Not(inner) | Negate(inner) | Widen(inner) | If(inner, ..) => (vec![inner], false),
            Implies(left, right) | Iff(left, right) | In(left, right) | Range(left, right) => {
                (vec![left, right], false)
            }
            And(parts) | Or(parts) | Tuple(parts) | Set(parts) | List(parts) => (parts.iter().collect(), false),
            Arithmetic(first, steps) => {
                ([&**first].into_iter().chain(steps.iter().map(|step| &step.operand)).collect(), false)
            }
            Compare(first, steps) => {
                ([&**first].into_iter().chain(steps.iter().map(|step| &step.operand)).collect(), false)
            }
            _ => (Vec::new(), false),
        };
        parts.into_iter().try_for_each(|part| crate::limits::with_stack(|| self.read_parts(part, readings)))?;
        if is_quoted {
            let describes_faults = std::mem::replace(&mut self.describes_faults, false);
            let term = self.lower_lazily(expr);
            self.describes_faults = describes_faults;
            match term {
                Ok(term) => self.add_reading(self.quote(expr.span), &term, expr.span, readings),
                Err(stop @ (Stop::Limit(_) | Stop::TooLarge(_))) => return Err(stop),
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Adds the values that a pattern has bound.
    pub fn read_pattern(&mut self, pattern: &Pattern, readings: &mut Vec<Reading>) {
        match pattern {
            Pattern::Ignore => {}
            Pattern::Bind(name, slot) => {
                self.add_reading(name.text.to_string(), &self.local(*slot).clone(), name.span, readings)
            }
            Pattern::Tuple(parts) => parts.iter().for_each(|part| self.read_pattern(part, readings)),
        }
    }

    fn add_reading(&mut self, text: String, term: &Term, span: Span, readings: &mut Vec<Reading>) {
        if size(term) <= LARGEST_QUOTED
            && let Ok(value) = self.export(term, span)
        {
            let is_known = |reading: &Reading| reading.text == text && reading.value == value;
            let is_long_text = matches!(&value, Value::Text(text) if text.len() > 4 * LARGEST_QUOTED);
            if !readings.iter().any(is_known) && !is_long_text && value.to_string() != text {
                readings.push(Reading { text, value });
            }
        }
    }
}

/// How many values a term holds, or some number above [`LARGEST_QUOTED`].
fn size(term: &Term) -> usize {
    match term {
        Term::Set(set) => set.len().min(1 + LARGEST_QUOTED as i64) as usize,
        Term::Stored(stored) => stored.shape.cells() as usize,
        Term::Array(array) => array.items.iter().take(1 + LARGEST_QUOTED).map(|item| size(item).max(1)).sum(),
        _ => 1,
    }
}
