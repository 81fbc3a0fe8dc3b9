//! The limits on a model's size, and on the work of compiling it.

use super::{Lowered, Lowerer, Stop};
use crate::compile::terms::{Members, Term};
use crate::limits::{Limits, with_stack};
use crate::source::{Diagnostic, Span, thousands};
use std::rc::Rc;

pub(in crate::compile) const MAX_CELLS: i64 = 10_000_000;
pub(in crate::compile) const MAX_INSTANCES: u64 = 100_000_000;
/// A step takes about as long as the simplest expression. Graph building is converted at `STEPS_PER_GRAPH_WORK`.
const MAX_STEPS: u64 = 300_000_000;
const STEPS_PER_GRAPH_WORK: u64 = 4;
const MAX_NODES: usize = 2_000_000;
/// Elements, members, parts of tuples and characters that are held at one time.
const MAX_VALUES: u64 = 16_000_000;
/// Unions and differences that depend on the state, inside each other.
const MAX_SET_DEPTH: usize = 1000;
/// Expressions inside each other, once each `def` is written out. A level takes kilobytes of stack.
const MAX_DEPTH: usize = 50_000;
/// What a string that was built takes up besides its characters, in values.
pub(super) const STRING_OVERHEAD: u64 = 10;
const STEPS_BETWEEN_CHECKS: u64 = 1 << 12;
const CHECKS_BETWEEN_MEMORY_TESTS: u64 = 16;

/// What a set or an array takes up besides its contents, in values.
const COLLECTION_OVERHEAD: u64 = 12;

/// Work that takes longer than the one step of its expression, by the steps that it adds.
#[derive(Debug, Clone, Copy)]
pub(in crate::compile) enum Chore {
    Copy = 1,
    Operation = 2,
    Member = 4,
    /// Of a `def`, or the setting up of a reduction.
    Call = 15,
    Effect = 16,
    Text = 30,
}

pub(super) struct Budget {
    limits: Limits,
    /// Expressions evaluated, which is how a `def` is weighed.
    pub steps: u64,
    chores: u64,
    next_check: u64,
    checks: u64,
    /// Past this many steps, an attempt that is only a short cut is given up.
    patience: u64,
    graph_work_before: u64,
    pub values: u64,
    /// Values that are never given back: the strings that were built.
    pub kept: u64,
    /// What is being compiled, for the message.
    subject: String,
}

impl Budget {
    pub fn new(limits: &Limits) -> Budget {
        Budget {
            limits: limits.clone(),
            steps: 0,
            chores: 0,
            next_check: STEPS_BETWEEN_CHECKS,
            checks: 0,
            patience: u64::MAX,
            graph_work_before: 0,
            values: 0,
            kept: 0,
            subject: String::new(),
        }
    }
}

impl Lowerer {
    /// Names the declaration that further work is for.
    pub fn work_on(&mut self, subject: impl Into<String>) {
        self.budget.subject = subject.into();
    }

    /// Gives one question about a compiled model a whole budget. The caller's limits no longer apply, so that a result
    /// can still be shown once they are reached.
    pub fn renew_budget(&mut self) {
        self.renew_budget_within(&Limits::default());
    }

    pub fn renew_budget_within(&mut self, limits: &Limits) {
        self.budget = Budget { graph_work_before: self.graph.work(), ..Budget::new(limits) };
    }

    #[inline]
    pub fn spend(&mut self, steps: u64, span: Span) -> Lowered<()> {
        self.budget.steps = self.budget.steps.saturating_add(steps);
        if self.budget.steps < self.budget.next_check { Ok(()) } else { self.check_budget(span) }
    }

    #[inline]
    pub fn spend_on(&mut self, chore: Chore, count: usize, span: Span) -> Lowered<()> {
        let steps = (chore as u64).saturating_mul(count as u64);
        self.budget.chores = self.budget.chores.saturating_add(steps);
        self.budget.next_check = self.budget.next_check.saturating_sub(steps);
        self.spend(0, span)
    }

    /// All the work since the budget was last renewed.
    #[inline]
    pub(super) fn steps_spent(&self) -> u64 {
        let graph_work = self.graph.work() - self.budget.graph_work_before;
        self.budget.steps.saturating_add(self.budget.chores).saturating_add(STEPS_PER_GRAPH_WORK * graph_work)
    }

