//! What a binder goes over, in a form that can be written out or looped over.

use super::indexing::Cases;
use super::{Chore, Lowered, Lowerer};
use crate::check::tree::{Binder, Expr};
use crate::compile::terms::{Candidate, Items, Kind, Members, Operands, Set, Term, VaryingSet};
use crate::model::graph::{Binary, Range, Scalar};
use crate::source::Span;
use std::rc::Rc;

pub(in crate::compile) enum Sequence {
    Set(Rc<Set>),
    /// The first `count` elements of an array or a string.
    Elements {
        collection: Term,
        count: Scalar,
    },
    /// `count` consecutive values from `low`, all of them within `hull`.
    Run {
        kind: Kind,
        low: Scalar,
        count: Scalar,
        hull: Range,
    },
    Candidates {
        present: Items,
        terms: Items,
    },
    Without(Box<Sequence>, Term),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::compile) enum Order {
    Written,
    /// For an operator's parameter over a set that depends on the state.
    Ascending,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::compile) enum Flow {
    Continue,
    Break,
}

impl Sequence {
    fn of_candidates(candidates: Vec<Candidate>) -> Sequence {
        let (present, terms) = candidates.into_iter().map(|it| (Term::bool(it.present), it.term)).unzip();
        Sequence::Candidates { present: Items::new(present), terms: Items::new(terms) }
    }
}

impl Lowerer {
    pub fn source(&mut self, source: &Expr, order: Order) -> Lowered<Sequence> {
        let collection = self.lower(source)?;
        self.sequence(collection, order, source.span)
    }

    pub fn sequence(&mut self, collection: Term, order: Order, span: Span) -> Lowered<Sequence> {
        let collection = self.present(collection, span, "be gone through")?;
        Ok(match &collection {
            Term::Set(set) if order == Order::Ascending => Sequence::Set(self.sorted(set, span)?),
            Term::Set(set) => Sequence::Set(set.clone()),
            Term::VaryingSet(set) => crate::limits::with_stack(|| self.varying_sequence(set, order, span))?,
            Term::Pick(pick) if order == Order::Ascending && !collection.is_array() => {
                let sorted = self.by_case(&collection, span, &mut |this, option| match &option {
                    Term::Set(set) => Ok(Term::Set(this.sorted(set, span)?)),
                    _ => Ok(option),
                })?;
                match pick.options.joined(&mut self.graph) {
                    Some(_) => self.sequence(sorted, Order::Written, span)?,
                    None => self.sequence_by_case(&sorted, order, span)?,
                }
            }
            Term::Pick(pick) if let Some(joined) = pick.options.joined(&mut self.graph) => {
                Sequence::Elements { count: self.graph.lookup(joined.lengths, 0, pick.position), collection }
            }
            _ if self.has_varying_keys(&collection) => self.sequence_by_case(&collection, order, span)?,
            _ => Sequence::Elements { count: Scalar::Const(self.keys(&collection, span)?.len()), collection },
        })
    }

    /// How many times a loop over it runs.
    pub fn count(&self, sequence: &Sequence) -> Scalar {
        match sequence {
            Sequence::Set(set) => Scalar::Const(set.len()),
            &Sequence::Elements { count, .. } | &Sequence::Run { count, .. } => count,
            Sequence::Candidates { terms, .. } => Scalar::Const(terms.len() as i64),
            Sequence::Without(inner, _) => self.count(inner),
        }
    }

    /// The member for a loop's counter, which is below the count. It is not yet forced.
    pub fn looped(&mut self, sequence: &Sequence, counter: Scalar, span: Span) -> Lowered<Candidate> {
        Ok(match sequence {
            Sequence::Set(set) => Candidate::sure(set.at(&mut self.graph, counter)),
            Sequence::Elements { collection, .. } => Candidate::sure(self.element(collection, counter, span)?),
            &Sequence::Run { kind, low, hull, .. } => {
                let value = self.graph.add(low, counter);
                Candidate::sure(Term::Scalar(kind, self.graph.clamp(value, hull)))
            }
            Sequence::Candidates { present, terms } => {
                let present = present.at(&mut self.graph, counter);
                Candidate {
                    present: self.scalar_of(present, span, "be a condition")?.1,
                    term: terms.at(&mut self.graph, counter),
                }
            }
            Sequence::Without(inner, excluded) => {
                let member = crate::limits::with_stack(|| self.looped(inner, counter, span))?;
                self.unless_in(member, excluded, span)?
            }
        })
    }

    /// How many members it has when it is written out.
    pub fn bound(&self, sequence: &Sequence) -> i64 {
        match sequence {
            Sequence::Run { hull, .. } if self.is_written_by_value(sequence) => hull.len() as i64,
            Sequence::Without(inner, _) => self.bound(inner),
            _ => self.graph.range(self.count(sequence)).high,
        }
    }

