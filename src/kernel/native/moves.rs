//! Code for a plan. As a function of its own, it returns twice the number of successors, plus one at a goal.

use super::control::WORTH_A_BRANCH;
use super::emitter::{Emitter, Parameters};
use super::output::{Columns, Offer, Output, Sink, Standing};
use crate::kernel::plan::{Attempt, Block, Coverage, Cube, Gated, Leaf, Run, gated};
use crate::model::graph::Scalar;
use cranelift_codegen::ir::{InstBuilder, Value};

pub(super) const AT_GOAL: i64 = 1;
pub(super) const DECLINED: i64 = -1;
pub(super) const NEEDS_ROOM: i64 = -2;

/// Up to this many moves in a row are each written out whether they apply or not, if that is cheap.
const MOST_WITHOUT_BRANCHES: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    /// Writes the successor in any case if that is cheap, and counts it if the move applies.
    Eager,
    Branching,
}

impl Emitter<'_> {
    pub fn moves(
        &mut self,
        root: &Block,
        parameters: &Parameters,
        reserved: usize,
        stops_at_goal: bool,
        coverage: Coverage,
    ) {
        let &[state, states, moves, costs, estimates, estimate, room] = parameters else {
            unreachable!("there are seven")
        };
        self.turn_to(state);
        let zero = self.constant(0);
        let end = self.variable(zero);
        let sink = Sink::Columns(Columns { states, moves, costs, estimates, room });
        self.block(
            root,
            Output { end, reserved, estimate: coverage.estimates.then_some(estimate), sink },
            stops_at_goal,
        );
    }

    pub fn block(&mut self, block: &Block, out: Output, stops_at_goal: bool) {
        match block {
            Block::Leaf(leaf) => self.leaf(leaf, out, stops_at_goal),
            Block::Branch { pivot, cases } => {
                let value = self.word((*pivot).into());
                let index = self.affine(value, 1, self.graph.info(*pivot).range.low.wrapping_neg());
                self.branch(index, cases.len(), |this, case| this.block(&cases[case], out, stops_at_goal));
            }
        }
    }

    fn leaf(&mut self, leaf: &Leaf, out: Output, stops_at_goal: bool) {
        // These come first, since a goal or a guard often asks what they have answered.
        let sieves: Vec<Vec<Value>> = (leaf.runs.iter())
            .map(|run| {
                if let Run::Tabled(moves) = run {
                    self.sift_rows(moves, &[leaf.goal, leaf.move_doubt])
                } else {
                    Vec::new()
                }
            })
            .collect();
        self.return_if(leaf.goal_doubt, DECLINED);
        let mut is_goal = None;
        match out.sink {
            Sink::Stack(parent) => self.pass_unless_ending(parent, leaf.goal),
            Sink::Columns(_) if stops_at_goal => self.return_if(leaf.goal, AT_GOAL),
            Sink::Columns(_) => is_goal = (leaf.goal != Scalar::FALSE).then(|| self.word(leaf.goal)),
        }
        self.decline_if(leaf.move_doubt, DECLINED);
        if let (Sink::Stack(parent), [Run::Tabled(moves)]) = (out.sink, &leaf.runs[..]) {
            self.count_if_leaves(parent, |this| this.count_tabled(moves, sieves[0].clone()));
        }
        for (run, sieve) in leaf.runs.iter().zip(sieves) {
            match run {
                Run::Coded(attempts) => self.behind_gates(attempts, out),
                Run::Tabled(moves) => self.tabled(moves, sieve, out),
            }
        }
        if let Sink::Stack(parent) = out.sink {
            self.ins().jump(parent.expanded, &[]);
            return;
        }
        let len = self.code.use_var(out.end);
        let doubled = self.affine(len, 2, 0);
        let result = is_goal.map_or(doubled, |is_goal| {
            let bit = self.ins().band_imm_s(is_goal, 1);
            self.ins().bor(doubled, bit)
        });
        self.return_value(result);
    }

    fn behind_gates(&mut self, all: &[Attempt], out: Output) {
        for Gated { gate, attempts } in gated(&mut self.graph, all) {
            if gate == Scalar::TRUE {
                self.coded(&all[attempts], out);
            } else {
                let is_open = self.flag(gate);
                self.only_if(is_open, |this| this.coded(&all[attempts], out));
            }
        }
    }

    fn coded(&mut self, attempts: &[Attempt], out: Output) {
        self.compute_shared(attempts.iter().map(Attempt::scalars));
        let is_long = attempts.len() > MOST_WITHOUT_BRANCHES;
        if is_long && attempts.iter().all(|attempt| attempt.loops.is_empty()) && self.dispatch(attempts, out).is_some()
        {
            return;
        }
        for attempt in attempts {
            let by = self.constant(attempt.first_move.0.into());
            self.instances(attempt, 0, by, if is_long { Manner::Branching } else { Manner::Eager }, out);
        }
    }

    /// Sifts the attempts by their tests on single cells, and jumps to each that passes, unless few have such tests.
    fn dispatch(&mut self, attempts: &[Attempt], out: Output) -> Option<()> {
        let (cubes, others): (Vec<Cube>, Vec<Vec<Scalar>>) = (attempts.iter())
            .map(|attempt| {
                let tests = self.graph.all_conjuncts(attempt.guard.value);
                Cube::among(&mut self.graph, tests)
            })
            .unzip();
        if 2 * cubes.iter().filter(|&&cube| cube == Cube::ALWAYS).count() > cubes.len() {
            return None;
        }
        let words = self.many_bits(&cubes);
        self.each_bit(&words, |this, position| {
            let after = this.code.create_block();
            this.branch(position, attempts.len(), |this, position| {
                let (attempt, guard) = (&attempts[position], this.graph.all(others[position].iter().copied()));
                let by = this.constant(attempt.first_move.0.into());
                this.attempt(attempt, guard, by, Manner::Eager, out);
                this.ins().jump(after, &[]);
            });
            this.code.switch_to_block(after);
        });
        Some(())
    }

    /// The attempt's loops from `level` in.
    fn instances(&mut self, attempt: &Attempt, level: usize, by: Value, manner: Manner, out: Output) {
        let Some(parameter) = attempt.loops.get(level) else {
            if level > 0 {
                let fault = attempt.fault(&mut self.graph);
                self.return_if(fault, DECLINED);
            }
            return self.attempt(attempt, attempt.guard.value, by, manner, out);
        };
        self.return_if(parameter.count.fault, DECLINED);
        let count = self.word(parameter.count.value);
        let faults = attempt.loops.iter().map(|inner| inner.count.fault).chain([attempt.fault(&mut self.graph)]);
        let needs: Vec<Scalar> = attempt.scalars().chain(faults).collect();
        self.count_up(level, count, &needs, |this, mut counter| {
            if let Sink::Stack(_) = out.sink {
                // The first is pushed last.
                let last = this.affine(count, 1, -1);
                counter = this.ins().isub(last, counter);
                this.counters[level] = Some(counter);
            }
            let step = this.affine(counter, parameter.stride.into(), 0);
            let by = this.ins().iadd(by, step);
            this.instances(attempt, level + 1, by, Manner::Branching, out);
        });
    }

    fn attempt(&mut self, attempt: &Attempt, guard: Scalar, by: Value, manner: Manner, out: Output) {
        match guard {
            Scalar::FALSE => return,
            Scalar::TRUE => return self.successor(attempt, by, Standing::Certain, out),
            _ => {}
        }
        let applies = self.flag(guard);
        let weight = self.weight(attempt.results()) + self.layout.words() + attempt.writes.len();
        if manner == Manner::Eager && weight < WORTH_A_BRANCH {
            return self.successor(attempt, by, Standing::If(applies), out);
        }
        self.only_if(applies, |this| this.successor(attempt, by, Standing::Certain, out));
    }

    fn successor(&mut self, attempt: &Attempt, by: Value, standing: Standing, out: Output) {
        if !attempt.loops.is_empty() {
            let is_full = self.is_full(out);
            self.return_on(is_full, NEEDS_ROOM);
        }
        let (cost, position) = (self.word(attempt.cost.value), self.code.use_var(out.end));
        let estimate = out.estimate.map(|of_state| {
            let change = self.word(attempt.estimate_change);
            self.add(of_state, change)
        });
        let offer = Offer { position, by, cost, estimate, standing };
        self.offer(out, offer, |this, draft| this.write_successor(draft, &attempt.writes));
    }
}
