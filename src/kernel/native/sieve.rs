//! Tests up to 64 cubes at once. For each group of cells a table says which cubes their codes leave possible, and the
//! answer is the `and` of one entry from each.

use super::emitter::{Bit, Emitter};
use super::tables::{Address, Table};
use crate::kernel::plan::{CellFunction, Cube};
use crate::model::graph::Scalar;
use crate::model::{CellId, Field};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64X2};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::BitAnd;

/// So many words of bits fit in the vector registers.
const MOST_WORDS_TOGETHER: usize = 24;

/// A word for each code of each of some cells.
pub(super) type ByCode = Vec<(CellId, Vec<i64>)>;

/// A cube as it is tested without tables.
#[derive(Default)]
struct Direct {
    /// By word: the bits that must have certain values.
    exact: BTreeMap<u32, Pattern>,
    others: Vec<Scalar>,
}

#[derive(Default, Clone, Copy)]
struct Pattern {
    mask: u64,
    bits: u64,
}

/// The operations that some cubes take either way.
pub(super) struct Prices {
    pub direct: usize,
    pub sifted: usize,
}

impl Emitter<'_> {
    /// A word whose n-th bit says whether the n-th cube holds. Later tests of these cubes read it.
    pub fn bits(&mut self, cubes: &[Cube]) -> Value {
        let prices = self.prices(cubes);
        let word = if prices.direct + 2 * cubes.len() < prices.sifted {
            let flags: Vec<Value> = cubes.iter().map(|&cube| self.holds(cube)).collect();
            self.pack(&flags)
        } else {
            self.sift(cubes)
        };
        self.note_bits(cubes, word)
    }

    /// A word whose n-th bit is the n-th flag.
    pub fn pack(&mut self, flags: &[Value]) -> Value {
        let none = self.constant(0);
        (0..).zip(flags).fold(none, |word, (position, &flag)| {
            let bit = self.as_word(flag);
            let placed = self.affine(bit, 1 << position, 0);
            if position == 0 { placed } else { self.ins().bor(word, placed) }
        })
    }

    /// Whether any of at most 64 cubes holds.
    pub fn any_of(&mut self, cubes: &[Cube]) -> Value {
        let prices = self.prices(cubes);
        if prices.direct <= prices.sifted {
            let flags: Vec<Value> = cubes.iter().map(|&cube| self.holds(cube)).collect();
            let any = flags.into_iter().reduce(|any, flag| self.ins().bor(any, flag));
            return any.unwrap_or_else(|| self.ins().iconst(I8, 0));
        }
        let word = self.sift(cubes);
        self.ins().icmp_imm_s(IntCC::NotEqual, word, 0)
    }

    pub fn prices(&self, cubes: &[Cube]) -> Prices {
        let (mut direct, mut groups) = (0, FxHashSet::default());
        for &cube in cubes {
            let Direct { exact, others } = self.direct(cube);
            direct += 4 * (exact.len() + others.len());
            let cells = cube.tests(&self.graph).into_iter().filter_map(|test| CellFunction::of(&self.graph, test));
            groups.extend(cells.map(|test| self.tables.group_of(test.cell)));
        }
        Prices { direct, sifted: 3 * groups.len() + 2 }
    }

    /// Combines the words of the cells' codes: by table within each group of cells, and then as `combine_values` says.
    pub fn by_groups(
        &mut self,
        cells: ByCode,
        combine: impl Fn(i64, i64) -> i64 + Copy,
        combine_values: fn(&mut Self, Value, Value) -> Value,
    ) -> Option<Value> {
        let tables = self.grouped(cells).into_iter().map(|(group, cells)| {
            let span = if let [(only, _)] = cells[..] { self.layout.field(only) } else { group };
            let entries = self.entries(span, cells, combine);
            (self.tables.add(&entries), span)
        });
        let tables: Vec<(Table, Field)> = tables.collect();
        let look_up = |this: &mut Self, &(table, span): &(Table, Field)| {
            let index = this.field(span);
            this.load(table, index)
        };
        self.reduce(&tables, &look_up, combine_values)
    }

    /// As [`bits`](Self::bits), for any number of cubes. The entries for all words lie side by side, and are taken in pairs.
    pub fn many_bits(&mut self, cubes: &[Cube]) -> Vec<Value> {
        if cubes.len() <= 64 || cubes.len() > 64 * MOST_WORDS_TOGETHER {
            let sift = |cubes: &[Cube]| if cubes.len() <= 64 { vec![self.bits(cubes)] } else { self.many_bits(cubes) };
            return cubes.chunks(64 * MOST_WORDS_TOGETHER).flat_map(sift).collect();
        }
        let chunks: Vec<&[Cube]> = cubes.chunks(64).collect();
        let possible: Vec<i64> = chunks.iter().map(|cubes| possible(cubes)).chain([0]).collect();
        let mut groups: BTreeMap<Field, BTreeMap<usize, Vec<i64>>> = BTreeMap::new();
        for (word, cubes) in chunks.iter().enumerate() {
            for (group, cells) in self.grouped(self.passing(cubes)) {
                groups.entry(group).or_default().insert(word, self.entries(group, cells, |one, other| one & other));
            }
        }
        let mut totals: Vec<Option<Value>> = vec![None; chunks.len().div_ceil(2)];
        for (group, columns) in groups {
            let pairs: Vec<usize> = columns.keys().map(|word| word / 2).collect::<BTreeSet<_>>().into_iter().collect();
            let mut table = vec![0; (2 * pairs.len()) << group.bits];
            for (column, word) in pairs.iter().flat_map(|pair| [2 * pair, 2 * pair + 1]).enumerate() {
                let entries = columns.get(&word);
                for (code, row) in table.chunks_exact_mut(2 * pairs.len()).enumerate() {
                    row[column] = entries.map_or(possible[word], |entries| entries[code]) as u64;
                }
            }
            let (table, index) = (self.tables.add_words(&table), self.field(group));
            let Address { base, offset } = self.table_element(table, index, 16 * pairs.len());
            for (column, pair) in (0..).zip(pairs) {
                let unaligned = MemFlagsData::new().with_notrap().with_readonly();
                let entry = self.ins().load(I64X2, unaligned, base, offset + 16 * column);
                totals[pair] = Some(totals[pair].map_or(entry, |total| self.ins().band(total, entry)));
            }
        }
        let words = chunks.iter().enumerate().map(|(number, cubes)| {
            let word = match totals[number / 2] {
                Some(pair) => self.ins().extractlane(pair, (number % 2) as u8),
                None => self.constant(possible[number]),
            };
            self.note_bits(cubes, word)
        });
        words.collect()
    }

    fn note_bits(&mut self, cubes: &[Cube], word: Value) -> Value {
        (0..).zip(cubes).for_each(|(position, &cube)| self.sifted.insert(cube, Bit { word, position }));
        word
    }

    fn sift(&mut self, cubes: &[Cube]) -> Value {
        let all = self.by_groups(self.passing(cubes), i64::bitand, |this, one, other| this.ins().band(one, other));
        all.unwrap_or_else(|| self.constant(possible(cubes)))
    }

    /// For each code of each cell that the cubes test, those that it leaves possible.
    fn passing(&self, cubes: &[Cube]) -> ByCode {
        let (mut passing, possible) = (BTreeMap::<CellId, Vec<i64>>::new(), possible(cubes));
        for (position, cube) in cubes.iter().enumerate() {
            for test in cube.tests(&self.graph).into_iter().filter_map(|test| CellFunction::of(&self.graph, test)) {
                let words =
                    passing.entry(test.cell).or_insert_with(|| vec![possible; 1 << self.layout.field(test.cell).bits]);
                words.iter_mut().zip(test.values()).for_each(|(word, passes)| *word &= !((1 - passes) << position));
            }
        }
        passing.into_iter().collect()
    }

    fn grouped(&self, cells: ByCode) -> BTreeMap<Field, ByCode> {
        let mut groups: BTreeMap<Field, ByCode> = BTreeMap::new();
        for (cell, words) in cells {
            groups.entry(self.tables.group_of(cell)).or_default().push((cell, words));
        }
        groups
    }

    /// For each value of the bits of `span`, the combined words of the codes in them.
    fn entries(&self, span: Field, cells: ByCode, combine: impl Fn(i64, i64) -> i64) -> Vec<i64> {
        let mut entries = vec![0; 1 << span.bits];
        for (number, (cell, mut words)) in cells.into_iter().enumerate() {
            let field = self.layout.field(cell);
            words.resize(1 << field.bits, 0);
            for (run, &word) in entries.chunks_mut(1 << (field.shift - span.shift)).zip(words.iter().cycle()) {
                run.iter_mut().for_each(|entry| *entry = if number == 0 { word } else { combine(*entry, word) });
            }
        }
        entries
    }

    fn holds(&mut self, cube: Cube) -> Value {
        let Direct { exact, others } = self.direct(cube);
        let mut flags: Vec<Value> = others.into_iter().map(|test| self.flag(test)).collect();
        for (word, Pattern { mask, bits }) in exact {
            let value = self.state_word(word);
            let masked = self.masked(value, word, mask);
            flags.push(self.is_equal_to(masked, bits as i64));
        }
        flags.into_iter().reduce(|all, flag| self.ins().band(all, flag)).unwrap_or_else(|| self.ins().iconst(I8, 1))
    }

    fn direct(&self, cube: Cube) -> Direct {
        let mut direct = Direct::default();
        for test in cube.tests(&self.graph) {
            let only_code = CellFunction::of(&self.graph, test).and_then(|test| {
                let mut passing = (0u64..).zip(test.values()).filter(|&(_, passes)| passes != 0);
                let (code, _) = passing.next().filter(|_| passing.next().is_none())?;
                Some((self.layout.field(test.cell), code))
            });
            let is_new =
                |field: Field| direct.exact.get(&field.word).is_none_or(|known| known.mask & field.mask() == 0);
            match only_code.filter(|&(field, _)| is_new(field)) {
                Some((field, code)) => {
                    let pattern = direct.exact.entry(field.word).or_default();
                    *pattern = Pattern { mask: pattern.mask | field.mask(), bits: pattern.bits | code << field.shift };
                }
                None => direct.others.push(test),
            }
        }
        direct
    }
}

/// The bits of the cubes that can hold at all.
fn possible(cubes: &[Cube]) -> i64 {
    (0..).zip(cubes).fold(0, |bits, (position, cube)| bits | i64::from(cube.is_possible()) << position)
}
