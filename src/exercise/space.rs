//! A subject's state graph, as a comparison sees it.

use super::Subject;
use super::chart::Standing;
use super::labels::KnownLabels;
use super::observation::Form;
use crate::analysis::Halt;
use crate::check::tree::Operator;
use crate::compile::{Activity, Failure};
use crate::game::{Game, Player};
use crate::kernel::{Guidance, Kernel};
use crate::limits::Limits;
use crate::model::Value;
use crate::search::{Control, Cost, Edge, Move, StateGraph, StateId, Wide};
use crate::source::Diagnostic;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

pub struct Space<'a, C> {
    pub subject: &'a Subject,
    pub graph: StateGraph<C>,
    pub names: Names<'a>,
    kernel: Kernel<Wide, C>,
    limits: &'a Limits,
    /// By state, once known.
    observations: Vec<Option<NameId>>,
    labels: KnownLabels,
}

/// A position among the labels or observations.
pub type NameId = u32;

/// Numbers each label or observation, so that equal ones have equal numbers.
#[derive(Default)]
pub struct Names<'a> {
    pub texts: Vec<Cow<'a, str>>,
    ids: FxHashMap<Cow<'a, str>, NameId>,
}

/// A move, known by its label or by the observation that it leads to.
#[derive(Clone, Copy)]
pub struct Step<C> {
    pub name: NameId,
    pub edge: Edge<C>,
}

impl<'a, C: Cost> Space<'a, C> {
    /// Explores the first `max_states` states.
    pub fn new(subject: &'a Subject, max_states: usize, control: &'a Control) -> Result<Self, Halt> {
        let kernel = Kernel::<Wide, C>::general(subject.program.model(), Guidance::default());
        let graph = StateGraph::build_up_to(kernel.clone(), max_states, control)
            .map_err(|stop| Halt::stop(&subject.program, Guidance::default(), stop))?;
        let (names, observations, labels) = Default::default();
        Ok(Space { subject, graph, names, kernel, limits: &control.limits, observations, labels })
    }

    pub fn standing(&mut self, id: StateId) -> Result<Standing, Halt> {
        if !self.subject.is_game() {
            return Ok(Standing { goal: self.graph.is_goal(id), ..Standing::default() });
        }
        let state = self.graph.state(id);
        let outcome = if self.graph.is_goal(id) { self.kernel.outcome(state) } else { Ok(None) };
        let outcome =
            outcome.map_err(|_| self.halt(id, self.subject.program.explain_fault(state, Activity::Visiting)))?;
        Ok(Standing { goal: false, second: self.kernel.turn(state) == Player::Second, outcome })
    }

    pub fn observe(&self, id: StateId) -> Result<Value, Halt> {
        self.limits.poll()?;
        self.subject.observe(self.graph.state(id)).map_err(|failure| self.halt(id, failure))
    }

    pub fn observation(&mut self, id: StateId, form: &Form) -> Result<NameId, Halt> {
        self.observations.resize(self.graph.state_count(), None);
        if let Some(known) = self.observations[id.index()] {
            return Ok(known);
        }
        let name = self.names.id(form.write(&self.observe(id)?).into());
        Ok(*self.observations[id.index()].insert(name))
    }

    /// In move order. With a form they are known by where they lead, and else by their labels.
    pub fn steps(&mut self, id: StateId, form: Option<&Form>) -> Result<Vec<Step<C>>, Halt> {
        self.limits.poll()?;
        let edges: Vec<_> = self.graph.edges(id).collect();
        let Some(form) = form else { return self.labelled(edges) };
        let is_game = self.subject.is_game();
        let changing = edges.into_iter().filter(|edge| is_game || edge.to != edge.from);
        changing.map(|edge| Ok(Step { name: self.observation(edge.to, form)?, edge })).collect()
    }

    pub fn label(&self, edge: Edge<C>) -> Result<String, Halt> {
        let label = self.subject.program.label(self.graph.state(edge.from), edge.by);
        label.map(|label| label.trim().to_owned()).map_err(|failure| self.halt(edge.from, failure))
    }

    pub fn operator(&self, by: Move) -> &'a Operator {
        let program = &self.subject.program;
        &program.module().operators[program.model().operator_of(by).index()]
    }

    fn labelled(&mut self, edges: Vec<Edge<C>>) -> Result<Vec<Step<C>>, Halt> {
        let (mut steps, mut seen) = (Vec::with_capacity(edges.len()), FxHashSet::default());
        for edge in edges {
            let name = self.label_id(edge)?;
            if !seen.insert(name) {
                return Err(self.shared_label(edge, name));
            }
            steps.push(Step { name, edge });
        }
        Ok(steps)
    }

    fn label_id(&mut self, edge: Edge<C>) -> Result<NameId, Halt> {
        let state = self.graph.state(edge.from);
        if let Some(known) = self.labels.find(state, edge.by) {
            return Ok(known);
        }
        let worked_out = self.subject.program.label_and_bits(state, edge.by);
        let (label, bits) = worked_out.map_err(|failure| self.halt(edge.from, failure))?;
        let name = self.names.id(label.trim().to_owned().into());
        if let Some(bits) = bits {
            self.labels.remember(state, edge.by, bits, name);
        }
        Ok(name)
    }

    fn shared_label(&self, edge: Edge<C>, name: NameId) -> Halt {
        let message = format!("two applicable moves have the label `{}`", self.names.text(name));
        let error = Diagnostic::error(self.operator(edge.by).name.span, message)
            .help("moves are compared by their labels; give each move a `label` of its own");
        self.halt(edge.from, Failure::Mistakes(vec![error]))
    }

    fn halt(&self, id: StateId, failure: Failure) -> Halt {
        let path = self.graph.path_to(id);
        Halt::failure_on(&self.subject.program, failure, &path, path.length())
    }
}

impl<'a> Names<'a> {
    /// These keep their positions as their numbers.
    pub fn starting_with(known: &'a [String]) -> Names<'a> {
        let texts: Vec<_> = known.iter().map(|text| Cow::from(text.as_str())).collect();
        Names { ids: texts.iter().cloned().zip(0..).collect(), texts }
    }

    pub fn text(&self, id: NameId) -> &str {
        &self.texts[id as usize]
    }

    fn id(&mut self, text: Cow<'a, str>) -> NameId {
        *self.ids.entry(text).or_insert_with_key(|text| {
            self.texts.push(text.clone());
            self.texts.len() as NameId - 1
        })
    }
}
