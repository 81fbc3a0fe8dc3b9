//! Quantifiers, and the functions that take many values.

use super::reduction::Reducer;
use super::{Flow, Lowered, Lowerer, Order, Sequence};
use crate::check::tree::{Aggregate, Binder, Binders, Expr, Operands, Type};
use crate::compile::terms::{Candidate, Items, Kind, Set, Term};
use crate::model::graph::Scalar;
use crate::source::{Diagnostic, Span};

type Body<'a> = &'a dyn Fn(&mut Lowerer) -> Lowered<Candidate>;
type Leaf<'a> = &'a dyn Fn(&mut Lowerer, Term) -> Lowered<Candidate>;

/// `distinct` compares up to this many values pair by pair in the graph, and more in loops.
const MOST_PAIRED: usize = 64;

impl Lowerer {
    pub(super) fn exists(
        &mut self,
        binders: &Binders,
        whole: &Expr,
        test: &dyn Fn(&mut Self) -> Lowered<Scalar>,
    ) -> Lowered<Scalar> {
        let body: Body = &|this| test(this).map(Candidate::when);
        Ok(self.reduce_bindings(Reducer::First, &binders.binders, binders.filter.as_deref(), whole, body)?.present)
    }

    pub(super) fn aggregate(&mut self, aggregate: Aggregate, operands: &Operands, whole: &Expr) -> Lowered<Term> {
        let span = whole.span;
        let reducer = match aggregate {
            Aggregate::Distinct => return self.distinct(operands, span).map(Term::bool),
            Aggregate::Sum | Aggregate::Count => Reducer::Sum,
            Aggregate::Min => Reducer::Min,
            Aggregate::Max => Reducer::Max,
            Aggregate::Xor => Reducer::Xor,
            Aggregate::First => Reducer::First,
        };
        let admit = |this: &mut Self, term: Term, span: Span| {
            Ok(Candidate::sure(match aggregate {
                Aggregate::First => term,
                Aggregate::Min | Aggregate::Max => this.orderable(term, span)?,
                Aggregate::Count => Term::Scalar(Kind::Int, this.scalar_of(term, span, "be a condition")?.1),
                _ => this.present(term, span, "be computed with")?,
            }))
        };
        let result = match operands {
            Operands::Each(item, binders) => {
                let body: Body = &|this| this.lower(item).and_then(|term| admit(this, term, item.span));
                self.reduce_bindings(reducer, &binders.binders, binders.filter.as_deref(), whole, body)?
            }
            Operands::Collection(collection) => {
                let term = self.lower(collection)?;
                self.reduce_cells(reducer, term, collection.reads_state, span, &|this, term| admit(this, term, span))?
            }
            Operands::Several(values) => {
                let admitted = |value: &Expr| {
                    self.defer(|this| this.lower(value).and_then(|term| Ok(admit(this, term, value.span)?.term)))
                };
                let list = Term::list(values.iter().map(admitted).collect::<Lowered<_>>()?);
                let sequence = self.sequence(list, Order::Written, span)?;
                self.reduce(reducer, &sequence, false, span, &mut |this, term| this.force(term).map(Candidate::sure))?
            }
        };
        self.conclude(aggregate, result, whole)
    }

    fn conclude(&mut self, aggregate: Aggregate, result: Candidate, whole: &Expr) -> Lowered<Term> {
        let span = whole.span;
        let term = match aggregate {
            Aggregate::Sum | Aggregate::Count | Aggregate::Xor => {
                let (kind, total) = match result.term {
                    Term::Scalar(kind, total) => (kind, self.graph.select(result.present, total, Scalar::ZERO)),
                    _ => (if whole.ty == Type::Bool { Kind::Bool } else { Kind::Int }, Scalar::ZERO),
                };
                Term::Scalar(kind, if kind == Kind::Real { self.finite(total, span)? } else { total })
            }
            _ => {
                self.ensure(result.present, |this| {
                    Diagnostic::error(span, format!("`{}` has nothing to choose from", this.quote(span)))
                        .help("`min`, `max` and `first` need at least one value; test with `exists` that there is one")
                })?;
                result.term
            }
        };
        if whole.ty == Type::Real { self.widen(term, &whole.ty, span) } else { Ok(term) }
    }

    fn reduce_bindings(
        &mut self,
        reducer: Reducer,
        binders: &[Binder],
        filter: Option<&Expr>,
        whole: &Expr,
        body: Body,
    ) -> Lowered<Candidate> {
        let Some((binder, rest)) = binders.split_first() else {
            let Some(filter) = filter else { return body(self) };
            let passes = self.condition(filter)?;
            let item = self.when(passes, body)?.unwrap_or(Candidate::ABSENT);
            return Ok(Candidate { present: self.graph.and(passes, item.present), term: item.term });
        };
        let sequence = self.source(&binder.source, Order::Written)?;
        crate::limits::with_stack(|| {
            self.reduce(reducer, &sequence, whole.reads_state, whole.span, &mut |this, member| {
                this.bind(&binder.pattern, member, binder.source.span)?;
                this.reduce_bindings(reducer, rest, filter, whole, body)
            })
        })
    }

