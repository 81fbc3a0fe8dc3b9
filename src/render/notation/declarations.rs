//! State variables, constants and definitions as formulas.

use super::expressions::{Setter, is_statement, value};
use super::math::*;
use super::{Block, item, pieces};
use crate::analysis::Halt;
use crate::compile::Program;
use crate::model::Value;
use crate::render::drawing::Drawing;
use crate::source::Span;
use crate::syntax::ast::{Declaration, Definition, Expr, ExprKind, State};

/// What a state variable may be, and what it is at first.
pub struct Variable {
    pub base_set: Math,
    pub start: Math,
}

/// An array's indexes are named `i`, `j` and so on, unless the file names them.
pub fn variable(state: &State, setter: Setter) -> Variable {
    let name = Math::name(&state.name.text);
    let (base, start) = (setter.formula(&state.base), setter.term(&state.start));
    if state.indexes.is_empty() {
        return Variable { base_set: math![name.clone(), IN, base], start: math![name, EQUAL, start] };
    }
    let taken = math![name.clone(), base.clone(), start.clone()].mentions();
    let taken =
        [taken, state.indexes.iter().flat_map(|index| setter.formula(&index.set).mentions()).collect()].concat();
    let letters = ["i", "j", "k"].map(str::to_owned).into_iter().chain((1..).map(|number| format!("i{number}")));
    let mut unused =
        letters.filter(|letter| !taken.iter().any(|name| **name == **letter)).map(|letter| Math::name(&letter));
    let named = state.indexes.iter().map(|index| index.pattern.as_ref().map(|pattern| setter.pattern(pattern)));
    let indexes: Vec<Math> = named.filter_map(|named| named.or_else(|| unused.next())).collect();
    let ranges =
        indexes.iter().zip(&state.indexes).map(|(name, index)| math![name.clone(), IN, setter.formula(&index.set)]);
    let each_cell = math![FORALL, Math::list(ranges), COLON, name.clone(), Math::list(indexes.clone()).lowered()];
    let base_set = math![each_cell.clone(), IN, base];
    let is_for_each_cell = state.indexes[0].pattern.is_some() || is_single_value(&state.start, setter);
    Variable { base_set, start: math![if is_for_each_cell { each_cell } else { name }, EQUAL, start] }
}

/// Whether it is plain to see that `expr` is no array.
fn is_single_value(expr: &Expr, setter: Setter) -> bool {
    match &expr.ungrouped().kind {
        ExprKind::Name(name) => setter.known.is_value(&name.text),
        ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::None | ExprKind::Text(_) => true,
        ExprKind::Tuple(_) | ExprKind::Negate(_) | ExprKind::Arithmetic(..) => true,
        _ => is_statement(expr),
    }
}

/// A `param` that was replaced is given by its value, and a text of several lines is drawn.
pub fn constant(
    definition: &Definition,
    declaration: &Declaration,
    setter: Setter,
    program: &Program,
) -> Result<Vec<Block>, Halt> {
    let name = Math::name(&definition.name.text);
    let checked = program.module().constants.iter().find(|constant| constant.name.span == definition.name.span);
    let is_replaced =
        |span: Span| span.file != declaration.span.file || !declaration.span.range().contains(&span.range().start);
    let stated = match (checked.filter(|checked| is_replaced(checked.value.span)), &definition.value.kind) {
        (Some(replaced), _) => program
            .evaluate(&replaced.value, program.model().start())
            .map_err(|failure| Halt::failure(program.sources(), failure))?,
        (None, ExprKind::Text(text)) => Value::Text(text.clone()),
        (None, _) => return Ok(vec![defined(name, &definition.value, setter)]),
    };
    Ok(match &stated {
        Value::Text(text) if text.contains('\n') => {
            vec![item(pieces![name, " is the text"]), Block::Drawing(Drawing::of_value(&stated).plain_lines())]
        }
        _ => vec![item(pieces![math![name, EQUAL, value(&stated)]])],
    })
}

pub fn defined(head: Math, body: &Expr, setter: Setter) -> Block {
    item(pieces![math![head, if is_statement(body) { IFF } else { EQUAL }, setter.formula(body)]])
}
