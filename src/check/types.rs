//! How types relate to each other.

use super::MAX_TYPE_PARTS;
use super::tree::{ArrayType, Expr, ExprKind, Type};
use std::sync::Arc;

impl Type {
    pub(super) fn set(member: Type) -> Type {
        Type::Set(Arc::new(member))
    }

    pub(super) fn array(key: Type, element: Type) -> Type {
        Type::Array(Arc::new(ArrayType { key, element, is_map: false }))
    }

    pub(super) fn map(key: Type, element: Type) -> Type {
        Type::Array(Arc::new(ArrayType { key, element, is_map: true }))
    }

    /// Nothing is known that could rule out a bool, number, string, enum value or tuple.
    pub(super) fn is_open(&self) -> bool {
        matches!(self, Type::None | Type::Unknown)
    }

    /// Whether it may stand where exactly the plain type `wanted` must.
    pub(super) fn fits(&self, wanted: &Type) -> bool {
        self == wanted || self.is_open()
    }

    pub(super) fn fits_number(&self) -> bool {
        matches!(self, Type::Int | Type::Real) || self.is_open()
    }

    /// Whether it may be a member of a set or a key.
    pub(super) fn is_plain(&self) -> bool {
        !self.contains(&|part| matches!(part, Type::Set(_) | Type::Array(_)))
    }

    pub(super) fn is_ordered(&self) -> bool {
        *self != Type::Bool && self.is_plain()
    }

    pub(super) fn holds_real(&self) -> bool {
        self.contains(&|part| *part == Type::Real)
    }

    pub(super) fn contains(&self, test: &dyn Fn(&Type) -> bool) -> bool {
        test(self)
            || match self {
                Type::Tuple(parts) => parts.iter().any(|part| part.contains(test)),
                Type::Set(member) => member.contains(test),
                Type::Array(array) => array.key.contains(test) || array.element.contains(test),
                _ => false,
            }
    }

    /// What a nested array holds at the bottom; for any other type, itself.
    pub(super) fn cell(&self) -> &Type {
        self.levels().last().map_or(self, |level| &level.element)
    }

    /// The levels of a nested array, outermost first.
    pub(super) fn levels(&self) -> impl Iterator<Item = &ArrayType> {
        std::iter::successors(self.as_array(), |level| level.element.as_array())
    }

    pub(super) fn as_array(&self) -> Option<&ArrayType> {
        match self {
            Type::Array(array) => Some(array),
            _ => None,
        }
    }

    /// The one type of both, in which an int has become a real if the other has a real there.
    pub(super) fn join(&self, other: &Type) -> Option<Type> {
        use Type as T;
        Some(match (self, other) {
            _ if self == other => self.clone(),
            (T::Unknown, known) | (known, T::Unknown) => known.clone(),
            (T::None, T::Set(_) | T::Array(_)) | (T::Set(_) | T::Array(_), T::None) => return None,
            (T::None, known) | (known, T::None) => known.clone(),
            (T::Int, T::Real) | (T::Real, T::Int) => T::Real,
            (T::Tuple(left), T::Tuple(right)) if left.len() == right.len() => {
                T::Tuple(left.iter().zip(right.iter()).map(|(left, right)| left.join(right)).collect::<Option<_>>()?)
            }
            (T::Set(left), T::Set(right)) => T::set(left.join(right)?),
            (T::Array(left), T::Array(right)) => T::Array(Arc::new(ArrayType {
                key: left.key.join(&right.key)?,
                element: left.element.join(&right.element)?,
                is_map: left.is_map || right.is_map,
            })),
            _ => return None,
        })
    }

    /// Whether the two may be tested for equality or assigned. Unlike [`Type::join`], this lets a list stand for an
    /// array with other keys.
    pub(super) fn matches(&self, other: &Type) -> bool {
        match (self, other) {
            (Type::Array(left), Type::Array(right)) => {
                (left.key == Type::Int || right.key == Type::Int || left.key.join(&right.key).is_some())
                    && left.element.matches(&right.element)
            }
            _ => self.join(other).is_some(),
        }
    }

    pub(super) fn is_too_large(&self) -> bool {
        let parts = std::cell::Cell::new(0);
        self.contains(&|_| parts.replace(parts.get() + 1) == MAX_TYPE_PARTS)
    }

    fn has_int_for_real_of(&self, wanted: &Type) -> bool {
        match (self, wanted) {
            (Type::Int, Type::Real) => true,
            (Type::Tuple(parts), Type::Tuple(wanted)) => {
                parts.iter().zip(wanted.iter()).any(|(part, wanted)| part.has_int_for_real_of(wanted))
            }
            (Type::Set(member), Type::Set(wanted)) => member.has_int_for_real_of(wanted),
            (Type::Array(array), Type::Array(wanted)) => {
                array.key.has_int_for_real_of(&wanted.key) || array.element.has_int_for_real_of(&wanted.element)
            }
            _ => false,
        }
    }
}

impl Expr {
    /// Makes reals of the ints that stand where `wanted`, a join of its type with others, has reals.
    pub(super) fn widen(&mut self, wanted: &Type) {
        if self.ty.has_int_for_real_of(wanted) {
            let operand = std::mem::replace(self, Expr::invalid(self.span));
            *self = Expr::new(ExprKind::Widen(Box::new(operand)), wanted.clone(), self.span);
        }
    }
}
