//! Goes through a stage's effects, down to single cells.

use super::changes::Changes;
use super::repetition::Repetition;
use crate::check::tree::{Binders, Effect, Statement, VariableId};
use crate::compile::lower::{Alternatives, Lowered, Lowerer};
use crate::compile::terms::{Children, Set, Shape, Term};
use crate::model::graph::Scalar;
use crate::source::Span;
use std::rc::Rc;

/// A cell, a row or a whole variable.
#[derive(Clone)]
pub(in crate::compile) struct Target {
    pub shape: Rc<Shape>,
    pub first_cell: Scalar,
}

/// Takes one cell, its base set and its value.
pub(in crate::compile) type StoreCell<'a> = &'a mut dyn FnMut(&mut Lowerer, Scalar, &Rc<Set>, Term) -> Lowered<()>;

impl Lowerer {
    /// Gathers the effects of a statement that is reached where `when` holds.
    pub(super) fn gather_effects<'a>(
        &mut self,
        statement: &'a Statement,
        when: Scalar,
        changes: &mut Changes<'a>,
    ) -> Lowered<()> {
        match statement {
            Statement::Effect(effect) => {
                let variable = &self.variables[effect.variable.index()];
                let target = Target { shape: variable.shape.clone(), first_cell: Scalar::Const(variable.first_cell) };
                let keys = self.lower_each(&effect.keys)?;
                self.gather_effect(effect, target, &keys, when, changes)
            }
            Statement::Let(pattern, value) => {
                let term = self.lower_lazily(value)?;
                self.bind(pattern, term, value.span)
            }
            Statement::If { condition, then, otherwise } => {
                let holds = self.condition(condition)?;
                self.gather_block(then, holds, when, changes)?;
                let fails = self.graph.not(holds);
                self.gather_block(otherwise, fails, when, changes)
            }
            Statement::For(Binders { binders, filter, .. }, body) => {
                self.gather_for(Repetition { binders, filter: filter.as_deref(), body }, when, changes)
            }
            Statement::Require(_) | Statement::Cost(_) | Statement::Label(_) => Ok(()),
        }
    }

    /// Gathers a block that runs where its own condition is `taken`.
    pub(super) fn gather_block<'a>(
        &mut self,
        block: &'a [Statement],
        taken: Scalar,
        when: Scalar,
        changes: &mut Changes<'a>,
    ) -> Lowered<()> {
        let when = self.graph.and(when, taken);
        let gather =
            |this: &mut Self| block.iter().try_for_each(|statement| this.gather_effects(statement, when, changes));
        crate::limits::with_stack(|| self.when(taken, gather)).map(drop)
    }

    fn gather_effect<'a>(
        &mut self,
        effect: &'a Effect,
        target: Target,
        keys: &[Term],
        when: Scalar,
        changes: &mut Changes<'a>,
    ) -> Lowered<()> {
        let (Shape::Level { keys: own_keys, children, .. }, Some((key, rest))) = (&*target.shape, keys.split_first())
        else {
            let value = self.lower(&effect.value)?;
            return self.spread(&target, value, effect.span, &mut |this, cell, base, value| {
                let change = this.change(effect, cell, base, value, when)?;
                this.record(change, changes)
            });
        };
        let name = self.module.variables[effect.variable.index()].name.span;
        let position = self.position_of(own_keys, key, name, effect.span)?;
        if let Children::Alike(shape) = children {
            let offset = self.graph.scale(position, shape.cells());
            let inner = Target { shape: shape.clone(), first_cell: self.graph.add(target.first_cell, offset) };
            return self.gather_effect(effect, inner, rest, when, changes);
        }
        let mut rows = Alternatives::default();
        let result =
            self.graph.range(position).values().filter(|&choice| choice < own_keys.len()).try_for_each(|choice| {
                let (inner, is_chosen) =
                    (self.child(&target, children, choice), self.graph.equal(position, Scalar::Const(choice)));
                let when = self.graph.and(when, is_chosen);
                self.when(is_chosen, |this| rows.case(this.gather_effect(effect, inner, rest, when, changes))).map(drop)
            });
        rows.conclude().and(result)
    }

    pub fn child(&mut self, parent: &Target, children: &Children, position: i64) -> Target {
        let child = children.get(position);
        Target { shape: child.shape, first_cell: self.graph.add(parent.first_cell, Scalar::Const(child.offset)) }
    }

    /// Gives each cell of `target` its part of `value`, which is an array of that shape or one value for all.
    pub fn spread(&mut self, target: &Target, value: Term, span: Span, store: StoreCell) -> Lowered<()> {
        self.spend(1, span)?;
        let (keys, children) = match &*target.shape {
            Shape::Cell(base) => return store(self, target.first_cell, base, value),
            Shape::Level { keys, children, .. } => (keys, children),
        };
        let alignment = value.is_array().then(|| self.align(keys, &value, span)).transpose()?;
        for position in 0..keys.len() {
            let part = match &alignment {
                Some(alignment) => self.aligned_element(alignment, Scalar::Const(position), span)?,
                None => value.clone(),
            };
            let inner = self.child(target, children, position);
            self.spread(&inner, part, span, store)?;
        }
        Ok(())
    }

    /// A cell as it is written, such as `board[2, 3]`.
    pub fn name_of_cell(&self, variable: VariableId, cell: Scalar) -> String {
        let name = &self.module.variables[variable.index()].name.text;
        let declared = &self.variables[variable.index()];
        let Scalar::Const(cell) = cell else { return name.to_string() };
        let (mut shape, mut offset, mut keys) = (declared.shape.clone(), cell - declared.first_cell, Vec::new());
        while let Shape::Level { keys: own, children, .. } = &*shape {
            let position = children.position_holding(offset);
            let child = children.get(position);
            keys.push(self.show(&own.get(position)));
            (offset, shape) = (offset - child.offset, child.shape);
        }
        if keys.is_empty() { name.to_string() } else { format!("{name}[{}]", keys.join(", ")) }
    }
}
