//! Code for the loop of a depth-first walk: take a node from the stack, put it on the path, and push its children.
//!
//! The function returns [`RESTING`] between two nodes. Any other result leaves the last node on the path, and the stack
//! without any of its children.

use super::children::Parent;
use super::emitter::Emitter;
use super::ledger::entry;
use super::moves::{AT_GOAL, DECLINED};
use super::output::{Output, Sink};
use crate::kernel::plan::{Block as Moves, Course, Coverage};
use crate::model::graph::Scalar;
use crate::search::{Aim, Word};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I8;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, StackSlot, Value};
use cranelift_frontend::Variable;

pub(super) const RESTING: i64 = 0;

/// What is the same for every node.
#[derive(Clone, Copy)]
struct Loop {
    course: Course,
    ledger: StackSlot,
    top: Variable,
    next: Block,
}

impl Emitter<'_> {
    pub fn descent(&mut self, address: Value, moves: &Moves, course: Course, coverage: Coverage, reserved: usize) {
        let (ledger, next) = (self.open_ledger(address), self.code.create_block());
        let first_top = self.read_entry(ledger, entry!(top));
        let top = self.variable(first_top);
        let each = Loop { course, ledger, top, next };
        self.ins().jump(next, &[]);

        self.code.switch_to_block(next);
        let parent = self.scope(|this| {
            let parent = this.enter(each, reserved);
            let estimate = coverage.estimates.then_some(parent.h);
            this.block(moves, Output { end: top, reserved, estimate, sink: Sink::Stack(parent) }, true);
            parent
        });

        self.code.switch_to_block(parent.expanded);
        course.second_pass.into_iter().for_each(|pass| self.sift_children(parent, pass));
        self.tally(each, parent);

        self.code.switch_to_block(parent.at_goal);
        // The end of a game is a node without children.
        if course.gait.aim == Aim::Leaves {
            self.spend_fuel(each)
        } else {
            self.pass_goal(each, parent)
        }

        self.code.switch_to_block(parent.cut_off);
        let yes = self.constant(1);
        self.write_entry(ledger, entry!(tally.cut_by_depth), yes);
        self.ins().jump(next, &[]);

        self.write_exits(|this| this.close_ledger(ledger, address));
    }

    /// Goes on only with a node that is no goal, and lies above the greatest depth.
    pub fn pass_unless_ending(&mut self, parent: Parent, goal: Scalar) {
        if goal != Scalar::FALSE {
            let is_goal = self.flag(goal);
            self.jump_if(is_goal, parent.at_goal);
        }
        if parent.course.gait.aim != Aim::Leaves {
            let max_depth = self.read_entry(parent.ledger, entry!(terms.max_depth));
            let is_too_deep = self.ins().icmp(IntCC::UnsignedGreaterThan, parent.depth_of_children, max_depth);
            self.jump_if(is_too_deep, parent.cut_off);
        }
    }

    /// Ends the expansion with the `count` of the children, if that is all that is wanted of them.
    pub fn count_if_leaves(&mut self, parent: Parent, count: impl FnOnce(&mut Self) -> Value) {
        if parent.course.gait.aim == Aim::Leaves && parent.course.second_pass.is_none() {
            let (are_leaves, counting) = (self.are_leaves(parent), self.code.create_block());
            let onward = self.code.create_block();
            self.ins().brif(are_leaves, counting, &[], onward, &[]);
            self.code.switch_to_block(counting);
            let count = self.scope(count);
            self.code.def_var(parent.children, count);
            self.ins().jump(parent.expanded, &[]);
            self.code.switch_to_block(onward);
        }
    }

    fn are_leaves(&mut self, parent: Parent) -> Value {
        let max_depth = self.read_entry(parent.ledger, entry!(terms.max_depth));
        self.ins().icmp(IntCC::Equal, parent.depth_of_children, max_depth)
    }

    /// Moves the next node to the end of the path, and goes on if it is new there and near enough.
    fn enter(&mut self, each: Loop, reserved: usize) -> Parent {
        let Loop { course, ledger, top, next } = each;
        let (node, depth) = self.pop(each, reserved);
        let is_informed = course.gait.aim == Aim::GoalByEstimates;
        let (words, number) = (self.read_state(node), self.affine(depth, 1, 1));
        let steps = self.read_entry(ledger, entry!(steps));
        let slot = if course.gait.checks_cycles {
            self.claim_slot(ledger, steps, number, &words, next)
        } else {
            self.constant(0)
        };

        let step = self.record_at(steps, number);
        let [g, by] = [Word::G, Word::By].map(|which| self.read_word(node, which));
        let h = if is_informed { self.read_word(node, Word::H) } else { self.constant(0) };
        for (which, value) in [(Word::G, g), (Word::H, h), (Word::By, by), (Word::Mark, slot)] {
            self.write_word(step, which, value);
        }
        // The children will overwrite the node, so the state is read from the trail.
        let state = self.state_in(step);
        self.write_state(state, &words);
        self.turn_to_words(state, &words);

        let max_f = self.read_entry(ledger, entry!(terms.max_f));
        let f = if is_informed { self.cost_sum(course, g, h) } else { g };
        let is_beyond = self.ins().icmp(IntCC::UnsignedGreaterThan, f, max_f);
        self.return_on(is_beyond, DECLINED);
        let mut least_f = f;
        if is_informed {
            if !course.has_real_costs {
                let has_wrapped = self.ins().icmp(IntCC::UnsignedGreaterThan, h, f);
                self.return_on(has_wrapped, DECLINED);
            }
            let minds_flaws = self.read_entry(ledger, entry!(terms.minds_flaws));
            least_f = self.ins().band(f, minds_flaws);
        }
        self.pass_within_cost(each, g);
        let (none, depth_of_children) = (self.constant(0), number);
        let children = self.variable(none);
        let [at_goal, cut_off, expanded] = [(); 3].map(|()| self.code.create_block());
        Parent { course, ledger, top, children, step, g, h, least_f, depth_of_children, at_goal, cut_off, expanded }
    }

    fn pass_within_cost(&mut self, Loop { ledger, next, .. }: Loop, g: Value) {
        let max_g = self.read_entry(ledger, entry!(terms.max_g));
        let is_too_dear = self.ins().icmp(IntCC::UnsignedGreaterThan, g, max_g);
        let [too_dear, within] = [(); 2].map(|()| self.code.create_block());
        self.ins().brif(is_too_dear, too_dear, &[], within, &[]);

        self.code.switch_to_block(too_dear);
        self.code.set_cold_block(too_dear);
        let silent_g = self.read_entry(ledger, entry!(terms.silent_g));
        let is_news = self.ins().icmp(IntCC::UnsignedLessThanOrEqual, g, silent_g);
        self.return_on(is_news, DECLINED);
        self.ins().jump(next, &[]);
        self.code.switch_to_block(within);
    }

    /// The address and the depth of the top node, if there is one and both the stack and the trail have room.
    fn pop(&mut self, Loop { ledger, top, .. }: Loop, reserved: usize) -> (Value, Value) {
        let (above, bottom) = (self.code.use_var(top), self.read_entry(ledger, entry!(bottom)));
        let is_empty = self.ins().icmp(IntCC::Equal, above, bottom);
        self.return_on(is_empty, RESTING);
        let is_full = self.lacks_room(ledger, above, reserved);
        self.return_on(is_full, RESTING);
        let node = self.record_before(above);
        let (depth, too_deep) = (self.read_word(node, Word::Mark), self.read_entry(ledger, entry!(too_deep)));
        let is_too_deep = self.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, depth, too_deep);
        self.return_on(is_too_deep, RESTING);
        self.code.def_var(top, node);
        self.write_entry(ledger, entry!(top), node);
        self.write_entry(ledger, entry!(tally.depth), depth);
        (node, depth)
    }

    /// Notes the goal's state and goes on, if the walk has left room for that.
    fn pass_goal(&mut self, Loop { ledger, next, .. }: Loop, parent: Parent) {
        let [noted, room] = [entry!(tally.goal_words), entry!(terms.goal_words)].map(|it| self.read_entry(ledger, it));
        let is_full = self.ins().icmp(IntCC::Equal, noted, room);
        self.return_on(is_full, AT_GOAL);
        let (goals, words) = (self.read_entry(ledger, entry!(goals)), self.read_state(parent.step));
        let address = self.element(goals, noted, 8);
        self.write_state(address, &words);
        let count = self.constant(words.len() as i64);
        self.add_to_entry(ledger, entry!(tally.goal_words), count);
        self.ins().jump(next, &[]);
    }

    fn tally(&mut self, each @ Loop { course, ledger, top, .. }: Loop, parent: Parent) {
        let children = self.code.use_var(parent.children);
        if course.declines_stuck {
            let is_stuck = self.is_equal_to(children, 0);
            self.return_on(is_stuck, DECLINED);
        }
        self.add_to_entry(ledger, entry!(tally.generated), children);
        if course.gait.aim == Aim::Leaves {
            let are_leaves = self.are_leaves(parent);
            self.only_if(are_leaves, |this| {
                this.add_to_entry(ledger, entry!(tally.leaves), children);
                let without = this.read_entry(ledger, entry!(top));
                this.code.def_var(top, without);
            });
        }
        self.spend_fuel(each);
    }

    /// Counts an expansion, and goes on to the next node unless it is time to stop.
    fn spend_fuel(&mut self, Loop { ledger, top, next, .. }: Loop) {
        let (last_top, spent) = (self.code.use_var(top), self.constant(-1));
        self.write_entry(ledger, entry!(top), last_top);
        let fuel = self.add_to_entry(ledger, entry!(tally.fuel), spent);
        let is_spent = self.is_equal_to(fuel, 0);
        self.return_on(is_spent, RESTING);
        let alarm = self.read_entry(ledger, entry!(alarm));
        let is_ringing = self.ins().atomic_load(I8, MemFlagsData::trusted(), alarm);
        self.return_on(is_ringing, RESTING);
        self.ins().jump(next, &[]);
    }
}
