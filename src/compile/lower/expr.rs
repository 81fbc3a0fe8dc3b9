//! The way in for every kind of expression, and the logical ones.

use super::budget::STRING_OVERHEAD;
use super::{Chore, Conjunction, Lowered, Lowerer, Stop};
use crate::check::tree::{Expr, ExprKind, Fact, TemplatePart, Type};
use crate::compile::Question;
use crate::compile::terms::{Items, Kind, Set, Term, as_real};
use crate::model::graph::Scalar;
use crate::model::{Mobility, Value};
use crate::source::{Diagnostic, Span};
use std::rc::Rc;

impl Lowerer {
    #[inline]
    pub fn lower(&mut self, expr: &Expr) -> Lowered<Term> {
        match &expr.kind {
            &ExprKind::Int(value) => Ok(Term::int(value)),
            &ExprKind::Local(slot) if let &Term::Scalar(kind, scalar) = self.local(slot) => {
                Ok(Term::Scalar(kind, scalar))
            }
            &ExprKind::Local(slot) => self.force(self.local(slot).clone()),
            ExprKind::Constant(constant) => self.force(self.constants[constant.index()].clone()),
            _ => self.lower_compound(expr),
        }
    }

    /// As [`lower`](Self::lower), for a value that counts only if it is used.
    #[inline]
    pub fn lower_lazily(&mut self, expr: &Expr) -> Lowered<Term> {
        self.defer(|this| this.lower(expr))
    }

    #[inline]
    pub fn condition(&mut self, expr: &Expr) -> Lowered<Scalar> {
        Ok(self.scalar(expr, "be a condition")?.1)
    }

    /// A bool, number, string or enum value that must not be `none`.
    #[inline]
    pub fn scalar(&mut self, expr: &Expr, misuse: &str) -> Lowered<(Kind, Scalar)> {
        let term = self.lower(expr)?;
        self.scalar_of(term, expr.span, misuse)
    }

    #[inline]
    pub fn scalar_of(&mut self, term: Term, span: Span, misuse: &str) -> Lowered<(Kind, Scalar)> {
        match self.present(term, span, misuse)? {
            Term::Scalar(kind, scalar) => Ok((kind, scalar)),
            _ => Err(self.unexpected(span, "a single value")),
        }
    }

    pub fn parts(&mut self, tuple: Term, span: Span) -> Lowered<Rc<[Term]>> {
        match self.present(tuple, span, "be taken apart")? {
            Term::Tuple(parts) => Ok(parts),
            _ => Err(self.unexpected(span, "a tuple")),
        }
    }

    /// For a value of a type that the checker lets through only where it cannot tell.
    pub fn unexpected(&self, span: Span, wanted: &str) -> Stop {
        Stop::error(
            Diagnostic::error(span, format!("`{}` is not {wanted}", self.quote(span)))
                .help(format!("{wanted} is needed here")),
        )
    }

    fn lower_compound(&mut self, expr: &Expr) -> Lowered<Term> {
        self.spend(1, expr.span)?;
        match self.one_level_down(expr.span, |this| this.lower_kind(expr)) {
            Err(stop) => Err(self.describe(stop, expr)),
            result => result,
        }
    }

