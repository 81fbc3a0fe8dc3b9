//! The limits on a model's size, and on the work of compiling it.

use super::{Lowered, Lowerer, Stop};
use crate::compile::terms::Term;
use crate::limits::Limits;
use crate::source::{Diagnostic, Span, thousands};

pub(in crate::compile) const MAX_CELLS: i64 = 10_000_000;
pub(in crate::compile) const MAX_INSTANCES: u64 = 100_000_000;
/// Expressions evaluated, with graph building converted at `STEPS_PER_GRAPH_WORK`.
const MAX_STEPS: u64 = 400_000_000;
const STEPS_PER_GRAPH_WORK: u64 = 4;
const MAX_NODES: usize = 2_000_000;
/// Elements, members, parts of tuples and characters that are held at one time.
const MAX_VALUES: u64 = 16_000_000;
const STEPS_BETWEEN_CHECKS: u64 = 1 << 12;
const CHECKS_BETWEEN_MEMORY_TESTS: u64 = 16;

pub(super) struct Budget {
    limits: Limits,
    pub steps: u64,
    next_check: u64,
    checks: u64,
    graph_work_before: u64,
    pub values: u64,
    /// What is being compiled, for the message.
    subject: String,
}

impl Budget {
    pub fn new(limits: &Limits) -> Budget {
        Budget {
            limits: limits.clone(),
            steps: 0,
            next_check: STEPS_BETWEEN_CHECKS,
            checks: 0,
            graph_work_before: 0,
            values: 0,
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

    /// Accounts for `count` more values in a collection.
    #[inline]
    pub fn hold(&mut self, count: u64, span: Span) -> Lowered<()> {
        self.budget.values = self.budget.values.saturating_add(count);
        if self.budget.values > MAX_VALUES {
            let count = thousands(self.budget.values);
            return Err(self.too_large(span, format!("needs at least {count} values"), MAX_VALUES));
        }
        self.spend(count, span)
    }

    #[inline]
    pub fn hold_term(&mut self, term: &Term, span: Span) -> Lowered<()> {
        self.hold(if let Term::Tuple(parts) = term { 1 + parts.len() as u64 } else { 1 }, span)
    }

    #[cold]
    fn check_budget(&mut self, span: Span) -> Lowered<()> {
        self.budget.next_check = self.budget.steps.saturating_add(STEPS_BETWEEN_CHECKS);
        self.budget.checks += 1;
        self.budget.limits.poll().map_err(Stop::Limit)?;
        if self.budget.checks.is_multiple_of(CHECKS_BETWEEN_MEMORY_TESTS) {
            self.budget.limits.reserve(0).map_err(Stop::Limit)?;
        }
        let graph_work = self.graph.work() - self.budget.graph_work_before;
        let steps = self.budget.steps.saturating_add(STEPS_PER_GRAPH_WORK * graph_work);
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

    fn too_large(&self, span: Span, problem: String, limit: u64) -> Stop {
        let subject = if self.budget.subject.is_empty() { "this expression" } else { &self.budget.subject };
        Stop::TooLarge(
            Diagnostic::error(span, format!("{subject} {problem}, and the limit is {}", thousands(limit)))
                .help("use smaller sets here, or fewer binders inside one another")
                .into(),
        )
    }
}
