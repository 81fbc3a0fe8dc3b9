//! Reduces a sequence to one value, by writing it out or, when that would be too long, by a loop.

use super::faults::Captured;
use super::traversal::Item;
use super::{Chore, Conjunction, Growth, Lowered, Lowerer, Output, Sequence, Stop};
use crate::check::tree::Arithmetic;
use crate::compile::terms::{Candidate, Items, Kind, Term, as_real};
use crate::model::graph::{Binary, MAX_COUNTERS, Range, Reduction, Scalar};
use crate::source::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reducer {
    /// Looks no further than the first item that is present.
    First,
    Sum,
    Xor,
    Min,
    Max,
}

/// A sequence this short is always written out, and one longer than the next never is.
const SHORT: i64 = 8;
const LONGEST_WRITTEN_OUT: i64 = 1024;
/// In between, it is written out unless that makes more copies of its body than this, or its [`Growth`] runs away.
const MOST_COPIES: u64 = 200_000;
/// A longer search for the first item also tests for a fault at each step, since it might never get to its end.
const LONGEST_PAST_A_FAULT: i64 = 1 << 16;

impl Lowerer {
    /// The result is absent if every item is. `may_vary` says that a loop is worth trying.
    pub(super) fn reduce(
        &mut self,
        reducer: Reducer,
        sequence: &Sequence,
        may_vary: bool,
        span: Span,
        item: Item,
    ) -> Lowered<Candidate> {
        let bound = self.bound(sequence);
        let copies = self.copies.saturating_mul(bound as u64);
        let is_long = bound > LONGEST_WRITTEN_OUT || copies > MOST_COPIES;
        let may_loop = bound > SHORT && (may_vary || self.loops > 0) && self.can_loop();
        let write_out = |this: &mut Self, growth: Option<Growth>, item: Item| {
            let (outer_copies, held) = (std::mem::replace(&mut this.copies, copies), this.budget.values);
            let items = this.write_out(reducer, sequence, growth, span, item);
            (this.copies, this.budget.values) = (outer_copies, held);
            items
        };
        if may_loop {
            if !is_long && let Some(items) = write_out(self, Some(Growth::default()), item)? {
                return self.combine(reducer, items, span);
            }
            if let Some(result) = self.unless_varying(|this| this.reduce_in_loop(reducer, sequence, span, item))? {
                return Ok(result);
            }
        }
        let items = write_out(self, None, item)?.expect("only growth that is watched runs away");
        self.combine(reducer, items, span)
    }

    /// Whether the state, or a loop's counter, decides the length of a sequence that is too long to write out.
    pub fn is_long_and_varying(&self, sequence: &Sequence) -> bool {
        self.count(sequence).node().is_some() && self.bound(sequence) > LONGEST_WRITTEN_OUT && self.can_loop()
    }

    pub fn can_loop(&self) -> bool {
        (!self.store.is_known() || self.loops > 0) && usize::from(self.loops) < MAX_COUNTERS
    }

    /// There are no items, and no faults, if `growth` runs away.
    fn write_out(
        &mut self,
        reducer: Reducer,
        sequence: &Sequence,
        mut growth: Option<Growth>,
        span: Span,
        item: Item,
    ) -> Lowered<Option<Vec<Candidate>>> {
        let mut items: Vec<Candidate> = Vec::new();
        self.spend_on(Chore::Call, 1, span)?;
        let mut goes_on = Conjunction::default();
        let (held, mut traversal) = (self.budget.values, self.traversal(sequence, span, item)?);
        let (bound, mark) = (self.bound(sequence), self.faults.len());
        for position in 0..bound {
            self.budget.values = held;
            let output = Output { size: self.graph.size(), parts: position as u64 };
            if growth.as_mut().is_some_and(|growth| growth.is_runaway(self, output, position, bound)) {
                self.faults.truncate(mark);
                return Ok(None);
            }
            let Some(next) = goes_on.then(self, |this| this.item_at(&mut traversal, position, item))? else { break };
            if next.present == Scalar::FALSE {
                continue;
            }
            if reducer == Reducer::First {
                goes_on.add(self.graph.not(next.present));
            }
            if let [so_far] = &mut items[..]
                && let Some(both) = reducer.of_known_ints(so_far, &next)
            {
                so_far.term = Term::int(both);
                continue;
            }
            items.push(next);
            if goes_on.has_failed() {
                break;
            }
            if items.len() == 2 && items.iter().all(|it| it.present == Scalar::TRUE && it.term.is_plain_constant()) {
                items = vec![self.combine(reducer, items, span)?];
            }
        }
        Ok(Some(items))
    }

