//! A constant set. Ranges and products stay unexpanded, however large.

#![expect(clippy::mutable_key_type, reason = "a term's caches take no part in its hash or its equality")]

use super::locate::Locator;
use super::{Items, Kind, Term};
use crate::model::graph::{Binary, Graph, Range, Scalar};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Debug)]
pub(in crate::compile) struct Set {
    pub members: Members,
    len: i64,
    positions: OnceCell<FxHashMap<Term, u32>>,
    pub(super) locator: OnceCell<Locator>,
}

#[derive(Debug)]
pub(in crate::compile) enum Members {
    Run {
        kind: Kind,
        first: i64,
    },
    /// Tuples, the last part varying fastest.
    Product(Vec<Rc<Set>>),
    /// `none`, then the members of a set without it.
    Optional(Rc<Set>),
    Listed(Items),
}

/// Up to this size, looking at each member is quicker than hashing.
const SHORT: i64 = 8;

impl Set {
    fn new(members: Members, len: i64) -> Set {
        Set { members, len, positions: OnceCell::new(), locator: OnceCell::new() }
    }

    pub fn run(kind: Kind, first: i64, len: i64) -> Set {
        Set::new(Members::Run { kind, first }, len)
    }

    /// The keys of a list.
    pub fn positions(len: i64) -> Set {
        Set::run(Kind::Int, 1, len)
    }

    /// `None` if it has too many members to count.
    pub fn product(factors: Vec<Rc<Set>>) -> Option<Set> {
        let len = factors.iter().try_fold(1i64, |len, factor| len.checked_mul(factor.len))?;
        Some(Set::new(Members::Product(factors), len))
    }

    /// `None` if it has too many members to count.
    pub fn optional(set: Rc<Set>) -> Option<Set> {
        if set.position(&Term::None).is_some() {
            return Some(Set::of([Term::None].into_iter().chain(set.iter()).collect()));
        }
        let len = set.len.checked_add(1)?;
        Some(Set::new(Members::Optional(set), len))
    }

    /// The set of some plain constants, ordered by first mention.
    pub fn of(mut members: Vec<Term>) -> Set {
        let mut positions = FxHashMap::default();
        members.retain(|member| {
            let next = positions.len() as u32;
            *positions.entry(member.clone()).or_insert(next) == next
        });
        Set { positions: positions.into(), ..Set::of_distinct(members) }
    }

    pub fn of_distinct(members: Vec<Term>) -> Set {
        let len = members.len() as i64;
        if let Some(&Term::Scalar(kind @ (Kind::Int | Kind::Enum(_) | Kind::Bool), Scalar::Const(first))) =
            members.first()
            && first.checked_add(len).is_some()
            && members.iter().zip(first..).all(|(member, next)| *member == Term::Scalar(kind, Scalar::Const(next)))
        {
            return Set::run(kind, first, len);
        }
        Set::new(Members::Listed(Items::new(members)), len)
    }

    pub fn len(&self) -> i64 {
        self.len
    }

    pub fn is_list_keys(&self) -> bool {
        self.len == 0 || matches!(self.members, Members::Run { kind: Kind::Int, first: 1 })
    }

    pub fn iter(&self) -> impl Iterator<Item = Term> + '_ {
        (0..self.len).map(|position| self.get(position))
    }

    pub fn get(&self, position: i64) -> Term {
        match &self.members {
            &Members::Run { kind, first } => Term::Scalar(kind, Scalar::Const(first + position)),
            Members::Product(factors) => {
                let mut stride = self.len;
                let part = |factor: &Rc<Set>| {
                    stride /= factor.len;
                    factor.get(position / stride % factor.len)
                };
                Term::Tuple(factors.iter().map(part).collect())
            }
            Members::Optional(_) if position == 0 => Term::None,
            Members::Optional(inner) => inner.get(position - 1),
            Members::Listed(items) => items[position as usize].clone(),
        }
    }

    /// The member at `position`, or the nearest; `none` if there is none at all.
    pub fn at(&self, graph: &mut Graph, position: Scalar) -> Term {
        let position = graph.clamp(position, Range::below(self.len));
        match (&self.members, position) {
            _ if self.len == 0 => Term::None,
            (_, Scalar::Const(position)) => self.get(position),
            (&Members::Run { kind, first }, _) => Term::Scalar(kind, graph.add(position, Scalar::Const(first))),
            (Members::Product(factors), _) => {
                let mut stride = self.len;
                let part = |factor: &Rc<Set>| {
                    stride /= factor.len;
                    let quotient = graph.binary(Binary::Div, position, Scalar::Const(stride));
                    let digit = graph.binary(Binary::Mod, quotient, Scalar::Const(factor.len));
                    factor.at(graph, digit)
                };
                Term::Tuple(factors.iter().map(part).collect())
            }
            (Members::Optional(inner), _) => {
                let inside = graph.add(position, Scalar::Const(-1));
                Term::maybe(graph.equal(position, Scalar::ZERO), inner.at(graph, inside))
            }
            (Members::Listed(items), _) => items.at(graph, position),
        }
    }

    /// Where a plain constant stands in the set.
    pub fn position(&self, key: &Term) -> Option<i64> {
        match (&self.members, key) {
            (&Members::Run { kind, first }, &Term::Scalar(key_kind, scalar)) => {
                let (key_kind, scalar) = super::canonical(key_kind, scalar);
                let offset = scalar.constant().filter(|_| key_kind == kind)?.checked_sub(first)?;
                (0..self.len).contains(&offset).then_some(offset)
            }
            (Members::Product(factors), Term::Tuple(parts)) if self.len > 0 => factors
                .iter()
                .zip(&parts[..])
                .try_fold(0, |outer, (factor, part)| Some(outer * factor.len + factor.position(part)?)),
            (Members::Optional(_), Term::None) => Some(0),
            (Members::Optional(inner), _) => inner.position(key).map(|position| position + 1),
            (Members::Listed(items), _) if self.len <= SHORT => {
                items.iter().position(|item| item == key).map(|at| at as i64)
            }
            (Members::Listed(items), _) => {
                let positions = self.positions.get_or_init(|| items.iter().cloned().zip(0..).collect());
                positions.get(key).map(|&position| position.into())
            }
            _ => None,
        }
    }

    /// Whether both have the same members in the same order.
    pub fn is_identical(&self, other: &Set) -> bool {
        match (&self.members, &other.members) {
            _ if std::ptr::eq(self, other) => true,
            _ if self.len != other.len || self.len == 0 => self.len == other.len,
            (Members::Run { .. }, Members::Run { .. }) => self.get(0) == other.get(0),
            (Members::Optional(one), Members::Optional(other)) => one.is_identical(other),
            (Members::Product(ones), Members::Product(others)) => {
                ones.iter().zip(others).all(|(one, other)| one.is_identical(other))
            }
            _ => self.iter().eq(other.iter()),
        }
    }

    /// Whether both have the same members in any order.
    pub fn is_equal(&self, other: &Set) -> bool {
        match (&self.members, &other.members) {
            _ if self.is_identical(other) => true,
            _ if self.len != other.len => false,
            (Members::Run { .. }, Members::Run { .. }) => false,
            (Members::Optional(one), Members::Optional(other)) => one.is_equal(other),
            (Members::Product(ones), Members::Product(others)) => {
                ones.iter().zip(others).all(|(one, other)| one.is_equal(other))
            }
            _ => self.iter().all(|member| other.position(&member).is_some()),
        }
    }
}
