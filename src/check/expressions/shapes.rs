//! `keys`, `cells` and `len` of a state array where there is no state yet, as in `type Square = cells(board)`.

use crate::check::checker::Checker;
use crate::check::scope::Place;
use crate::check::tree::{Binder, Binders, Def, DefId, Expr, ExprKind, Function, Index, Name, Pattern, Slot, Type};
use crate::source::Span;
use crate::syntax::ast;

impl Checker<'_> {
    /// A constant, a base set or an index set.
    pub(in crate::check) fn before_the_state(&mut self, written: &ast::Expr) -> Expr {
        let outer = std::mem::replace(&mut self.frame.place, Place::Constant);
        let expr = self.expr(written);
        self.frame.place = outer;
        expr
    }

    /// The same value from the array's index sets. They keep their own frame by becoming a `def`.
    pub(super) fn shape_from_declaration(&mut self, function: Function, array: &Expr, span: Span) -> Option<Expr> {
        let (ExprKind::Variable(variable), Place::Constant) = (&array.kind, self.frame.place) else { return None };
        let name = Name { text: self.sources.text(span).into(), span };
        let indexes = &self.module.variables[variable.index()].indexes;
        let keys = indexes.first()?.set.clone();
        let body = match function {
            Function::Len => Expr::new(ExprKind::Function(Function::Len, vec![keys]), Type::Int, span),
            Function::Cells if indexes.len() > 1 => {
                index_tuples(indexes, &array.ty, &name, self.progress.variable_slots)
            }
            Function::Keys | Function::Cells => keys,
            _ => return None,
        };
        let call =
            Expr::summarised(ExprKind::Call(DefId(self.module.defs.len() as u32), Vec::new()), body.summary(), span);
        self.module.defs.push(Def { name, arity: 0, twin: DefId(self.module.defs.len() as u32), body });
        Some(call)
    }
}

/// `{(i, j) for i in I, j in J}`
fn index_tuples(indexes: &[Index], array: &Type, name: &Name, used_slots: u32) -> Expr {
    let span = name.span;
    let (mut binders, mut parts) = (Vec::new(), Vec::new());
    for ((index, level), slot) in indexes.iter().zip(array.levels()).zip((used_slots..).map(Slot)) {
        let key = Expr::new(ExprKind::Local(slot), level.key.clone(), span);
        binders.push(Binder { pattern: Pattern::Bind(name.clone(), slot), source: index.set.clone() });
        // Later sets may use the index's own names.
        if let Some(pattern) = &index.pattern {
            let only = Expr::new(ExprKind::List(vec![key.clone()]), Type::array(Type::Int, key.ty.clone()), span);
            binders.push(Binder { pattern: pattern.clone(), source: only });
        }
        parts.push(key);
    }
    let ty = Type::Tuple(parts.iter().map(|part| part.ty.clone()).collect());
    let tuple = Expr::new(ExprKind::Tuple(parts), ty.clone(), span);
    Expr::new(ExprKind::SetOf(Box::new(tuple), Binders { binders, filter: None }), Type::set(ty), span)
}
