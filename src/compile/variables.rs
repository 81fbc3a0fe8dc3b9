//! Declares the state: each variable's shape, its cells, and its start.

use super::lower::{Lowered, Lowerer, MAX_CELLS, StateVariable, Stop};
use super::moves::{StoreCell, Target};
use super::terms::{Children, Set, Shape, Term};
use crate::check::tree::{Index, Variable, VariableId};
use crate::model::graph::Scalar;
use crate::source::{Diagnostic, thousands};
use std::rc::Rc;

impl Lowerer {
    /// Adds a variable's cells to the layout, and their start values to `start`.
    pub(super) fn declare(&mut self, variable: &Variable, start: &mut Vec<u64>) -> Lowered<()> {
        self.enter(Some(start));
        let shape = self.shape(variable, &variable.indexes, 1)?;
        let first_cell = self.layout.cells() as i64;
        self.check_cell_count(variable, shape.cells() as u128)?;
        let id = VariableId(self.variables.len() as u32);
        self.variables.push(StateVariable { shape: shape.clone(), first_cell });
        let target = Target { shape, first_cell: Scalar::Const(first_cell) };
        self.fill(variable, &variable.indexes, &target, &mut |this, cell, base, value| {
            let code = base
                .position_with(&mut this.graph, &value)
                .ok_or_else(|| this.outside_base_set(id, cell, base, &value))?;
            let cell = this.layout.push(base.len());
            start.resize(this.layout.words(), 0);
            this.layout.field(cell).write(start, code);
            Ok(())
        })
    }

    /// `copies` is how many shapes like this one the variable is expected to have.
    fn shape(&mut self, variable: &Variable, indexes: &[Index], copies: u128) -> Lowered<Rc<Shape>> {
        let Some((index, rest)) = indexes.split_first() else {
            return Ok(Shape::Cell(self.constant_set(&variable.base)?).into());
        };
        let keys = self.constant_set(&index.set)?;
        let copies = copies.saturating_mul(keys.len() as u128);
        let child = |this: &mut Self, position: i64| {
            this.spend(1, index.set.span)?;
            if let Some(pattern) = &index.pattern {
                this.bind(pattern, keys.get(position), index.set.span)?;
            }
            crate::limits::with_stack(|| this.shape(variable, rest, copies))
        };
        if keys.len() == 0 {
            return Ok(Shape::Level { keys, children: Children::Various(Vec::new()), cells: 0 }.into());
        }
        let first = child(self, 0)?;
        let alike_cells = first.cells() as u128 * keys.len() as u128;
        if index.pattern.is_none() || child(self, keys.len() - 1)?.cells() == first.cells() {
            self.check_cell_count(
                variable,
                if index.pattern.is_none() { copies.saturating_mul(first.cells() as u128) } else { alike_cells },
            )?;
        }
        let (mut shapes, mut cells) = (Vec::new(), alike_cells);
        for position in (1..keys.len()).take_while(|_| index.pattern.is_some()) {
            let shape = child(self, position)?;
            if shapes.is_empty() {
                if shape.is_identical(&first) {
                    continue;
                }
                shapes = vec![first.clone(); position as usize];
                cells = first.cells() as u128 * position as u128;
            }
            cells += shape.cells() as u128;
            self.check_cell_count(variable, cells)?;
            self.hold(4, index.set.span)?;
            shapes.push(shape);
        }
        let children = if shapes.is_empty() { Children::Alike(first) } else { Children::various(shapes.into_iter()) };
        Ok(Shape::Level { keys, children, cells: cells as i64 }.into())
    }

    fn check_cell_count(&self, variable: &Variable, cells: u128) -> Lowered<()> {
        let total = cells.saturating_add(self.layout.cells() as u128);
        if total <= MAX_CELLS as u128 {
            return Ok(());
        }
        let (total, limit) = (thousands(total), thousands(MAX_CELLS as u64));
        let message = format!("`{}` brings the state to {total} cells, and the limit is {limit}", variable.name.text);
        let help = "every state holds every cell; store only what changes, and keep the rest in a `const`";
        Err(Stop::TooLarge(Diagnostic::error(variable.name.span, message).help(help).into()))
    }

    fn fill(&mut self, variable: &Variable, indexes: &[Index], target: &Target, store: StoreCell) -> Lowered<()> {
        let (Some((Index { pattern: Some(pattern), set }, rest)), Shape::Level { keys, children, .. }) =
            (indexes.split_first(), &*target.shape)
        else {
            let value = self.lower(&variable.start)?;
            return self.spread(target, value, variable.start.span, store);
        };
        for position in 0..keys.len() {
            self.bind(pattern, keys.get(position), set.span)?;
            let inner = self.child(target, children, position);
            self.fill(variable, rest, &inner, store)?;
        }
        Ok(())
    }

    fn outside_base_set(&self, id: VariableId, cell: Scalar, base: &Set, value: &Term) -> Stop {
        let variable = &self.module.variables[id.index()];
        let (shown, set, name) = (self.show(value), self.show_set(base), self.name_of_cell(id, cell));
        let help = match value {
            _ if base.len() == 0 => "the base set is empty; a range is empty when its first end is the larger".into(),
            Term::None => format!("to allow `none`, write the base set as `{}?`", self.quote(variable.base.span)),
            _ => "start from a member of the base set, or widen the base set".into(),
        };
        let message = format!("the start value {shown} of `{name}` is not in its base set {set}");
        Stop::error(
            Diagnostic::error(variable.start.span, message).label(variable.base.span, "the base set").help(help),
        )
    }
}
