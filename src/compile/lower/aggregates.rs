//! Quantifiers, and the functions that take many values.

use super::reduction::Reducer;
use super::{Lowered, Lowerer, Order};
use crate::check::tree::{Aggregate, Binder, Binders, Expr, Operands, Type};
use crate::compile::terms::{Candidate, Kind, Term};
use crate::model::graph::Scalar;
use crate::source::{Diagnostic, Span};

type Body<'a> = &'a dyn Fn(&mut Lowerer) -> Lowered<Candidate>;
pub(super) type Leaf<'a> = &'a dyn Fn(&mut Lowerer, Term) -> Lowered<Candidate>;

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
            Aggregate::Distinct => return self.distinct(operands, whole).map(Term::bool),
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

    pub(super) fn reduce_bindings(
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
}
