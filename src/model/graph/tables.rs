//! Tables, and the rule that any function of one narrow node is a single lookup.
//!
//! That rule gives tests on a cell one canonical form, however they were written, and is what lets the kernel merge
//! them.

use super::{Binary, Graph, NodeId, Op, Range, Scalar};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// A node with at most this many values is narrow.
pub(crate) const SMALL: u64 = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TableId(u32);

#[derive(Debug, Clone, Default)]
pub(super) struct Tables {
    entries: Vec<Arc<[i64]>>,
    ranges: Vec<Range>,
    small: FxHashMap<Arc<[i64]>, TableId>,
}

/// A node seen as a function of a narrow `base`, which may be the node itself.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Function<'a> {
    pub base: NodeId,
    pub domain: Range,
    /// The results, less `offset`.
    table: &'a [i64],
    offset: i64,
}

/// Finds a word among some distinct keys.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Finder {
    /// Positions by key from `first`, with -1 in the gaps and at both ends.
    Dense { positions: TableId, first: i64 },
    /// `positions` starts with a -1 and then follows the `sorted` keys.
    Sparse { sorted: TableId, positions: TableId },
}

type Entries = SmallVec<[i64; 32]>;

/// The table of a narrow node as a function of itself.
static COUNTING: [i64; SMALL as usize] = {
    let (mut table, mut at) = ([0; SMALL as usize], 0);
    while at < table.len() {
        table[at] = at as i64;
        at += 1;
    }
    table
};

impl Function<'_> {
    #[inline]
    pub fn at(&self, value: i64) -> i64 {
        self.table[(value - self.domain.low) as usize] + self.offset
    }

    /// The result for each value of the base, in order.
    pub fn results(&self) -> impl DoubleEndedIterator<Item = i64> {
        self.domain.values().map(|value| self.at(value))
    }

    /// The slope, if the function is a straight line.
    pub fn slope(&self) -> Option<i64> {
        let step = |value: i64| self.at(value + 1).wrapping_sub(self.at(value));
        let slope = step(self.domain.low);
        (self.domain.low..self.domain.high).all(|value| step(value) == slope).then_some(slope)
    }
}

impl Graph {
    pub fn table(&self, table: TableId) -> &[i64] {
        &self.tables.entries[table.0 as usize]
    }

    pub fn shared_table(&self, table: TableId) -> Arc<[i64]> {
        self.tables.entries[table.0 as usize].clone()
    }

    pub fn table_range(&self, table: TableId) -> Range {
        self.tables.ranges[table.0 as usize]
    }

    pub fn add_table(&mut self, entries: &[i64]) -> TableId {
        self.work += entries.len() as u64 / 8;
        let is_small = entries.len() as u64 <= SMALL;
        if is_small && let Some(&table) = self.tables.small.get(entries) {
            return table;
        }
        let table = TableId(self.tables.entries.len() as u32);
        let shared: Arc<[i64]> = entries.into();
        if is_small {
            self.tables.small.insert(shared.clone(), table);
        }
        self.tables.ranges.push(Range::of(entries.iter().copied()));
        self.tables.entries.push(shared);
        table
    }

    /// `table[index - first]`, or the nearest entry if there is no such. The table is not empty.
    pub fn lookup(&mut self, table: TableId, first: i64, index: Scalar) -> Scalar {
        let bounds = Range { low: first, high: first + (self.table(table).len() as i64 - 1) };
        let entry =
            |graph: &Graph, index: i64| graph.table(table)[(index.clamp(bounds.low, bounds.high) - first) as usize];
        if let Scalar::Const(index) = index {
            return Scalar::Const(entry(self, index));
        }
        if let Some(function) = self.function(index) {
            let entries: Entries = function.domain.values().map(|value| entry(self, function.at(value))).collect();
            return self.function_of(function.base, &entries);
        }
        if !bounds.covers(self.range(index)) {
            let index = self.clamp(index, bounds);
            return self.lookup(table, first, index);
        }
        self.intern(Op::Lookup { table, first, index }, self.table_range(table))
    }

