//! The function being written, and the values that are at hand at its current point.

use super::tables::Tables;
use crate::kernel::plan::{Cube, Cubes};
use crate::model::graph::{Graph, MAX_COUNTERS, NodeId, Scalar};
use crate::model::{CellId, Field, Layout};
use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, InstructionData, MemFlagsData, Opcode, Signature, Value};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, Variable};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;

/// The words of a state this narrow are loaded once, on entry.
pub(super) const WORDS_IN_REGISTERS: usize = 4;

/// A value has one of three types: a flag (8 bits, 0 or 1), a word or a real. It is converted where it is used.
pub(super) struct Emitter<'a> {
    pub code: FunctionBuilder<'a>,
    pub graph: Graph,
    pub layout: &'a Layout,
    /// By word. The other bits of a state are zero.
    used_bits: Vec<u64>,
    pub cubes: Cubes,
    pub tables: Tables,
    /// The address of the state.
    pub state: Value,
    /// Whether the state has only just been stored there, so that loading it would be slow.
    pub is_state_fresh: bool,
    /// The blocks that return a result which is seldom given.
    pub exits: BTreeMap<i64, Block>,
    /// Cranelift keeps a table of all blocks for each variable, so those that are done with are used again.
    spare_variables: Vec<Variable>,
    pub mobility: Option<Value>,
    pub counters: [Option<Value>; MAX_COUNTERS],
    pub known: Scoped<Known, Value>,
    pub sifted: Scoped<Cube, Bit>,
    /// What is computed on one side of a branch may have to be computed again. Past this many nodes, expressions no longer
    /// branch, which bounds the size of the code.
    pub nodes_left: i64,
    /// Whether nearly all of the current expression will be needed, so that skipping parts gains nothing.
    pub is_eager: bool,
}

/// The function's parameters after the tables.
pub(super) type Parameters = [Value];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Known {
    Node(NodeId),
    StateWord(u32),
    Field(Field),
    /// The code in the cell that this node names.
    CellAt(NodeId),
}

#[derive(Clone, Copy)]
pub(super) struct Bit {
    pub word: Value,
    pub position: u32,
}

/// A map that can forget what was added after some point.
pub(super) struct Scoped<K, V> {
    entries: FxHashMap<K, V>,
    order: Vec<K>,
}

impl<'a> Emitter<'a> {
    pub fn new(mut code: FunctionBuilder<'a>, graph: Graph, layout: &'a Layout) -> (Self, Vec<Value>) {
        let entry = code.create_block();
        code.append_block_params_for_function_params(entry);
        code.switch_to_block(entry);
        let parameters = code.block_params(entry).to_vec();
        let mut used_bits = vec![0; layout.words()];
        for field in (0..layout.cells() as u32).map(|cell| layout.field(CellId(cell))) {
            used_bits[field.word as usize] |= field.mask();
        }
        let emitter = Emitter {
            code,
            nodes_left: 4000 + 2 * graph.len() as i64,
            is_eager: false,
            graph,
            layout,
            used_bits,
            cubes: Cubes::default(),
            tables: Tables::new(parameters[0], layout),
            state: parameters[1],
            is_state_fresh: false,
            exits: BTreeMap::new(),
            spare_variables: Vec::new(),
            mobility: None,
            counters: [None; MAX_COUNTERS],
            known: Scoped::new(),
            sifted: Scoped::new(),
        };
        (emitter, parameters[1..].to_vec())
    }

    /// Ends the function, and returns its tables.
    pub fn finish(mut self, target: TargetFrontendConfig) -> Arc<[u64]> {
        self.write_exits(|_| {});
        self.code.seal_all_blocks();
        self.code.finalize(target);
        self.tables.into_words()
    }