    /// The member at `position`, which is below the bound. It is not yet forced.
    #[inline]
    pub fn written_out(&mut self, sequence: &Sequence, position: i64, span: Span) -> Lowered<Candidate> {
        self.budget.steps += 1;
        self.spend_on(Chore::Member, 1, span)?;
        match sequence {
            Sequence::Set(set) => Ok(Candidate::sure(set.get(position))),
            &Sequence::Run { kind, low, count, hull } if self.is_written_by_value(sequence) => {
                let value = Scalar::Const(hull.low + position);
                let offset = self.graph.subtract(value, low);
                let (has_begun, has_not_ended) = (self.graph.at_most(low, value), self.graph.less(offset, count));
                Ok(Candidate { present: self.graph.and(has_begun, has_not_ended), term: Term::Scalar(kind, value) })
            }
            Sequence::Without(inner, excluded) => {
                let member = crate::limits::with_stack(|| self.written_out(inner, position, span))?;
                self.unless_in(member, excluded, span)
            }
            _ => {
                let member = self.looped(sequence, Scalar::Const(position), span)?;
                let is_reached = self.graph.less(Scalar::Const(position), self.count(sequence));
                Ok(Candidate { present: self.graph.and(is_reached, member.present), term: member.term })
            }
        }
    }

    /// Writes out every binding that can exist, and gives `visit` the condition under which it does.
    pub fn each_binding(
        &mut self,
        binders: &[Binder],
        filter: Option<&Expr>,
        present: Scalar,
        visit: &mut dyn FnMut(&mut Self, Scalar) -> Lowered<Flow>,
    ) -> Lowered<Flow> {
        let Some((binder, rest)) = binders.split_first() else {
            let passes = filter.map_or(Ok(Scalar::TRUE), |filter| self.condition(filter))?;
            let present = self.graph.and(present, passes);
            return Ok(self.when(passes, |this| visit(this, present))?.unwrap_or(Flow::Continue));
        };
        let (sequence, span) = (self.source(&binder.source, Order::Written)?, binder.source.span);
        for position in 0..self.bound(&sequence) {
            let member = self.written_out(&sequence, position, span)?;
            let present = self.graph.and(present, member.present);
            let flow = self.when(member.present, |this| {
                this.bind(&binder.pattern, member.term, span)?;
                crate::limits::with_stack(|| this.each_binding(rest, filter, present, visit))
            })?;
            if flow == Some(Flow::Break) {
                return Ok(Flow::Break);
            }
        }
        Ok(Flow::Continue)
    }

    /// What each binder goes over. Where that depends on an earlier one, a value from the middle of its set stands in.
    pub fn typical_sequences(&mut self, binders: &[Binder]) -> Lowered<Vec<Sequence>> {
        let mut sequences = Vec::new();
        self.capture(|this| {
            for binder in binders {
                let sequence = &*sequences.push_mut(this.source(&binder.source, Order::Written)?);
                if this.bound(sequence) == 0 {
                    break;
                }
                let middle = this.written_out(sequence, this.bound(sequence) / 2, binder.source.span)?;
                this.bind(&binder.pattern, middle.term, binder.source.span)?;
            }
            Ok(())
        })?;
        Ok(sequences)
    }

    /// Members that are constants fold better, so a run is written out over its hull unless that is much longer.
    fn is_written_by_value(&self, sequence: &Sequence) -> bool {
        matches!(sequence, &Sequence::Run { count, hull, .. } if hull.len() / 4 <= self.graph.range(count).high.min(1 << 60) as u64)
    }

    fn unless_in(&mut self, member: Candidate, excluded: &Term, span: Span) -> Lowered<Candidate> {
        let is_excluded = self.contains(excluded, &member.term, span)?;
        Ok(Candidate { present: self.graph.and_not(member.present, is_excluded), term: member.term })
    }

    fn sorted(&mut self, set: &Rc<Set>, span: Span) -> Lowered<Rc<Set>> {
        if matches!(set.members, Members::Run { .. }) {
            return Ok(set.clone());
        }
        self.hold(set.len() as u64, span)?;
        let mut members: Vec<Term> = set.iter().collect();
        members.sort_by(|left, right| self.strings.order(left, right));
        Ok(Set::of_distinct(members).into())
    }

    fn sequence_by_case(&mut self, collection: &Term, order: Order, span: Span) -> Lowered<Sequence> {
        let Cases { options, position } = self.cases(collection, span)?;
        let mut candidates = Vec::new();
        for (index, option) in (0..).zip(options) {
            let is_chosen = self.graph.equal(position, Scalar::Const(index));
            for Candidate { present, term } in self.candidates(option, order, span)? {
                candidates.push(Candidate { present: self.graph.and(is_chosen, present), term });
            }
        }
        Ok(Sequence::of_candidates(candidates))
    }

    fn candidates(&mut self, collection: Term, order: Order, span: Span) -> Lowered<Vec<Candidate>> {
        let sequence = self.sequence(collection, order, span)?;
        self.hold(self.bound(&sequence) as u64, span)?;
        (0..self.bound(&sequence)).map(|position| self.written_out(&sequence, position, span)).collect()
    }

