//! Finding a varying value in a constant set, by arithmetic and tables.

use super::{Kind, Members, Set, Term, as_real};
use crate::model::graph::{Binary, Finder, Graph, Range, Scalar, Unary};

#[derive(Debug, Clone, Copy)]
pub(in crate::compile) struct Place {
    pub found: Scalar,
    /// Always a position in the set, or 0, but meaningless unless `found`.
    pub position: Scalar,
}

/// Numbers a listed set's members by the digits that their scalars make, and finds a member by its number.
#[derive(Debug)]
pub(super) struct Locator {
    form: Form,
    digits: Vec<Digit>,
    members: Finder,
}

/// How every member is taken apart into scalars.
#[derive(Debug)]
enum Form {
    Scalar(Kind),
    Tuple(Vec<Form>),
    Optional(Option<Box<Form>>),
}

#[derive(Debug)]
struct Digit {
    /// Renumbers the digits so far, where one more would overflow.
    compress: Option<Finder>,
    /// Renumbers this scalar, where its values are far apart.
    rank: Option<Finder>,
    values: Range,
}

/// In a longer list even a constant is found by the locator, which is quicker to make than a hash table.
const LONGEST_HASHED: i64 = 4096;
const WIDEST_DIGIT: u64 = 1 << 24;
const LARGEST_NUMBER: u64 = 1 << 62;
const NOWHERE: Place = Place { found: Scalar::FALSE, position: Scalar::ZERO };

impl Set {
    /// As [`position`](Self::position), which is slow to prepare in a long list.
    pub fn position_with(&self, graph: &mut Graph, key: &Term) -> Option<i64> {
        let place = self.locate(graph, key);
        place.position.constant().filter(|_| place.found == Scalar::TRUE)
    }

    pub fn locate(&self, graph: &mut Graph, key: &Term) -> Place {
        let is_long_list = matches!(self.members, Members::Listed(_)) && self.len() > LONGEST_HASHED;
        if key.is_plain_constant() && !is_long_list || self.len() == 0 {
            return self.position(key).map_or(NOWHERE, |at| Place { found: Scalar::TRUE, position: Scalar::Const(at) });
        }
        match (&self.members, key) {
            (Members::Optional(inner), _) => {
                let (is_none, value) = key.optional();
                let inside = value.map_or(NOWHERE, |value| inner.locate(graph, value));
                let after_none = graph.add(inside.position, Scalar::Const(1));
                Place {
                    found: graph.or(is_none, inside.found),
                    position: graph.select(is_none, Scalar::ZERO, after_none),
                }
            }
            (Members::Listed(members), _) => {
                self.locator.get_or_init(|| Locator::new(graph, members)).locate(graph, key, self.len())
            }
            (_, Term::Maybe(maybe)) => {
                let place = self.locate(graph, &maybe.value);
                Place { found: graph.and_not(place.found, maybe.flag), ..place }
            }
            (&Members::Run { kind, first }, &Term::Scalar(key_kind, scalar)) => {
                let mut fits = Vec::new();
                let value = convert(graph, key_kind, scalar, kind, &mut fits);
                let bounds = Range { low: first, high: first + (self.len() - 1) };
                fits.push(graph.between(Scalar::Const(bounds.low), value, Scalar::Const(bounds.high)));
                let nearest = graph.clamp(value, bounds);
                Place { found: graph.all(fits), position: graph.subtract(nearest, Scalar::Const(first)) }
            }
            (Members::Product(factors), Term::Tuple(parts)) => {
                let whole = Place { found: Scalar::TRUE, position: Scalar::ZERO };
                factors.iter().zip(&parts[..]).fold(whole, |outer, (factor, part)| {
                    let inner = factor.locate(graph, part);
                    let block = graph.scale(outer.position, factor.len());
                    Place { found: graph.and(outer.found, inner.found), position: graph.add(block, inner.position) }
                })
            }
            _ => NOWHERE,
        }
    }
}

/// A scalar as one of the kind `wanted`; `fits` gains the condition for that to be exact.
pub(in crate::compile) fn convert(
    graph: &mut Graph,
    kind: Kind,
    scalar: Scalar,
    wanted: Kind,
    fits: &mut Vec<Scalar>,
) -> Scalar {
    match (kind, wanted) {
        (_, Kind::Real) => {
            // Adding zero turns a negative zero into the usual one.
            let real = as_real(graph, kind, scalar);
            graph.binary(Binary::RealAdd, real, Scalar::real(0.0))
        }
        (Kind::Real, _) => {
            let whole = graph.unary(Unary::Floor, scalar);
            fits.push(graph.binary(Binary::RealEqual, whole, scalar));
            graph.unary(Unary::ToInt, whole)
        }
        _ => scalar,
    }
}

