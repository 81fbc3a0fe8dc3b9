//! Making sets, and testing membership.

use super::reduction::Reducer;
use super::{Chore, Flow, Lowered, Lowerer, Order, Stop};
use crate::check::tree::{Arithmetic, Binders, Expr, ExprKind, Pattern, Step, Type};
use crate::compile::terms::{Candidate, Kind, Members, Operands, Set, Strings, Term, VaryingSet};
use crate::model::graph::Scalar;
use crate::source::{Diagnostic, Span};
use std::rc::Rc;

/// Up to this many sets are taken from another one by one, which never lists their own members.
const MOST_TAKEN_SINGLY: usize = 8;

impl Lowerer {
    pub(super) fn set_literal(&mut self, members: &[Expr]) -> Lowered<Term> {
        if let Some(first) = members.first() {
            self.spend_on(Chore::Member, 1 + members.len(), first.span)?;
        }
        Ok(listed(self.lower_each(members)?.into_iter().map(Candidate::sure).collect()))
    }

    pub(super) fn set_of(&mut self, member: &Expr, binders: &Binders, span: Span) -> Lowered<Term> {
        let (mut sure, mut unsure) = (Vec::new(), Vec::new());
        let (innermost, outer) = binders.binders.split_last().expect("a comprehension has a binder");
        let source = innermost.source.span;
        let mut member_of = |this: &mut Self, value: Term| {
            this.bind(&innermost.pattern, value, source)?;
            let present = binders.filter.as_ref().map_or(Ok(Scalar::TRUE), |filter| this.condition(filter))?;
            let term = this.when(present, |this| this.lower(member))?;
            Ok(term.map_or(Candidate::ABSENT, |term| Candidate { present, term }))
        };
        self.each_binding(outer, None, Scalar::TRUE, &mut |this, is_bound| {
            let sequence = this.source(&innermost.source, Order::Written)?;
            let mut traversal = this.traversal(&sequence, source, &mut member_of)?;
            for position in 0..this.bound(&sequence) {
                let Candidate { present, term } = this.item_at(&mut traversal, position, &mut member_of)?;
                let present = this.graph.and(is_bound, present);
                if present != Scalar::FALSE {
                    this.hold_term(&term, span)?;
                    this.spend_on(Chore::Member, 1, span)?;
                    match present {
                        Scalar::TRUE if unsure.is_empty() && term.is_plain_constant() => sure.push(term),
                        _ => unsure.push(Candidate { present, term }),
                    }
                }
            }
            Ok(Flow::Continue)
        })?;
        Ok(match unsure.is_empty() {
            true if is_subset(member, binders) => Term::set(Set::of_distinct(sure)),
            true => Term::set(Set::of(sure)),
            false => listed(sure.into_iter().map(Candidate::sure).chain(unsure).collect()),
        })
    }

    pub(super) fn range(&mut self, low: &Expr, high: &Expr, span: Span) -> Lowered<Term> {
        let ((kind, low), (_, high)) = (self.scalar(low, "end a range")?, self.scalar(high, "end a range")?);
        let (Scalar::Const(first), Scalar::Const(last)) = (low, high) else {
            return Ok(Term::VaryingSet(VaryingSet::Span { kind, low, high }.into()));
        };
        let len = i64::try_from((i128::from(last) - i128::from(first) + 1).max(0)).map_err(|_| uncountable(span))?;
        Ok(Term::set(Set::run(kind, first, len)))
    }

    pub(super) fn optional_set(&mut self, set: &Expr) -> Lowered<Term> {
        match self.lower(set)? {
            Term::Set(members) => Set::optional(members).map(Term::set).ok_or_else(|| uncountable(set.span)),
            varying => Ok(Term::VaryingSet(
                VaryingSet::Union(Operands::new(Term::set(Set::of(vec![Term::None])), varying)).into(),
            )),
        }
    }

