//! Code that reads and writes the [`Ledger`](crate::search::Ledger) of a walk, and its records.

use super::emitter::Emitter;
use crate::search::Part;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};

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
    pub fn read_entry(&mut self, ledger: Value, entry: Entry) -> Value {
        self.ins().load(I64, MemFlagsData::trusted(), ledger, entry.0)
    }

    pub fn write_entry(&mut self, ledger: Value, entry: Entry, value: Value) {
        self.ins().store(MemFlagsData::trusted(), value, ledger, entry.0);
    }

    /// Returns the sum.
    pub fn add_to_entry(&mut self, ledger: Value, entry: Entry, amount: Value) -> Value {
        let old = self.read_entry(ledger, entry);
        let sum = self.add(old, amount);
        self.write_entry(ledger, entry, sum);
        sum
    }

    /// Whether fewer than `count` records fit on the stack above `top`.
    pub fn lacks_room(&mut self, ledger: Value, top: Value, count: usize) -> Value {
        let (needed, ceiling) = (self.record_after(top, count as i64), self.read_entry(ledger, entry!(ceiling)));
        self.ins().icmp(IntCC::UnsignedGreaterThan, needed, ceiling)
    }

    pub fn record_at(&mut self, records: Value, index: Value) -> Value {
        self.element(records, index, self.record_bytes())
    }

    pub fn record_after(&mut self, record: Value, count: i64) -> Value {
        self.affine(record, 1, count * self.record_bytes() as i64)
    }

    pub fn read_part(&mut self, record: Value, part: Part) -> Value {
        self.ins().load(I64, MemFlagsData::trusted(), record, 8 * part as i32)
    }

    pub fn write_part(&mut self, record: Value, part: Part, value: Value) {
        self.ins().store(MemFlagsData::trusted(), value, record, 8 * part as i32);
    }

    /// The address of a record's state.
    pub fn state_in(&mut self, record: Value) -> Value {
        self.affine(record, 1, 8 * Part::State as i64)
    }

    pub fn read_state(&mut self, record: Value) -> Vec<Value> {
        let offsets = (0..self.layout.words()).map(|word| 8 * Part::in_all(word) as i32);
        offsets.map(|offset| self.ins().load(I64, MemFlagsData::trusted(), record, offset)).collect()
    }

    pub fn write_state(&mut self, record: Value, words: &[Value]) {
        for (word, &value) in words.iter().enumerate() {
            self.ins().store(MemFlagsData::trusted(), value, record, 8 * Part::in_all(word) as i32);
        }
    }

    /// Zero if the record's state has these words.
    pub fn difference(&mut self, record: Value, words: &[Value]) -> Value {
        let pairs = words.iter().zip(self.read_state(record));
        let differences: Vec<Value> = pairs.map(|(&word, own)| self.ins().bxor(word, own)).collect();
        differences.into_iter().reduce(|all, bits| self.ins().bor(all, bits)).expect("a state has a word")
    }

    fn record_bytes(&self) -> usize {
        8 * Part::in_all(self.layout.words())
    }
}
