//! Turns operators into actions: one for each instance while they are few, and loops over the parameters otherwise.

use super::Reach;
use crate::check::tree::{Binder, Expr, Operator, OperatorId};
use crate::compile::lower::{Conjunction, Growth, Lowered, Lowerer, MAX_INSTANCES, Order, Output, Sequence, Stop};
use crate::compile::terms::{Candidate, Term};
use crate::model::graph::Scalar;
use crate::model::{Action, Checked, ParameterLoop, Quantity};
use crate::search::Move;
use crate::source::{Diagnostic, Span, thousands};

/// A parameter with more values than this is a loop, and so is every one after it.
const MOST_VALUES_WRITTEN_OUT: i64 = 512;
/// An operator with more instances than this is loops throughout.
const MOST_INSTANCES_WRITTEN_OUT: u128 = 20_000;
/// What a write adds to the model, in operands.
const SIZE_OF_WRITE: u64 = 6;

#[derive(Default)]
pub(in crate::compile) struct Instances {
    pub actions: Vec<Action>,
    /// For each action, its operator's arguments.
    pub arguments: Vec<Vec<Term>>,
    /// How many move numbers are taken.
    pub moves: u32,
}

/// One operator on its way to becoming actions.
struct Instantiation<'a> {
    id: OperatorId,
    operator: &'a Operator,
    count: u128,
    arguments: Vec<Term>,
    loops: Vec<Checked>,
    /// The faults from here on in the lowerer's list belong to the innermost loop's body.
    first_fault: usize,
    /// In all the actions made so far.
    writes: u64,
    out: &'a mut Instances,
}

pub(in crate::compile) fn parameter_order(source: &Expr) -> Order {
    if source.reads_state { Order::Ascending } else { Order::Written }
}

impl Instances {
    /// `operators` are numbered from `first`.
    pub fn add(&mut self, lowerer: &mut Lowerer, first: OperatorId, operators: &[Operator]) -> Lowered<()> {
        let (mut counts, mut total) = (Vec::new(), 0u128);
        for operator in operators {
            lowerer.work_on(format!("the operator `{}`", operator.name.text));
            let count = lowerer.in_frame([], |this| this.estimate_instances(&operator.parameters.binders))?;
            counts.push(count);
            total = total.saturating_add(count);
            if total > MAX_INSTANCES.into() {
                return Err(too_many(operator, total));
            }
        }
        for ((id, operator), count) in (first.0..).map(OperatorId).zip(operators).zip(counts) {
            lowerer.work_on(format!("the operator `{}`", operator.name.text));
            lowerer.copies = count.min(MOST_INSTANCES_WRITTEN_OUT) as u64;
            let first_fault = lowerer.faults.len();
            let mut work = Instantiation {
                id,
                operator,
                count,
                arguments: Vec::new(),
                loops: Vec::new(),
                first_fault,
                writes: 0,
                out: self,
            };
            lowerer.in_frame([], |this| work.descend(this, &operator.parameters.binders, Conjunction::default()))?;
        }
        lowerer.copies = 1;
        Ok(())
    }

    fn go_back_to(&mut self, (actions, moves): (usize, u32)) {
        self.actions.truncate(actions);
        self.arguments.truncate(actions);
        self.moves = moves;
    }
}

