//! Goes through a long sequence quickly: the body is lowered once, for a counter, and its graph evaluated for each member.

use super::faults::Captured;
use super::{Lowered, Lowerer, Sequence, Stop};
use crate::compile::terms::{Candidate, Term};
use crate::model::graph::{MAX_COUNTERS, Scalar};
use crate::model::{Evaluator, Mobility};
use crate::source::Span;

/// Turns a member of the sequence into what is wanted of it, which may be absent.
pub(super) type Item<'a> = &'a mut dyn FnMut(&mut Lowerer, Term) -> Lowered<Candidate>;

/// A shorter sequence is as quickly lowered member by member.
const SHORTEST: i64 = 300;
/// Lowering the body once may take this many steps, and so many more for each member.
const PATIENCE: u64 = 10_000;
const PATIENCE_FOR_MEMBER: u64 = 4;
const MOST_PATIENCE: u64 = 1_000_000;

pub(super) struct Traversal<'a> {
    sequence: &'a Sequence,
    span: Span,
    general: Option<General>,
}

/// The item for every member at once. It reads the counter and nothing else.
struct General {
    item: Candidate,
    fault: Scalar,
    level: usize,
    evaluator: Evaluator,
}

impl Traversal<'_> {
    pub fn one_by_one(sequence: &Sequence, span: Span) -> Traversal<'_> {
        Traversal { sequence, span, general: None }
    }
}

impl Lowerer {
    pub(super) fn traversal<'a>(&mut self, sequence: &'a Sequence, span: Span, item: Item) -> Lowered<Traversal<'a>> {
        let is_fixed = matches!(sequence, Sequence::Set(_) | Sequence::Elements { count: Scalar::Const(_), .. });
        // Only constants are compared with the tolerance of an `expect`.
        let is_exact = self.answers.is_none();
        let is_worth_trying =
            is_fixed && is_exact && self.bound(sequence) >= SHORTEST && usize::from(self.loops) < MAX_COUNTERS;
        let general = if is_worth_trying { self.general_item(sequence, span, item)? } else { None };
        Ok(Traversal { sequence, span, general })
    }

    /// The item for the member at `position`.
    #[inline]
    pub(super) fn item_at(&mut self, traversal: &mut Traversal, position: i64, item: Item) -> Lowered<Candidate> {
        let (sequence, span) = (traversal.sequence, traversal.span);
        if let Some(General { item, fault, level, evaluator }) = &mut traversal.general {
            evaluator.set_counter(*level, position);
            let mut value = |scalar| Scalar::Const(evaluator.value(&self.graph, &self.layout, scalar));
            // A fault is met again below, where it is described.
            if value(*fault) == Scalar::FALSE {
                let is_present = value(item.present) == Scalar::TRUE;
                let item =
                    if is_present { Candidate::sure(item.term.map_scalars(&mut value)) } else { Candidate::ABSENT };
                return self.spend(1 + std::mem::take(&mut evaluator.work), span).map(|()| item);
            }
        }
        let member = self.written_out(sequence, position, span)?;
        self.item_of(member, item)
    }

    #[inline]
    pub(super) fn item_of(&mut self, member: Candidate, item: Item) -> Lowered<Candidate> {
        let result = self.when(member.present, |this| item(this, member.term))?.unwrap_or(Candidate::ABSENT);
        Ok(Candidate { present: self.graph.and(member.present, result.present), term: result.term })
    }

    fn general_item(&mut self, sequence: &Sequence, span: Span, item: Item) -> Lowered<Option<General>> {
        let (level, count) = (self.loops, self.bound(sequence));
        let counter = self.graph.counter(level, count);
        let describes_faults = std::mem::take(&mut self.describes_faults);
        self.loops += 1;
        let patience = PATIENCE.saturating_add(PATIENCE_FOR_MEMBER.saturating_mul(count as u64)).min(MOST_PATIENCE);
        let lowered = self.within_steps(patience, |this| {
            this.capture(|this| {
                let member = this.looped(sequence, counter, span)?;
                let Candidate { present, term } = this.item_of(member, item)?;
                Ok(Candidate { present, term: this.when(present, |this| this.force(term))?.unwrap_or(Term::None) })
            })
        });
        (self.loops, self.describes_faults) = (level, describes_faults);
        let (item, fault) = match lowered {
            Ok(Captured { result: Ok(item), fault }) => (item, fault),
            Err(stop @ (Stop::Limit(_) | Stop::Question(_))) => return Err(stop),
            _ => return Ok(None),
        };
        let is_closed = |scalar: Scalar| {
            let info = scalar.node().map(|node| self.graph.info(node));
            info.is_none_or(|info| info.cells == 0 && !info.reads_mobility && info.counters & !(1 << level) == 0)
        };
        let mut evaluator = Evaluator::default();
        evaluator.load(&[], Mobility::Free);
        let is_usable = is_closed(fault) && is_closed(item.present) && is_plain(&item.term, &is_closed);
        Ok(is_usable.then_some(General { item, fault, level: level.into(), evaluator }))
    }
}

/// Whether the term is a plain constant once the scalars that are `closed` have values.
fn is_plain(term: &Term, is_closed: &impl Fn(Scalar) -> bool) -> bool {
    match term {
        Term::None => true,
        &Term::Scalar(_, scalar) => is_closed(scalar),
        Term::Tuple(parts) => parts.iter().all(|part| is_plain(part, is_closed)),
        Term::Maybe(maybe) => is_closed(maybe.flag) && is_plain(&maybe.value, is_closed),
        _ => false,
    }
}