    fn combine(&mut self, reducer: Reducer, mut items: Vec<Candidate>, span: Span) -> Lowered<Candidate> {
        if items.len() <= 1 {
            return Ok(items.pop().unwrap_or(Candidate::ABSENT));
        }
        if let Reducer::Sum | Reducer::Xor = reducer {
            return self.total(reducer, &items, span).map(Candidate::sure);
        }
        if reducer != Reducer::First {
            if !items.iter().all(|item| item.term.is_plain_constant()) {
                let first = items.remove(0);
                return items.into_iter().try_fold(first, |best, next| self.better(reducer, best, next, span));
            }
            let order = |left: &Candidate, right: &Candidate| self.strings.order(&left.term, &right.term);
            items.sort_by(|left, right| if reducer == Reducer::Min { order(left, right) } else { order(right, left) });
        }
        let (present, terms): (Vec<Scalar>, Vec<Term>) =
            items.into_iter().map(|item| (item.present, item.term)).unzip();
        let is_valueless = terms.iter().all(|term| matches!(term, Term::None));
        let position = if is_valueless { Scalar::ZERO } else { self.graph.first_true(&present) };
        Ok(Candidate { term: Items::new(terms).at(&mut self.graph, position), present: self.graph.any(present) })
    }

    fn total(&mut self, reducer: Reducer, items: &[Candidate], span: Span) -> Lowered<Term> {
        let is_real = items.iter().any(|item| matches!(item.term, Term::Scalar(Kind::Real, _)));
        let mut kind = Kind::Int;
        let mut terms = Vec::with_capacity(items.len());
        for item in items {
            let number;
            (kind, number) = self.scalar_of(item.term.clone(), span, "be added up")?;
            let number = if is_real { as_real(&mut self.graph, kind, number) } else { number };
            terms.push(self.graph.select(item.present, number, Scalar::ZERO));
        }
        if is_real || reducer == Reducer::Xor {
            let op = if is_real { Binary::RealAdd } else { Binary::Xor };
            let total = terms[1..].iter().fold(terms[0], |total, &term| self.graph.binary(op, total, term));
            return Ok(Term::Scalar(if is_real { Kind::Real } else { kind }, total));
        }
        let largest: u128 = terms.iter().map(|&term| u128::from(self.graph.range(term).magnitude())).sum();
        let total = match i64::try_from(largest) {
            Ok(_) => self.graph.sum(terms),
            Err(_) => terms
                .into_iter()
                .try_fold(Scalar::ZERO, |total, term| self.on_ints(Arithmetic::Add, total, term, span))?,
        };
        Ok(Term::Scalar(Kind::Int, total))
    }

    fn better(&mut self, reducer: Reducer, best: Candidate, next: Candidate, span: Span) -> Lowered<Candidate> {
        let present = self.graph.or(best.present, next.present);
        if let (&Term::Scalar(Kind::Int, one), &Term::Scalar(Kind::Int, other)) = (&best.term, &next.term) {
            // An absent int stands in as the worst of both ranges, which keeps the result's range tight.
            let hull = self.graph.range(one).hull(self.graph.range(other));
            let (op, worst) = if reducer == Reducer::Min { (Binary::Min, hull.high) } else { (Binary::Max, hull.low) };
            let one = self.graph.select(best.present, one, Scalar::Const(worst));
            let other = self.graph.select(next.present, other, Scalar::Const(worst));
            return Ok(Candidate { present, term: Term::Scalar(Kind::Int, self.graph.binary(op, one, other)) });
        }
        let is_better = match reducer {
            Reducer::Min => self.precedes(&next.term, &best.term, span)?,
            _ => self.precedes(&best.term, &next.term, span)?,
        };
        let stays = self.graph.and_not(best.present, is_better);
        let replaces = self.graph.and_not(next.present, stays);
        Ok(Candidate { present, term: self.choose(vec![best.term, next.term], replaces)? })
    }

