//! Splits a condition into parts that must all hold, and measures how far each is from holding.

use super::{Context, GoalPart};
use crate::check::tree::{Binders, Comparison, Expr, ExprKind, Type};
use crate::compile::lower::{Flow, Lowered, Lowerer, Stop};
use crate::compile::terms::{Kind, Term};
use crate::model::Value;
use crate::model::graph::{Binary, Graph, Scalar, Unary};

/// A condition that would have more parts than this stays whole.
const MOST_PARTS: usize = 1024;
/// Once this many conditions have been looked into, the others stay whole.
const MOST_VISITS: usize = 20_000;
/// Distances stop here, and larger numbers are not measured, so that no sum overflows.
const FAR: i64 = 1 << 40;

#[derive(Default)]
pub(super) struct Splitter {
    visits: usize,
}

/// That `condition` has this `truth`.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub condition: &'a Expr,
    pub truth: bool,
}

pub(super) struct Part {
    pub place: GoalPart,
    /// It is tested out of turn, so a fault counts as failing.
    pub fails: Scalar,
    /// Where it fails, the gap between the numbers that it compares, or else 1.
    pub distance: Scalar,
}

/// An operand of a connective, or one binding of a quantifier, which counts only where it is `present`.
struct Branch {
    present: Scalar,
    parts: Vec<Part>,
}

impl Splitter {
    pub fn parts(&mut self, lowerer: &mut Lowerer, claim: Claim) -> Lowered<Vec<Part>> {
        let split = match lowerer.capture(|this| crate::limits::with_stack(|| self.split(this, claim))) {
            Ok(captured) if captured.fault == Scalar::FALSE => captured.result.ok().flatten(),
            Err(stop @ (Stop::Limit(_) | Stop::TooLarge(_))) => return Err(stop),
            _ => None,
        };
        let mut parts = match split.filter(|parts| parts.len() <= MOST_PARTS) {
            Some(parts) => parts,
            None => vec![whole(lowerer, claim, Scalar::Const(1))?],
        };
        parts.retain(|part| part.fails != Scalar::FALSE);
        Ok(parts)
    }

    fn split(&mut self, lowerer: &mut Lowerer, claim: Claim) -> Lowered<Option<Vec<Part>>> {
        if !self.may_visit() {
            return Ok(None);
        }
        let Claim { condition, truth } = claim;
        let alike = |condition| Claim { condition, truth };
        let (branches, needs_all) = match &condition.kind {
            ExprKind::Not(inner) => {
                return Ok(Some(named_as(claim, self.parts(lowerer, Claim { condition: inner, truth: !truth })?)));
            }
            ExprKind::Let(pattern, value, body) => {
                let term = lowerer.lower_lazily(value)?;
                lowerer.bind(pattern, term, value.span)?;
                return self.parts(lowerer, alike(body)).map(Some);
            }
            ExprKind::Call(def, arguments) => {
                let terms = arguments.iter().map(|each| lowerer.lower_lazily(each)).collect::<Lowered<Vec<_>>>()?;
                let module = lowerer.module.clone();
                let body = Claim { condition: &module.defs[def.index()].body, truth };
                let mut parts = lowerer.in_frame(terms, |this| self.parts(this, body))?;
                if !arguments.is_empty() {
                    parts.iter_mut().for_each(|part| part.place.context.insert(0, Context::Call(condition.span)));
                }
                return Ok(Some(named_as(claim, parts)));
            }
            ExprKind::Compare(left, steps) if let [step] = &steps[..] => {
                let (left, right) = (lowerer.lower(left)?, lowerer.lower(&step.operand)?);
                let wants_equal = step.operation == if truth { Comparison::Equal } else { Comparison::NotEqual };
                if wants_equal && left.is_array() && right.is_array() {
                    return self.cells(lowerer, claim, &left, &right, &[]);
                }
                let distance = gap(&mut lowerer.graph, &left, &right);
                return Ok(Some(vec![whole(lowerer, claim, distance)?]));
            }
            ExprKind::In(item, array) if truth && item.ty == Type::Int => {
                let distance = least_gap(lowerer, item, array)?;
                return Ok(Some(vec![whole(lowerer, claim, distance)?]));
            }
            ExprKind::And(operands) => (self.operands(lowerer, operands.iter().map(alike))?, truth),
            ExprKind::Or(operands) => (self.operands(lowerer, operands.iter().map(alike))?, !truth),
            ExprKind::Implies(premise, conclusion) => {
                (self.operands(lowerer, [Claim { condition: premise, truth: !truth }, alike(conclusion)])?, !truth)
            }
            ExprKind::Forall(binders, body) => (self.bindings(lowerer, binders, alike(body))?, truth),
            ExprKind::Exists(binders, body) => (self.bindings(lowerer, binders, alike(body))?, !truth),
            _ => return Ok(None),
        };
        match branches {
            Some(branches) if needs_all => Ok(Some(all_of(&mut lowerer.graph, branches))),
            Some(branches) => any_of(lowerer, claim, branches).map(Some),
            None => Ok(None),
        }
    }

    fn may_visit(&mut self) -> bool {
        self.visits += 1;
        self.visits <= MOST_VISITS
    }

