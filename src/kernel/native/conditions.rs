//! Code for conjunctions and first places: cheap tests first and without branches, and the rest only if needed.

use super::control::WORTH_A_BRANCH;
use super::emitter::Emitter;
use crate::kernel::plan::{CellFunction, Cube};
use crate::model::graph::{Op, Scalar};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// So many tests on single cells are made before there is a way out.
const CELLS_AT_ONCE: usize = 32;
const OTHERS_AT_ONCE: usize = 8;
/// After one way out, at least this much work is done before the next.
const LEAST_BETWEEN_BRANCHES: usize = 12;

/// One part of a conjunction.
enum Check {
    /// No bit of the mask is set in a word that is at hand.
    Clear {
        word: Value,
        mask: u64,
    },
    Holds(Cube),
    NoneOf(Vec<Cube>),
    Other(Scalar),
}

impl Emitter<'_> {
    pub fn all(&mut self, tests: &[Scalar]) -> Value {
        let mut checks: Vec<(usize, Check)> = self.checks(tests).into_iter().map(|it| (self.price(&it), it)).collect();
        checks.sort_by_key(|&(price, _)| price);
        let mut remaining: usize = checks.iter().map(|&(price, _)| price).sum();
        let (mut shortcut, mut so_far, mut since_branch) = (self.shortcut(I8), None, LEAST_BETWEEN_BRANCHES);
        for (price, check) in checks {
            let is_due =
                since_branch + price >= LEAST_BETWEEN_BRANCHES && (price >= 8 || since_branch >= WORTH_A_BRANCH);
            if let Some(flag) = so_far.take_if(|_| is_due && remaining >= WORTH_A_BRANCH && self.may_branch()) {
                let (fails, no) = (self.not(flag), self.ins().iconst(I8, 0));
                self.leave_if(&mut shortcut, fails, no);
                since_branch = 0;
            }
            let flag = self.check(check);
            so_far = Some(so_far.map_or(flag, |so_far| self.ins().band(so_far, flag)));
            (remaining, since_branch) = (remaining - price, since_branch + price);
        }
        let last = so_far.unwrap_or_else(|| self.ins().iconst(I8, 1));
        self.conclude(shortcut, last)
    }

    pub fn first_true(&mut self, tests: &[Scalar]) -> Value {
        let cubes: Option<Vec<Cube>> = tests.iter().map(|&test| self.cubes.single(&mut self.graph, test)).collect();
        let at_once = if cubes.is_some() { CELLS_AT_ONCE } else { OTHERS_AT_ONCE };
        if !self.may_branch() && cubes.is_none() {
            tests.iter().for_each(|&test| _ = self.value(test));
        }
        let mut shortcut = self.shortcut(I64);
        let mut first = 0;
        loop {
            let end = tests.len().min(first + at_once);
            let mut bits = match &cubes {
                Some(cubes) => self.bits(&cubes[first..end]),
                None => {
                    let flags: Vec<Value> = tests[first..end].iter().map(|&test| self.flag(test)).collect();
                    self.pack(&flags)
                }
            };
            if end == tests.len() {
                bits = self.ins().bor_imm_s(bits, 1 << (end - first));
            }
            let offset = self.ins().ctz(bits);
            let position = self.affine(offset, 1, first as i64);
            if end == tests.len() {
                return self.conclude(shortcut, position);
            }
            self.leave_if(&mut shortcut, bits, position);
            first = end;
        }
    }

    fn checks(&mut self, tests: &[Scalar]) -> Vec<Check> {
        let (mut checks, mut on_cells, mut denied) = (Vec::new(), Vec::new(), Vec::new());
        let (mut pending, mut seen) = (tests.to_vec(), FxHashSet::default());
        pending.reverse();
        while let Some(test) = pending.pop() {
            let Some(node) = test.node().filter(|&node| seen.insert(node)) else { continue };
            if CellFunction::of(&self.graph, test).is_some() {
                on_cells.push(test);
            } else if self.is_known(self.graph.base(test)) || self.is_known(node) || self.nodes_left <= 0 {
                checks.push(Check::Other(test));
            } else if let Op::All(inner) = self.graph.op(node) {
                self.nodes_left -= 1;
                pending.extend(inner.iter().rev());
            } else {
                let (fails, size) = (self.graph.not(test), self.graph.info(node).size as usize);
                match self.cubes.of(&mut self.graph, fails).filter(|cubes| cubes.len() <= size) {
                    Some(cubes) => denied.extend(cubes.iter()),
                    None => checks.push(Check::Other(test)),
                }
            }
        }
        self.nodes_left -= denied.len() as i64 / 8;
        checks.extend(
            on_cells.chunks(CELLS_AT_ONCE).map(|tests| Check::Holds(Cube::among(&mut self.graph, tests.into()).0)),
        );

        let mut masks: BTreeMap<Value, u64> = BTreeMap::new();
        denied.retain(|&cube| {
            self.sifted.get(cube).map(|bit| *masks.entry(bit.word).or_default() |= 1 << bit.position).is_none()
        });
        checks.extend(masks.into_iter().map(|(word, mask)| Check::Clear { word, mask }));
        checks.extend(denied.chunks(64).map(|cubes| Check::NoneOf(cubes.into())));
        checks
    }

    fn price(&self, check: &Check) -> usize {
        let prices = match check {
            Check::Clear { .. } => return 2,
            Check::Other(test) => return self.weight([*test]),
            Check::Holds(cube) => self.prices(&[*cube]),
            Check::NoneOf(cubes) => self.prices(cubes),
        };
        prices.direct.min(prices.sifted)
    }

    fn check(&mut self, check: Check) -> Value {
        match check {
            Check::Clear { word, mask } => {
                let masked = self.ins().band_imm_s(word, mask as i64);
                self.ins().icmp_imm_s(IntCC::Equal, masked, 0)
            }
            Check::Holds(cube) => self.any_of(&[cube]),
            Check::NoneOf(cubes) => {
                let any = self.any_of(&cubes);
                self.not(any)
            }
            Check::Other(test) => self.flag(test),
        }
    }
}
