//! What an audit found.

mod keys;
mod prose;

pub use keys::json;
pub use prose::text;

use crate::analysis::audit::{Audit, IdleRequire};
use crate::compile::Program;

/// A counterexample is a proof; the lack of one is a proof only on the whole space.
fn proved(audit: &Audit, is_refuted: bool) -> Option<bool> {
    (is_refuted || audit.space.is_some()).then_some(!is_refuted)
}

fn name(program: &Program, heuristic: usize) -> &str {
    &program.module().heuristics[heuristic].name.text
}

fn operator_name<'a>(program: &'a Program, idle: &IdleRequire) -> &'a str {
    &program.module().operators[idle.operator.index()].name.text
}
