//! Values as the compiler holds them: plain where they are known, graph nodes where they vary.

mod items;
mod locate;
mod set;
mod shape;
mod strings;

pub(super) use items::{Items, Options};
pub(super) use locate::{Place, convert};
pub(super) use set::{Members, Set};
pub(super) use shape::{Children, Shape};
pub(super) use strings::Strings;

use super::lower::{Fault, Store};
use crate::check::tree::EnumId;
use crate::model::graph::{Graph, Scalar, Unary};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

#[derive(Debug, Clone)]
pub(super) enum Term {
    None,
    Scalar(Kind, Scalar),
    Tuple(Rc<[Term]>),
    Set(Rc<Set>),
    Array(Rc<Array>),
    /// A state array, or a row of one. Its cells are read only when they are asked for.
    Stored(Rc<Stored>),
    /// A value that is `none` in some states.
    Maybe(Rc<Flagged>),
    /// One of several sets or arrays.
    Pick(Rc<Pick>),
    VaryingSet(Rc<VaryingSet>),
    /// A value that is a fault in some states, if it is used. Only locals, arguments and elements hold one.
    Risky(Rc<Flagged>),
    /// A value that is always a fault if it is used.
    Faulty(Rc<Fault>),
}

/// What a scalar's word means. A string is its number in [`Strings`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Bool,
    Int,
    Real,
    Text,
    Enum(EnumId),
}

#[derive(Debug)]
pub(super) struct Array {
    pub keys: Rc<Set>,
    pub items: Rc<Items>,
}

#[derive(Debug, Clone)]
pub(super) struct Stored {
    pub shape: Rc<Shape>,
    pub first_cell: Scalar,
    pub store: Rc<Store>,
}

/// `value` counts only where `flag` is false.
#[derive(Debug)]
pub(super) struct Flagged {
    pub flag: Scalar,
    pub value: Term,
}

#[derive(Debug)]
pub(super) struct Pick {
    pub options: Rc<Options>,
    pub position: Scalar,
}

#[derive(Debug)]
pub(super) enum VaryingSet {
    Span {
        kind: Kind,
        low: Scalar,
        high: Scalar,
    },
    /// Equal candidates count once.
    Listed(Vec<Candidate>),
    Union(Operands),
    Difference(Operands),
    Product(Vec<Term>),
}

/// The two sets of a union or a difference.
#[derive(Debug)]
pub(super) struct Operands {
    pub left: Term,
    pub right: Term,
    /// How many unions and differences stand inside each other, this one included.
    pub depth: usize,
}

impl Operands {
    pub fn new(left: Term, right: Term) -> Operands {
        let depth = |set: &Term| match set {
            Term::VaryingSet(set) if let VaryingSet::Union(inner) | VaryingSet::Difference(inner) = &**set => {
                inner.depth
            }
            _ => 0,
        };
        Operands { depth: 1 + depth(&left).max(depth(&right)), left, right }
    }
}

/// A value that is there only where `present` is true.
#[derive(Debug, Clone)]
pub(super) struct Candidate {
    pub present: Scalar,
    pub term: Term,
}

impl Candidate {
    pub const ABSENT: Candidate = Candidate { present: Scalar::FALSE, term: Term::None };

    pub fn sure(term: Term) -> Candidate {
        Candidate { present: Scalar::TRUE, term }
    }

    /// One that has no value, for asking only whether there is any.
    pub fn when(present: Scalar) -> Candidate {
        Candidate { present, term: Term::None }
    }
}

impl Term {
    pub fn bool(truth: impl Into<Scalar>) -> Term {
        Term::Scalar(Kind::Bool, truth.into())
    }

    pub fn int(value: i64) -> Term {
        Term::Scalar(Kind::Int, Scalar::Const(value))
    }

    pub fn set(set: Set) -> Term {
        Term::Set(set.into())
    }

    pub fn array(keys: Rc<Set>, items: Vec<Term>) -> Term {
        Term::Array(Array { keys, items: Items::new(items).into() }.into())
    }

    pub fn list(items: Vec<Term>) -> Term {
        Term::array(Set::positions(items.len() as i64).into(), items)
    }

    pub fn maybe(is_none: Scalar, value: Term) -> Term {
        match is_none {
            Scalar::FALSE => value,
            Scalar::TRUE => Term::None,
            _ => Term::Maybe(Flagged { flag: is_none, value }.into()),
        }
    }

