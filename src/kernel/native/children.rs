//! Code that pushes the children of a node on the stack of a walk, and drops those that are not worth trying.

use super::emitter::{Emitter, WORDS_IN_REGISTERS};
use super::ledger::entry;
use super::moves::DECLINED;
use super::output::Standing;
use super::successor::Draft;
use crate::kernel::plan::{Course, SecondPass};
use crate::model::graph::{Binary, Scalar};
use crate::search::{Aim, Word};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, StackSlot, Value};
use cranelift_frontend::Variable;

/// The node that is being expanded.
#[derive(Clone, Copy)]
pub(super) struct Parent {
    pub course: Course,
    pub ledger: StackSlot,
    /// The address past the last node of the stack.
    pub top: Variable,
    /// Counts the children, dropped or not.
    pub children: Variable,
    /// The address of its record on the trail.
    pub step: Value,
    pub g: Value,
    pub h: Value,
    /// In an informed walk, a child with a lower `f` is evidence against the heuristic.
    pub least_f: Value,
    pub depth_of_children: Value,
    /// Where to go from a goal, from another node at the greatest depth, and from one that has been expanded.
    pub at_goal: Block,
    pub cut_off: Block,
    pub expanded: Block,
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub position: Value,
    pub by: Value,
    pub g: Value,
    pub h: Option<Value>,
    pub standing: Standing,
}

impl Emitter<'_> {
    pub fn push_child(&mut self, parent: Parent, child: Child, write: impl FnOnce(&mut Self, &mut Draft)) {
        let applies = if let Standing::If(applies) = child.standing { Some(applies) } else { None };
        if parent.course.second_pass.is_some() {
            return self.write_child(parent, child, Vec::from_iter(applies), write);
        }
        self.count_child(parent, child.standing);
        if parent.course.gait.aim == Aim::Leaves {
            return self.write_child(parent, child, Vec::from_iter(applies), write);
        }
        let f = child.h.map_or(child.g, |h| self.cost_sum(parent.course, child.g, h));
        let max_f = self.read_entry(parent.ledger, entry!(terms.max_child_f));
        let is_near = self.ins().icmp(IntCC::UnsignedLessThanOrEqual, f, max_f);
        if child.h.is_none() {
            return self.write_child(parent, child, applies.into_iter().chain([is_near]).collect(), write);
        }
        // A good heuristic drops so many that it pays not to write them.
        let passes = applies.map_or(is_near, |applies| self.ins().band(applies, is_near));
        self.only_if(passes, |this| {
            let is_flaw = this.ins().icmp(IntCC::UnsignedLessThan, f, parent.least_f);
            this.return_on(is_flaw, DECLINED);
            this.write_child(parent, child, Vec::new(), write);
        });
    }

    /// Goes over the children once more, with what the moves did not cover, and closes up the gaps.
    pub fn sift_children(&mut self, parent: Parent, SecondPass { admission, estimate }: SecondPass) {
        let parent = Parent { course: Course { second_pass: None, ..parent.course }, ..parent };
        let (first, end) = (self.read_entry(parent.ledger, entry!(top)), self.code.use_var(parent.top));
        let cursor = self.variable(first);
        self.code.def_var(parent.top, first);
        let has_children = self.ins().icmp(IntCC::NotEqual, first, end);
        let sift = |this: &mut Self, record: Value| {
            let h = match estimate {
                Some(estimate) => {
                    this.return_if(estimate.fault, DECLINED);
                    Some(this.word(estimate.value))
                }
                None => (parent.course.gait.aim == Aim::GoalByEstimates).then(|| this.read_word(record, Word::H)),
            };
            let [by, g] = [Word::By, Word::G].map(|which| this.read_word(record, which));
            let position = this.code.use_var(parent.top);
            this.push_child(parent, Child { position, by, g, h, standing: Standing::Certain }, |_, _| {});
        };
        self.only_if(has_children, |this| {
            this.repeat(|this| {
                let record = this.code.use_var(cursor);
                let state = this.state_in(record);
                this.turn_to(state);
                this.return_if(admission.fault, DECLINED);
                if admission.value == Scalar::TRUE {
                    sift(this, record);
                } else {
                    let is_admitted = this.flag(admission.value);
                    this.only_if(is_admitted, |this| sift(this, record));
                }
                let next = this.record_after(record, 1);
                this.code.def_var(cursor, next);
                this.ins().icmp(IntCC::NotEqual, next, end)
            });
        });
    }

    /// It wraps where whole costs are too large, which makes a child seem nearer and so never drops it.
    pub fn cost_sum(&mut self, course: Course, left: Value, right: Value) -> Value {
        if course.has_real_costs { self.combine(Binary::RealAdd, left, right) } else { self.add(left, right) }
    }

    fn count_child(&mut self, parent: Parent, standing: Standing) {
        let one = match standing {
            Standing::Certain => self.constant(1),
            Standing::If(applies) => applies,
            Standing::Amends(amends) => self.not(amends),
        };
        let (count, one) = (self.code.use_var(parent.children), self.as_word(one));
        let count = self.add(count, one);
        self.code.def_var(parent.children, count);
    }

    /// Writes the child in any case, and keeps it where none of `conditions` is zero.
    fn write_child(
        &mut self,
        parent: Parent,
        child: Child,
        mut conditions: Vec<Value>,
        write: impl FnOnce(&mut Self, &mut Draft),
    ) {
        let h = child.h.unwrap_or_else(|| self.constant(0));
        let words = [(Word::G, child.g), (Word::H, h), (Word::By, child.by), (Word::Mark, parent.depth_of_children)];
        words.into_iter().for_each(|(which, value)| self.write_word(child.position, which, value));
        let mut draft = Draft::at(self.state_in(child.position));
        write(self, &mut draft);
        let Course { gait, second_pass, .. } = parent.course;
        if gait.checks_cycles && second_pass.is_none() && self.layout.words() <= WORDS_IN_REGISTERS {
            // The cycle check would find the move that undoes the last, but only after a branch that cannot be predicted.
            let words: Vec<Value> = (0..self.layout.words() as u32).map(|word| self.draft_word(&draft, word)).collect();
            let grandparent = self.record_after(parent.step, -1);
            conditions.push(self.difference(grandparent, &words));
        }
        self.store_draft(&mut draft);
        let next = self.record_after(child.position, 1);
        let top = conditions.into_iter().fold(next, |top, holds| self.ins().select(holds, top, child.position));
        self.code.def_var(parent.top, top);
    }
}
