//! What a file's names stand for, as far as that decides how they are set.

use crate::syntax::ast::{Declaration, DeclarationKind, Expr, ExprKind};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Vocabulary<'a> {
    /// In the order of declaration.
    pub variables: Vec<&'a str>,
    primed: FxHashSet<&'a str>,
    values: FxHashSet<&'a str>,
    sets: FxHashSet<&'a str>,
    functions: FxHashSet<&'a str>,
}

impl<'a> Vocabulary<'a> {
    pub fn of(declarations: &'a [Declaration]) -> Vocabulary<'a> {
        let mut known = Vocabulary { sets: FxHashSet::from_iter(["bool"]), ..Vocabulary::default() };
        for declaration in declarations {
            match &declaration.kind {
                DeclarationKind::State(state) => known.variables.push(&state.name.text),
                DeclarationKind::Enum { name, values } => {
                    known.sets.insert(&name.text);
                    known.values.extend(values.iter().map(|value| &*value.text));
                }
                DeclarationKind::Players(players) => {
                    known.sets.insert("Player");
                    known.variables.push("turn");
                    known.values.extend(players.iter().map(|player| &*player.text));
                }
                DeclarationKind::Type(set) => known.sets.extend([&*set.name.text]),
                DeclarationKind::Const(constant) | DeclarationKind::Param(constant)
                    if known.is_set(&constant.value) =>
                {
                    known.sets.insert(&constant.name.text);
                }
                DeclarationKind::Def { name, parameters, body } => {
                    known.sets.extend(known.is_set(body).then_some(&*name.text));
                    known.functions.extend((!parameters.is_empty()).then_some(&*name.text));
                }
                _ => {}
            }
        }
        known.primed = known.variables.iter().copied().collect();
        known
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.primed.contains(name)
    }

    pub fn is_value(&self, name: &str) -> bool {
        self.values.contains(name)
    }

    /// A `def` may take the place of a built-in function.
    pub fn is_built_in(&self, function: &str) -> bool {
        !self.functions.contains(function)
    }

    /// Whether it is plain to see that `expr` is a set, so that `+` is a union.
    pub fn is_set(&self, expr: &Expr) -> bool {
        match &expr.ungrouped().kind {
            ExprKind::Set(_) | ExprKind::SetOf(..) | ExprKind::Range(..) | ExprKind::Optional(_) => true,
            ExprKind::Name(name) => self.sets.contains(&*name.text),
            ExprKind::Call(name, _) if self.is_built_in(&name.text) => matches!(&*name.text, "keys" | "cells"),
            ExprKind::Call(name, _) => self.sets.contains(&*name.text),
            ExprKind::Arithmetic(first, steps) => {
                self.is_set(first) || steps.iter().any(|step| self.is_set(&step.operand))
            }
            _ => false,
        }
    }
}
