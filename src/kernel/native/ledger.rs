//! Code that reads and writes the [`Ledger`] of a walk, and its records.

use super::emitter::Emitter;
use crate::search::{Ledger, Tally, Word};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, StackSlot, StackSlotData, StackSlotKind, Value};

/// The offset of one word of the ledger.
#[derive(Clone, Copy)]
pub(super) struct Entry(pub i32);

macro_rules! entry {
    ($($field:ident).+) => {
        $crate::kernel::native::ledger::Entry(std::mem::offset_of!($crate::search::Ledger, $($field).+) as i32)
    };
}
pub(super) use entry;

impl Emitter<'_> {
    /// Copies the ledger at `address` into the function's frame, where no register is needed to reach it.
    pub fn open_ledger(&mut self, address: Value) -> StackSlot {
        let size = size_of::<Ledger>() as u32;
        let ledger = self.code.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, size, 3));
        for offset in (0..size as i32).step_by(8) {
            let word = self.ins().load(I64, MemFlagsData::trusted(), address, offset);
            self.write_entry(ledger, Entry(offset), word);
        }
        ledger
    }

    /// Copies back what may have changed.
    pub fn close_ledger(&mut self, ledger: StackSlot, address: Value) {
        let tally = (0..size_of::<Tally>() as i32).step_by(8).map(|offset| Entry(entry!(tally).0 + offset));
        for entry in tally.chain([entry!(top)]) {
            let word = self.read_entry(ledger, entry);
            self.ins().store(MemFlagsData::trusted(), word, address, entry.0);
        }
    }

    pub fn read_entry(&mut self, ledger: StackSlot, entry: Entry) -> Value {
        let address = self.ins().stack_addr(I64, ledger, entry.0);
        self.ins().load(I64, MemFlagsData::trusted(), address, 0)
    }

    pub fn write_entry(&mut self, ledger: StackSlot, entry: Entry, value: Value) {
        let address = self.ins().stack_addr(I64, ledger, entry.0);
        self.ins().store(MemFlagsData::trusted(), value, address, 0);
    }

    /// Returns the sum.
    pub fn add_to_entry(&mut self, ledger: StackSlot, entry: Entry, amount: Value) -> Value {
        let old = self.read_entry(ledger, entry);
        let sum = self.add(old, amount);
        self.write_entry(ledger, entry, sum);
        sum
    }

    /// Whether fewer than `count` records fit on the stack above `top`.
    pub fn lacks_room(&mut self, ledger: StackSlot, top: Value, count: usize) -> Value {
        let (needed, ceiling) = (self.record_after(top, count as i64), self.read_entry(ledger, entry!(ceiling)));
        self.ins().icmp(IntCC::UnsignedGreaterThan, needed, ceiling)
    }

    // The next two subtract, since Cranelift would fold a sum into each use, and keep both of its terms in registers.

    pub fn record_at(&mut self, records: Value, index: Value) -> Value {
        let back = self.affine(index, -self.record_bytes(), 0);
        self.ins().isub(records, back)
    }

    pub fn record_before(&mut self, record: Value) -> Value {
        let back = self.constant(self.record_bytes());
        self.ins().isub(record, back)
    }

    pub fn record_after(&mut self, record: Value, count: i64) -> Value {
        self.affine(record, 1, count * self.record_bytes())
    }

    pub fn read_word(&mut self, record: Value, which: Word) -> Value {
        self.ins().load(I64, MemFlagsData::trusted(), record, 8 * which as i32)
    }

    pub fn write_word(&mut self, record: Value, which: Word, value: Value) {
        self.ins().store(MemFlagsData::trusted(), value, record, 8 * which as i32);
    }

    /// The address of a record's state.
    pub fn state_in(&mut self, record: Value) -> Value {
        self.affine(record, 1, 8 * Word::State as i64)
    }

    pub fn read_state(&mut self, record: Value) -> Vec<Value> {
        let offsets = (0..self.layout.words()).map(|word| 8 * Word::in_all(word) as i32);
        offsets.map(|offset| self.ins().load(I64, MemFlagsData::trusted(), record, offset)).collect()
    }

    pub fn write_state(&mut self, address: Value, words: &[Value]) {
        for (offset, &word) in (0..).step_by(8).zip(words) {
            self.ins().store(MemFlagsData::trusted(), word, address, offset);
        }
    }

    /// Zero if the record's state has these words.
    pub fn difference(&mut self, record: Value, words: &[Value]) -> Value {
        let pairs = words.iter().zip(self.read_state(record));
        let differences: Vec<Value> = pairs.map(|(&word, own)| self.ins().bxor(word, own)).collect();
        differences.into_iter().reduce(|all, bits| self.ins().bor(all, bits)).expect("a state has a word")
    }

    fn record_bytes(&self) -> i64 {
        8 * Word::in_all(self.layout.words()) as i64
    }
}