    pub(super) fn set_chain(&mut self, first: &Expr, steps: &[Step<Arithmetic>]) -> Lowered<Term> {
        let held = self.budget.values;
        let mut result = self.lower(first)?;
        for run in steps.chunk_by(|step, next| step.operation == next.operation) {
            let span = run[0].operand.span;
            let others = run.iter().map(|step| self.lower(&step.operand)).collect::<Lowered<Vec<_>>>()?;
            result = match run[0].operation {
                Arithmetic::Multiply => product([result].into_iter().chain(others).collect(), span)?,
                Arithmetic::Subtract if others.len() <= MOST_TAKEN_SINGLY => {
                    others.into_iter().try_fold(result, |rest, other| self.join_or_part(false, rest, other, span))?
                }
                operation => {
                    let union = self.union(&others, span)?;
                    self.join_or_part(operation == Arithmetic::Add, result, union, span)?
                }
            };
            // The sets on the way to this one are gone.
            if let Term::Set(set) = &result
                && matches!(set.members, Members::Listed(_))
            {
                self.budget.values = held + 2 * set.len() as u64;
            }
        }
        Ok(result)
    }

    /// By halves, so that a long chain copies each member only a few times.
    fn union(&mut self, sets: &[Term], span: Span) -> Lowered<Term> {
        if let [only] = sets {
            return Ok(only.clone());
        }
        let (left, right) = sets.split_at(sets.len() / 2);
        let (left, right) = (self.union(left, span)?, self.union(right, span)?);
        self.join_or_part(true, left, right, span)
    }

    fn join_or_part(&mut self, is_union: bool, left: Term, right: Term, span: Span) -> Lowered<Term> {
        let (Term::Set(one), Term::Set(other)) = (&left, &right) else {
            let operands = Operands::new(left, right);
            self.check_set_depth(operands.depth, span)?;
            let set = if is_union { VaryingSet::Union(operands) } else { VaryingSet::Difference(operands) };
            return Ok(Term::VaryingSet(set.into()));
        };
        let (kept, filtered, excluded) = if is_union { (one.len(), other, one) } else { (0, one, other) };
        let size = 2 * (kept as u64 + filtered.len() as u64).min(u64::MAX / 2);
        self.hold(size, span)?;
        self.budget.values -= size;
        let rest = filtered.iter().filter(|member| excluded.position(member).is_none());
        Ok(Term::set(Set::of_distinct(one.iter().take(kept as usize).chain(rest).collect())))
    }

    /// A set that does not vary.
    pub fn constant_set(&mut self, expr: &Expr) -> Lowered<Rc<Set>> {
        match self.lower(expr)? {
            Term::Set(set) => Ok(set),
            _ => Err(Stop::Varies(expr.span)),
        }
    }

    pub(super) fn membership(&mut self, item: &Expr, collection: &Expr) -> Lowered<Scalar> {
        let (sought, among) = (self.lower(item)?, self.lower(collection)?);
        if collection.ty != Type::Text {
            return self.contains(&among, &sought, collection.span);
        }
        let among = self.present(among, collection.span, "be searched")?;
        let (is_none, Some(text)) = sought.optional() else { return Ok(Scalar::FALSE) };
        let is_text = self.graph.not(is_none);
        let found = self.when(is_text, |this| {
            this.ensure_character(text, item)?;
            this.contains(&among, text, collection.span)
        })?;
        Ok(self.graph.and(is_text, found.unwrap_or(Scalar::FALSE)))
    }

    fn ensure_character(&mut self, text: &Term, item: &Expr) -> Lowered<()> {
        let number = self.scalar_of(text.clone(), item.span, "be sought")?.1;
        let is_character = self.graph.at_most(number, Scalar::Const(Strings::LAST_CHARACTER));
        let describe = |this: &mut Self| {
            let (written, value) = (this.quote(item.span), this.show(text));
            Diagnostic::error(item.span, format!("`in` on a string needs one character, but `{written}` is {value}"))
                .help("to look for a whole string, use a set of strings, such as `{\"an\", \"ban\"}`")
        };
        if is_character == Scalar::FALSE && !item.reads_state {
            return Err(Stop::error(describe(self)));
        }
        self.ensure(is_character, describe)
    }

