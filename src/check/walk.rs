//! Walks over the typed tree.

use super::tree::{Binders, Expr, ExprKind, Fact, Operands, Pattern, Slot, TemplatePart};

impl Expr {
    /// Visits the expressions directly inside this one, binders' sets and filters included, but no `def`'s body.
    pub fn for_each_child<'e>(&'e self, visit: &mut dyn FnMut(&'e Expr)) {
        use ExprKind as K;
        match &self.kind {
            K::Bool(_) | K::Int(_) | K::Real(_) | K::Text(_) | K::None => {}
            K::EnumValue(..) | K::EnumSet(_) | K::BoolSet => {}
            K::Constant(_) | K::Variable(_) | K::Local(_) | K::Stuck => {}
            K::Fact(Fact::Perft(only)) | K::Aggregate(_, Operands::Collection(only)) => visit(only),
            K::Fact(_) => {}
            K::Optional(only) | K::Widen(only) | K::Not(only) | K::Negate(only) => visit(only),
            K::Template(parts) => {
                for part in parts {
                    if let TemplatePart::Value { value, .. } = part {
                        visit(value);
                    }
                }
            }
            K::Call(_, items)
            | K::Tuple(items)
            | K::Set(items)
            | K::List(items)
            | K::And(items)
            | K::Or(items)
            | K::Function(_, items)
            | K::Aggregate(_, Operands::Several(items)) => items.iter().for_each(visit),
            K::Map(entries) => entries.iter().flat_map(|entry| [&entry.key, &entry.value]).for_each(visit),
            K::SetOf(body, binders)
            | K::ArrayOf(body, binders)
            | K::Forall(binders, body)
            | K::Exists(binders, body)
            | K::Aggregate(_, Operands::Each(body, binders)) => binders.exprs().chain([&**body]).for_each(visit),
            K::MapOf(entry, binders) => binders.exprs().chain([&entry.key, &entry.value]).for_each(visit),
            K::Range(left, right)
            | K::Index(left, right)
            | K::Path(left, right)
            | K::Implies(left, right)
            | K::Iff(left, right)
            | K::In(left, right)
            | K::Let(_, left, right) => [&**left, right].into_iter().for_each(visit),
            K::Arithmetic(first, steps) => {
                visit(first);
                steps.iter().for_each(|step| visit(&step.operand));
            }
            K::Compare(first, steps) => {
                visit(first);
                steps.iter().for_each(|step| visit(&step.operand));
            }
            K::If(condition, then, otherwise) => [&**condition, then, otherwise].into_iter().for_each(visit),
        }
    }

    /// The first expression that passes `test`: this one, or one anywhere inside it.
    pub fn find<'e>(&'e self, test: &dyn Fn(&Expr) -> bool) -> Option<&'e Expr> {
        if test(self) {
            return Some(self);
        }
        let mut found = None;
        crate::limits::with_stack(|| self.for_each_child(&mut |child| found = found.or_else(|| child.find(test))));
        found
    }

    /// Whether it names a local that `pattern` binds.
    pub(crate) fn uses(&self, pattern: &Pattern) -> bool {
        self.find(&|expr| matches!(expr.kind, ExprKind::Local(slot) if pattern.binds(slot))).is_some()
    }
}

impl Binders {
    pub(super) fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.binders.iter().map(|binder| &binder.source).chain(self.filter.as_deref())
    }
}

impl Pattern {
    pub(super) fn binds(&self, slot: Slot) -> bool {
        match self {
            Pattern::Ignore => false,
            Pattern::Bind(_, own) => *own == slot,
            Pattern::Tuple(parts) => parts.iter().any(|part| part.binds(slot)),
        }
    }
}