    /// Gives up with [`Stop::Varies`] on what a loop cannot do.
    fn reduce_in_loop(&mut self, reducer: Reducer, sequence: &Sequence, span: Span, item: Item) -> Lowered<Candidate> {
        let (level, count) = (self.loops, self.count(sequence));
        let mut item_at = |this: &mut Self, counter: Scalar| {
            this.capture(|this| this.looped(sequence, counter, span).and_then(|member| this.item_of(member, item)))
        };
        let bound = self.graph.range(count).high;
        let counter = self.graph.counter(level, bound);
        self.loops += 1;
        let body = item_at(self, counter);
        self.loops -= 1;
        let Captured { result, fault } = body?;
        let Candidate { present, term } = result.unwrap_or(Candidate::ABSENT);

        let stops = if reducer == Reducer::First && bound > LONGEST_PAST_A_FAULT {
            self.graph.or(present, fault)
        } else {
            present
        };
        let first = self.graph.fold(Reduction::First, level, count, stops);
        let any_present = self.graph.exists(level, count, stops);
        let mut steps = count;
        let result = match (reducer, term) {
            (Reducer::First, term) => {
                let through_first = self.graph.add(first, Scalar::Const(1));
                steps = self.graph.binary(Binary::Min, through_first, count);
                let position = self.graph.clamp(first, Range::below(bound));
                let found = if matches!(term, Term::None) { None } else { item_at(self, position)?.result.ok() };
                Candidate { present: any_present, term: found.map_or(Term::None, |found| found.term) }
            }
            (_, Term::Scalar(kind, value)) if kind != Kind::Text => {
                let reduction = reducer.reduction(kind);
                let values = self.graph.range(value);
                let neutral = match reduction {
                    Reduction::Min => values.high,
                    Reduction::Max => values.low,
                    _ => reduction.of_nothing(0),
                };
                let body = self.graph.select(present, value, Scalar::Const(neutral));
                let total = self.graph.fold(reduction, level, count, body);
                match reduction {
                    Reduction::Sum if self.graph.range(total) == Range::ANY => return Err(Stop::Varies(span)),
                    Reduction::Sum => Candidate::sure(Term::Scalar(Kind::Int, total)),
                    Reduction::RealSum | Reduction::Xor => Candidate::sure(Term::Scalar(kind, total)),
                    Reduction::Min | Reduction::Max => {
                        Candidate { present: any_present, term: Term::Scalar(kind, self.graph.clamp(total, values)) }
                    }
                    _ => Candidate { present: any_present, term: Term::Scalar(kind, total) },
                }
            }
            _ if present == Scalar::FALSE => Candidate::ABSENT,
            _ => return Err(Stop::Varies(span)),
        };
        let faults = self.graph.exists(level, steps, fault);
        let mut is_constant_loop = self.is_constant_loop(result.present) || self.is_constant_loop(faults);
        result.term.map_scalars(&mut |scalar| {
            is_constant_loop |= self.is_constant_loop(scalar);
            scalar
        });
        if is_constant_loop {
            return Err(Stop::Varies(span));
        }
        self.raise(faults);
        Ok(result)
    }

    /// A loop that reads nothing is better run once, now.
    fn is_constant_loop(&self, scalar: Scalar) -> bool {
        scalar
            .node()
            .map(|node| self.graph.info(node))
            .is_some_and(|info| info.cells == 0 && info.counters == 0 && !info.reads_mobility)
    }
}

impl Reducer {
    /// The common case of constants, which needs no graph. An overflow is left to the general one.
    fn of_known_ints(self, one: &Candidate, other: &Candidate) -> Option<i64> {
        let known = |item: &Candidate| match (item.present, &item.term) {
            (Scalar::TRUE, &Term::Scalar(Kind::Int, Scalar::Const(value))) => Some(value),
            _ => None,
        };
        let (one, other) = (known(one)?, known(other)?);
        match self {
            Reducer::First => None,
            Reducer::Sum => one.checked_add(other),
            Reducer::Xor => Some(one ^ other),
            Reducer::Min => Some(one.min(other)),
            Reducer::Max => Some(one.max(other)),
        }
    }

    fn reduction(self, kind: Kind) -> Reduction {
        match (self, kind) {
            (Reducer::First, _) => Reduction::First,
            (Reducer::Sum, Kind::Real) => Reduction::RealSum,
            (Reducer::Min, Kind::Real) => Reduction::RealMin,
            (Reducer::Max, Kind::Real) => Reduction::RealMax,
            (Reducer::Sum, _) => Reduction::Sum,
            (Reducer::Min, _) => Reduction::Min,
            (Reducer::Max, _) => Reduction::Max,
            (Reducer::Xor, _) => Reduction::Xor,
        }
    }
}