    pub(super) fn contains(&mut self, collection: &Term, sought: &Term, span: Span) -> Lowered<Scalar> {
        let is_approximate = self.answers.is_some() && matches!(sought, Term::Scalar(Kind::Real, _));
        match collection {
            Term::Set(set) if !is_approximate => Ok(set.locate(&mut self.graph, sought).found),
            Term::VaryingSet(set) => crate::limits::with_stack(|| self.varying_contains(set, sought, span)),
            Term::Pick(pick) if !collection.is_array() => match pick.options.joined(&mut self.graph) {
                Some(joined) => {
                    let pair = Term::Tuple([Term::Scalar(Kind::Int, pick.position), sought.clone()].into());
                    Ok(joined.pairs().locate(&mut self.graph, &pair).found)
                }
                None => self.test_by_case(collection, span, &mut |this, option| this.contains(&option, sought, span)),
            },
            _ => {
                let is_sought = |this: &mut Self, cell: Term| this.equal(sought, &cell, span).map(Candidate::when);
                Ok(self.reduce_cells(Reducer::First, collection.clone(), true, span, &is_sought)?.present)
            }
        }
    }

    fn varying_contains(&mut self, set: &VaryingSet, sought: &Term, span: Span) -> Lowered<Scalar> {
        let (is_none, value) = sought.optional();
        let tests = match (set, value) {
            (VaryingSet::Listed(candidates), _) => return self.is_among(candidates, sought, span),
            (VaryingSet::Union(sets) | VaryingSet::Difference(sets), _) => {
                self.spend_on(Chore::Member, 1, span)?;
                let (in_one, in_other) =
                    (self.contains(&sets.left, sought, span)?, self.contains(&sets.right, sought, span)?);
                let is_union = matches!(set, VaryingSet::Union(..));
                return Ok(if is_union {
                    self.graph.or(in_one, in_other)
                } else {
                    self.graph.and_not(in_one, in_other)
                });
            }
            (&VaryingSet::Span { kind, low, high }, Some(value)) => {
                let mut tests = Vec::new();
                let (own_kind, number) = self.scalar_of(value.clone(), span, "be sought")?;
                let number = crate::compile::terms::convert(&mut self.graph, own_kind, number, kind, &mut tests);
                tests.push(self.graph.between(low, number, high));
                tests
            }
            (VaryingSet::Product(factors), Some(Term::Tuple(parts))) => factors
                .iter()
                .zip(&parts[..])
                .map(|(factor, part)| self.contains(factor, part, span))
                .collect::<Lowered<_>>()?,
            _ => return Ok(Scalar::FALSE),
        };
        let is_member = self.graph.all(tests);
        Ok(self.graph.and_not(is_member, is_none))
    }

    pub(super) fn is_among(&mut self, candidates: &[Candidate], sought: &Term, span: Span) -> Lowered<Scalar> {
        self.spend(candidates.len() as u64, span)?;
        let mut is_sought = |candidate: &Candidate| {
            let same = self.equal(sought, &candidate.term, span)?;
            Ok(self.graph.and(candidate.present, same))
        };
        let matches = candidates.iter().map(&mut is_sought).collect::<Lowered<Vec<_>>>()?;
        Ok(self.graph.any(matches))
    }
}

fn listed(candidates: Vec<Candidate>) -> Term {
    if candidates.iter().all(|it| it.present == Scalar::TRUE && it.term.is_plain_constant()) {
        return Term::set(Set::of(candidates.into_iter().map(|candidate| candidate.term).collect()));
    }
    Term::VaryingSet(VaryingSet::Listed(candidates).into())
}

fn product(factors: Vec<Term>, span: Span) -> Lowered<Term> {
    let constant = |factor: &Term| if let Term::Set(set) = factor { Some(set.clone()) } else { None };
    match factors.iter().map(constant).collect() {
        Some(sets) => Set::product(sets).map(Term::set).ok_or_else(|| uncountable(span)),
        None => Ok(Term::VaryingSet(VaryingSet::Product(factors).into())),
    }
}

/// Whether this is `{x for x in S where …}`, whose members cannot repeat.
fn is_subset(member: &Expr, binders: &Binders) -> bool {
    matches!((&member.kind, &binders.binders[..]), (ExprKind::Local(used), [binder])
        if matches!(binder.pattern, Pattern::Bind(_, bound) if bound == *used) && matches!(binder.source.ty, Type::Set(_)))
}

fn uncountable(span: Span) -> Stop {
    let message = "this set has more members than an int can count";
    Stop::error(Diagnostic::error(span, message).help("a set has at most about 9.2 * pow(10, 18) members"))
}
