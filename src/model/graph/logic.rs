//! Builders for conditions and choices. `or` is a negated `All`, so a condition and its negation share their work.

use super::{Binary, Graph, NodeId, Op, Range, Scalar};
use smallvec::SmallVec;

pub(super) type Operands = SmallVec<[Scalar; 16]>;

/// A conjunction up to this long is always merged into one that holds it.
const SHORT: usize = 4;
/// One that only tests narrow nodes is merged up to this length; past it, merging would be quadratic.
const LONGEST_MERGED: usize = 96;

impl Graph {
    #[inline]
    pub fn not(&mut self, test: Scalar) -> Scalar {
        let Scalar::Node(node) = test else { return (test == Scalar::FALSE).into() };
        self.negations[node.index()].map(Scalar::Node).unwrap_or_else(|| {
            let negation = self.equal(test, Scalar::FALSE);
            self.negations[node.index()] = negation.node();
            negation
        })
    }

    pub fn and(&mut self, left: Scalar, right: Scalar) -> Scalar {
        match (left, right) {
            (Scalar::FALSE, _) | (_, Scalar::FALSE) => Scalar::FALSE,
            (Scalar::TRUE, other) | (other, Scalar::TRUE) => other,
            _ => self.all([left, right]),
        }
    }

    pub fn or(&mut self, left: Scalar, right: Scalar) -> Scalar {
        match (left, right) {
            (Scalar::TRUE, _) | (_, Scalar::TRUE) => Scalar::TRUE,
            (Scalar::FALSE, other) | (other, Scalar::FALSE) => other,
            _ => self.any([left, right]),
        }
    }

    pub fn and_not(&mut self, holds: Scalar, fails: Scalar) -> Scalar {
        let negated = self.not(fails);
        self.and(holds, negated)
    }

    pub fn any(&mut self, tests: impl IntoIterator<Item = Scalar>) -> Scalar {
        let negated: Operands = tests.into_iter().map(|test| self.not(test)).collect();
        let none = self.all(negated);
        self.not(none)
    }

    pub fn all(&mut self, tests: impl IntoIterator<Item = Scalar>) -> Scalar {
        let mut flat = Operands::new();
        for test in tests {
            match self.op_of(test) {
                None if test == Scalar::FALSE => return Scalar::FALSE,
                None => {}
                Some(Op::All(inner)) if self.info(self.base(test)).is_mergeable => flat.extend_from_slice(inner),
                Some(_) => flat.push(test),
            }
        }
        let before = flat.len();
        self.merge_by_base(&mut flat, |left, right| left & right);
        // Merging can yield a constant or, from a test of a count, another conjunction.
        if flat.len() < before && flat.iter().any(|&test| matches!(self.op_of(test), None | Some(Op::All(_)))) {
            return self.all(flat);
        }
        match flat[..] {
            [] => Scalar::TRUE,
            [only] => only,
            _ if flat.iter().any(|&test| self.is_refuted(test, &flat)) => Scalar::FALSE,
            _ => self.intern(Op::All(flat[..].into()), Range::BOOL),
        }
    }

    /// The parts of a conjunction, or the test alone.
    pub fn conjuncts(&self, test: Scalar) -> Vec<Scalar> {
        match self.op_of(test) {
            Some(Op::All(tests)) => tests.to_vec(),
            _ if test == Scalar::TRUE => Vec::new(),
            _ => vec![test],
        }
    }

    /// The condition that `test` negates, if it is a negation.
    pub fn negated(&self, test: Scalar) -> Option<Scalar> {
        match *self.op_of(test)? {
            Op::Lookup { table, first: 0, index } if self.table(table) == [1, 0] => Some(index),
            _ => None,
        }
    }

    /// `condition and fault`, taken into each of a few alternatives so that those it rules out disappear.
    pub fn fault_when(&mut self, condition: Scalar, fault: Scalar) -> Scalar {
        match self.negated(fault).and_then(|sound| self.op_of(sound)) {
            Some(Op::All(sound)) if sound.len() <= 2 * SHORT && condition.node().is_some() => {
                let alternatives: Operands = sound.clone().iter().map(|&part| self.and_not(condition, part)).collect();
                self.any(alternatives)
            }
            _ => self.and(condition, fault),
        }
    }

    pub fn select(&mut self, condition: Scalar, then: Scalar, otherwise: Scalar) -> Scalar {
        self.switch(condition, &[otherwise, then])
    }

    /// `options[index]`, or the nearest option if there is no such.
    pub fn switch(&mut self, index: Scalar, options: &[Scalar]) -> Scalar {
        let option = |index: i64| options[index.clamp(0, options.len() as i64 - 1) as usize];
        if let Scalar::Const(index) = index {
            return option(index);
        }
        self.work += options.len() as u64;
        let Some(function) = self.function(index) else {
            let index = self.clamp(index, Range::below(options.len() as i64));
            return match self.function(index) {
                None if index.node().is_some() => self.choose(index, options),
                _ => self.switch(index, options),
            };
        };
        // Choosing by the base itself shows the kernel what to split on, and settles the options that read only it.
        let settle = |value: i64| match self.function(option(function.at(value))) {
            Some(inner) if inner.base == function.base => Scalar::Const(inner.at(value)),
            _ => option(function.at(value)),
        };
        let by_base: Operands = function.domain.values().map(settle).collect();
        let (base, first) = (function.base, function.domain.low);
        if let Some(entries) = by_base.iter().map(|option| option.constant()).collect::<Option<Vec<i64>>>() {
            return self.function_of(base, &entries);
        }
        if options.len() == 2 {
            let condition = self.clamp(index, Range::BOOL);
            return self.choose_between(condition, options[1], options[0]);
        }
        let from_zero = self.subtract(base.into(), Scalar::Const(first));
        self.choose(from_zero, &by_base)
    }

