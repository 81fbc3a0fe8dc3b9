//! Code for lookups: arithmetic where the table has a pattern, and a load otherwise.

use super::emitter::Emitter;
use crate::model::graph::{Op, Range, SMALL, Scalar, TableId};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};

impl Emitter<'_> {
    pub fn lookup(&mut self, table: TableId, first: i64, index: Scalar) -> Value {
        let (entries, value) = (self.graph.shared_table(table), self.value(index));
        if self.is_flag(value) && first == 0 && entries.len() == 2 {
            if entries[..] == [1, 0] {
                return self.not(value);
            }
            let (otherwise, then) = (self.constant(entries[0]), self.constant(entries[1]));
            return self.ins().select(value, then, otherwise);
        }
        let value = self.as_word(value);
        if entries.len() as u64 <= SMALL
            && self.graph.table_range(table) == Range::BOOL
            && let Some(flag) = self.test_of_run(&entries, first, value)
        {
            return flag;
        }
        let slope = entries.get(1).map_or(0, |second| second.wrapping_sub(entries[0]));
        if entries.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == slope) {
            return self.affine(value, slope, entries[0].wrapping_sub(slope.wrapping_mul(first)));
        }
        let place = self.tables.of_graph(table, &entries);
        let is_code =
            first == 0 && matches!(self.graph.op_of(index), Some(Op::Cell { codes, .. }) if *codes <= place.len());
        let mut position = self.affine(value, 1, first.wrapping_neg());
        if !is_code {
            position = self.ins().band_imm_s(position, place.len() - 1);
        }
        self.load(place, position)
    }

    /// The position of `key` in a sorted table, or -1, by halving without a branch.
    pub fn search(&mut self, table: TableId, key: Scalar) -> Value {
        let (entries, key) = (self.graph.shared_table(table), self.word(key));
        let place = self.tables.of_graph(table, &entries);
        let (mut position, mut len) = (self.constant(0), entries.len() as i64);
        while len > 1 {
            let middle = self.ins().iadd_imm_s(position, len / 2);
            let entry = self.load(place, middle);
            let is_beyond = self.ins().icmp(IntCC::SignedGreaterThan, entry, key);
            position = self.ins().select(is_beyond, position, middle);
            len -= len / 2;
        }
        let (entry, missing) = (self.load(place, position), self.ins().iconst(I64, -1));
        let is_found = self.ins().icmp(IntCC::Equal, entry, key);
        self.ins().select(is_found, position, missing)
    }

    /// One comparison, if the true entries are together or the false ones are.
    fn test_of_run(&mut self, entries: &[i64], first: i64, value: Value) -> Option<Value> {
        let runs: Vec<usize> = entries.chunk_by(i64::eq).map(<[i64]>::len).collect();
        let (before, inside) = (runs[0] as i64, *runs.get(1).filter(|_| runs.len() <= 3)? as i64);
        let is_inside = match (inside, runs.len()) {
            (1, _) => self.is_equal_to(value, first + before),
            (_, 2) => self.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, value, first + before),
            _ => {
                let offset = self.ins().iadd_imm_s(value, (first + before).wrapping_neg());
                self.ins().icmp_imm_s(IntCC::UnsignedLessThan, offset, inside)
            }
        };
        Some(if entries[0] == 0 { is_inside } else { self.not(is_inside) })
    }
}
