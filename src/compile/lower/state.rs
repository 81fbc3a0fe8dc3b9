//! Reading state variables.

use super::Lowerer;
use crate::check::tree::VariableId;
use crate::compile::terms::{Children, Items, Set, Shape, Stored, Term};
use crate::model::graph::Scalar;
use crate::model::{CellId, Overlay, Write};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Debug, Clone)]
pub(in crate::compile) struct StateVariable {
    pub shape: Rc<Shape>,
    pub first_cell: i64,
}

/// A state, known or not, after the stages of a move so far.
#[derive(Debug)]
pub(in crate::compile) struct Store {
    known: Option<Rc<[u64]>>,
    pub overlay: Overlay,
    number: u64,
    /// The values of the unknown cells that have been read, by their numbers.
    values: RefCell<FxHashMap<Scalar, Term>>,
}

impl Store {
    fn new(known: Option<Rc<[u64]>>, overlay: Overlay) -> Rc<Store> {
        static MADE: AtomicU64 = AtomicU64::new(1);
        Store { known, overlay, number: MADE.fetch_add(1, Ordering::Relaxed), values: RefCell::default() }.into()
    }

    pub fn known(state: &[u64]) -> Rc<Store> {
        Store::new(Some(state.into()), Overlay::default())
    }

    pub fn unknown() -> Rc<Store> {
        Store::new(None, Overlay::default())
    }

    /// Moves on to the state after `writes`, and says how many earlier writes had to be copied for that.
    pub fn advance(self: &mut Rc<Store>, writes: Vec<Write>) -> usize {
        if writes.is_empty() {
            return 0;
        }
        let (mut overlay, copied) = match Rc::get_mut(self) {
            Some(unshared) => (std::mem::take(&mut unshared.overlay), 0),
            None => (self.overlay.clone(), self.overlay.writes().len()),
        };
        writes.into_iter().for_each(|write| overlay.push(write));
        *self = Store::new(self.known.clone(), overlay);
        copied
    }

    pub fn is_known(&self) -> bool {
        self.known.is_some()
    }

    /// Whether every cell may hold anything in its base set.
    pub fn is_unknown_start(&self) -> bool {
        self.known.is_none() && self.overlay.writes().is_empty()
    }

    /// Tells it from every other store.
    pub fn number(&self) -> u64 {
        self.number
    }
}

impl Stored {
    pub fn keys(&self) -> &Rc<Set> {
        match &*self.shape {
            Shape::Level { keys, .. } | Shape::Cell(keys) => keys,
        }
    }
}

impl Lowerer {
    pub fn variable(&mut self, variable: VariableId) -> Term {
        let StateVariable { shape, first_cell } = self.variables[variable.index()].clone();
        self.stored(Stored { shape, first_cell: Scalar::Const(first_cell), store: self.store.clone() })
    }

    /// The value of one cell, in the current store.
    pub fn cell_value(&mut self, cell: Scalar, base: &Set) -> Term {
        self.read(&self.store.clone(), cell, base)
    }

    pub(super) fn stored_element(&mut self, array: &Stored, position: Scalar) -> Term {
        let Shape::Level { keys, children, .. } = &*array.shape else { return Term::None };
        let part = |this: &mut Self, shape: Rc<Shape>, offset: Scalar| {
            let first_cell = this.graph.add(array.first_cell, offset);
            this.stored(Stored { shape, first_cell, store: array.store.clone() })
        };
        let child = |this: &mut Self, position: i64| {
            let child = children.get(position);
            part(this, child.shape, Scalar::Const(child.offset))
        };
        let position = self.graph.clamp(position, crate::model::graph::Range::below(keys.len()));
        match (children, position) {
            _ if keys.len() == 0 => Term::None,
            (_, Scalar::Const(position)) => child(self, position),
            (Children::Alike(shape), _) => {
                let offset = self.graph.scale(position, shape.cells());
                part(self, shape.clone(), offset)
            }
            (Children::Various(_), _) => Items::new((0..keys.len()).map(|position| child(self, position)).collect())
                .at(&mut self.graph, position),
        }
    }

    fn stored(&mut self, stored: Stored) -> Term {
        match &*stored.shape {
            Shape::Cell(base) => self.read(&stored.store, stored.first_cell, base),
            Shape::Level { .. } => Term::Stored(stored.into()),
        }
    }

    fn read(&mut self, store: &Store, cell: Scalar, base: &Set) -> Term {
        if let (Some(state), Scalar::Const(number)) = (&store.known, cell) {
            let field = self.layout.field(CellId(number as u32));
            if let Some(bits) = &mut self.bits_read {
                bits.resize(bits.len().max(field.word as usize + 1), 0);
                bits[field.word as usize] |= field.mask();
            }
            let before = Scalar::Const(field.read(state));
            let code = store.overlay.read(&mut self.graph, cell, before);
            return base.at(&mut self.graph, code);
        }
        let mut values = store.values.borrow_mut();
        let value = values.entry(cell).or_insert_with(|| {
            let before = self.graph.cell(cell, base.len());
            let code = store.overlay.read(&mut self.graph, cell, before);
            base.at(&mut self.graph, code)
        });
        value.clone()
    }
}
