//! Code that reads cells.

use super::emitter::{Emitter, Known, WORDS_IN_REGISTERS};
use crate::model::graph::{Range, Scalar};
use crate::model::{CellId, Field};
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};

/// Where a cell lies that depends on the state.
pub(super) struct Roaming {
    /// Of its lowest bit, counted through the whole state. Shifts ignore all but the low six bits.
    pub position: Value,
    /// The word, if it is always the same.
    pub word: Option<u32>,
}

impl Emitter<'_> {
    /// From here on the state is the one at `address`. Nothing of another may be at hand.
    pub fn turn_to(&mut self, address: Value) {
        self.state = address;
        if self.layout.words() <= WORDS_IN_REGISTERS {
            (0..self.layout.words() as u32).for_each(|word| _ = self.state_word(word));
        }
    }

    /// As [`turn_to`](Self::turn_to), for a state whose words have been loaded.
    pub fn turn_to_words(&mut self, address: Value, words: &[Value]) {
        self.is_state_fresh = words.len() <= WORDS_IN_REGISTERS;
        if self.is_state_fresh {
            (0..).zip(words).for_each(|(word, &value)| self.known.insert(Known::StateWord(word), value));
        }
        self.turn_to(address);
    }

    pub fn state_word(&mut self, word: u32) -> Value {
        self.remembered(Known::StateWord(word), |this| {
            let state = this.state;
            this.ins().load(I64, MemFlagsData::trusted(), state, 8 * word as i32)
        })
    }

    pub fn field(&mut self, field: Field) -> Value {
        self.remembered(Known::Field(field), |this| {
            if field.is_byte() && !this.is_state_fresh && cfg!(target_endian = "little") {
                let state = this.state;
                return this.ins().uload8(
                    I64,
                    MemFlagsData::trusted(),
                    state,
                    8 * field.word as i32 + i32::from(field.shift / 8),
                );
            }
            let word = this.state_word(field.word);
            // Unlike a shift and a mask, a rotation and a widening need no copy of the word on x86-64.
            let shifted = if field.shift == 0 { word } else { this.ins().rotr_imm_s(word, i64::from(field.shift)) };
            if field.bits == 8 {
                let byte = this.ins().ireduce(I8, shifted);
                return this.ins().uextend(I64, byte);
            }
            this.ins().band_imm_s(shifted, (field.mask() >> field.shift) as i64)
        })
    }

    pub fn read(&mut self, cell: Scalar, codes: i64) -> Value {
        let node = match cell {
            Scalar::Const(cell) => return self.field(self.layout.field(CellId(cell as u32))),
            Scalar::Node(node) => node,
        };
        self.remembered(Known::CellAt(node), |this| {
            let Roaming { position, word } = this.roaming(cell);
            let word = match word {
                Some(word) => this.state_word(word),
                None => {
                    let address = this.word_address(this.state, position);
                    this.ins().load(I64, MemFlagsData::trusted(), address, 0)
                }
            };
            let shifted = this.ins().ushr(word, position);
            this.ins().band_imm_s(shifted, ((codes as u64).next_power_of_two() - 1) as i64)
        })
    }

    pub fn roaming(&mut self, cell: Scalar) -> Roaming {
        let cells = self.cells_named(cell);
        let [first, last] = [cells.low, cells.high].map(|cell| self.layout.field(CellId(cell as u32)).word);
        let position = self.of_field(cell, |field| 64 * i64::from(field.word) + i64::from(field.shift));
        Roaming { position: self.word(position), word: (first == last).then_some(first) }
    }

    /// Something about the field of a cell that depends on the state.
    pub fn of_field(&mut self, cell: Scalar, property: impl Fn(Field) -> i64) -> Scalar {
        let cells = self.cells_named(cell);
        let entries: Vec<i64> = cells.values().map(|cell| property(self.layout.field(CellId(cell as u32)))).collect();
        let table = self.graph.add_table(&entries);
        self.graph.lookup(table, cells.low, cell)
    }

    /// The address of the word that holds the bit at `position`, in the state at `state`.
    pub fn word_address(&mut self, state: Value, position: Value) -> Value {
        let (word, last) = (self.ins().ushr_imm_s(position, 6), self.constant(self.layout.words() as i64 - 1));
        let word = self.ins().umin(word, last);
        self.element(state, word, 8)
    }

    fn cells_named(&self, cell: Scalar) -> Range {
        let (range, last) = (self.graph.range(cell), self.layout.cells() as i64 - 1);
        Range { low: range.low.clamp(0, last), high: range.high.clamp(0, last) }
    }
}
