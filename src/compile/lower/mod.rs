//! Lowers expressions to terms.
//!
//! This is a partial evaluator. Over an unknown state it builds the model's graph; over a known one everything folds,
//! and it is the interpreter behind constants, labels, drawings and explanations.

mod aggregates;
mod arithmetic;
mod budget;
mod calls;
mod collections;
mod comparison;
mod distinct;
mod export;
mod expr;
mod faults;
mod functions;
mod growth;
mod indexing;
mod reduction;
mod sequence;
mod sets;
mod state;
mod traversal;

pub(super) use arithmetic::Operand;
pub(super) use budget::{Chore, MAX_CELLS, MAX_INSTANCES};
pub(super) use faults::{Alternatives, Captured, Conjunction, Fault, Lowered, Stop};
pub(super) use growth::{Growth, Output};
pub(super) use sequence::{Flow, Order, Sequence};
pub(super) use state::{StateVariable, Store};

use super::Question;
use super::terms::{Strings, Term};
use crate::check::tree::{Module, Pattern, Slot};
use crate::limits::Limits;
use crate::model::Layout;
use crate::model::graph::{Graph, Scalar};
use crate::source::{Sources, Span, on_one_line};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

pub(super) struct Lowerer {
    pub module: Arc<Module>,
    pub sources: Sources,
    pub graph: Graph,
    pub strings: Strings,
    pub layout: Layout,
    pub constants: Vec<Term>,
    pub variables: Vec<StateVariable>,
    /// The state that expressions read.
    pub store: Rc<Store>,
    /// The conditions under which what has been evaluated so far is a fault.
    pub faults: Vec<Scalar>,
    /// How many loops enclose the expression.
    pub loops: u8,
    /// How many times over the expression is being written out.
    pub copies: u64,
    /// Inside an `expect`, the facts that are known so far.
    pub answers: Option<FxHashMap<Question, Term>>,
    /// Whether a fault is worth describing with its values.
    pub describes_faults: bool,
    /// Comparisons of a variable with a constant, and whether each can ever hold.
    pub can_hold: BTreeMap<Span, bool>,
    /// The calls of `grid` whose text has a tab.
    pub grids_with_tabs: BTreeSet<Span>,
    /// If it is wanted, a mask of the known state's bits that have been read, up to the last word that has any.
    pub bits_read: Option<Vec<u64>>,
    /// The frames of the calls under way, the innermost from `frame` on.
    locals: Vec<Term>,
    frame: usize,
    /// How many expressions are being lowered inside one another.
    depth: usize,
    /// Some binder has become a loop because of its [`Growth`].
    has_run_away: bool,
    calls: calls::Calls,
    budget: budget::Budget,
}

impl Lowerer {
    pub fn new(module: Arc<Module>, sources: Sources, limits: &Limits) -> Lowerer {
        Lowerer {
            calls: calls::Calls::new(&module),
            budget: budget::Budget::new(limits),
            module,
            sources,
            graph: Graph::default(),
            strings: Strings::default(),
            layout: Layout::default(),
            constants: Vec::new(),
            variables: Vec::new(),
            store: Store::known(&[]),
            faults: Vec::new(),
            loops: 0,
            copies: 1,
            answers: None,
            describes_faults: true,
            can_hold: BTreeMap::new(),
            grids_with_tabs: BTreeSet::new(),
            bits_read: None,
            locals: Vec::new(),
            frame: 0,
            depth: 0,
            has_run_away: false,
        }
    }

    /// Turns to a known state, or with `None` to every state at once.
    pub fn enter(&mut self, state: Option<&[u64]>) {
        self.store = state.map_or_else(Store::unknown, Store::known);
        self.describes_faults = state.is_some();
        self.faults.clear();
        self.calls.forget();
    }

    /// Runs `work` with locals of its own.
    pub fn in_frame<T>(&mut self, arguments: impl IntoIterator<Item = Term>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, self.locals.len());
        self.locals.extend(arguments);
        let result = work(self);
        self.locals.truncate(self.frame);
        self.frame = outer;
        result
    }

    pub fn local(&self, slot: Slot) -> &Term {
        &self.locals[self.frame + slot.index()]
    }

    /// `span` is blamed if a tuple pattern meets `none` and a part is then used.
    #[inline]
    pub fn bind(&mut self, pattern: &Pattern, term: Term, span: Span) -> Lowered<()> {
        match pattern {
            Pattern::Ignore => {}
            Pattern::Bind(_, slot) => {
                let index = self.frame + slot.index();
                if index >= self.locals.len() {
                    self.locals.resize(index + 1, Term::None);
                }
                self.locals[index] = term;
            }
            Pattern::Tuple(patterns) => self.bind_parts(patterns, &term, span)?,
        }
        Ok(())
    }

    fn bind_parts(&mut self, patterns: &[Pattern], tuple: &Term, span: Span) -> Lowered<()> {
        for (index, pattern) in patterns.iter().enumerate() {
            let part = self.defer(|this| {
                let tuple = this.force(tuple.clone())?;
                Ok(this.parts(tuple, span)?[index].clone())
            })?;
            self.bind(pattern, part, span)?;
        }
        Ok(())
    }

    /// The source text at `span`, on one line and short enough for a message.
    pub fn quote(&self, span: Span) -> String {
        export::shorten(&on_one_line(self.sources.text(span)))
    }
}
