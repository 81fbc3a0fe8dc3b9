//! `const`, `type` and `param`.

use crate::check::checker::Checker;
use crate::check::scope::Meaning;
use crate::check::tree::{Constant, ConstantId, Expr, Type};
use crate::syntax::ast;

impl Checker<'_> {
    pub(super) fn constant(&mut self, written: &ast::Definition) {
        let value = self.constant_value(&written.name, &written.value);
        self.add_constant(&written.name, value.ty.clone(), value, false);
    }

    pub(super) fn named_set(&mut self, written: &ast::Definition) {
        let mut value = self.constant_value(&written.name, &written.value);
        if !matches!(value.ty, Type::Set(_) | Type::Unknown) {
            let help = format!("{}; any other value is declared with `const`", self.how_to_get_a_set(&value));
            value = self.reject(value.span, format!("a `type` is a set, and {}", self.is_a(&value)), help);
        }
        self.add_constant(&written.name, value.ty.clone(), value, false);
    }

    pub(super) fn param(&mut self, written: &ast::Definition) {
        let default = self.constant_value(&written.name, &written.value);
        let (value, ty) = self.replace(&written.name, default);
        self.add_constant(&written.name, ty, value, true);
    }

    pub(super) fn constant_value(&mut self, name: &ast::Name, written: &ast::Expr) -> Expr {
        let value = self.before_the_state(written);
        if value.reads_state {
            let help = format!("a named expression that reads the state is a `def`: `def {} = …`", name.text);
            self.forbid_state(&value, "a constant", &help);
        }
        value
    }

    fn add_constant(&mut self, name: &ast::Name, ty: Type, value: Expr, is_param: bool) {
        let id = ConstantId(self.module.constants.len() as u32);
        self.define(&name.text, Meaning::Constant(id, ty.clone()), &ty);
        self.module.constants.push(Constant { name: name.into(), is_param, value });
    }
}