    fn lower_kind(&mut self, expr: &Expr) -> Lowered<Term> {
        Ok(match &expr.kind {
            ExprKind::Int(_) | ExprKind::Local(_) | ExprKind::Constant(_) => self.lower(expr)?,
            &ExprKind::Bool(truth) => Term::bool(truth),
            &ExprKind::Real(value) => Term::Scalar(Kind::Real, Scalar::real(value)),
            ExprKind::Text(text) => self.strings.term(text),
            ExprKind::None => Term::None,
            &ExprKind::EnumValue(id, position) => Term::Scalar(Kind::Enum(id), Scalar::Const(position.into())),
            &ExprKind::EnumSet(id) => {
                Term::set(Set::run(Kind::Enum(id), 0, self.module.enums[id.index()].values.len() as i64))
            }
            ExprKind::BoolSet => Term::set(Set::run(Kind::Bool, 0, 2)),
            ExprKind::Template(parts) => self.template(parts, expr.span)?,

            &ExprKind::Variable(variable) => self.variable(variable),
            ExprKind::Call(def, arguments) => self.call(*def, arguments, expr.span)?,
            ExprKind::Stuck => Term::bool(self.stuck()?),
            ExprKind::Fact(fact) => self.fact(fact)?,

            ExprKind::Tuple(parts) => Term::Tuple(self.lower_each(parts)?.into()),
            ExprKind::Set(members) => self.set_literal(members)?,
            ExprKind::List(items) => {
                self.spend_on(Chore::Operation, 4 + items.len(), expr.span)?;
                Term::list(items.iter().map(|item| self.lower_lazily(item)).collect::<Lowered<_>>()?)
            }
            ExprKind::Map(entries) => self.map_literal(entries)?,
            ExprKind::SetOf(member, binders) => self.set_of(member, binders, expr.span)?,
            ExprKind::ArrayOf(item, binders) => self.array_of(item, &binders.binders, binders.filter.as_deref())?,
            ExprKind::MapOf(entry, binders) => self.map_of(entry, binders)?,
            ExprKind::Range(low, high) => self.range(low, high, expr.span)?,
            ExprKind::Optional(set) => self.optional_set(set)?,
            ExprKind::Index(array, key) => self.index_expr(array, key, expr.span)?,
            ExprKind::Path(array, keys) => self.path(array, keys, expr.span)?,

            ExprKind::Widen(inner) => {
                let term = self.lower(inner)?;
                self.widen(term, &expr.ty, expr.span)?
            }
            ExprKind::Not(operand) => Term::bool(self.denial(operand)?),
            ExprKind::Negate(operand) => self.negate(operand, expr.span)?,
            ExprKind::And(operands) => Term::bool(self.each_holds(operands, Self::condition)?),
            ExprKind::Or(operands) => {
                let none_holds = self.each_holds(operands, Self::denial)?;
                Term::bool(self.graph.not(none_holds))
            }
            ExprKind::Implies(premise, conclusion) => {
                let premise = self.condition(premise)?;
                let fails = self.when(premise, |this| this.denial(conclusion))?.unwrap_or(Scalar::FALSE);
                let broken = self.graph.and(premise, fails);
                Term::bool(self.graph.not(broken))
            }
            ExprKind::Iff(left, right) => {
                let (left, right) = (self.condition(left)?, self.condition(right)?);
                Term::bool(self.graph.equal(left, right))
            }
            ExprKind::Arithmetic(first, steps) => self.arithmetic_chain(first, steps, &expr.ty)?,
            ExprKind::Compare(first, steps) => Term::bool(self.comparison_chain(first, steps, expr.span)?),
            ExprKind::In(item, collection) => Term::bool(self.membership(item, collection)?),
            ExprKind::If(condition, then, otherwise) => self.conditional(condition, then, otherwise)?,
            ExprKind::Let(pattern, value, body) => {
                let term = self.lower_lazily(value)?;
                self.bind(pattern, term, value.span)?;
                self.lower(body)?
            }
            ExprKind::Forall(binders, body) => {
                let has_exception = self.exists(binders, expr, &|this| this.denial(body))?;
                Term::bool(self.graph.not(has_exception))
            }
            ExprKind::Exists(binders, body) => Term::bool(self.exists(binders, expr, &|this| this.condition(body))?),
            ExprKind::Aggregate(aggregate, operands) => self.aggregate(*aggregate, operands, expr)?,
            ExprKind::Function(function, arguments) => self.function(*function, arguments, expr)?,
        })
    }

    pub fn lower_each(&mut self, exprs: &[Expr]) -> Lowered<Vec<Term>> {
        exprs.iter().map(|expr| self.spend_on(Chore::Operation, 1, expr.span).and_then(|()| self.lower(expr))).collect()
    }

    fn denial(&mut self, expr: &Expr) -> Lowered<Scalar> {
        let holds = self.condition(expr)?;
        Ok(self.graph.not(holds))
    }

    fn each_holds(&mut self, operands: &[Expr], test: fn(&mut Self, &Expr) -> Lowered<Scalar>) -> Lowered<Scalar> {
        let mut all = Conjunction::default();
        for operand in operands {
            self.spend_on(Chore::Copy, 1, operand.span)?;
            all.test(self, |this| test(this, operand))?;
        }
        Ok(all.holds(&mut self.graph))
    }

    fn conditional(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr) -> Lowered<Term> {
        match self.condition(condition)? {
            Scalar::TRUE => self.lower(then),
            Scalar::FALSE => self.lower(otherwise),
            holds => {
                let (then, otherwise) = (self.lower_lazily(then)?, self.lower_lazily(otherwise)?);
                self.choose(vec![otherwise, then], holds)
            }
        }
    }