    pub fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.code.ins()
    }

    pub fn constant(&mut self, value: i64) -> Value {
        self.ins().iconst(I64, value)
    }

    pub fn word(&mut self, scalar: Scalar) -> Value {
        let value = self.value(scalar);
        self.as_word(value)
    }

    pub fn flag(&mut self, test: Scalar) -> Value {
        let value = self.value(test);
        if self.is_flag(value) { value } else { self.ins().icmp_imm_s(IntCC::NotEqual, value, 0) }
    }

    pub fn real(&mut self, scalar: Scalar) -> Value {
        if let Scalar::Const(bits) = scalar {
            return self.ins().f64const(f64::from_bits(bits as u64));
        }
        let value = self.value(scalar);
        if self.code.func.dfg.value_type(value) == F64 {
            return value;
        }
        let word = self.as_word(value);
        self.ins().bitcast(F64, MemFlagsData::new(), word)
    }

    pub fn as_word(&mut self, value: Value) -> Value {
        match self.code.func.dfg.value_type(value) {
            I8 => self.ins().uextend(I64, value),
            F64 => self.ins().bitcast(I64, MemFlagsData::new(), value),
            _ => value,
        }
    }

    pub fn is_flag(&self, value: Value) -> bool {
        self.code.func.dfg.value_type(value) == I8
    }

    pub fn not(&mut self, flag: Value) -> Value {
        let graph = &self.code.func.dfg;
        match graph.value_def(flag).inst().map(|instruction| graph.insts[instruction]) {
            Some(InstructionData::IntCompare { cond, args, .. }) => {
                self.ins().icmp(cond.complement(), args[0], args[1])
            }
            _ => self.ins().icmp_imm_s(IntCC::Equal, flag, 0),
        }
    }

    /// `value * factor + offset`.
    pub fn affine(&mut self, value: Value, factor: i64, offset: i64) -> Value {
        if let Some(known) = self.constant_in(value) {
            return self.constant(known.wrapping_mul(factor).wrapping_add(offset));
        }
        if let (1, Some((term, known))) = (factor, self.sum_with_constant(value)) {
            return self.affine(term, 1, known.wrapping_add(offset));
        }
        let scaled = match factor {
            1 => value,
            -1 => self.ins().ineg(value),
            2.. if factor.count_ones() == 1 => self.ins().ishl_imm_s(value, i64::from(factor.ilog2())),
            _ => self.ins().imul_imm_s(value, factor),
        };
        if offset == 0 { scaled } else { self.ins().iadd_imm_s(scaled, offset) }
    }

    /// The address of the element at `index`, of elements of `size` bytes.
    pub fn element(&mut self, base: Value, index: Value, size: usize) -> Value {
        let offset = self.affine(index, size as i64, 0);
        self.add(base, offset)
    }

    pub fn add(&mut self, left: Value, right: Value) -> Value {
        match self.constant_in(right) {
            Some(known) => self.affine(left, 1, known),
            None if self.constant_in(left) == Some(0) => right,
            None => self.ins().iadd(left, right),
        }
    }

    /// Combines a value for each item: in pairs, so that few steps wait for one another, and early, so that few are held.
    pub fn reduce<T>(
        &mut self,
        items: &[T],
        value: &impl Fn(&mut Self, &T) -> Value,
        combine: fn(&mut Self, Value, Value) -> Value,
    ) -> Option<Value> {
        if items.len() < 2 {
            return items.first().map(|item| value(self, item));
        }
        let (early, late) = items.split_at(items.len() / 2);
        let (early, late) = (self.reduce(early, value, combine)?, self.reduce(late, value, combine)?);
        Some(combine(self, early, late))
    }

    /// Cranelift's own folding of constants takes longer than it is worth.
    pub fn constant_in(&self, value: Value) -> Option<i64> {
        let graph = &self.code.func.dfg;
        match graph.insts[graph.value_def(value).inst()?] {
            InstructionData::UnaryImm { imm, .. } => Some(imm.bits()),
            _ => None,
        }
    }

    fn sum_with_constant(&self, value: Value) -> Option<(Value, i64)> {
        let graph = &self.code.func.dfg;
        match graph.insts[graph.value_def(value).inst()?] {
            InstructionData::Binary { opcode: Opcode::Iadd, args } => Some((args[0], self.constant_in(args[1])?)),
            _ => None,
        }
    }

    /// The bits of `mask` in a word of a state.
    pub fn masked(&mut self, value: Value, word: u32, mask: u64) -> Value {
        match self.used_bits[word as usize] {
            used if used & mask == 0 => self.constant(0),
            used if used & !mask == 0 => value,
            _ => self.ins().band_imm_s(value, mask as i64),
        }
    }

    /// Calls an `extern "C"` function of words that returns one.
    pub fn call(&mut self, function: *const (), arguments: &[Value]) -> Value {
        let mut signature = Signature::new(self.code.func.signature.call_conv);
        (signature.params, signature.returns) = (vec![AbiParam::new(I64); arguments.len()], vec![AbiParam::new(I64)]);
        let (signature, address) = (self.code.import_signature(signature), self.constant(function as i64));
        let call = self.ins().call_indirect(signature, address, arguments);
        self.code.inst_results(call)[0]
    }

    /// The value for `key`, which is computed unless it is at hand.
    pub fn remembered(&mut self, key: Known, compute: impl FnOnce(&mut Self) -> Value) -> Value {
        self.known.get(key).unwrap_or_else(|| {
            let value = compute(self);
            self.known.insert(key, value);
            value
        })
    }

    /// A word that can change, until it is [released](Self::release).
    pub fn variable(&mut self, first: Value) -> Variable {
        let variable = self.spare_variables.pop().unwrap_or_else(|| self.code.declare_var(I64));
        self.code.def_var(variable, first);
        variable
    }

    pub fn release(&mut self, variables: impl IntoIterator<Item = Variable>) {
        self.spare_variables.extend(variables);
    }

    /// Writes code that may be skipped, so that what it computes is not at hand afterwards.
    pub fn scope<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let marks = self.marks();
        let result = write(self);
        self.forget_since(marks);
        result
    }

    pub fn marks(&self) -> Marks {
        Marks { known: self.known.order.len(), sifted: self.sifted.order.len() }
    }

    pub fn forget_since(&mut self, marks: Marks) {
        self.known.truncate(marks.known);
        self.sifted.truncate(marks.sifted);
    }
}

/// How much was at hand at some point.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    known: usize,
    sifted: usize,
}

impl<K: Copy + Eq + Hash, V: Copy> Scoped<K, V> {
    fn new() -> Self {
        Scoped { entries: FxHashMap::default(), order: Vec::new() }
    }

    pub fn get(&self, key: K) -> Option<V> {
        self.entries.get(&key).copied()
    }

    /// The first value for a key stays.
    pub fn insert(&mut self, key: K, value: V) {
        self.entries.entry(key).or_insert_with(|| {
            self.order.push(key);
            value
        });
    }

    fn truncate(&mut self, len: usize) {
        self.order.drain(len..).for_each(|key| _ = self.entries.remove(&key));
    }
}
