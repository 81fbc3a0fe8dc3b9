//! The first tier: answers straight from the model's graph, with no preparation.

use super::as_cost;
use crate::model::graph::Scalar;
use crate::model::{Action, CellId, Checked, Evaluator, Mobility, Model};
use crate::search::{Cost, Fault, Move, Successors};

#[derive(Clone, Default)]
pub(super) struct Interpreter {
    before: Evaluator,
    after: Evaluator,
    successor: Vec<u64>,
    actions_tried: u64,
}

impl Interpreter {
    /// A measure of the time spent so far.
    pub fn work(&self) -> u64 {
        self.before.work + self.after.work + self.actions_tried
    }

    pub fn value(&mut self, model: &Model, state: &[u64], checked: Checked, mobility: Mobility) -> Result<i64, Fault> {
        self.before.load(state, mobility);
        value(&mut self.before, model, checked)
    }

    /// Appends the successors, without regard to a game's end.
    pub fn moves<C: Cost>(&mut self, model: &Model, state: &[u64], out: &mut Successors<C>) -> Result<(), Fault> {
        let first = out.len();
        self.before.load(state, Mobility::Free);
        let mut each = model.actions.iter();
        each.try_for_each(|action| self.instances(model, state, action, 0, action.first_move, out))
            .inspect_err(|_| out.truncate(first))
    }

    fn instances<C: Cost>(
        &mut self,
        model: &Model,
        state: &[u64],
        action: &Action,
        level: usize,
        by: Move,
        out: &mut Successors<C>,
    ) -> Result<(), Fault> {
        self.actions_tried += 1;
        let Some(parameter) = action.loops.get(level) else { return self.attempt(model, state, action, by, out) };
        for counter in 0..value(&mut self.before, model, parameter.count)? {
            self.before.set_counter(level, counter);
            self.instances(model, state, action, level + 1, Move(by.0 + counter as u32 * parameter.stride), out)?;
        }
        Ok(())
    }

    fn attempt<C: Cost>(
        &mut self,
        model: &Model,
        state: &[u64],
        action: &Action,
        by: Move,
        out: &mut Successors<C>,
    ) -> Result<(), Fault> {
        if value(&mut self.before, model, action.guard)? == 0 {
            return Ok(());
        }
        self.successor.clear();
        self.successor.extend_from_slice(state);
        let mut read = |scalar| self.before.value(&model.graph, &model.layout, scalar);
        for write in &action.writes {
            if read(write.when) != 0 {
                model.layout.field(CellId(read(write.cell) as u32)).write(&mut self.successor, read(write.code));
            }
        }
        if model.admission != Checked::safe(Scalar::TRUE) {
            self.after.load(&self.successor, Mobility::Free);
            if value(&mut self.after, model, model.admission)? == 0 {
                return Ok(());
            }
        }
        let cost = value(&mut self.before, model, action.cost.amount)?;
        out.push(by, if model.game.is_some() { C::ONE } else { as_cost(cost, action.cost.is_real) }, &self.successor);
        Ok(())
    }
}

/// Whether a late rule ends a game at this mobility, if that is the same in every position and never a fault.
pub(super) fn always_ends_late(model: &Model, mobility: Mobility) -> Option<bool> {
    let is_over = model.game.as_ref()?.late.is_over;
    let mut nodes = [is_over.value, is_over.fault].into_iter().filter_map(Scalar::node);
    nodes.all(|node| model.graph.info(node).cells == 0).then_some(())?;
    Interpreter::default().value(model, &model.start, is_over, mobility).ok().map(|holds| holds != 0)
}

#[inline]
fn value(evaluator: &mut Evaluator, model: &Model, checked: Checked) -> Result<i64, Fault> {
    match evaluator.holds(&model.graph, &model.layout, checked.fault) {
        true => Err(Fault),
        false => Ok(evaluator.value(&model.graph, &model.layout, checked.value)),
    }
}
