//! `state`.

use crate::check::MAX_TYPE_PARTS;
use crate::check::checker::Checker;
use crate::check::scope::Meaning;
use crate::check::symbols::SymbolKind;
use crate::check::tree::{Expr, Index, Type, Variable, VariableId};
use crate::check::variation::Summary;
use crate::source::Diagnostic;
use crate::syntax::ast;

impl Checker<'_> {
    pub(super) fn variable(&mut self, written: &ast::State) {
        let name = &written.name;
        let has_names = written.indexes.iter().any(|index| index.pattern.is_some());
        if written.indexes.len() > MAX_TYPE_PARTS / 2 {
            let message = format!(
                "`{}` has {} indexes, and the limit is {}",
                name.text,
                written.indexes.len(),
                MAX_TYPE_PARTS / 2
            );
            return self.error(name.span, message, "give it fewer");
        }
        if self.refuse_shared_index_set(written) {
            return self.define(&name.text, Meaning::Broken, &Type::Unknown);
        }
        let (indexes, keys): (Vec<_>, Vec<_>) =
            written.indexes.iter().map(|index| self.index_set(written, index)).unzip();
        if has_names && let Some(unnamed) = written.indexes.iter().find(|index| index.pattern.is_none()) {
            let help = format!("write `_ in {}` if its name is not needed", self.quote(unnamed.set.span));
            self.error(unnamed.set.span, "either every index of a state array has a name, or none has", help);
        }
        let base = self.before_the_state(&written.base);
        let cell = self.base_set(&base);
        let ty = keys.into_iter().rev().fold(cell.clone(), |inner, key| Type::array(key, inner));

        let start = self.expr(&written.start);
        let is_whole_array = !has_names && !indexes.is_empty() && start.ty.as_array().is_some();
        if has_names && start.ty.as_array().is_some() && start.ty.matches(&ty) {
            let names: Vec<_> =
                written.indexes.iter().flat_map(|index| &index.pattern).map(|name| self.quote(name.span())).collect();
            let help =
                format!("write `{}[{}]`, or leave the indexes unnamed", self.quote(start.span), names.join(", "));
            self.error(
                start.span,
                format!("with named indexes the start is one cell's value, but {}", self.is_a(&start)),
                help,
            );
        } else {
            self.check_stored(&format!("`{}`", name.text), if is_whole_array { &ty } else { &cell }, &start);
        }
        self.add_variable(Variable { name: name.into(), indexes, base, start }, ty);
    }

    pub(super) fn add_variable(&mut self, variable: Variable, ty: Type) -> VariableId {
        let id = VariableId(self.module.variables.len() as u32);
        self.define(&variable.name.text, Meaning::Variable(id, ty.clone()), &ty);
        self.progress.variable_slots = self.progress.variable_slots.max(self.frame.slots);
        self.module.variables.push(variable);
        id
    }

    /// The index, and the type of its keys.
    fn index_set(&mut self, state: &ast::State, written: &ast::Index) -> (Index, Type) {
        let set = self.before_the_state(&written.set);
        self.forbid_state(&set, "an array's keys", "index it by a fixed set, and let `none` mark the cells not in use");
        let key = match &set.ty {
            Type::Set(member) => (**member).clone(),
            Type::Unknown => Type::Unknown,
            Type::Int => {
                self.refuse_sizes(state);
                Type::Int
            }
            _ => {
                self.reject(
                    set.span,
                    format!("an index is a set, and {}", self.is_a(&set)),
                    self.how_to_get_a_set(&set),
                )
                .ty
            }
        };
        let pattern =
            written.pattern.as_ref().map(|name| self.pattern(name, SymbolKind::Local, Summary::fixed(key.clone())));
        (Index { pattern, set }, key)
    }

    /// For `a[i, j in S]`, which reads as a set `i` and an index named `j`.
    fn refuse_shared_index_set(&mut self, state: &ast::State) -> bool {
        let shared = state.indexes.windows(2).find_map(|pair| match (&pair[0], &pair[1].pattern) {
            (ast::Index { pattern: None, set: ast::Expr { kind: ast::ExprKind::Name(name), .. } }, Some(_)) => {
                (self.visible(&name.text).is_none() && &*name.text != "bool").then_some((name, pair[1].set.span))
            }
            _ => None,
        });
        if let Some((name, set)) = shared {
            let error = Diagnostic::error(name.span, "each index of a state array has a set of its own");
            let rewrite = format!("{} in {}", name.text, self.sources.text(set));
            self.report(error.help(format!("write `{} in {}`", name.text, self.quote(set))).replacement(rewrite));
        }
        shared.is_some()
    }

    /// One error for all of `b[3, 3]`.
    fn refuse_sizes(&mut self, state: &ast::State) {
        let rewritten = state.indexes.iter().map(|index| {
            let is_set = match &index.set.ungrouped().kind {
                ast::ExprKind::Range(..) | ast::ExprKind::Set(_) => true,
                ast::ExprKind::Name(name) => {
                    let meaning = self.visible(&name.text).map(|global| &global.meaning);
                    matches!(meaning, Some(Meaning::Enum(_) | Meaning::Constant(_, Type::Set(_))))
                        || &*name.text == "bool"
                }
                _ => false,
            };
            let name = index.pattern.as_ref().map(|name| format!("{} in ", self.quote(name.span())));
            format!("{}{}{}", name.unwrap_or_default(), if is_set { "" } else { "1.." }, self.quote(index.set.span))
        });
        let help = format!("write `{}[{}]`", state.name.text, rewritten.collect::<Vec<_>>().join(", "));
        let span = state.indexes[0].set.span.to(state.indexes[state.indexes.len() - 1].set.span);
        self.error(span, "an index is a set, not a size", help);
    }

    /// The type of a cell with this base set.
    fn base_set(&mut self, base: &Expr) -> Type {
        let help = "give it every value that it can ever have, and narrow that with a `constraint`";
        self.forbid_state(base, "a base set", help);
        let (message, help) = match &base.ty {
            Type::Unknown => return Type::Unknown,
            Type::Set(member) if !member.holds_real() => return (**member).clone(),
            Type::Set(_) => (
                "the state cannot hold reals, and this base set has some".into(),
                "count in small whole units, such as tenths, with a range like `0..100`".into(),
            ),
            Type::Int if self.dashed_range(base).is_none() => (
                format!("a base set is a set, and {}", self.is_a(base)),
                format!("write the range of its values, such as `0..{}`", self.quote(base.span)),
            ),
            _ => (format!("a base set is a set, and {}", self.is_a(base)), self.how_to_get_a_set(base)),
        };
        self.reject(base.span, message, help).ty
    }
}
