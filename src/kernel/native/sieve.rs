//! Tests up to 64 cubes at once. For each group of cells a table says which cubes their codes leave possible, and the
//! answer is the `and` of one entry from each.

use super::emitter::{Bit, Emitter};
use crate::kernel::plan::{CellFunction, Cube};
use crate::model::graph::Scalar;
use crate::model::{CellId, Field};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I8;
use cranelift_codegen::ir::{InstBuilder, Value};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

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
        (0..).zip(cubes).for_each(|(position, &cube)| self.sifted.insert(cube, Bit { word, position }));
        word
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

    /// One value for each group of cells, which `combine`s the words of the codes in it.
    pub fn by_groups(&mut self, cells: ByCode, combine: fn(i64, i64) -> i64) -> Vec<Value> {
        let mut groups: BTreeMap<Field, ByCode> = BTreeMap::new();
        for (cell, words) in cells {
            groups.entry(self.tables.group_of(cell)).or_default().push((cell, words));
        }
        let values = groups.into_iter().map(|(group, cells)| {
            let span = if let [(only, _)] = cells[..] { self.layout.field(only) } else { group };
            let mut entries = vec![0; 1 << span.bits];
            for (number, (cell, mut words)) in cells.into_iter().enumerate() {
                let field = self.layout.field(cell);
                words.resize(1 << field.bits, 0);
                for (index, entry) in entries.iter_mut().enumerate() {
                    let word = words[index >> (field.shift - span.shift) & (words.len() - 1)];
                    *entry = if number == 0 { word } else { combine(*entry, word) };
                }
            }
            let (table, index) = (self.tables.add(&entries), self.field(span));
            self.load(table, index)
        });
        values.collect()
    }

    fn sift(&mut self, cubes: &[Cube]) -> Value {
        let possible =
            (0..).zip(cubes).fold(0i64, |bits, (position, cube)| bits | i64::from(cube.is_possible()) << position);
        let mut passing: BTreeMap<CellId, Vec<i64>> = BTreeMap::new();
        for (position, cube) in cubes.iter().enumerate() {
            for test in cube.tests(&self.graph).into_iter().filter_map(|test| CellFunction::of(&self.graph, test)) {
                let words =
                    passing.entry(test.cell).or_insert_with(|| vec![possible; 1 << self.layout.field(test.cell).bits]);
                words.iter_mut().zip(test.values()).for_each(|(word, passes)| *word &= !((1 - passes) << position));
            }
        }
        let words = self.by_groups(passing.into_iter().collect(), |one, other| one & other);
        words.into_iter().reduce(|all, word| self.ins().band(all, word)).unwrap_or_else(|| self.constant(possible))
    }

    fn holds(&mut self, cube: Cube) -> Value {
        let Direct { exact, others } = self.direct(cube);
        let mut flags: Vec<Value> = others.into_iter().map(|test| self.flag(test)).collect();
        for (word, Pattern { mask, bits }) in exact {
            let word = self.state_word(word);
            let masked = self.ins().band_imm_s(word, mask as i64);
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