    /// The term at `position`, forced.
    pub fn choose(&mut self, options: Vec<Term>, position: Scalar) -> Lowered<Term> {
        let chosen = Items::new(options).at(&mut self.graph, position);
        self.force(chosen)
    }

    fn template(&mut self, parts: &[TemplatePart], span: Span) -> Lowered<Term> {
        let mut text = String::new();
        for part in parts {
            match part {
                TemplatePart::Text(literal) => text += literal,
                TemplatePart::Value { value, signed } => {
                    let term = self.lower(value)?;
                    let value = self.export(&term, value.span)?;
                    let is_positive = matches!(value, Value::Int(0..))
                        || matches!(value, Value::Real(real) if real.is_sign_positive());
                    text += if *signed && is_positive { "+" } else { "" };
                    text += &value.unquoted().to_string();
                }
            }
        }
        self.built_string(&text, span)
    }

    pub(super) fn built_string(&mut self, text: &str, span: Span) -> Lowered<Term> {
        let (known, size) = (self.strings.count(), text.len() / 8);
        self.spend_on(Chore::Text, 1 + size / 32, span)?;
        let term = self.strings.term(text);
        if self.strings.count() > known {
            self.budget.kept += STRING_OVERHEAD + size as u64;
        }
        self.hold(0, span).map(|()| term)
    }

    /// The term with reals wherever `ty` has them.
    pub(super) fn widen(&mut self, term: Term, ty: &Type, span: Span) -> Lowered<Term> {
        let each = |this: &mut Self, terms: &mut dyn Iterator<Item = Term>, ty: &Type| -> Lowered<Vec<Term>> {
            terms.map(|term| this.hold(1, span).and_then(|()| this.widen(term, ty, span))).collect()
        };
        Ok(match (&term, ty) {
            (&Term::Scalar(kind, number), Type::Real) => {
                Term::Scalar(Kind::Real, as_real(&mut self.graph, kind, number))
            }
            (Term::Maybe(maybe), _) => Term::maybe(maybe.flag, self.widen(maybe.value.clone(), ty, span)?),
            (Term::Risky(risky), _) => Term::risky(risky.flag, self.widen(risky.value.clone(), ty, span)?),
            (Term::Tuple(parts), Type::Tuple(types)) => {
                let parts = parts.iter().zip(&types[..]).map(|(part, ty)| self.widen(part.clone(), ty, span));
                Term::Tuple(parts.collect::<Lowered<_>>()?)
            }
            (Term::Set(set), Type::Set(member)) => Term::set(Set::of(each(self, &mut set.iter(), member)?)),
            (Term::Pick(_), _) => self.by_case(&term, span, &mut |this, option| this.widen(option, ty, span))?,
            (Term::Array(_) | Term::Stored(_), Type::Array(array)) => {
                let (keys, items) = (self.keys(&term, span)?, self.elements(&term, span)?);
                Term::array(keys, each(self, &mut items.into_iter(), &array.element)?)
            }
            _ => term,
        })
    }

    fn stuck(&mut self) -> Lowered<Scalar> {
        if self.store.is_known() {
            return Ok((!self.has_move()?).into());
        }
        let mobility = self.graph.mobility();
        let is_faulty = self.graph.equal(mobility, Scalar::Const(Mobility::Faulty as i64));
        self.raise(is_faulty);
        Ok(self.graph.equal(mobility, Scalar::Const(Mobility::Stuck as i64)))
    }

    fn fact(&mut self, fact: &Fact) -> Lowered<Term> {
        let question = match fact {
            Fact::States => Question::States,
            Fact::Transitions => Question::Transitions,
            Fact::Goals => Question::Goals,
            Fact::Length => Question::Length,
            Fact::Cost => Question::Cost,
            &Fact::Admissible(heuristic) => Question::Admissible(heuristic),
            &Fact::Consistent(heuristic) => Question::Consistent(heuristic),
            Fact::Value => Question::Value,
            Fact::Winner => Question::Winner,
            Fact::Perft(depth) => {
                let moves = self.scalar(depth, "be a number of moves")?.1.constant().ok_or(Stop::Varies(depth.span))?;
                Question::Perft(u64::try_from(moves).map_err(|_| {
                    let message = format!("`perft` counts sequences of moves, and none has {moves} moves");
                    Stop::fault(Diagnostic::error(depth.span, message).help("give it a number that is zero or more"))
                })?)
            }
        };
        self.answers.as_ref().and_then(|answers| answers.get(&question)).cloned().ok_or(Stop::Question(question))
    }
}
