//! The `for` statement. It is written out, unless it is long and the state decides how long: then its body is lowered
//! once, and loops work out what all the rounds together do to each cell.

use super::changes::{Added, Assigned, Change, Changes};
use crate::check::tree::{Binder, Expr, Statement};
use crate::compile::lower::{Captured, Lowered, Lowerer, Order, Sequence, Stop};
use crate::compile::terms::{Candidate, Kind, Term};
use crate::model::graph::{Range, Reduction, Scalar};
use crate::source::Span;

/// What is left of a `for` statement once its earlier binders have values.
#[derive(Clone, Copy)]
pub(super) struct Repetition<'a> {
    pub binders: &'a [Binder],
    pub filter: Option<&'a Expr>,
    pub body: &'a [Statement],
}

#[derive(Clone, Copy)]
struct Rounds {
    level: u8,
    count: Scalar,
    span: Span,
}

/// Gathers the effects for one member.
type Round<'r, 'a> = &'r dyn Fn(&mut Lowerer, Candidate, &mut Changes<'a>) -> Lowered<()>;

impl Lowerer {
    pub(super) fn gather_for<'a>(
        &mut self,
        mut rest: Repetition<'a>,
        when: Scalar,
        changes: &mut Changes<'a>,
    ) -> Lowered<()> {
        let Some(binder) = rest.binders.split_off_first() else {
            let passes = rest.filter.map_or(Ok(Scalar::TRUE), |filter| self.condition(filter))?;
            return self.gather_block(rest.body, passes, when, changes);
        };
        let (sequence, span) = (self.source(&binder.source, Order::Written)?, binder.source.span);
        // A `where` that does not use the last binder is tested once for all its members.
        let mut passes = Scalar::TRUE;
        if rest.binders.is_empty()
            && self.bound(&sequence) > 1
            && let Some(filter) = rest.filter.filter(|filter| !filter.uses(&binder.pattern))
            && let Captured { result: Ok(holds), fault: Scalar::FALSE } = self.capture(|this| this.condition(filter))?
        {
            (passes, rest.filter) = (holds, None);
        }
        let when = self.graph.and(when, passes);
        let round: Round = &|this, member, changes| {
            let when = this.graph.and(when, member.present);
            let gathered = this.when(member.present, |this| {
                this.bind(&binder.pattern, member.term, span)?;
                crate::limits::with_stack(|| this.gather_for(rest, when, changes))
            });
            gathered.map(drop)
        };
        self.when(passes, |this| this.gather_rounds(&sequence, span, round, changes)).map(drop)
    }

    fn gather_rounds<'a>(
        &mut self,
        sequence: &Sequence,
        span: Span,
        round: Round<'_, 'a>,
        changes: &mut Changes<'a>,
    ) -> Lowered<()> {
        if self.is_long_and_varying(sequence)
            && let Some(totals) = self.unless_varying(|this| this.totals(sequence, span, round))?
        {
            return totals.into_iter().try_for_each(|total| self.record(total, changes));
        }
        (0..self.bound(sequence)).try_for_each(|position| {
            self.written_out(sequence, position, span).and_then(|member| round(self, member, changes))
        })
    }

    /// Gives up with [`Stop::Varies`] on what loops cannot do.
    fn totals<'a>(&mut self, sequence: &Sequence, span: Span, round: Round<'_, 'a>) -> Lowered<Vec<Change<'a>>> {
        let rounds = Rounds { level: self.loops, count: self.count(sequence), span };
        let counter = self.graph.counter(rounds.level, self.graph.range(rounds.count).high);
        let mut of_round = Changes::default();
        self.loops += 1;
        let body = self
            .capture(|this| this.looped(sequence, counter, span).and_then(|member| round(this, member, &mut of_round)));
        self.loops -= 1;
        let fault = self.in_any_round(rounds, body?.fault);
        self.raise(fault);
        let mut totals = Vec::new();
        for change in &of_round.cells {
            for cell in self.cells_reached(change, rounds)? {
                let lands = self.graph.equal(change.cell, cell);
                let assigned = change.assigned.as_ref().map(|it| self.total_assigned(it, change, cell, lands, rounds));
                let added = change.added.as_ref().map(|added| self.total_added(added, lands, rounds));
                // The two kinds stay apart, so that recording them finds a clash between rounds.
                let neither = Change { cell, assigned: None, added: None, ..change.clone() };
                totals.extend(assigned.transpose()?.map(|it| Change { assigned: Some(it), ..neither.clone() }));
                totals.extend(added.transpose()?.map(|it| Change { added: Some(it), ..neither }));
            }
        }
        Ok(totals)
    }

    /// Each of these gets loops of its own, so they must be far fewer than the rounds.
    fn cells_reached(&self, change: &Change, rounds: Rounds) -> Lowered<Vec<Scalar>> {
        if !self.differs_by_round(change.cell, rounds) {
            return Ok(vec![change.cell]);
        }
        let are_few = |cells: &Range| cells.len() <= self.graph.range(rounds.count).high.isqrt() as u64;
        let cells = self.reach(change).filter(are_few).ok_or(Stop::Varies(rounds.span))?;
        Ok(cells.values().map(Scalar::Const).collect())
    }

    /// What is assigned to `cell`, on which `change` falls in the rounds where `lands` holds.
    fn total_assigned(
        &mut self,
        assigned: &Assigned,
        change: &Change,
        cell: Scalar,
        lands: Scalar,
        rounds: Rounds,
    ) -> Lowered<Assigned> {
        let runs = self.graph.and(assigned.when, lands);
        let when = self.in_any_round(rounds, runs);
        let place = change.base.locate(&mut self.graph, &assigned.value);
        let is_outside = self.graph.and_not(runs, place.found);
        let is_outside = self.in_any_round(rounds, is_outside);

        let (mut least, mut greatest) = (place.position, place.position);
        if self.differs_by_round(place.position, rounds) {
            least = self.over_rounds(Reduction::Min, rounds, runs, place.position);
            greatest = self.over_rounds(Reduction::Max, rounds, runs, place.position);
        }
        let differ = self.graph.less(least, greatest);
        let value = change.base.at(&mut self.graph, least);

        let builds = self.graph.and(assigned.builds_on_itself, lands);
        let builds_on_itself = self.in_any_round(rounds, builds);
        let times = self.over_rounds(Reduction::Sum, rounds, runs, Scalar::Const(1));
        let (is_repeated, old) = (self.graph.less(Scalar::Const(1), times), self.cell_value(cell, &change.base));
        let (builds_twice, stays) =
            (self.graph.and(builds_on_itself, is_repeated), self.equal(&old, &value, rounds.span)?);
        let changes_twice = self.graph.and_not(builds_twice, stays);
        [is_outside, differ, changes_twice].into_iter().for_each(|fault| self.raise(fault));
        Ok(Assigned { when, value, builds_on_itself })
    }

    fn total_added(&mut self, added: &Added, lands: Scalar, rounds: Rounds) -> Lowered<Added> {
        let runs = self.graph.and(added.when, lands);
        Ok(Added { when: self.in_any_round(rounds, runs), amount: self.total_amount(&added.amount, lands, rounds)? })
    }

    fn total_amount(&mut self, amount: &Term, lands: Scalar, rounds: Rounds) -> Lowered<Term> {
        match *amount {
            Term::Tuple(ref parts) => {
                parts.iter().map(|part| self.total_amount(part, lands, rounds)).collect::<Lowered<_>>().map(Term::Tuple)
            }
            Term::Scalar(Kind::Int, amount)
                if let total = self.over_rounds(Reduction::Sum, rounds, lands, amount)
                    && self.graph.range(total) != Range::ANY =>
            {
                Ok(Term::Scalar(Kind::Int, total))
            }
            _ => Err(Stop::Varies(rounds.span)),
        }
    }

    /// Reduces `value` over the rounds where `counts` holds.
    fn over_rounds(&mut self, reduction: Reduction, rounds: Rounds, counts: Scalar, value: Scalar) -> Scalar {
        let body = self.graph.select(counts, value, Scalar::Const(reduction.of_nothing(0)));
        self.graph.fold(reduction, rounds.level, rounds.count, body)
    }

    fn in_any_round(&mut self, rounds: Rounds, test: Scalar) -> Scalar {
        self.graph.exists(rounds.level, rounds.count, test)
    }

    fn differs_by_round(&self, scalar: Scalar, rounds: Rounds) -> bool {
        self.graph.counters_read(scalar) >> rounds.level & 1 == 1
    }
}