impl Instantiation<'_> {
    /// Makes the actions for every value of the remaining `binders`.
    fn descend(&mut self, lowerer: &mut Lowerer, binders: &[Binder], mut guard: Conjunction) -> Lowered<()> {
        let (mark, store) = (lowerer.faults.len(), lowerer.store.clone());
        let result = crate::limits::with_stack(|| match binders.split_first() {
            Some((binder, rest)) => self.each_value(lowerer, binder, rest, &mut guard),
            None => self.body(lowerer, &mut guard),
        });
        let result = match result {
            Err(Stop::Fault(_)) => {
                lowerer.raise(Scalar::TRUE);
                self.emit_fault(lowerer, Conjunction::default())
            }
            other => other,
        };
        lowerer.faults.truncate(mark);
        lowerer.store = store;
        result
    }

    fn each_value(
        &mut self,
        lowerer: &mut Lowerer,
        binder: &Binder,
        rest: &[Binder],
        guard: &mut Conjunction,
    ) -> Lowered<()> {
        let span = binder.source.span;
        let sequence = guard.then(lowerer, |this| this.source(&binder.source, parameter_order(&binder.source)))?;
        let Some(sequence) = sequence.filter(|sequence| lowerer.bound(sequence) > 0) else {
            return self.emit_fault(lowerer, guard.clone());
        };
        let bound = lowerer.bound(&sequence);
        if !self.loops.is_empty() {
            return self.in_loop(lowerer, &sequence, binder, rest, guard);
        }
        let start = (self.out.actions.len(), self.out.moves);
        let is_long = bound > MOST_VALUES_WRITTEN_OUT || self.count > MOST_INSTANCES_WRITTEN_OUT;
        let write_out = |this: &mut Self, lowerer: &mut Lowerer, mut growth: Option<Growth>| {
            for position in 0..bound {
                let size = lowerer.graph.size() + SIZE_OF_WRITE * this.writes;
                let output = Output { size, parts: this.out.actions.len() as u64 };
                if growth.as_mut().is_some_and(|growth| growth.is_runaway(lowerer, output, position, bound)) {
                    return Ok(false);
                }
                let member = lowerer.written_out(&sequence, position, span)?;
                this.with_value(lowerer, member, binder, rest, guard.clone())?;
            }
            Ok(true)
        };
        if !is_long && write_out(self, lowerer, Some(Growth::default()))? {
            return Ok(());
        }
        self.out.go_back_to(start);
        if lowerer.unless_varying(|lowerer| self.in_loop(lowerer, &sequence, binder, rest, guard))?.is_some() {
            return Ok(());
        }
        self.out.go_back_to(start);
        write_out(self, lowerer, None).map(drop)
    }

    fn in_loop(
        &mut self,
        lowerer: &mut Lowerer,
        sequence: &Sequence,
        binder: &Binder,
        rest: &[Binder],
        guard: &Conjunction,
    ) -> Lowered<()> {
        let span = binder.source.span;
        if !lowerer.can_loop() {
            return Err(Stop::Varies(span));
        }
        let count = lowerer.count(sequence);
        let counter = lowerer.graph.counter(lowerer.loops, lowerer.graph.range(count).high);
        let member = lowerer.looped(sequence, counter, span)?;
        let fault = lowerer.graph.any(lowerer.faults[self.first_fault..].iter().copied());
        let outer_faults = std::mem::replace(&mut self.first_fault, lowerer.faults.len());
        self.loops.push(Checked { value: count, fault });
        lowerer.loops += 1;
        let result = self.with_value(lowerer, member, binder, rest, guard.clone());
        lowerer.loops -= 1;
        self.loops.pop();
        self.first_fault = outer_faults;
        result
    }

    fn with_value(
        &mut self,
        lowerer: &mut Lowerer,
        member: Candidate,
        binder: &Binder,
        rest: &[Binder],
        mut guard: Conjunction,
    ) -> Lowered<()> {
        guard.add(member.present);
        lowerer.bind(&binder.pattern, member.term.clone(), binder.source.span)?;
        self.arguments.push(lowerer.detached(member.term, binder.source.span)?);
        let result = self.descend(lowerer, rest, guard);
        self.arguments.pop();
        result
    }

    fn body(&mut self, lowerer: &mut Lowerer, guard: &mut Conjunction) -> Lowered<()> {
        if let Some(filter) = &self.operator.parameters.filter {
            guard.test(lowerer, |this| this.condition(filter))?;
        }
        if guard.has_failed() {
            return self.emit_fault(lowerer, guard.clone());
        }
        let trial = lowerer.run_body(self.operator, Reach::Whole, guard)?;
        if guard.holds(&mut lowerer.graph) == Scalar::FALSE {
            return self.emit_fault(lowerer, guard.clone());
        }
        let cost = trial.cost.map_or(Ok(Quantity::UNIT), |cost| lowerer.quantity(cost, self.operator.name.span))?;
        self.emit(lowerer, guard, cost)
    }

    /// An instance that never applies still needs an action if trying it can be a fault.
    fn emit_fault(&mut self, lowerer: &mut Lowerer, mut guard: Conjunction) -> Lowered<()> {
        if lowerer.faults.len() == self.first_fault && self.loops.iter().all(|count| count.fault == Scalar::FALSE) {
            return Ok(());
        }
        guard.add(Scalar::FALSE);
        self.emit(lowerer, &mut guard, Quantity::UNIT)
    }

    fn emit(&mut self, lowerer: &mut Lowerer, guard: &mut Conjunction, cost: Quantity) -> Lowered<()> {
        lowerer.hold(16, self.operator.name.span)?;
        let graph = &mut lowerer.graph;
        let fault = graph.any(lowerer.faults[self.first_fault..].iter().copied());
        let safe = if lowerer.faults.contains(&Scalar::TRUE) { Scalar::TRUE } else { guard.safe_part(graph) };
        let mut moves = 1u128;
        let mut loops = Vec::new();
        for (level, count) in self.loops.iter().enumerate().rev() {
            let ready = graph.conjuncts(safe).into_iter().filter(|&test| graph.counters_read(test) >> level == 0);
            let is_entered = graph.all(ready.collect::<Vec<_>>());
            let stride = u32::try_from(moves).map_err(|_| too_many(self.operator, moves))?;
            moves *= graph.range(count.value).high as u128;
            loops.push(ParameterLoop {
                count: Checked { value: graph.select(is_entered, count.value, Scalar::ZERO), ..*count },
                stride,
            });
        }
        loops.reverse();
        let (first_move, total) = (Move(self.out.moves), u128::from(self.out.moves) + moves);
        if total > MAX_INSTANCES.into() {
            return Err(too_many(self.operator, total));
        }
        self.out.moves = total as u32;
        let guard = Checked { value: guard.holds(graph), fault };
        let writes = if guard.value == Scalar::FALSE { Vec::new() } else { lowerer.store.overlay.writes().to_vec() };
        self.writes += writes.len() as u64;
        self.out.actions.push(Action { operator: self.id, first_move, loops, guard, cost, writes });
        self.out.arguments.push(self.arguments.clone());
        Ok(())
    }
}