    /// Reduces a set, a string, or the cells of an array however deeply it nests.
    pub(super) fn reduce_cells(
        &mut self,
        reducer: Reducer,
        collection: Term,
        may_vary: bool,
        span: Span,
        leaf: Leaf,
    ) -> Lowered<Candidate> {
        let sequence = self.sequence(collection, Order::Written, span)?;
        self.reduce(reducer, &sequence, may_vary, span, &mut |this, member| match this.force(member)? {
            inner if inner.is_array() => this.reduce_cells(reducer, inner, may_vary, span, leaf),
            cell => leaf(this, cell),
        })
    }

    fn distinct(&mut self, operands: &Operands, span: Span) -> Lowered<Scalar> {
        let mut values = Vec::new();
        match operands {
            Operands::Each(item, binders) => {
                self.each_binding(&binders.binders, binders.filter.as_deref(), Scalar::TRUE, &mut |this, present| {
                    let term = this.lower(item)?;
                    this.gather(Candidate { present, term }, span, &mut values).map(|()| Flow::Continue)
                })?;
            }
            Operands::Collection(collection) => {
                let term = self.lower(collection)?;
                self.gather_members(Candidate::sure(term), span, &mut values)?;
            }
            Operands::Several(operands) => {
                for term in self.lower_each(operands)? {
                    self.gather(Candidate::sure(term), span, &mut values)?;
                }
            }
        }
        if values.iter().all(Term::is_plain_constant) {
            return Ok((values.len() as i64 == Set::of(values).len()).into());
        }
        let repeats = self.has_repeat(values, span)?;
        Ok(self.graph.not(repeats))
    }

    /// Adds a value, or each cell of an array, to `values`, as `none` where it is absent.
    fn gather(&mut self, value: Candidate, span: Span, values: &mut Vec<Term>) -> Lowered<()> {
        if value.term.is_array() {
            return self.gather_members(value, span, values);
        }
        if let (is_none, Some(term)) = value.term.optional() {
            let counts = self.graph.and_not(value.present, is_none);
            self.hold(1, span)?;
            values.extend((counts != Scalar::FALSE).then(|| Term::maybe(self.graph.not(counts), term.clone())));
        }
        Ok(())
    }

    fn gather_members(&mut self, collection: Candidate, span: Span, values: &mut Vec<Term>) -> Lowered<()> {
        let sequence = self.sequence(collection.term, Order::Written, span)?;
        for position in 0..self.bound(&sequence) {
            let member = self.written_out(&sequence, position, span)?;
            let present = self.graph.and(collection.present, member.present);
            self.when(member.present, |this| {
                let term = this.force(member.term)?;
                this.gather(Candidate { present, term }, span, values)
            })?;
        }
        Ok(())
    }

    fn has_repeat(&mut self, values: Vec<Term>, span: Span) -> Lowered<Scalar> {
        let count = values.len();
        if count <= MOST_PAIRED || !self.can_loop() {
            let pairs = (0..count).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
            let repeats = pairs.map(|(earlier, later)| self.are_same_value(&values[earlier], &values[later], span));
            let repeats = repeats.collect::<Lowered<Vec<_>>>()?;
            return Ok(self.graph.any(repeats));
        }
        let values = Items::new(values);
        let positions = Sequence::Set(Set::run(Kind::Int, 0, count as i64).into());
        // Claiming many copies makes both levels loops.
        let copies = std::mem::replace(&mut self.copies, u64::MAX);
        let repeat = self.reduce(Reducer::First, &positions, true, span, &mut |this, later| {
            let later = this.scalar_of(later, span, "be a position")?.1;
            let value = values.at(&mut this.graph, later);
            let earlier =
                Sequence::Run { kind: Kind::Int, low: Scalar::ZERO, count: later, hull: this.graph.range(later) };
            this.reduce(Reducer::First, &earlier, true, span, &mut |this, earlier| {
                let earlier = this.scalar_of(earlier, span, "be a position")?.1;
                let other = values.at(&mut this.graph, earlier);
                this.are_same_value(&value, &other, span).map(Candidate::when)
            })
        });
        self.copies = copies;
        Ok(repeat?.present)
    }

    fn are_same_value(&mut self, one: &Term, other: &Term, span: Span) -> Lowered<Scalar> {
        self.spend(1, span)?;
        let ((is_none, Some(one)), (other_is_none, Some(other))) = (one.optional(), other.optional()) else {
            return Ok(Scalar::FALSE);
        };
        let (same, either_none) = (self.equal(one, other, span)?, self.graph.or(is_none, other_is_none));
        Ok(self.graph.and_not(same, either_none))
    }
}
