//! Branches and loops, and what to compute ahead of them.

use super::emitter::{Emitter, Known, Marks};
use crate::model::graph::{NodeId, Op, Scalar};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{Block, InstBuilder, JumpTableData, Type, Value};
use rustc_hash::FxHashMap;

/// Work of this many operations is worth a branch that may be mispredicted.
pub(super) const WORTH_A_BRANCH: usize = 40;
/// A smaller node is computed again wherever it is needed.
const WORTH_SHARING: u32 = 12;

/// A computation that may end early, with a result.
pub(super) struct Shortcut {
    end: Block,
    /// Taken at the first way out.
    marks: Option<Marks>,
}

impl Emitter<'_> {
    pub fn return_value(&mut self, value: Value) {
        self.ins().return_(&[value]);
    }

    /// Returns `result` where `test` holds, which is seldom.
    pub fn return_if(&mut self, test: Scalar, result: i64) {
        if test != Scalar::FALSE {
            let flag = self.flag(test);
            self.return_on(flag, result);
        }
    }

    /// Returns `result` where `doubt` holds. All its alternatives have to be ruled out, and what they compute stays at hand.
    pub fn decline_if(&mut self, doubt: Scalar, result: i64) {
        self.is_eager = true;
        self.return_if(doubt, result);
        self.is_eager = false;
    }

    pub fn return_on(&mut self, flag: Value, result: i64) {
        let exit = *self.exits.entry(result).or_insert_with(|| self.code.create_block());
        self.jump_if(flag, exit);
    }

    /// Fills the blocks that return a seldom result, each of which first runs `farewell`.
    pub fn write_exits(&mut self, farewell: impl Fn(&mut Self)) {
        for (result, exit) in std::mem::take(&mut self.exits) {
            self.code.switch_to_block(exit);
            self.code.set_cold_block(exit);
            farewell(self);
            let result = self.constant(result);
            self.return_value(result);
        }
    }

    pub fn jump_if(&mut self, flag: Value, target: Block) {
        let stay = self.code.create_block();
        self.ins().brif(flag, target, &[], stay, &[]);
        self.code.switch_to_block(stay);
    }

    /// Runs `body` where `flag` is not zero.
    pub fn only_if(&mut self, flag: Value, body: impl FnOnce(&mut Self)) {
        let (inside, after) = (self.code.create_block(), self.code.create_block());
        self.ins().brif(flag, inside, &[], after, &[]);
        self.code.switch_to_block(inside);
        self.scope(body);
        self.ins().jump(after, &[]);
        self.code.switch_to_block(after);
    }

    /// Runs `body` once, and again as long as what it returns is not zero.
    pub fn repeat(&mut self, body: impl FnOnce(&mut Self) -> Value) {
        let (top, after) = (self.code.create_block(), self.code.create_block());
        self.ins().jump(top, &[]);
        self.code.switch_to_block(top);
        let goes_on = self.scope(body);
        self.ins().brif(goes_on, top, &[], after, &[]);
        self.code.switch_to_block(after);
    }

    /// Runs `body` with the counter of `level` at each of `0..count`. What `needs` holds that is the same in every round
    /// is computed before the first.
    pub fn count_up(&mut self, level: usize, count: Value, needs: &[Scalar], body: impl FnOnce(&mut Self, Value)) {
        let has_rounds = self.ins().icmp_imm_s(IntCC::SignedGreaterThan, count, 0);
        self.only_if(has_rounds, |this| {
            this.compute_invariants(level, needs);
            let zero = this.constant(0);
            let counter = this.variable(zero);
            this.repeat(|this| {
                let current = this.code.use_var(counter);
                let outer = this.counters[level].replace(current);
                body(this, current);
                this.counters[level] = outer;
                let next = this.ins().iadd_imm_s(current, 1);
                this.code.def_var(counter, next);
                this.ins().icmp(IntCC::SignedLessThan, next, count)
            });
            this.release([counter]);
        });
    }

    /// Runs `case` for the one of `0..count` that `index` names. Each must end its own block.
    pub fn branch(&mut self, index: Value, count: usize, mut case: impl FnMut(&mut Self, usize)) {
        let blocks: Vec<Block> = (0..count).map(|_| self.code.create_block()).collect();
        if let [zero, one] = blocks[..] {
            self.ins().brif(index, one, &[], zero, &[]);
        } else {
            let calls: Vec<_> = blocks.iter().map(|&block| self.code.func.dfg.block_call(block, &[])).collect();
            let table = self.code.create_jump_table(JumpTableData::new(calls[count - 1], &calls[..count - 1]));
            let index = self.as_word(index);
            let index = self.ins().ireduce(I32, index);
            self.ins().br_table(index, table);
        }
        for (position, block) in blocks.into_iter().enumerate() {
            self.code.switch_to_block(block);
            self.scope(|this| case(this, position));
        }
    }

    pub fn shortcut(&mut self, result: Type) -> Shortcut {
        let end = self.code.create_block();
        self.code.append_block_param(end, result);
        Shortcut { end, marks: None }
    }

    /// Ends the computation with `result` where `flag` is not zero.
    pub fn leave_if(&mut self, shortcut: &mut Shortcut, flag: Value, result: Value) {
        let onward = self.code.create_block();
        self.ins().brif(flag, shortcut.end, &[result.into()], onward, &[]);
        self.code.switch_to_block(onward);
        shortcut.marks.get_or_insert(self.marks());
    }

    /// Ends the current block, and the computation with `result`.
    pub fn leave(&mut self, shortcut: &Shortcut, result: Value) {
        self.ins().jump(shortcut.end, &[result.into()]);
    }

    /// Goes on from where every way out leads, and returns the result.
    pub fn rejoin(&mut self, shortcut: Shortcut) -> Value {
        self.code.switch_to_block(shortcut.end);
        shortcut.marks.into_iter().for_each(|marks| self.forget_since(marks));
        self.code.block_params(shortcut.end)[0]
    }

    /// The result, which is `last` if no way out was taken.
    pub fn conclude(&mut self, shortcut: Shortcut, last: Value) -> Value {
        if shortcut.marks.is_none() {
            return last;
        }
        self.leave(&shortcut, last);
        self.rejoin(shortcut)
    }

    pub fn may_branch(&self) -> bool {
        self.nodes_left > 0 && !self.is_eager
    }

    pub fn is_known(&self, node: NodeId) -> bool {
        self.known.get(Known::Node(node)).is_some()
    }

    /// Roughly the operations that computing `scalars` here would take, counted no further than is worth a branch.
    pub fn weight(&self, scalars: impl IntoIterator<Item = Scalar>) -> usize {
        let mut weight = 0;
        for node in self.graph.reachable(scalars, |node| !self.is_known(node)) {
            weight += match self.graph.op(node) {
                Op::Fold { .. } => WORTH_A_BRANCH,
                op => op.operands().take(WORTH_A_BRANCH).count().max(1),
            };
            if weight >= WORTH_A_BRANCH {
                break;
            }
        }
        weight
    }

    /// Computes the large nodes that more than one of `users` needs.
    pub fn compute_shared(&mut self, users: impl Iterator<Item = impl Iterator<Item = Scalar>>) {
        let (mut owners, mut shared) = (FxHashMap::default(), Vec::new());
        for (user, scalars) in users.enumerate() {
            let mut pending: Vec<NodeId> = scalars.filter_map(Scalar::node).collect();
            while let Some(node) = pending.pop() {
                let info = self.graph.info(node);
                if info.size < WORTH_SHARING || self.is_known(node) {
                    continue;
                }
                match owners.insert(node, user) {
                    None => pending.extend(self.graph.op(node).operands().filter_map(Scalar::node)),
                    Some(owner) if owner != user && info.counters == 0 => shared.push(node),
                    Some(_) => {}
                }
            }
        }
        shared.into_iter().for_each(|node| _ = self.value(node.into()));
    }

    /// Since this takes every closed loop out of the loops around it, no counter is ever bound twice at once.
    fn compute_invariants(&mut self, level: usize, needs: &[Scalar]) {
        let varies = |node: NodeId| self.graph.info(node).counters >> level != 0;
        let inner = self.graph.reachable(needs.iter().copied(), varies).flat_map(|node| self.graph.op(node).operands());
        let invariants: Vec<NodeId> =
            inner.chain(needs.iter().copied()).filter_map(Scalar::node).filter(|&node| !varies(node)).collect();
        invariants.into_iter().for_each(|node| _ = self.value(node.into()));
    }
}