    fn varying_sequence(&mut self, set: &VaryingSet, order: Order, span: Span) -> Lowered<Sequence> {
        let candidates = match set {
            &VaryingSet::Span { kind, low, high } => {
                let hull = Range { low: self.graph.range(low).low, high: self.graph.range(high).high };
                let (is_empty, distance) = (self.graph.less(high, low), self.graph.subtract(high, low));
                let distance = self.graph.binary(Binary::Min, distance, Scalar::Const(i64::MAX - 1));
                let count = self.graph.add(distance, Scalar::Const(1));
                let count = self.graph.select(is_empty, Scalar::ZERO, count);
                let count = self.graph.binary(Binary::Max, count, Scalar::ZERO);
                return Ok(if count == Scalar::ZERO {
                    Sequence::of_candidates(Vec::new())
                } else {
                    Sequence::Run { kind, low, count, hull }
                });
            }
            VaryingSet::Difference(Operands { left: kept, right: excluded, .. }) => {
                return Ok(Sequence::Without(self.sequence(kept.clone(), order, span)?.into(), excluded.clone()));
            }
            VaryingSet::Listed(candidates) => self.without_repeats(candidates, span)?,
            VaryingSet::Union(Operands { left: first, right: second, .. }) => {
                let rest =
                    Term::VaryingSet(VaryingSet::Difference(Operands::new(second.clone(), first.clone())).into());
                [self.candidates(first.clone(), order, span)?, self.candidates(rest, order, span)?].concat()
            }
            VaryingSet::Product(factors) => {
                return Ok(Sequence::of_candidates(self.product_candidates(factors, order, span)?));
            }
        };
        Ok(Sequence::of_candidates(if order == Order::Ascending {
            self.ascending(candidates, span)?
        } else {
            candidates
        }))
    }

    fn product_candidates(&mut self, factors: &[Term], order: Order, span: Span) -> Lowered<Vec<Candidate>> {
        let mut tuples = vec![(Scalar::TRUE, Vec::new())];
        for factor in factors {
            let members = self.candidates(factor.clone(), order, span)?;
            self.hold((tuples.len() * members.len() * factors.len()) as u64, span)?;
            let pairs = tuples.iter().flat_map(|tuple| members.iter().map(move |member| (tuple, member)));
            let extend = |((present, parts), member): (&(Scalar, Vec<Term>), &Candidate)| {
                (self.graph.and(*present, member.present), [parts, std::slice::from_ref(&member.term)].concat())
            };
            tuples = pairs.map(extend).collect();
        }
        Ok(tuples.into_iter().map(|(present, parts)| Candidate { present, term: Term::Tuple(parts.into()) }).collect())
    }

    fn without_repeats(&mut self, candidates: &[Candidate], span: Span) -> Lowered<Vec<Candidate>> {
        let constants: Option<Vec<Term>> =
            candidates.iter().map(|it| it.term.is_plain_constant().then(|| it.term.clone())).collect();
        if constants.is_some_and(|constants| Set::of(constants).len() == candidates.len() as i64) {
            return Ok(candidates.to_vec());
        }
        let first_mention = |(position, candidate): (usize, &Candidate)| {
            let is_repeat = self.is_among(&candidates[..position], &candidate.term, span)?;
            Ok(Candidate { present: self.graph.and_not(candidate.present, is_repeat), term: candidate.term.clone() })
        };
        candidates.iter().enumerate().map(first_mention).collect()
    }

    /// Sorts candidates of which no two that are present are equal.
    fn ascending(&mut self, mut candidates: Vec<Candidate>, span: Span) -> Lowered<Vec<Candidate>> {
        if candidates.iter().all(|candidate| candidate.term.is_plain_constant()) {
            candidates.sort_by(|left, right| self.strings.order(&left.term, &right.term));
            return Ok(candidates);
        }
        let mut ranks = Vec::new();
        for candidate in &candidates {
            self.spend(candidates.len() as u64, span)?;
            let mut is_lower = |other: &Candidate| {
                let precedes = self.precedes(&other.term, &candidate.term, span)?;
                Ok(self.graph.and(other.present, precedes))
            };
            let lower = candidates.iter().map(&mut is_lower).collect::<Lowered<Vec<_>>>()?;
            ranks.push(self.graph.sum(lower));
        }
        let terms = Items::new(candidates.iter().map(|candidate| candidate.term.clone()).collect());
        let of_rank = |wanted: i64| {
            let mut has_rank = |(candidate, &rank): (&Candidate, &Scalar)| {
                let same = self.graph.equal(rank, Scalar::Const(wanted));
                self.graph.and(candidate.present, same)
            };
            let matches: Vec<Scalar> = candidates.iter().zip(&ranks).map(&mut has_rank).collect();
            let position = self.graph.first_true(&matches);
            Candidate { present: self.graph.any(matches), term: terms.at(&mut self.graph, position) }
        };
        Ok((0..candidates.len() as i64).map(of_rank).collect())
    }
}