impl Lowerer {
    fn estimate_instances(&mut self, binders: &[Binder]) -> Lowered<u128> {
        let sequences = self.typical_sequences(binders)?;
        Ok(sequences.iter().fold(1, |count: u128, it| count.saturating_mul(self.bound(it).max(1) as u128)))
    }

    /// The term with the cells of any state array in it read out, so that its scalars say everything about it.
    fn detached(&mut self, term: Term, span: Span) -> Lowered<Term> {
        match &term {
            Term::Array(array) if array.items.is_constant() => Ok(term),
            Term::Stored(_) | Term::Array(_) => {
                let (keys, elements) = (self.keys(&term, span)?, self.elements(&term, span)?);
                Ok(Term::array(keys, elements.into_iter().map(|it| self.detached(it, span)).collect::<Lowered<_>>()?))
            }
            _ => Ok(term),
        }
    }
}

fn too_many(operator: &Operator, count: u128) -> Stop {
    let (count, limit) = (thousands(count), thousands(MAX_INSTANCES));
    let message =
        format!("`{}` brings the operators to {count} instances, and the limit is {limit}", operator.name.text);
    let help = "there is one instance for each value of the parameters; use smaller sets, or split the move into steps";
    Stop::TooLarge(Diagnostic::error(operator.name.span, message).help(help).into())
}