    fn operands<'a>(
        &mut self,
        lowerer: &mut Lowerer,
        claims: impl IntoIterator<Item = Claim<'a>>,
    ) -> Lowered<Option<Vec<Branch>>> {
        let branch = |claim| Ok(Branch { present: Scalar::TRUE, parts: self.parts(lowerer, claim)? });
        claims.into_iter().map(branch).collect::<Lowered<_>>().map(Some)
    }

    fn bindings(&mut self, lowerer: &mut Lowerer, binders: &Binders, body: Claim) -> Lowered<Option<Vec<Branch>>> {
        let mut branches = Vec::new();
        let mut visit = |this: &mut Lowerer, present| {
            let mut readings = Vec::new();
            binders.binders.iter().for_each(|binder| this.read_pattern(&binder.pattern, &mut readings));
            let mut parts = self.parts(this, body)?;
            for part in &mut parts {
                part.place.context.splice(..0, readings.iter().cloned().map(Context::Binding));
            }
            branches.push(Branch { present, parts });
            Ok(if self.may_visit() { Flow::Continue } else { Flow::Break })
        };
        let flow = lowerer.each_binding(&binders.binders, binders.filter.as_deref(), Scalar::TRUE, &mut visit)?;
        Ok((flow == Flow::Continue).then_some(branches))
    }

    /// A part for each pair of cells at or below `index` in two arrays that are to be equal.
    fn cells(
        &mut self,
        lowerer: &mut Lowerer,
        claim: Claim,
        left: &Term,
        right: &Term,
        index: &[Value],
    ) -> Lowered<Option<Vec<Part>>> {
        let span = claim.condition.span;
        if !self.may_visit() {
            return Ok(None);
        }
        if !left.is_array() {
            let same = lowerer.equal(left, right, span)?;
            let place = GoalPart { context: vec![Context::Cell(index.to_vec())], ..claim.place() };
            let (fails, distance) = (lowerer.graph.not(same), gap(&mut lowerer.graph, left, right));
            return Ok(Some(vec![Part { place, fails, distance }]));
        }
        let (keys, mut parts) = (lowerer.keys(left, span)?, Vec::new());
        let alignment = lowerer.align(&keys, right, span)?;
        for (position, key) in (0..).map(Scalar::Const).zip(keys.iter()) {
            let one = lowerer.element(left, position, span)?;
            let (one, other) = (lowerer.force(one)?, lowerer.aligned_element(&alignment, position, span)?);
            let index = [index, &[lowerer.export(&key, span)?]].concat();
            let Some(inner) = self.cells(lowerer, claim, &one, &other, &index)? else { return Ok(None) };
            parts.extend(inner);
        }
        Ok(Some(parts))
    }
}

impl Claim<'_> {
    fn place(self) -> GoalPart {
        GoalPart { span: self.condition.span, is_denied: !self.truth, context: Vec::new() }
    }
}

fn whole(lowerer: &mut Lowerer, claim: Claim, distance: Scalar) -> Lowered<Part> {
    let tested = lowerer.checked(|this| this.condition(claim.condition))?;
    let is_wrong = lowerer.graph.equal(tested.value, (!claim.truth).into());
    Ok(Part { place: claim.place(), fails: lowerer.graph.or(tested.fault, is_wrong), distance })
}

/// A part that is all of `claim` goes by its words.
fn named_as(claim: Claim, mut parts: Vec<Part>) -> Vec<Part> {
    if let [only] = &mut parts[..] {
        only.place = claim.place();
    }
    parts
}

fn all_of(graph: &mut Graph, branches: Vec<Branch>) -> Vec<Part> {
    let parts = branches.into_iter().flat_map(|it| it.parts.into_iter().map(move |part| (it.present, part)));
    parts.map(|(present, part)| Part { fails: graph.and(present, part.fails), ..part }).collect()
}

/// Alternatives are one part, as far off as the nearest of them, unless there is only one.
fn any_of(lowerer: &mut Lowerer, claim: Claim, mut branches: Vec<Branch>) -> Lowered<Vec<Part>> {
    if let [Branch { present: Scalar::TRUE, .. }] = branches[..] {
        return Ok(branches.remove(0).parts);
    }
    let graph = &mut lowerer.graph;
    let mut least = Scalar::Const(FAR);
    for Branch { present, parts } in branches {
        let each: Vec<_> = parts.iter().map(|part| graph.select(part.fails, part.distance, Scalar::ZERO)).collect();
        let sum = graph.sum(each);
        let distance = graph.select(present, sum, Scalar::Const(FAR));
        least = graph.binary(Binary::Min, least, distance);
    }
    Ok(vec![whole(lowerer, claim, least)?])
}

/// From a number to the nearest in a short array.
fn least_gap(lowerer: &mut Lowerer, item: &Expr, array: &Expr) -> Lowered<Scalar> {
    let (span, item, array) = (array.span, lowerer.lower(item)?, lowerer.lower(array)?);
    if !array.is_array() || lowerer.keys(&array, span)?.len() > MOST_PARTS as i64 {
        return Ok(Scalar::Const(1));
    }
    Ok(lowerer.elements(&array, span)?.iter().fold(Scalar::Const(FAR), |least, element| {
        let distance = gap(&mut lowerer.graph, &item, element);
        lowerer.graph.binary(Binary::Min, least, distance)
    }))
}

/// The difference of two ints, or the sum of the differences in two tuples of them. It is at least 1.
fn gap(graph: &mut Graph, left: &Term, right: &Term) -> Scalar {
    let pairs: Vec<(&Term, &Term)> = match (left, right) {
        (Term::Tuple(ones), Term::Tuple(others)) => ones.iter().zip(&others[..]).collect(),
        _ => vec![(left, right)],
    };
    let mut sum = Scalar::ZERO;
    for pair in pairs {
        if let (&Term::Scalar(Kind::Int, one), &Term::Scalar(Kind::Int, other)) = pair
            && [one, other].iter().all(|&side| graph.range(side).magnitude() <= FAR as u64)
        {
            let difference = graph.subtract(one, other);
            let size = graph.unary(Unary::Abs, difference);
            sum = graph.add(sum, size);
        }
    }
    graph.binary(Binary::Max, sum, Scalar::Const(1))
}
