//! Code that writes one successor.

use super::emitter::Emitter;
use super::state::Roaming;
use crate::model::graph::Scalar;
use crate::model::{CellId, Field, Write};
use cranelift_codegen::ir::types::{I64, I64X2};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use std::collections::BTreeMap;

/// A wider state is copied by a call.
pub(super) const MOST_WORDS_UNROLLED: usize = 16;

/// A successor under construction: in registers for as long as that can be.
pub(super) struct Draft {
    address: Value,
    /// The words that differ from what is in memory or, before anything is, from the state.
    changed: BTreeMap<u32, Value>,
    is_in_memory: bool,
}

/// Unconditional writes to fixed cells of one word.
#[derive(Default)]
struct Edit {
    cleared: u64,
    flipped: u64,
    /// The bits that are copied from the state, by their word and by how far they are rotated.
    copies: BTreeMap<(u32, u8), u64>,
    computed: Vec<(Field, Scalar)>,
}

extern "C" fn copy_words<const MOST: usize>(from: &[u64; MOST], to: &mut [u64; MOST]) -> u64 {
    *to = *from;
    0
}

impl Draft {
    pub fn at(address: Value) -> Draft {
        Draft { address, changed: BTreeMap::new(), is_in_memory: false }
    }

    pub fn set(&mut self, word: u32, value: Value) {
        self.changed.insert(word, value);
    }
}

impl Emitter<'_> {
    pub fn write_successor(&mut self, draft: &mut Draft, writes: &[Write]) {
        let is_plain = |write: &Write| write.when == Scalar::TRUE && write.cell.constant().is_some();
        for stretch in writes.chunk_by(|one, next| is_plain(one) && is_plain(next)) {
            if is_plain(&stretch[0]) {
                self.write_together(draft, stretch);
            } else {
                self.write_one(draft, stretch[0]);
            }
        }
    }

    pub fn store_draft(&mut self, draft: &mut Draft) {
        if !std::mem::replace(&mut draft.is_in_memory, true) {
            let copied = self.copy_blocks(draft.address);
            for word in copied..self.layout.words() as u32 {
                if !draft.changed.contains_key(&word) {
                    draft.set(word, self.state_word(word));
                }
            }
        }
        for (word, value) in std::mem::take(&mut draft.changed) {
            self.ins().store(MemFlagsData::trusted(), value, draft.address, 8 * word as i32);
        }
    }

    /// As [`store_draft`](Self::store_draft), for the searches. They copy a state of two words in one load, which would
    /// stall after two stores.
    pub fn store_whole_draft(&mut self, draft: &mut Draft) {
        if self.layout.words() != 2 || draft.is_in_memory {
            return self.store_draft(draft);
        }
        let [low, high] = [0, 1].map(|word| self.draft_word(draft, word));
        let pair = self.ins().scalar_to_vector(I64X2, low);
        let pair = self.ins().insertlane(pair, high, 1);
        self.ins().store(MemFlagsData::new().with_notrap(), pair, draft.address, 0);
    }

    /// Copies all but the last few words of a wide state, and returns how many that is.
    fn copy_blocks(&mut self, to: Value) -> u32 {
        let blocks = (self.layout.words() - 1) / MOST_WORDS_UNROLLED;
        if blocks > 0 {
            let zero = self.constant(0);
            let block = self.variable(zero);
            self.repeat(|this| {
                let current = this.code.use_var(block);
                let ends = [this.state, to].map(|state| this.element(state, current, 8 * MOST_WORDS_UNROLLED));
                this.call(copy_words::<MOST_WORDS_UNROLLED> as *const (), &ends);
                let next = this.ins().iadd_imm_s(current, 1);
                this.code.def_var(block, next);
                this.ins().iadd_imm_s(next, -(blocks as i64))
            });
            self.release([block]);
        }
        (blocks * MOST_WORDS_UNROLLED) as u32
    }

    pub fn draft_word(&mut self, draft: &Draft, word: u32) -> Value {
        match draft.changed.get(&word) {
            Some(&value) => value,
            None if draft.is_in_memory => self.ins().load(I64, MemFlagsData::trusted(), draft.address, 8 * word as i32),
            None => self.state_word(word),
        }
    }

    fn write_together(&mut self, draft: &mut Draft, writes: &[Write]) {
        let last_codes: BTreeMap<Scalar, Scalar> = writes.iter().map(|write| (write.cell, write.code)).collect();
        let mut edits: BTreeMap<u32, Edit> = BTreeMap::new();
        for (cell, code) in last_codes {
            let field = self.layout.field(CellId(self.graph.range(cell).low as u32));
            self.add_to_edit(edits.entry(field.word).or_default(), field, code);
        }
        for (word, edit) in edits {
            let old = self.draft_word(draft, word);
            let mut value = self.masked(old, word, !edit.cleared);
            for ((source, rotation), mask) in edit.copies {
                let source = self.state_word(source);
                let moved = if rotation == 0 { source } else { self.ins().rotl_imm_s(source, i64::from(rotation)) };
                let part = self.ins().band_imm_s(moved, mask as i64);
                value = self.union(value, part);
            }
            for (field, code) in edit.computed {
                let code = self.word(code);
                let part = self.affine(code, 1 << field.shift, 0);
                value = self.union(value, part);
            }
            let value = match self.constant_in(value) {
                _ if edit.flipped == 0 => value,
                Some(known) => self.constant(known ^ edit.flipped as i64),
                None => self.ins().bxor_imm_s(value, edit.flipped as i64),
            };
            draft.set(word, value);
        }
    }

    fn union(&mut self, bits: Value, more: Value) -> Value {
        if self.constant_in(bits) == Some(0) { more } else { self.ins().bor(bits, more) }
    }

    fn add_to_edit(&self, edit: &mut Edit, field: Field, code: Scalar) {
        edit.cleared |= field.mask();
        let negated = self.graph.negated(code);
        let source = self.graph.fixed_cell(negated.unwrap_or(code)).map(|cell| self.layout.field(cell));
        match (code, source) {
            (Scalar::Const(code), _) => edit.flipped |= (code as u64) << field.shift,
            (_, Some(source)) if source.bits == field.bits => {
                *edit.copies.entry((source.word, field.shift.wrapping_sub(source.shift) % 64)).or_default() |=
                    field.mask();
                edit.flipped |= u64::from(negated.is_some()) << field.shift;
            }
            _ => edit.computed.push((field, code)),
        }
    }

    fn write_one(&mut self, draft: &mut Draft, write: Write) {
        let Roaming { position, word } = self.roaming(write.cell);
        let ones = self.of_field(write.cell, |field| (field.mask() >> field.shift) as i64);
        let (ones, code) = (self.word(ones), self.word(write.code));
        let edit = |this: &mut Self, old: Value| {
            let mask = this.ins().ishl(ones, position);
            let mut new = this.ins().band_not(old, mask);
            if write.code != Scalar::ZERO {
                let part = this.ins().ishl(code, position);
                new = this.ins().bor(new, part);
            }
            if write.when == Scalar::TRUE {
                return new;
            }
            let lands = this.flag(write.when);
            this.ins().select(lands, new, old)
        };
        if let Some(word) = word {
            let old = self.draft_word(draft, word);
            return draft.set(word, edit(self, old));
        }
        self.store_draft(draft);
        let address = self.word_address(draft.address, position);
        let old = self.ins().load(I64, MemFlagsData::trusted(), address, 0);
        let new = edit(self, old);
        self.ins().store(MemFlagsData::trusted(), new, address, 0);
    }
}
