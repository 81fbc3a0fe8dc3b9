//! The keys and base sets of a state variable. Its cells are numbered in key order.

use super::Set;
use std::rc::Rc;

#[derive(Debug)]
pub(in crate::compile) enum Shape {
    Cell(Rc<Set>),
    Level { keys: Rc<Set>, children: Children, cells: i64 },
}

#[derive(Debug)]
pub(in crate::compile) enum Children {
    /// Every key has the same shape under it, so that a varying key is just arithmetic on the cell's number.
    Alike(Rc<Shape>),
    Various(Vec<Child>),
}

#[derive(Debug, Clone)]
pub(in crate::compile) struct Child {
    pub shape: Rc<Shape>,
    /// Of its first cell, from its parent's.
    pub offset: i64,
}

impl Shape {
    pub fn cells(&self) -> i64 {
        match self {
            Shape::Cell(_) => 1,
            Shape::Level { cells, .. } => *cells,
        }
    }

    /// Whether all rows are alike, down to their cells' base set.
    pub fn is_regular(&self) -> bool {
        match self {
            Shape::Cell(_) => true,
            Shape::Level { children, .. } => matches!(children, Children::Alike(shape) if shape.is_regular()),
        }
    }

    pub fn is_identical(&self, other: &Shape) -> bool {
        match (self, other) {
            (Shape::Cell(one), Shape::Cell(other)) => one.is_identical(other),
            (Shape::Level { keys, children, .. }, Shape::Level { keys: other_keys, children: others, .. }) => {
                let alike = |position| children.get(position).shape.is_identical(&others.get(position).shape);
                let both_alike = matches!((children, others), (Children::Alike(_), Children::Alike(_)));
                keys.is_identical(other_keys)
                    && (0..keys.len()).take(if both_alike { 1 } else { usize::MAX }).all(alike)
            }
            _ => false,
        }
    }
}

impl Children {
    pub fn various(shapes: impl Iterator<Item = Rc<Shape>>) -> Children {
        let mut next = 0;
        let child = |shape: Rc<Shape>| {
            let offset = next;
            next += shape.cells();
            Child { shape, offset }
        };
        Children::Various(shapes.map(child).collect())
    }

    /// The child that holds the cell at `offset`.
    pub fn position_holding(&self, offset: i64) -> i64 {
        match self {
            Children::Alike(shape) => offset / shape.cells().max(1),
            Children::Various(children) => children.partition_point(|child| child.offset <= offset) as i64 - 1,
        }
    }

    pub fn get(&self, position: i64) -> Child {
        match self {
            Children::Alike(shape) => Child { shape: shape.clone(), offset: position * shape.cells() },
            Children::Various(children) => children[position as usize].clone(),
        }
    }
}
