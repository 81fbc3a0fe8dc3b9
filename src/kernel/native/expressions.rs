//! Code for each kind of node.

use super::control::WORTH_A_BRANCH;
use super::emitter::{Emitter, Known};
use crate::model::graph::{NodeId, Op, Range, Reduction, Scalar};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};

/// Among more options, a jump is quicker than computing all.
const MOST_SELECTED: usize = 4;

impl Emitter<'_> {
    /// A flag, a word or a real, whichever came handy.
    pub fn value(&mut self, scalar: Scalar) -> Value {
        match scalar {
            Scalar::Const(value) => self.constant(value),
            Scalar::Node(node) => {
                self.remembered(Known::Node(node), |this| crate::limits::with_stack(|| this.compute(node)))
            }
        }
    }

    fn compute(&mut self, node: NodeId) -> Value {
        self.nodes_left -= 1;
        match self.graph.op(node).clone() {
            Op::Cell { cell, codes } => self.read(cell, codes),
            Op::Counter { level, .. } => self.counters[usize::from(level)].expect("a counter is read inside its loop"),
            Op::Mobility => self.mobility.expect("only a game's late rules read the mobility"),
            Op::Lookup { table, first, index } => self.lookup(table, first, index),
            Op::Search { table, key } => self.search(table, key),
            Op::Unary(op, operand) => self.unary(op, operand),
            Op::Binary(op, left, right) => self.binary(op, left, right),
            Op::All(tests) => self.all(&tests),
            Op::FirstTrue(tests) => self.first_true(&tests),
            Op::Sum(terms) => self.sum(&terms),
            Op::Switch { index, options } => self.switch(node, index, &options),
            Op::Fold { reduction, level, count, body } => self.fold(reduction, level.into(), count, body),
        }
    }

    fn switch(&mut self, node: NodeId, index: Scalar, options: &[Scalar]) -> Value {
        let is_heavy = self.may_branch() && self.weight(options.iter().copied()) >= WORTH_A_BRANCH;
        if is_heavy
            && self.graph.info(node).range == Range::BOOL
            && let Some(cubes) = self.cubes.of(&mut self.graph, node.into()).filter(|cubes| cubes.len() <= 64)
        {
            return self.any_of(&cubes);
        }
        let index = self.value(index);
        if !is_heavy && options.len() <= MOST_SELECTED {
            let first = self.word(options[0]);
            return (1..).zip(&options[1..]).fold(first, |earlier, (position, &option)| {
                let option = self.word(option);
                let is_chosen = if options.len() == 2 { index } else { self.is_equal_to(index, position) };
                self.ins().select(is_chosen, option, earlier)
            });
        }
        if !self.may_branch() {
            options.iter().for_each(|&option| _ = self.value(option));
        }
        let choice = self.shortcut(I64);
        self.branch(index, options.len(), |this, position| {
            let option = this.word(options[position]);
            this.leave(&choice, option);
        });
        self.rejoin(choice)
    }

    pub fn is_equal_to(&mut self, value: Value, constant: i64) -> Value {
        let word = self.as_word(value);
        self.ins().icmp_imm_s(IntCC::Equal, word, constant)
    }

    fn fold(&mut self, reduction: Reduction, level: usize, count: Scalar, body: Scalar) -> Value {
        let count = self.word(count);
        let Some(combiner) = reduction.combiner() else {
            let search = self.shortcut(I64);
            self.count_up(level, count, &[body], |this, counter| {
                let holds = this.flag(body);
                this.only_if(holds, |this| {
                    this.leave(&search, counter);
                    let unreachable = this.code.create_block();
                    this.code.switch_to_block(unreachable);
                });
            });
            self.leave(&search, count);
            return self.rejoin(search);
        };
        let nothing = self.constant(reduction.of_nothing(0));
        let total = self.variable(nothing);
        self.count_up(level, count, &[body], |this, _| {
            let (so_far, term) = (this.code.use_var(total), this.word(body));
            let combined = this.combine(combiner, so_far, term);
            this.code.def_var(total, combined);
        });
        self.release([total]);
        self.code.use_var(total)
    }
}