    pub fn risky(fault: Scalar, value: Term) -> Term {
        if fault == Scalar::FALSE { value } else { Term::Risky(Flagged { flag: fault, value }.into()) }
    }

    /// Where the term is `none`, and what it is elsewhere.
    pub fn optional(&self) -> (Scalar, Option<&Term>) {
        match self {
            Term::None => (Scalar::TRUE, None),
            Term::Maybe(maybe) => (maybe.flag, Some(&maybe.value)),
            _ => (Scalar::FALSE, Some(self)),
        }
    }

    /// Whether it can be a member of a set, or a key.
    pub fn is_plain_constant(&self) -> bool {
        match self {
            Term::None | Term::Scalar(_, Scalar::Const(_)) => true,
            Term::Tuple(parts) => parts.iter().all(Term::is_plain_constant),
            _ => false,
        }
    }

    pub fn is_array(&self) -> bool {
        match self {
            Term::Pick(pick) => pick.options.terms[0].is_array(),
            _ => matches!(self, Term::Array(_) | Term::Stored(_)),
        }
    }

    /// The term with `replace` applied to each of its scalars, other than those inside sets and state arrays.
    pub fn map_scalars(&self, replace: &mut impl FnMut(Scalar) -> Scalar) -> Term {
        match self {
            Term::Scalar(kind, scalar) => Term::Scalar(*kind, replace(*scalar)),
            Term::Tuple(parts) => Term::Tuple(parts.iter().map(|part| part.map_scalars(replace)).collect()),
            Term::Maybe(maybe) => Term::maybe(replace(maybe.flag), maybe.value.map_scalars(replace)),
            Term::Risky(risky) => Term::risky(replace(risky.flag), risky.value.map_scalars(replace)),
            Term::Array(array) if !array.items.is_constant() => {
                Term::array(array.keys.clone(), array.items.iter().map(|item| item.map_scalars(replace)).collect())
            }
            Term::Pick(pick) => match replace(pick.position) {
                Scalar::Const(position) => pick.options.terms[position as usize].map_scalars(replace),
                position => Term::Pick(Pick { options: pick.options.clone(), position }.into()),
            },
            _ => self.clone(),
        }
    }

    fn address(&self) -> Option<*const ()> {
        match self {
            Term::None | Term::Scalar(..) | Term::Tuple(_) | Term::Maybe(_) | Term::Risky(_) => None,
            Term::Set(shared) => Some(Rc::as_ptr(shared).cast()),
            Term::Array(shared) => Some(Rc::as_ptr(shared).cast()),
            Term::Stored(shared) => Some(Rc::as_ptr(shared).cast()),
            Term::Pick(shared) => Some(Rc::as_ptr(shared).cast()),
            Term::VaryingSet(shared) => Some(Rc::as_ptr(shared).cast()),
            Term::Faulty(shared) => Some(Rc::as_ptr(shared).cast()),
        }
    }
}

/// A number as a real's word.
pub(super) fn as_real(graph: &mut Graph, kind: Kind, number: Scalar) -> Scalar {
    if kind == Kind::Real { number } else { graph.unary(Unary::ToReal, number) }
}

/// A whole real is the same key as the int that it equals.
fn canonical(kind: Kind, scalar: Scalar) -> (Kind, Scalar) {
    match (kind, scalar) {
        (Kind::Real, Scalar::Const(word)) => {
            let real = f64::from_bits(word as u64);
            if real == real as i64 as f64 { (Kind::Int, Scalar::Const(real as i64)) } else { (kind, scalar) }
        }
        _ => (kind, scalar),
    }
}

/// Equality of plain constants; for anything else, identity.
impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        match (self, other) {
            (Term::None, Term::None) => true,
            (&Term::Scalar(kind, scalar), &Term::Scalar(other_kind, other)) => {
                canonical(kind, scalar) == canonical(other_kind, other)
            }
            (Term::Tuple(parts), Term::Tuple(others)) => parts == others,
            (Term::Maybe(one), Term::Maybe(other)) | (Term::Risky(one), Term::Risky(other)) => {
                one.flag == other.flag && one.value == other.value
            }
            _ => self.address().is_some() && self.address() == other.address(),
        }
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            &Term::Scalar(kind, scalar) => canonical(kind, scalar).1.hash(hasher),
            Term::Tuple(parts) => parts.iter().for_each(|part| part.hash(hasher)),
            Term::Maybe(flagged) | Term::Risky(flagged) => (flagged.flag, &flagged.value).hash(hasher),
            _ => self.address().hash(hasher),
        }
    }
}