    /// Runs `work`, which gives up with [`Stop::Varies`] if it takes much more than `steps`, and holds nothing afterwards.
    pub fn within_steps<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let (patience, values) = (self.budget.patience, self.budget.values);
        self.budget.patience = patience.min(self.budget.steps.saturating_add(steps));
        let result = work(self);
        self.budget.steps = self.budget.steps.min(self.budget.patience);
        (self.budget.patience, self.budget.values) = (patience, values);
        result
    }

    /// Accounts for `count` more values in a collection.
    #[inline]
    pub fn hold(&mut self, count: u64, span: Span) -> Lowered<()> {
        self.budget.values = self.budget.values.saturating_add(count);
        let total = self.budget.values.saturating_add(self.budget.kept);
        if total > MAX_VALUES {
            return Err(self.too_large(span, format!("needs at least {} values", thousands(total)), MAX_VALUES));
        }
        self.spend(count, span)
    }

    #[inline]
    pub fn hold_term(&mut self, term: &Term, span: Span) -> Lowered<()> {
        self.hold(if let Term::Tuple(parts) = term { 1 + parts.len() as u64 } else { 1 }, span)
    }

    /// Works out an element of an array or a map, and accounts for what stays of it.
    #[inline]
    pub fn held_element(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Lowered<Term>) -> Lowered<Term> {
        let before = self.budget.values;
        let element = work(self)?;
        self.hold_element(&element, before, span).map(|()| element)
    }

    /// Accounts for what stays of an element, before whose making `before` values were held.
    #[inline]
    pub fn hold_element(&mut self, element: &Term, before: u64, span: Span) -> Lowered<()> {
        let size = match element {
            Term::Array(array) if Rc::strong_count(array) == 1 => COLLECTION_OVERHEAD + array.keys.len() as u64,
            Term::Set(set) if Rc::strong_count(set) == 1 => match set.members {
                Members::Listed(_) => COLLECTION_OVERHEAD + 2 * set.len() as u64,
                _ => COLLECTION_OVERHEAD,
            },
            Term::Tuple(parts) => parts.len() as u64,
            _ => 0,
        };
        if element.is_plain_constant() {
            self.budget.values = before;
        }
        self.hold(size.saturating_sub(self.budget.values.saturating_sub(before)), span)
    }

    #[cold]
    fn check_budget(&mut self, span: Span) -> Lowered<()> {
        if self.budget.steps > self.budget.patience {
            return Err(Stop::Varies(span));
        }
        self.budget.next_check = self.budget.steps.saturating_add(STEPS_BETWEEN_CHECKS);
        self.budget.checks += 1;
        self.budget.limits.poll().map_err(Stop::Limit)?;
        if self.budget.checks.is_multiple_of(CHECKS_BETWEEN_MEMORY_TESTS) {
            self.budget.limits.reserve(0).map_err(Stop::Limit)?;
        }
        let steps = self.steps_spent();
        if steps > MAX_STEPS {
            return Err(self.too_large(
                span,
                format!("takes at least {} steps to compile", thousands(steps)),
                MAX_STEPS,
            ));
        }
        if self.graph.len() > MAX_NODES {
            let count = thousands(self.graph.len());
            return Err(self.too_large(span, format!("unfolds into at least {count} operations"), MAX_NODES as u64));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn one_level_down<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.too_deep(span));
        }
        self.depth += 1;
        let result = with_stack(|| work(self));
        self.depth -= 1;
        result
    }

    #[cold]
    fn too_deep(&self, span: Span) -> Stop {
        let problem = format!("is nested at least {} deep with its `def`s written out", thousands(MAX_DEPTH + 1));
        self.too_large(span, problem, MAX_DEPTH as u64)
    }

    pub(super) fn check_set_depth(&self, depth: usize, span: Span) -> Lowered<()> {
        if depth <= MAX_SET_DEPTH {
            return Ok(());
        }
        let problem = format!("nests sets that depend on the state {} deep", thousands(depth));
        Err(self.too_large(span, problem, MAX_SET_DEPTH as u64))
    }

    fn too_large(&self, span: Span, problem: String, limit: u64) -> Stop {
        let subject = if self.budget.subject.is_empty() { "this expression" } else { &self.budget.subject };
        Stop::TooLarge(
            Diagnostic::error(span, format!("{subject} {problem}, and the limit is {}", thousands(limit)))
                .help("use smaller sets here, or fewer binders inside one another")
                .into(),
        )
    }
}
