//! Calls of `def`s: inlined, remembered, and where it helps made once for each value of a cell.

use super::{Chore, Fault, Lowered, Lowerer, Stop};
use crate::check::tree::{Def, DefId, Expr, Module};
use crate::compile::terms::Term;
use crate::model::graph::{NodeId, Scalar};
use crate::source::Span;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

type Arguments = SmallVec<[Term; 4]>;

/// A `def` is heavy once a call of it has taken this many steps.
const HEAVY: u64 = 40;
/// The most values of a cell for which a heavy `def` is called one by one.
const MOST_CASES: u64 = 32;
const MOST_REMEMBERED: usize = 1 << 18;

pub(super) struct Calls {
    is_heavy: Vec<bool>,
    results: FxHashMap<Call, Term>,
    is_going_by_cases: bool,
}

#[derive(PartialEq, Eq)]
struct Call {
    /// Of the other fields. It is needed again whenever the table grows.
    hash: u64,
    def: DefId,
    arguments: Arguments,
    store: u64,
}

impl Hash for Call {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

impl Calls {
    pub fn new(module: &Module) -> Calls {
        Calls { is_heavy: vec![false; module.defs.len()], results: FxHashMap::default(), is_going_by_cases: false }
    }

    pub fn forget(&mut self) {
        if !self.results.is_empty() {
            self.results = FxHashMap::default();
        }
    }
}

impl Lowerer {
    pub fn call(&mut self, def: DefId, exprs: &[Expr], span: Span) -> Lowered<Term> {
        let mut arguments = Arguments::new();
        for expr in exprs {
            arguments.push(self.lower_lazily(expr)?);
        }
        let Def { body, twin, .. } = &self.module.defs[def.index()];
        let is_worth_remembering = self.calls.is_heavy[twin.index()] || body.reads_state && !self.store.is_known();
        self.spend_on(Chore::Call, 1 + usize::from(is_worth_remembering), span)?;
        let result = match is_worth_remembering {
            true => self.remembered(def, arguments)?,
            false => self.inline(def, arguments)?,
        };
        match result {
            Term::Faulty(fault) if self.describes_faults => Err(self.note_call(&fault, def, span)),
            result => self.force(result),
        }
    }

    /// The result, not yet forced.
    fn remembered(&mut self, def: DefId, arguments: Arguments) -> Lowered<Term> {
        let Def { ref body, twin, .. } = self.module.defs[def.index()];
        let store = if body.reads_state { self.store.number() } else { 0 };
        let call = Call { hash: FxBuildHasher.hash_one((twin, &arguments, store)), def: twin, arguments, store };
        if let Some(result) = self.calls.results.get(&call) {
            return Ok(result.clone());
        }
        let is_light = !self.calls.is_heavy[twin.index()];
        let mut result = is_light.then(|| self.inline(def, call.arguments.clone())).transpose()?;
        if self.calls.is_heavy[twin.index()]
            && let Some(base) = self.only_base(&call.arguments)
        {
            result = Some(self.call_by_cases(def, &call.arguments, base)?);
        }
        let result = result.map_or_else(|| self.inline(def, call.arguments.clone()), Ok)?;
        if self.calls.results.len() >= MOST_REMEMBERED {
            self.calls.forget();
        }
        self.calls.results.insert(call, result.clone());
        Ok(result)
    }

    /// The result, not yet forced.
    fn inline(&mut self, def: DefId, arguments: Arguments) -> Lowered<Term> {
        let (module, steps) = (self.module.clone(), self.budget.steps);
        let Def { body, twin, .. } = &module.defs[def.index()];
        let result = self.in_frame(arguments, |this| this.lower_lazily(body))?;
        self.calls.is_heavy[twin.index()] |= self.budget.steps.saturating_sub(steps) >= HEAVY;
        Ok(result)
    }

    /// The one narrow node that all varying arguments are functions of.
    fn only_base(&self, arguments: &[Term]) -> Option<NodeId> {
        if self.calls.is_going_by_cases || self.store.is_known() {
            return None;
        }
        let mut bases = SmallVec::<[NodeId; 4]>::new();
        for argument in arguments.iter().filter(|argument| may_follow_base(argument)) {
            argument.map_scalars(&mut |scalar| {
                bases.extend(scalar.node().map(|_| self.graph.base(scalar)));
                scalar
            });
        }
        let base = *bases.first()?;
        let info = self.graph.info(base);
        (bases.iter().all(|&other| other == base) && info.range.len() <= MOST_CASES && info.counters == 0)
            .then_some(base)
    }

    /// With constant arguments the body folds to tests on single cells, and callers with other arguments share it.
    fn call_by_cases(&mut self, def: DefId, arguments: &[Term], base: NodeId) -> Lowered<Term> {
        let domain = self.graph.info(base).range;
        self.calls.is_going_by_cases = true;
        let call_for = |value: i64| {
            let mut settle = |scalar| match self.graph.function(scalar) {
                Some(function) if function.base == base => Scalar::Const(function.at(value)),
                _ => scalar,
            };
            let fixed = |argument: &Term| {
                if may_follow_base(argument) { argument.map_scalars(&mut settle) } else { argument.clone() }
            };
            let arguments = arguments.iter().map(fixed).collect();
            self.remembered(def, arguments)
        };
        let results = domain.values().map(call_for).collect::<Lowered<Vec<Term>>>();
        self.calls.is_going_by_cases = false;
        let position = self.graph.subtract(base.into(), Scalar::Const(domain.low));
        let results = results?;
        self.defer(|this| this.choose(results, position))
    }

    fn note_call(&self, fault: &Rc<Fault>, def: DefId, span: Span) -> Stop {
        const MOST_NOTES: usize = 4;
        let def = &self.module.defs[def.index()];
        let is_in_body =
            |place: Span| place.file == def.body.span.file && def.body.span.range().contains(&place.range().start);
        let mut fault = Fault::clone(fault);
        let last_place = fault.diagnostic.labels.last().map(|label| label.span).or(fault.diagnostic.span);
        if span != def.name.span && fault.diagnostic.labels.len() < MOST_NOTES && last_place.is_some_and(is_in_body) {
            fault.diagnostic = fault.diagnostic.label(span, format!("in this use of `{}`", def.name.text));
        }
        Stop::Fault(fault.into())
    }
}

/// Whether a call by cases looks into this argument.
fn may_follow_base(argument: &Term) -> bool {
    !matches!(argument, Term::Array(_)) && !argument.is_plain_constant()
}
