//! One shared graph of scalar expressions over the cells.
//!
//! Every value is a 64-bit word: a bool is 0 or 1, and a real is its bits. Every operation is pure and total, so the
//! graph may be evaluated in any order; whether the language would fault is just another node. Nodes are made only
//! through the builders here, which fold constants, share equal nodes and keep a sound [`Range`] for each.

mod arithmetic;
mod logic;
mod loops;
mod op;
mod range;
mod rewrite;
mod tables;
mod walk;

pub(crate) use loops::{MAX_COUNTERS, Reduction};
pub(crate) use op::{Binary, Op, Unary};
pub(crate) use range::Range;
pub(crate) use rewrite::{Rewriter, Rule};
pub(crate) use tables::{Finder, Function, SMALL, TableId};

use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use tables::Tables;

#[derive(Debug, Clone, Default)]
pub(crate) struct Graph {
    ops: Vec<Op>,
    infos: Vec<Info>,
    /// Each node under its operation's hash, or the next number that was free.
    known: FxHashMap<u32, NodeId>,
    tables: Tables,
    /// By node, once it has been asked for.
    negations: Vec<Option<NodeId>>,
    /// Operands and table entries handled so far, as a measure of the time and memory spent.
    work: u64,
    /// Nodes and their operands.
    size: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Scalar {
    Const(i64),
    Node(NodeId),
}

/// A node is numbered after its operands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct NodeId(u32);

#[derive(Debug, Clone, Copy)]
pub(crate) struct Info {
    pub range: Range,
    /// Bit `n mod 128` is set if the node may read cell `n`.
    pub cells: u128,
    /// Bit `n` is set if it reads the counter of level `n`, other than inside that counter's own loop.
    pub counters: u64,
    pub reads_mobility: bool,
    /// The narrow node that it is a function of, or itself.
    base: NodeId,
    /// It is a conjunction that is merged into any that holds it.
    is_mergeable: bool,
    depth: u16,
    /// How many operations it would have if nothing were shared and loops were written out, up to `u32::MAX`.
    pub size: u32,
}

const SHALLOW: u16 = 24;

impl Scalar {
    pub const FALSE: Scalar = Scalar::Const(0);
    pub const TRUE: Scalar = Scalar::Const(1);
    pub const ZERO: Scalar = Scalar::Const(0);

    pub fn real(value: f64) -> Scalar {
        Scalar::Const(value.to_bits() as i64)
    }

    pub fn constant(self) -> Option<i64> {
        match self {
            Scalar::Const(value) => Some(value),
            Scalar::Node(_) => None,
        }
    }

    pub fn node(self) -> Option<NodeId> {
        match self {
            Scalar::Const(_) => None,
            Scalar::Node(node) => Some(node),
        }
    }
}

impl From<bool> for Scalar {
    fn from(truth: bool) -> Scalar {
        Scalar::Const(truth.into())
    }
}

impl From<NodeId> for Scalar {
    fn from(node: NodeId) -> Scalar {
        Scalar::Node(node)
    }
}

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Graph {
    pub fn len(&self) -> usize {
        self.ops.len()
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn op(&self, node: NodeId) -> &Op {
        &self.ops[node.index()]
    }

    pub fn op_of(&self, scalar: Scalar) -> Option<&Op> {
        scalar.node().map(|node| self.op(node))
    }

    pub fn info(&self, node: NodeId) -> &Info {
        &self.infos[node.index()]
    }

    #[inline]
    pub fn range(&self, scalar: Scalar) -> Range {
        match scalar {
            Scalar::Const(value) => Range::only(value),
            Scalar::Node(node) => self.info(node).range,
        }
    }

    /// See [`Info::counters`].
    pub fn counters_read(&self, scalar: Scalar) -> u64 {
        scalar.node().map_or(0, |node| self.info(node).counters)
    }

    /// The code in the cell numbered `cell`. Every cell that it may name has `codes` codes.
    pub fn cell(&mut self, cell: Scalar, codes: i64) -> Scalar {
        self.intern(Op::Cell { cell, codes }, Range::below(codes))
    }

    /// Whether the position has a move, as a [`Mobility`](super::Mobility).
    pub fn mobility(&mut self) -> Scalar {
        self.intern(Op::Mobility, Range::below(3))
    }

    /// Whether a recursive walk from `node` needs no care for the stack.
    #[inline]
    pub fn is_shallow(&self, node: NodeId) -> bool {
        self.info(node).depth < SHALLOW
    }

    fn intern(&mut self, op: Op, range: Range) -> Scalar {
        self.work += 1;
        if range.low == range.high {
            return Scalar::Const(range.low);
        }
        let mut key = FxBuildHasher.hash_one(&op) as u32;
        while let Some(&node) = self.known.get(&key) {
            if *self.op(node) == op {
                return node.into();
            }
            key = key.wrapping_add(1);
        }
        let info = self.describe(&op, range);
        let node = NodeId(self.ops.len() as u32);
        self.known.insert(key, node);
        self.size += 1 + op.operands().count() as u64;
        self.ops.push(op);
        self.infos.push(info);
        self.negations.push(None);
        node.into()
    }

    fn describe(&self, op: &Op, range: Range) -> Info {
        let (base, is_mergeable) = (NodeId(self.ops.len() as u32), false);
        let mut info =
            Info { range, cells: 0, counters: 0, reads_mobility: false, base, is_mergeable, depth: 0, size: 1 };
        for operand in op.operands().filter_map(Scalar::node).map(|node| self.info(node)) {
            info.cells |= operand.cells;
            info.counters |= operand.counters;
            info.reads_mobility |= operand.reads_mobility;
            info.depth = info.depth.max(operand.depth.saturating_add(1));
            info.size = info.size.saturating_add(operand.size);
        }
        match *op {
            Op::Cell { cell, .. } => info.cells |= self.range(cell).cell_bits(),
            Op::Counter { level, .. } => info.counters = 1 << level,
            Op::Lookup { index: Scalar::Node(index), .. } if self.info(index).range.len() <= SMALL => info.base = index,
            Op::All(ref tests) => info.is_mergeable = self.is_worth_merging(tests),
            Op::Mobility => info.reads_mobility = true,
            Op::Fold { level, count, .. } => {
                info.counters = info.counters & !(1 << level) | self.counters_read(count);
                info.size = info.size.saturating_mul(self.range(count).high.try_into().unwrap_or(u32::MAX));
            }
            _ => {}
        }
        info
    }
}
