//! As much of a state graph as a picture can hold, with a solution or the values of a game.

use super::{Halt, Snapshot, player_name, space};
use crate::compile::{Failure, Program};
use crate::game::{Game, Player, Retrograde, Worth};
use crate::kernel::{Guidance, Kernel};
use crate::search::{Amount, Control, Cost, Edge, Real, StateGraph, StateId, Stop, Wide};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// Beyond the states that are drawn, at most this many are visited to find a solution or the values.
const MAX_SURVEYED_STATES: usize = 250_000;
/// Fewer are visited if their successors would come to more words than this.
const MAX_SURVEYED_WORDS: usize = 5_000_000;
/// Fewer states are drawn if they would hold more values than this.
const MAX_DRAWN_VALUES: usize = 5_000_000;

#[derive(Debug)]
pub struct Diagram {
    pub title: Option<String>,
    /// Nearest first, from the start.
    pub states: Vec<Vertex>,
    /// By the state that they leave, in move order.
    pub moves: Vec<Arrow>,
    pub reachable: Reachable,
    /// Only a game has them.
    pub players: Option<[Arc<str>; 2]>,
}

#[derive(Debug)]
pub struct Vertex {
    pub snapshot: Snapshot,
    /// In a game, whether it is over.
    pub is_goal: bool,
    /// Whether it has moves to states that are left out.
    pub is_cut: bool,
    /// What a game is worth here to the first player, if that is known.
    pub worth: Option<Worth>,
}

#[derive(Debug)]
pub struct Arrow {
    /// A position in [`Diagram::states`], as `to` is.
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub cost: Amount,
    /// Whether it is part of the solution, or of the line of best play.
    pub is_marked: bool,
}

/// How many states there are, drawn or not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reachable {
    Exactly(usize),
    MoreThan(usize),
}

impl Diagram {
    /// The marked line, and as many of the states nearest to the start as make up `max_states`.
    pub fn of(program: &Program, max_states: usize, control: &Control) -> Result<Diagram, Halt> {
        let size = Snapshot::take_anyway(program, program.model().start()).size();
        let max_states = max_states.min(MAX_DRAWN_VALUES / size.max(1)).max(1);
        let mut survey =
            Survey::new(program, max_states, control).map_err(|stop| Halt::stop(program, Guidance::default(), stop))?;
        let drawn = survey.choose(max_states);
        let places: FxHashMap<StateId, usize> = drawn.iter().copied().zip(0..).collect();
        let marked: FxHashSet<_> = survey.line.iter().map(|edge| (edge.from, edge.by)).collect();
        let (mut states, mut moves) = (Vec::new(), Vec::new());
        for (from, &id) in drawn.iter().enumerate() {
            let (worth, graph) = (survey.worth(id), &survey.graph);
            let halt = |failure: Failure| Halt::failure_on(program, failure, &graph.path_to(id), graph.depth(id));
            let mut is_cut = graph.is_cut(id);
            for edge in graph.edges(id) {
                let Some(&to) = places.get(&edge.to) else {
                    is_cut = true;
                    continue;
                };
                let label = program.label(graph.state(id), edge.by).map_err(halt)?;
                let is_marked = marked.contains(&(id, edge.by));
                moves.push(Arrow { from, to, label, cost: edge.cost.amount(), is_marked });
            }
            let snapshot = Snapshot::take(program, graph.state(id)).map_err(halt)?;
            states.push(Vertex { snapshot, is_goal: graph.is_goal(id), is_cut, worth });
        }
        let (module, count) = (program.module(), survey.graph.state_count());
        let reachable = if survey.graph.is_complete() { Reachable::Exactly(count) } else { Reachable::MoreThan(count) };
        let names = || [Player::First, Player::Second].map(|player| player_name(module, player).clone());
        let players = module.game.is_some().then(names);
        Ok(Diagram { title: module.title.clone(), states, moves, reachable, players })
    }

    pub fn is_complete(&self) -> bool {
        self.reachable == Reachable::Exactly(self.states.len())
    }

    /// Whether some move costs other than 1.
    pub fn has_costs(&self) -> bool {
        self.players.is_none() && self.moves.iter().any(|arrow| arrow.cost.to_f64() != 1.0)
    }
}

/// The part of the space that is visited, which is more than is drawn.
struct Survey {
    graph: StateGraph<Real>,
    /// The kernel of a game.
    game: Option<Kernel<Wide, Real>>,
    /// Those of a game whose graph is complete.
    values: Option<Retrograde>,
    line: Vec<Edge<Real>>,
}

impl Survey {
    fn new(program: &Program, drawn: usize, control: &Control) -> Result<Survey, Stop> {
        let kernel = Kernel::<Wide, Real>::general(program.model(), Guidance::default());
        let mut graph = StateGraph::build_up_to(kernel.clone(), drawn, control)?;
        if !graph.is_complete() {
            let branching = graph.ids().map(|id| graph.edges(id).len()).max().unwrap_or(0).max(1);
            let affordable = MAX_SURVEYED_WORDS / (branching * program.model().words());
            graph = StateGraph::build_up_to(kernel.clone(), affordable.min(MAX_SURVEYED_STATES).max(drawn), control)?;
        }
        let mut game = program.module().game.is_some().then_some(kernel);
        let (values, line) = match &mut game {
            Some(game) if graph.is_complete() => {
                let values = Retrograde::analyse(game, &graph, control)?;
                let line = best_play(&graph, &values);
                (Some(values), line)
            }
            Some(_) => (None, Vec::new()),
            None => (None, space::cheapest_way(&graph, &graph.remaining_costs(control)?, StateId::START)),
        };
        Ok(Survey { graph, game, values, line })
    }

    /// A line that does not fit is given half the room.
    fn choose(&self, max_states: usize) -> Vec<StateId> {
        let room = if self.line.len() < max_states { max_states } else { max_states / 2 };
        let mut chosen: FxHashSet<StateId> = self.line.iter().take(room).map(|edge| edge.to).collect();
        let mut nearest = self.graph.ids();
        while chosen.len() < max_states
            && let Some(id) = nearest.next()
        {
            chosen.insert(id);
        }
        let mut chosen = Vec::from_iter(chosen);
        chosen.sort_by_key(|id| id.index());
        chosen
    }

    fn worth(&mut self, id: StateId) -> Option<Worth> {
        if let Some(values) = &self.values {
            return Some(values.assessment(id).worth);
        }
        let game = self.game.as_mut()?;
        Some(Worth::of_outcome(game.outcome(self.graph.state(id)).ok()??, game.payoff()))
    }
}

/// Up to the end of the game, or to the first position that comes again.
fn best_play(graph: &StateGraph<Real>, values: &Retrograde) -> Vec<Edge<Real>> {
    let mut seen = FxHashSet::default();
    let best = |id| values.best_move(graph, id);
    let line = std::iter::successors(best(StateId::START), |edge| best(edge.to));
    line.take_while(|edge| seen.insert(edge.from)).collect()
}
