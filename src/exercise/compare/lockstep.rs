//! Walks a subject's graph and the reference's chart together, breadth first.

use super::wording::Site;
use super::{Difference, Kind, Look, in_growing_parts};
use crate::analysis::Halt;
use crate::exercise::Subject;
use crate::exercise::chart::{Arrow, Chart, Place, Standing, cheapest, same_outcome};
use crate::exercise::space::{NameId, Names, Space, Step};
use crate::limits::Limits;
use crate::search::{Amount, Control, Cost, Move, Path, StateId};
use rustc_hash::{FxHashMap, FxHashSet};

pub fn with_chart<C: Cost>(chart: &Chart, subject: &Subject, control: &Control) -> Result<Option<Difference>, Halt> {
    in_growing_parts::<C>(subject, chart.places.len(), control, |mut space| {
        space.names = Names::starting_with(&chart.names);
        walk(chart, space, &control.limits)
    })
}

/// How a state differs from its place in the chart.
#[derive(Clone, Copy)]
pub(super) enum Mismatch<C> {
    Start(NameId),
    ExtraMove(Step<C>),
    MissingMove(Arrow),
    Goal,
    Cost(Step<C>, Arrow),
    Turn,
    Outcome,
}

/// A state and a place that the same moves lead to.
#[derive(Clone, Copy)]
struct Pair {
    state: StateId,
    place: u32,
    /// The position of the pair before, and the move from there.
    parent: usize,
    by: Move,
}

fn walk<C: Cost>(chart: &Chart, mut space: Space<C>, limits: &Limits) -> Result<Look, Halt> {
    let form = chart.form.as_ref();
    let mut pairs = vec![Pair { state: StateId::START, place: 0, parent: 0, by: Move::default() }];
    let mut met = FxHashSet::from_iter([(StateId::START, 0)]);
    let start = form.map(|form| space.observation(StateId::START, form)).transpose()?;
    let mut nearest = start.filter(|&seen| seen != 0).map(|seen| (0, Mismatch::Start(seen)));
    let mut layer = 0..1;
    while nearest.is_none() && !layer.is_empty() {
        for position in layer.clone() {
            let Pair { state, place, .. } = pairs[position];
            if space.graph.is_cut(state) {
                return Ok(Look::NeedsMoreStates);
            }
            let (place, steps) = (&chart.places[place as usize], space.steps(state, form)?);
            let arrows = place.arrows.iter().map(|arrow| (arrow.name, *arrow)).collect();
            if let Some(found) = mismatch(space.standing(state)?, &steps, place, &arrows, space.subject.is_game()) {
                if nearest.is_none_or(|(_, known)| found.kind() < known.kind()) {
                    nearest = Some((position, found));
                }
                continue;
            }
            limits.make_room(&mut pairs, steps.len())?;
            for Step { name, edge } in steps {
                let next = Pair { state: edge.to, place: arrows[&name].to, parent: position, by: edge.by };
                pairs.extend(met.insert((next.state, next.place)).then_some(next));
            }
        }
        layer = layer.end..pairs.len();
    }
    let Some((position, mismatch)) = nearest else { return Ok(Look::Same) };
    let Pair { state, place, .. } = pairs[position];
    let site = Site { path: path_to(position, &pairs, &space), standing: space.standing(state)?, chart, place, space };
    site.explain(mismatch).map(|difference| Look::Different(difference.into()))
}

/// The first, in the order of the kinds.
fn mismatch<C: Cost>(
    standing: Standing,
    steps: &[Step<C>],
    place: &Place,
    arrows: &FxHashMap<NameId, Arrow>,
    is_game: bool,
) -> Option<Mismatch<C>> {
    let steps = cheapest(steps);
    if let Some(&extra) = steps.iter().find(|step| !arrows.contains_key(&step.name)) {
        return Some(Mismatch::ExtraMove(extra));
    }
    if steps.len() < arrows.len() {
        let names: FxHashSet<_> = steps.iter().map(|step| step.name).collect();
        return place.arrows.iter().find(|arrow| !names.contains(&arrow.name)).copied().map(Mismatch::MissingMove);
    }
    let mispriced = steps.iter().find(|step| !is_game && !arrows[&step.name].cost.is(step.edge.cost.amount()));
    match mispriced {
        _ if standing.goal != place.standing.goal => Some(Mismatch::Goal),
        Some(&step) => Some(Mismatch::Cost(step, arrows[&step.name])),
        None if standing.second != place.standing.second => Some(Mismatch::Turn),
        None => (!same_outcome(standing.outcome, place.standing.outcome)).then_some(Mismatch::Outcome),
    }
}

/// Its cost is not reckoned.
fn path_to<C: Cost>(last: usize, pairs: &[Pair], space: &Space<C>) -> Path {
    let earlier = |&position: &usize| (position > 0).then(|| pairs[position].parent);
    let mut way: Vec<_> = std::iter::successors(Some(last), earlier).map(|position| pairs[position]).collect();
    way.reverse();
    let states = way.iter().flat_map(|pair| space.graph.state(pair.state)).copied().collect();
    Path::new(states, way[1..].iter().map(|pair| pair.by).collect(), Amount::Whole(0))
}

impl<C> Mismatch<C> {
    pub fn kind(&self) -> Kind {
        match self {
            Mismatch::Start(_) => Kind::Start,
            Mismatch::ExtraMove(_) => Kind::ExtraMove,
            Mismatch::MissingMove(_) => Kind::MissingMove,
            Mismatch::Goal => Kind::Goal,
            Mismatch::Cost(..) => Kind::Cost,
            Mismatch::Turn => Kind::Turn,
            Mismatch::Outcome => Kind::Outcome,
        }
    }
}
