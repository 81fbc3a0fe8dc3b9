//! Code for tabled moves: one bit for each row, and one loop over the bits that are set.

use super::emitter::{Emitter, Known};
use super::output::{Offer, Output, Standing};
use super::tables::{Address, CONSTANT};
use crate::kernel::plan::{Cube, Tabled};
use crate::model::graph::Scalar;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, StackSlotData, StackSlotKind, Value};
use cranelift_frontend::Variable;
use std::collections::{BTreeMap, BTreeSet};

/// A row's record is its move, its cost, and for each word that any row changes the bits to keep and to set.
const HEADER_WORDS: usize = 2;

impl Emitter<'_> {
    /// Bit `n` of the words says whether the n-th of all the rows holds. If there are bits to spare, the same lookups answer
    /// those of `questions` that are a cube or deny one.
    pub fn sift_rows(&mut self, moves: &[Tabled], questions: &[Scalar]) -> Vec<Value> {
        let mut cubes: Vec<Cube> = moves.iter().flat_map(|tabled| &tabled.rows).map(|row| row.cube).collect();
        let rows = cubes.len();
        if rows + questions.len() > 64 {
            return self.many_bits(&cubes);
        }
        let mut riders = Vec::new();
        for node in questions.iter().filter_map(|question| question.node()) {
            let test = self.graph.negated(node.into()).unwrap_or(node.into());
            if let (Some(node), Some(cube)) = (test.node(), self.cubes.single(&mut self.graph, test)) {
                let prices = self.prices(&[cube]);
                if prices.sifted < prices.direct {
                    riders.push(node);
                    cubes.push(cube);
                }
            }
        }
        let word = self.bits(&cubes);
        if riders.is_empty() {
            return vec![word];
        }
        for (position, node) in (rows..).zip(riders) {
            let bit = self.ins().band_imm_s(word, 1 << position);
            let holds = self.ins().icmp_imm_s(IntCC::NotEqual, bit, 0);
            self.known.insert(Known::Node(node), holds);
        }
        vec![self.ins().band_imm_s(word, !(-1 << rows))]
    }

    pub fn tabled(&mut self, moves: &[Tabled], mut sieve: Vec<Value>, out: Output) {
        self.close_gates(moves, &mut sieve);
        let stores = moves.iter().flat_map(|tabled| &tabled.rows).flat_map(|row| &row.stores);
        let changed: BTreeSet<u32> = stores.map(|store| self.layout.field(store.cell).word).collect();
        let changed: Vec<u32> = changed.into_iter().collect();
        let records = self.tables.add_words(&self.records(moves, &changed));

        // A row that follows another of its move goes on with that one's successor.
        let has_sequels = moves.iter().any(|tabled| tabled.rows.len() > 1);
        let none = self.constant(-1);
        let (last_move, last_position) = (self.variable(none), self.variable(none));
        let last_words: Vec<Variable> = changed.iter().map(|_| self.variable(none)).collect();

        self.each_bit(&sieve, |this, row| {
            let Address { base, offset } = this.table_element(records, row, 8 * (HEADER_WORDS + 2 * changed.len()));
            let part =
                |this: &mut Self, position: usize| this.ins().load(I64, CONSTANT, base, offset + 8 * position as i32);
            let (by, end) = (part(this, 0), this.code.use_var(out.end));
            let cost = match moves {
                [first, rest @ ..] if rest.iter().all(|tabled| tabled.cost == first.cost) => this.constant(first.cost),
                _ => part(this, 1),
            };
            let is_sequel = has_sequels.then(|| {
                let last = this.code.use_var(last_move);
                this.code.def_var(last_move, by);
                this.ins().icmp(IntCC::Equal, by, last)
            });
            let resumed = |this: &mut Self, last: Variable, fresh: Value| {
                is_sequel.map_or(fresh, |is_sequel| {
                    let last = this.code.use_var(last);
                    this.ins().select(is_sequel, last, fresh)
                })
            };
            let position = resumed(this, last_position, end);
            this.code.def_var(last_position, position);
            let standing = is_sequel.map_or(Standing::Certain, Standing::Amends);
            this.offer(out, Offer { position, by, cost, estimate: None, standing }, |this, draft| {
                for (column, (&word, &last)) in changed.iter().zip(&last_words).enumerate() {
                    let fresh = this.state_word(word);
                    let (old, keep) = (resumed(this, last, fresh), part(this, HEADER_WORDS + 2 * column));
                    let (kept, set) = (this.ins().band(old, keep), part(this, HEADER_WORDS + 2 * column + 1));
                    let value = this.ins().bor(kept, set);
                    this.code.def_var(last, value);
                    draft.set(word, value);
                }
            });
        });
        self.release(last_words.into_iter().chain([last_move, last_position]));
    }

    /// How many of the moves apply.
    pub fn count_tabled(&mut self, moves: &[Tabled], mut sieve: Vec<Value>) -> Value {
        self.close_gates(moves, &mut sieve);
        // Adding ones to all but the last bit of a move's rows carries into that bit, if any is set.
        let mut lasts = vec![0u64; sieve.len()];
        let mut end = 0;
        for tabled in moves {
            end += tabled.rows.len();
            lasts[(end - 1) / 64] |= 1 << ((end - 1) % 64);
        }
        let [mut count, mut carry] = [self.constant(0); 2];
        for (word, lasts) in sieve.into_iter().zip(lasts) {
            let word = self.ins().bor(word, carry);
            let earlier = self.ins().band_imm_s(word, !lasts as i64);
            let sum = self.ins().iadd_imm_s(earlier, !lasts as i64);
            let overflows = self.ins().icmp(IntCC::UnsignedLessThan, sum, earlier);
            carry = self.as_word(overflows);
            let any = self.ins().bor(sum, word);
            let applying = self.ins().band_imm_s(any, lasts as i64);
            let in_word = self.ins().popcnt(applying);
            count = self.add(count, in_word);
        }
        count
    }

    /// Runs `body` with the position of each set bit, in order. Several words share one loop, whose end is then the only
    /// branch to be mispredicted.
    pub fn each_bit(&mut self, words: &[Value], body: impl FnOnce(&mut Self, Value)) {
        let is_listed = words.len() != 1;
        let entry = |this: &mut Self, list: Value, offset: i32| {
            [offset, offset + 8].map(|offset| this.ins().load(I64, MemFlagsData::trusted(), list, offset))
        };
        let starts @ [first, ..] = if is_listed {
            let list = self.list_words(words);
            let [first, first_base] = entry(self, list, 0);
            [first, first_base, list]
        } else {
            [words[0]; 3]
        };
        let variables @ [bits, base, cursor] = starts.map(|start| self.variable(start));
        self.only_if(first, |this| {
            this.repeat(|this| {
                let current = this.code.use_var(bits);
                let (mut position, below) = (this.ins().ctz(current), this.ins().iadd_imm_s(current, -1));
                let mut rest = this.ins().band(current, below);
                if is_listed {
                    let (old_base, old_cursor) = (this.code.use_var(base), this.code.use_var(cursor));
                    position = this.ins().iadd(position, old_base);
                    let ([next, next_base], next_cursor) =
                        (entry(this, old_cursor, 16), this.affine(old_cursor, 1, 16));
                    let (new_base, new_cursor) = (
                        this.ins().select(rest, old_base, next_base),
                        this.ins().select(rest, old_cursor, next_cursor),
                    );
                    this.code.def_var(base, new_base);
                    this.code.def_var(cursor, new_cursor);
                    rest = this.ins().select(rest, rest, next);
                }
                this.code.def_var(bits, rest);
                body(this, position);
                rest
            });
        });
        self.release(variables);
    }

    /// Lists on the stack each word that is not zero, with the position of its first bit, and then a zero.
    fn list_words(&mut self, words: &[Value]) -> Value {
        let size = 16 * (words.len() as u32 + 1);
        let slot = self.code.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, size, 3));
        let list = self.ins().stack_addr(I64, slot, 0);
        let (mut end, zero) = (list, self.constant(0));
        for (number, &word) in (0..).zip(words) {
            let base = self.constant(64 * number);
            self.ins().store(MemFlagsData::trusted(), word, end, 0);
            self.ins().store(MemFlagsData::trusted(), base, end, 8);
            let next = self.ins().iadd_imm_s(end, 16);
            end = self.ins().select(word, next, end);
        }
        self.ins().store(MemFlagsData::trusted(), zero, end, 0);
        list
    }

    /// Clears the bits of the moves whose gates do not hold.
    fn close_gates(&mut self, moves: &[Tabled], sieve: &mut [Value]) {
        let mut masks: BTreeMap<(Scalar, usize), u64> = BTreeMap::new();
        let gates = moves.iter().flat_map(|tabled| tabled.rows.iter().map(|_| tabled.gate));
        for (row, gate) in gates.enumerate().filter(|&(_, gate)| gate != Scalar::TRUE) {
            *masks.entry((gate, row / 64)).or_default() |= 1 << (row % 64);
        }
        for ((gate, word), mask) in masks {
            let (is_open, without) = (self.flag(gate), self.ins().band_imm_s(sieve[word], !mask as i64));
            sieve[word] = self.ins().select(is_open, sieve[word], without);
        }
    }

    fn records(&self, moves: &[Tabled], changed: &[u32]) -> Vec<u64> {
        let mut records = Vec::new();
        for (tabled, row) in moves.iter().flat_map(|tabled| tabled.rows.iter().map(move |row| (tabled, row))) {
            records.extend([u64::from(tabled.by.0), tabled.cost as u64]);
            for &word in changed {
                let (mut keep, mut set) = (u64::MAX, 0);
                for store in &row.stores {
                    let field = self.layout.field(store.cell);
                    if field.word == word {
                        keep &= !field.mask();
                        set = set & !field.mask() | (store.code as u64) << field.shift;
                    }
                }
                records.extend([keep, set]);
            }
        }
        records
    }
}