    #[inline]
    pub fn function(&self, scalar: Scalar) -> Option<Function<'_>> {
        let node = scalar.node()?;
        if let &Op::Lookup { table, index: Scalar::Node(base), .. } = self.op(node)
            && self.info(base).range.len() <= SMALL
        {
            return Some(Function { base, domain: self.info(base).range, table: self.table(table), offset: 0 });
        }
        let domain = self.info(node).range;
        (domain.len() <= SMALL).then_some(Function { base: node, domain, table: &COUNTING, offset: domain.low })
    }

    /// `operation` on the operands as one lookup, if all that vary are functions of one base.
    pub fn tabulate<const N: usize>(
        &mut self,
        operands: [Scalar; N],
        operation: impl Fn([i64; N]) -> i64,
    ) -> Option<Scalar> {
        // An operand's value is `table[at & mask] + offset`, which needs no branch for the constants.
        let mut columns = operands.map(|operand| (&COUNTING[..], 0, operand.constant().unwrap_or(0)));
        let mut common: Option<Function> = None;
        for (column, &operand) in columns.iter_mut().zip(&operands).filter(|(_, operand)| operand.node().is_some()) {
            let function = self.function(operand)?;
            if common.get_or_insert(function).base != function.base {
                return None;
            }
            *column = (function.table, usize::MAX, function.offset);
        }
        let result = |at: usize| operation(std::array::from_fn(|n| columns[n].0[at & columns[n].1] + columns[n].2));
        let Some(Function { base, domain, .. }) = common else { return Some(Scalar::Const(result(0))) };
        let mut entries = Entries::from_elem(0, domain.len() as usize);
        for (at, entry) in entries.iter_mut().enumerate() {
            *entry = result(at);
        }
        Some(self.function_of(base, &entries))
    }

    /// The function with one entry for each value in the range of `base`.
    pub fn function_of(&mut self, base: NodeId, entries: &[i64]) -> Scalar {
        let domain = self.info(base).range;
        if entries.iter().all(|&entry| entry == entries[0]) {
            return Scalar::Const(entries[0]);
        }
        if entries.iter().copied().eq(domain.values()) {
            return base.into();
        }
        if let Some(test) = self.test_of_count(base, entries) {
            return test;
        }
        let table = self.add_table(entries);
        self.intern(Op::Lookup { table, first: domain.low, index: base.into() }, self.table_range(table))
    }

    pub fn finder(&mut self, keys: &[i64]) -> Finder {
        let bounds = Range::of(keys.iter().copied());
        let has_margins = bounds.low > i64::MIN && bounds.high < i64::MAX;
        if has_margins && bounds.len() <= (8 * keys.len() as u64).max(4 * SMALL) {
            let first = bounds.low - 1;
            let mut positions = vec![-1; bounds.len() as usize + 2];
            for (position, key) in (0..).zip(keys) {
                positions[(key - first) as usize] = position;
            }
            return Finder::Dense { positions: self.add_table(&positions), first };
        }
        let mut order: Vec<i64> = (-1..keys.len() as i64).collect();
        order[1..].sort_unstable_by_key(|&position| keys[position as usize]);
        let sorted: Vec<i64> = order[1..].iter().map(|&position| keys[position as usize]).collect();
        Finder::Sparse { sorted: self.add_table(&sorted), positions: self.add_table(&order) }
    }

    /// The position of `key` among the finder's keys, or -1.
    pub fn find(&mut self, finder: Finder, key: Scalar) -> Scalar {
        match finder {
            Finder::Dense { positions, first } => self.lookup(positions, first, key),
            Finder::Sparse { sorted, positions } => {
                let rank = self.search(sorted, key);
                self.lookup(positions, -1, rank)
            }
        }
    }

    pub(super) fn search(&mut self, table: TableId, key: Scalar) -> Scalar {
        let sorted = self.shared_table(table);
        self.tabulate([key], |[key]| Op::search(&sorted, key))
            .unwrap_or_else(|| self.intern(Op::Search { table, key }, Range { low: -1, high: sorted.len() as i64 - 1 }))
    }

    /// The nearest value within `bounds`.
    pub fn clamp(&mut self, scalar: Scalar, bounds: Range) -> Scalar {
        if bounds.covers(self.range(scalar)) {
            return scalar;
        }
        self.tabulate([scalar], |[value]| value.clamp(bounds.low, bounds.high)).unwrap_or_else(|| {
            let raised = self.binary(Binary::Max, scalar, Scalar::Const(bounds.low));
            self.binary(Binary::Min, raised, Scalar::Const(bounds.high))
        })
    }

    /// Every word that a chosen or looked-up value can be, in ascending order, or `None` if there are too many to say.
    pub fn possible_values(&self, scalar: Scalar) -> Option<Vec<i64>> {
        let mut values = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        let mut pending = vec![scalar];
        while let Some(next) = pending.pop() {
            match self.op_of(next) {
                _ if !seen.insert(next) => {}
                Some(&Op::Lookup { table, .. }) => values.extend(self.table(table)),
                Some(Op::Switch { options, .. }) => pending.extend(options.iter()),
                _ if self.range(next).len() <= SMALL => values.extend(self.range(next).values()),
                _ => return None,
            }
        }
        values.sort_unstable();
        values.dedup();
        Some(values)
    }
}
