//! Code for the cycle check, on the table that a walk's trail keeps and by the same rules.

use super::emitter::Emitter;
use super::ledger::entry;
use crate::search::Word;
use crate::search::table::words::{GOLDEN_RATIO, QUICK_ROTATION};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, StackSlot, Value};

impl Emitter<'_> {
    /// The slot for the step `number` of `steps`, whose state has these `words`. If an earlier step has that state, it
    /// goes to `on_path` instead.
    pub fn claim_slot(
        &mut self,
        ledger: StackSlot,
        steps: Value,
        number: Value,
        words: &[Value],
        on_path: Block,
    ) -> Value {
        let factor = self.constant(GOLDEN_RATIO as i64);
        let first = self.ins().imul(words[0], factor);
        let hash = words[1..].iter().fold(first, |mixed, &word| {
            let rotated = self.ins().rotl_imm_s(mixed, i64::from(QUICK_ROTATION));
            let mixed = self.ins().bxor(rotated, word);
            self.ins().imul(mixed, factor)
        });
        let shift = self.read_entry(ledger, entry!(shift));
        let home = self.ins().ushr(hash, shift);
        let [probe, taken] = [(); 2].map(|()| self.code.create_block());
        let slot = self.code.append_block_param(probe, I64);
        self.ins().jump(probe, &[home.into()]);

        self.code.switch_to_block(probe);
        let slots = self.read_entry(ledger, entry!(slots));
        let address = self.element(slots, slot, 4);
        let owner = self.ins().uload32(MemFlagsData::trusted(), address, 0);
        let record = self.record_at(steps, owner);
        let (named, no_slot) = (self.read_word(record, Word::Mark), self.constant(-1));
        let is_on_path = self.ins().icmp(IntCC::UnsignedLessThan, owner, number);
        let named = self.ins().select(is_on_path, named, no_slot);
        let is_taken = self.ins().icmp(IntCC::Equal, named, slot);
        let free = self.code.create_block();
        self.ins().brif(is_taken, taken, &[], free, &[]);

        self.code.switch_to_block(taken);
        self.code.set_cold_block(taken);
        let (differs, shift) = (self.difference(record, words), self.read_entry(ledger, entry!(shift)));
        let (following, ones) = (self.affine(slot, 1, 1), self.constant(-1));
        let last = self.ins().ushr(ones, shift);
        let following = self.ins().band(following, last);
        self.ins().brif(differs, probe, &[following.into()], on_path, &[]);

        self.code.switch_to_block(free);
        self.ins().istore32(MemFlagsData::trusted(), number, address, 0);
        slot
    }
}