impl Locator {
    fn new(graph: &mut Graph, members: &[Term]) -> Locator {
        let form = Form::of(&members.iter().collect::<Vec<_>>());
        let mut scalars = Vec::new();
        for member in members {
            form.take_apart(graph, Some(member), &mut scalars, &mut Vec::new());
        }
        let width = scalars.len() / members.len();
        let mut numbers = vec![0; members.len()];
        let mut count = 1u64;
        let mut digits = Vec::new();
        for part in 0..width {
            let mut column: Vec<i64> = scalars[part..].iter().step_by(width).filter_map(|it| it.constant()).collect();
            let rank = (Range::of(column.iter().copied()).len() > WIDEST_DIGIT).then(|| renumber(graph, &mut column));
            let values = Range::of(column.iter().copied());
            let compress = (count.saturating_mul(values.len()) > LARGEST_NUMBER).then(|| {
                count = members.len() as u64;
                renumber(graph, &mut numbers)
            });
            for (number, value) in numbers.iter_mut().zip(column) {
                *number = *number * values.len() as i64 + (value - values.low);
            }
            count *= values.len();
            digits.push(Digit { compress, rank, values });
        }
        Locator { form, digits, members: graph.finder(&numbers) }
    }

    fn locate(&self, graph: &mut Graph, key: &Term, len: i64) -> Place {
        let (mut scalars, mut fits) = (Vec::new(), Vec::new());
        self.form.take_apart(graph, Some(key), &mut scalars, &mut fits);
        let mut within = |graph: &mut Graph, value: Scalar, bounds: Range| {
            fits.push(graph.between(Scalar::Const(bounds.low), value, Scalar::Const(bounds.high)));
            graph.clamp(value, bounds)
        };
        let mut number = Scalar::ZERO;
        for (digit, scalar) in self.digits.iter().zip(scalars) {
            if let Some(compress) = digit.compress {
                number = graph.find(compress, number);
                number = within(graph, number, Range::below(len));
            }
            let value = digit.rank.map_or(scalar, |rank| graph.find(rank, scalar));
            let value = within(graph, value, digit.values);
            let (block, offset) = (
                graph.scale(number, digit.values.len() as i64),
                graph.subtract(value, Scalar::Const(digit.values.low)),
            );
            number = graph.add(block, offset);
        }
        let position = graph.find(self.members, number);
        let position = within(graph, position, Range::below(len));
        Place { found: graph.all(fits), position }
    }
}

/// Replaces each value by its rank, and returns what does the same to a node.
fn renumber(graph: &mut Graph, values: &mut [i64]) -> Finder {
    let mut distinct = values.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    values.iter_mut().for_each(|value| *value = distinct.partition_point(|other| other < value) as i64);
    graph.finder(&distinct)
}

impl Form {
    fn of(members: &[&Term]) -> Form {
        if members.iter().any(|member| matches!(member, Term::None)) {
            let others: Vec<&Term> = members.iter().copied().filter(|member| !matches!(member, Term::None)).collect();
            return Form::Optional((!others.is_empty()).then(|| Form::of(&others).into()));
        }
        match members[0] {
            Term::Tuple(first) => {
                let part = |index: usize| -> Vec<&Term> {
                    members.iter().map(|it| if let Term::Tuple(parts) = it { &parts[index] } else { *it }).collect()
                };
                Form::Tuple((0..first.len()).map(|index| Form::of(&part(index))).collect())
            }
            _ if members.iter().any(|member| matches!(member, Term::Scalar(Kind::Real, _))) => Form::Scalar(Kind::Real),
            &Term::Scalar(kind, _) => Form::Scalar(kind),
            _ => Form::Optional(None),
        }
    }

    /// Appends the scalars of `term`, or zeros for no term. `fits` gains the conditions for it to have this form.
    fn take_apart(&self, graph: &mut Graph, term: Option<&Term>, scalars: &mut Vec<Scalar>, fits: &mut Vec<Scalar>) {
        let (is_none, value) = term.map_or((Scalar::FALSE, None), Term::optional);
        if let Form::Optional(inner) = self {
            scalars.push(is_none);
            let Some(inner) = inner else { return };
            let (first, mut inner_fits) = (scalars.len(), Vec::new());
            inner.take_apart(graph, value, scalars, &mut inner_fits);
            scalars[first..].iter_mut().for_each(|scalar| *scalar = graph.select(is_none, Scalar::ZERO, *scalar));
            return fits.extend(inner_fits.into_iter().map(|fit| graph.or(is_none, fit)));
        }
        if is_none != Scalar::FALSE {
            fits.push(graph.not(is_none));
        }
        match (self, value) {
            (&Form::Scalar(wanted), Some(&Term::Scalar(kind, scalar))) => {
                scalars.push(convert(graph, kind, scalar, wanted, fits))
            }
            (Form::Tuple(forms), _) => {
                for (index, form) in forms.iter().enumerate() {
                    let part = if let Some(Term::Tuple(parts)) = value { parts.get(index) } else { None };
                    form.take_apart(graph, part, scalars, fits);
                }
            }
            _ => scalars.push(Scalar::ZERO),
        }
    }
}