    pub fn first_true(&mut self, tests: &[Scalar]) -> Scalar {
        let end = tests.iter().position(|&test| test == Scalar::TRUE).unwrap_or(tests.len());
        let open = (0..end).filter(|&position| tests[position] != Scalar::FALSE);
        let positions: Vec<i64> = open.chain([end]).map(|position| position as i64).collect();
        let open: Operands = tests[..end].iter().copied().filter(|&test| test != Scalar::FALSE).collect();
        let among_open = match open[..] {
            [only] => self.not(only),
            _ => self.intern(Op::FirstTrue(open[..].into()), Range::below(open.len() as i64 + 1)),
        };
        if open.len() == end {
            return among_open;
        }
        let table = self.add_table(&positions);
        self.lookup(table, 0, among_open)
    }

    fn choose_between(&mut self, condition: Scalar, then: Scalar, otherwise: Scalar) -> Scalar {
        if let Some(positive) = self.negated(condition) {
            return self.choose_between(positive, otherwise, then);
        }
        if !Range::BOOL.covers(self.range(then).hull(self.range(otherwise))) {
            return self.choose(condition, &[otherwise, then]);
        }
        let contrary = self.not(condition);
        match (then, otherwise) {
            (Scalar::TRUE, _) => self.or(condition, otherwise),
            (Scalar::FALSE, _) => self.and(contrary, otherwise),
            (_, Scalar::TRUE) => self.or(contrary, then),
            (_, Scalar::FALSE) => self.and(condition, then),
            _ => self.choose(condition, &[otherwise, then]),
        }
    }

    fn choose(&mut self, index: Scalar, options: &[Scalar]) -> Scalar {
        if options.iter().all(|&option| option == options[0]) {
            return options[0];
        }
        let range = options.iter().map(|&option| self.range(option)).reduce(Range::hull).unwrap_or(Range::ANY);
        self.intern(Op::Switch { index, options: options.into() }, range)
    }

    pub(super) fn is_worth_merging(&self, tests: &[Scalar]) -> bool {
        let is_plain = |&test: &Scalar| self.info(self.base(test)).size <= 4 && !self.is_conjunction(self.base(test));
        tests.len() <= SHORT || tests.len() <= LONGEST_MERGED && tests.iter().all(is_plain)
    }

    fn is_conjunction(&self, node: NodeId) -> bool {
        matches!(self.op(node), Op::All(_))
    }

    /// Whether `test` denies a conjunction whose parts are all among `others`, which are sorted by base.
    fn is_refuted(&self, test: Scalar, others: &[Scalar]) -> bool {
        let is_asserted = |part: &Scalar| {
            others
                .binary_search_by_key(&self.base(*part), |&other| self.base(other))
                .is_ok_and(|at| others[at] == *part)
        };
        self.is_conjunction(self.base(test))
            && matches!(self.negated(test).and_then(|denied| self.op_of(denied)), Some(Op::All(parts)) if parts.iter().all(is_asserted))
    }

    /// The narrow node that a varying scalar is a function of, or the scalar's own node.
    #[inline]
    pub fn base(&self, scalar: Scalar) -> NodeId {
        match scalar {
            Scalar::Node(node) => self.info(node).base,
            Scalar::Const(_) => unreachable!("a constant has no base"),
        }
    }

    /// Sorts varying operands by base, and combines those that are functions of one base.
    pub(super) fn merge_by_base(&mut self, operands: &mut Operands, combine: impl Fn(i64, i64) -> i64) {
        self.work += operands.len() as u64;
        if operands.is_sorted_by(|&one, &next| self.base(one) < self.base(next)) {
            return;
        }
        operands.sort_unstable_by_key(|&operand| (self.base(operand), operand));
        let sorted = std::mem::take(operands);
        let mut previous_base = None;
        for &operand in &sorted {
            let base = self.base(operand);
            let merged = match operands.last() {
                Some(&last) if previous_base == Some(base) => {
                    self.tabulate([last, operand], |[left, right]| combine(left, right))
                }
                _ => None,
            };
            if merged.is_some() {
                operands.pop();
            }
            operands.push(merged.unwrap_or(operand));
            previous_base = Some(base);
        }
    }

    /// A test that a sum is at its least or greatest, or is not, as the conjunction that it amounts to.
    pub(super) fn test_of_count(&mut self, base: NodeId, entries: &[i64]) -> Option<Scalar> {
        let Op::Sum(terms) = self.op(base) else { return None };
        let usual = *entries.get(1).filter(|_| entries.len() > 2)?;
        let mut unusual = entries.iter().enumerate().filter(|&(_, &entry)| entry != usual);
        let (position, &entry) = unusual.next()?;
        let is_at_an_end = position == 0 || position == entries.len() - 1;
        if unusual.next().is_some() || !is_at_an_end || Range::of([usual, entry]) != Range::BOOL {
            return None;
        }
        let extremes: Operands = (terms.clone().iter())
            .map(|&term| {
                let Range { low, high } = self.range(term);
                self.binary(Binary::Equal, term, Scalar::Const(if position == 0 { low } else { high }))
            })
            .collect();
        let is_extreme = self.all(extremes);
        Some(self.equal(is_extreme, Scalar::Const(entry)))
    }
}
