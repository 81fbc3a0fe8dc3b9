//! The constant data of one function, in one block, with entries as narrow as they can be.

use super::emitter::Emitter;
use crate::model::graph::{Range, TableId};
use crate::model::{CellId, Field, Layout};
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Type, Value};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Neighbouring cells of at most this many bits in all index one table together.
const GROUP_BITS: u8 = 9;
/// An instruction can add this many bytes to an address.
const NEAR: usize = 1 << 30;

/// For memory that does not change while the function runs.
pub(super) const CONSTANT: MemFlagsData = MemFlagsData::trusted().with_readonly();

pub(super) struct Tables {
    /// The address of the block.
    base: Value,
    words: Vec<u64>,
    of_graph: FxHashMap<TableId, Table>,
    /// For each cell, the bits of its group.
    groups: Vec<Field>,
}

/// Padded to a power of two, so that masking an index keeps it inside.
#[derive(Clone, Copy)]
pub(super) struct Table {
    offset: usize,
    len: usize,
    entry: Type,
    is_signed: bool,
}

pub(super) struct Address {
    pub base: Value,
    pub offset: i32,
}

impl Tables {
    pub fn new(base: Value, layout: &Layout) -> Tables {
        Tables { base, words: Vec::new(), of_graph: FxHashMap::default(), groups: groups(layout) }
    }

    pub fn into_words(self) -> Arc<[u64]> {
        self.words.into()
    }

    pub fn group_of(&self, cell: CellId) -> Field {
        self.groups[cell.0 as usize]
    }

    pub fn of_graph(&mut self, id: TableId, entries: &[i64]) -> Table {
        self.of_graph.get(&id).copied().unwrap_or_else(|| {
            let table = self.add(entries);
            self.of_graph.insert(id, table);
            table
        })
    }

    pub fn add(&mut self, entries: &[i64]) -> Table {
        let range = Range::of(entries.iter().copied());
        let is_signed = range.low < 0;
        let fits =
            |entry: &Type| range.low.max(range.high).max(!range.low) >> (entry.bits() - u32::from(is_signed)) == 0;
        let entry = [I8, I16, I32].into_iter().find(fits).unwrap_or(I64);
        let (len, first) = (entries.len().next_power_of_two(), self.words.len());
        self.words.resize(first + (len * entry.bytes() as usize).div_ceil(8), 0);
        let room = &mut self.words[first..];
        match entry {
            I8 => fill(room, entries, |entry| entry as u8),
            I16 => fill(room, entries, |entry| entry as u16),
            I32 => fill(room, entries, |entry| entry as u32),
            _ => fill(room, entries, |entry| entry),
        }
        Table { offset: 8 * first, len, entry, is_signed }
    }

    /// Adds words as they are, and returns their offset in bytes.
    pub fn add_words(&mut self, words: &[u64]) -> usize {
        self.words.resize(self.words.len().next_multiple_of(2), 0);
        self.words.extend_from_slice(words);
        8 * (self.words.len() - words.len())
    }
}

impl Table {
    pub fn len(self) -> i64 {
        self.len as i64
    }
}

impl Emitter<'_> {
    /// The entry at `position`, which is inside the table, as a word.
    pub fn load(&mut self, table: Table, position: Value) -> Value {
        let Address { base, offset } = self.table_element(table.offset, position, table.entry.bytes() as usize);
        let load = self.ins();
        match (table.entry, table.is_signed) {
            (I8, false) => load.uload8(I64, CONSTANT, base, offset),
            (I8, true) => load.sload8(I64, CONSTANT, base, offset),
            (I16, false) => load.uload16(I64, CONSTANT, base, offset),
            (I16, true) => load.sload16(I64, CONSTANT, base, offset),
            (I32, false) => load.uload32(CONSTANT, base, offset),
            (I32, true) => load.sload32(CONSTANT, base, offset),
            _ => load.load(I64, CONSTANT, base, offset),
        }
    }

    /// Where an element of `size` bytes lies, of those that begin at `offset` in the block.
    pub fn table_element(&mut self, offset: usize, position: Value, size: usize) -> Address {
        let (element, near) = (self.element(self.tables.base, position, size), offset % NEAR);
        Address { base: self.affine(element, 1, (offset - near) as i64), offset: near as i32 }
    }
}

fn fill<T: bytemuck::Pod>(room: &mut [u64], entries: &[i64], narrow: impl Fn(i64) -> T) {
    bytemuck::cast_slice_mut(room).iter_mut().zip(entries).for_each(|(slot, &entry)| *slot = narrow(entry));
}

fn groups(layout: &Layout) -> Vec<Field> {
    let mut groups: Vec<Field> = Vec::with_capacity(layout.cells());
    let mut first = 0;
    for field in (0..layout.cells() as u32).map(|cell| layout.field(CellId(cell))) {
        match groups.get(first).copied() {
            Some(group) if group.word == field.word && group.bits + field.bits <= GROUP_BITS && !group.is_byte() => {
                groups.push(Field { bits: group.bits + field.bits, ..group });
                if field.bits > 0 {
                    groups[first..].iter_mut().for_each(|member| member.bits = group.bits + field.bits);
                }
            }
            _ => {
                first = groups.len();
                groups.push(field);
            }
        }
    }
    groups
}
