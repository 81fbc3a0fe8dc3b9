//! The reference's observed graph: what the levels `moves` and `steps` compare with.

use super::observation::{Form, abridged};
use super::space::{NameId, Space, Step};
use crate::analysis::{self, Halt, exceeds};
use crate::search::{Amount, Cost, StateId};
use crate::source::Diagnostic;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::ops::Not;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    /// With one, the names are observations, and each place has the name of its own position. Else they are labels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<Form>,
    pub names: Vec<String>,
    /// The first is the start.
    pub places: Vec<Place>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    #[serde(default, skip_serializing_if = "Standing::is_plain")]
    pub standing: Standing,
    /// No two have the same name.
    pub arrows: Vec<Arrow>,
}

/// What is true of a state, its moves aside.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    #[serde(skip_serializing_if = "Not::not")]
    pub goal: bool,
    /// It is the second player's turn.
    #[serde(skip_serializing_if = "Not::not")]
    pub second: bool,
    /// What a game that is over is worth to the first player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<f64>,
}

/// It is stored as a list, since there are many.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "(NameId, u32, Price)", into = "(NameId, u32, Price)")]
pub struct Arrow {
    pub name: NameId,
    /// A position among the places.
    pub to: u32,
    pub cost: Price,
}

/// A cost that can be stored.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Price(#[serde(with = "StoredAmount")] pub Amount);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Amount", untagged)]
enum StoredAmount {
    Whole(u64),
    Real(f64),
}

impl Chart {
    /// A place for each state.
    pub fn of_moves<C: Cost>(mut space: Space<C>) -> Result<Chart, Halt> {
        let mut places = Vec::with_capacity(space.graph.state_count());
        for id in space.graph.ids() {
            let arrow = |step: &Step<C>| Arrow::of(step, step.edge.to.index() as u32);
            places.push(Place {
                standing: space.standing(id)?,
                arrows: space.steps(id, None)?.iter().map(arrow).collect(),
            });
        }
        Ok(Chart { form: None, names: space.names.texts.into_iter().map(Into::into).collect(), places })
    }

    /// A place for each observation. Fails unless the observation determines all that is compared.
    pub fn of_steps<C: Cost>(mut space: Space<C>) -> Result<Chart, Halt> {
        let form = Form::of(&space.observe(StateId::START)?);
        let (mut places, mut first_states) = (Vec::<Place>::new(), Vec::new());
        // Observations are numbered as they are met, which is the order of the first state with each.
        for id in space.graph.ids() {
            let seen = space.observation(id, &form)? as usize;
            let arrows =
                cheapest(&space.steps(id, Some(&form))?).iter().map(|step| Arrow::of(step, step.name)).collect();
            let place = Place { standing: space.standing(id)?, arrows };
            match places.get(seen) {
                None => {
                    places.push(place);
                    first_states.push(id);
                }
                Some(known) if let Some(open) = known.disagreement(&place) => {
                    return Err(undetermined(&space, seen as NameId, [first_states[seen], id], open)?);
                }
                Some(_) => {}
            }
        }
        Ok(Chart { form: Some(form), names: space.names.texts.into_iter().map(Into::into).collect(), places })
    }

    /// Whether every number in it points at something, which a stored chart must be tested for.
    pub fn is_whole(&self) -> bool {
        let is_sound =
            |arrow: &Arrow| (arrow.name as usize) < self.names.len() && (arrow.to as usize) < self.places.len();
        let is_named = self.form.is_none() || self.names.len() == self.places.len();
        is_named && !self.places.is_empty() && self.places.iter().flat_map(|place| &place.arrows).all(is_sound)
    }
}

/// For each name, the first of the cheapest steps that have it.
pub fn cheapest<C: Cost>(steps: &[Step<C>]) -> Vec<Step<C>> {
    let (mut kept, mut positions) = (Vec::<Step<C>>::new(), FxHashMap::default());
    for step in steps {
        let position = *positions.entry(step.name).or_insert(kept.len());
        match kept.get_mut(position) {
            Some(known) if step.edge.cost < known.edge.cost => *known = *step,
            Some(_) => {}
            None => kept.push(*step),
        }
    }
    kept
}

impl Place {
    /// What the two disagree on, in words.
    fn disagreement(&self, other: &Place) -> Option<&'static str> {
        let costs: FxHashMap<_, _> = self.arrows.iter().map(|arrow| (arrow.name, arrow.cost)).collect();
        let (mine, theirs) = (self.standing, other.standing);
        let is_shared = |arrow: &Arrow| costs.contains_key(&arrow.name);
        Some(match () {
            () if mine.goal != theirs.goal => "whether a state is a goal",
            () if mine.second != theirs.second => "whose turn it is",
            () if !same_outcome(mine.outcome, theirs.outcome) => "how the game has ended",
            () if costs.len() != other.arrows.len() || !other.arrows.iter().all(is_shared) => "what can be seen next",
            () if other.arrows.iter().any(|arrow| !costs[&arrow.name].is(arrow.cost.0)) => "what the next step costs",
            () => return None,
        })
    }
}

impl Standing {
    fn is_plain(&self) -> bool {
        *self == Standing::default()
    }
}

/// Within one part in 10^9.
pub fn same_outcome(one: Option<f64>, other: Option<f64>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) if one.fract() != 0.0 || other.fract() != 0.0 => {
            (one - other).abs() <= 1e-9 * one.abs()
        }
        _ => one == other,
    }
}

impl Price {
    /// Reals are equal within one part in 10^9.
    pub fn is(self, amount: Amount) -> bool {
        !exceeds(self.0, amount) && !exceeds(amount, self.0)
    }
}

impl Arrow {
    fn of<C: Cost>(step: &Step<C>, to: u32) -> Arrow {
        Arrow { name: step.name, to, cost: Price(step.edge.cost.amount()) }
    }
}

impl From<(NameId, u32, Price)> for Arrow {
    fn from((name, to, cost): (NameId, u32, Price)) -> Arrow {
        Arrow { name, to, cost }
    }
}

impl From<Arrow> for (NameId, u32, Price) {
    fn from(arrow: Arrow) -> Self {
        (arrow.name, arrow.to, arrow.cost)
    }
}

fn undetermined<C: Cost>(space: &Space<C>, seen: NameId, states: [StateId; 2], open: &str) -> Result<Halt, Halt> {
    let (subject, name) = (space.subject, space.subject.observed_name());
    let [one, other] = states.map(|id| {
        let moves = analysis::labels(&subject.program, &space.graph.path_to(id))?;
        Ok::<_, Halt>(if moves.is_empty() { "at the start".into() } else { format!("after {}", moves.join(", ")) })
    });
    let (span, seen) = (subject.observed_span(), abridged(space.names.text(seen)));
    let error = Diagnostic::error(span, format!("in the reference, `{name}` does not determine {open}"))
        .label(span, format!("it is {seen} in two states that differ in that"))
        .help(format!(
            "one state is {}, and the other {};\nadd to `{name}` what tells them apart, or compare by `answers` or `facts`",
            one?, other?
        ));
    Ok(Halt::mistakes(subject.program.sources(), vec![error]))
}
