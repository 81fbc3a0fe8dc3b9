//! The open and closed lists of the algorithms that keep every state.

mod nodes;
mod open;

pub use open::{OpenList, Priority, Queued};

use super::run::{Failure, Search};
use super::table::words::difference;
use super::{Amount, Cost, Event, Fate, Move, Node, Observer, Problem, Question, Stop, Successors, Ties, Width};
use nodes::{Merits, NodeId, Nodes, Way};

/// Successors whose place in the table is fetched before the first is looked up.
const FETCHED_AHEAD: usize = 32;

/// What sets one of these algorithms apart from the others.
pub struct Policy<'a, C> {
    /// The open node of the least rank is taken first, and of those the one with the least `h`.
    pub rank: &'a dyn Fn(Score<C>) -> u64,
    pub ties: Ties,
    pub is_informed: bool,
    /// Whether a cheaper way to a known state replaces the old one, and opens the state again.
    pub seeks_cheaper: bool,
    /// The `f` to show to an observer.
    pub f: Option<&'a dyn Fn(Score<C>) -> Amount>,
}

#[derive(Clone, Copy)]
pub struct Score<C> {
    pub g: C,
    /// 0 unless the policy is informed.
    pub h: C,
    pub depth: u32,
}

/// A node that is or was open.
#[derive(Clone, Copy)]
pub struct Listed<C> {
    id: NodeId,
    way: Way<C>,
    h: C,
}

pub struct Lists<'a, P: Problem> {
    policy: Policy<'a, P::Cost>,
    width: P::Width,
    nodes: Nodes<P::Width, P::Cost>,
    open: OpenList,
    successors: Successors<P::Cost>,
}

impl<'a, P: Problem> Lists<'a, P> {
    /// Empty lists.
    pub fn new<O: Observer>(search: &mut Search<'_, P, O>, policy: Policy<'a, P::Cost>) -> Self {
        let (width, options, limits) = (search.problem.width(), search.options, search.meter.limits);
        let cheaper = policy.seeks_cheaper || options.cost_limit.is_some();
        let shorter = options.depth_limit.is_some();
        let merits = Merits { cheaper, shorter, replaces: !shorter && cheaper == policy.seeks_cheaper };
        search.solutions.count_states_once(width.words(), limits);
        let (nodes, open) = (Nodes::new(width, merits, limits), OpenList::new(policy.ties));
        Lists { policy, width, nodes, open, successors: Successors::new(width.words()) }
    }

    /// Opens the start, if it is within the bounds, and returns it.
    pub fn open_start<O: Observer>(&mut self, search: &mut Search<'_, P, O>) -> Result<Option<Listed<P::Cost>>, Stop> {
        self.successors.push(Move::default(), P::Cost::ZERO, &search.problem.start());
        self.open_up(search, 0, Way::START, P::Cost::MAX)
    }

    /// Takes the best node off the open list, and closes it.
    #[inline(always)]
    pub fn take<O: Observer>(&mut self, search: &mut Search<'_, P, O>) -> Result<Option<Listed<P::Cost>>, Stop> {
        search.meter.tick()?;
        if O::WATCHES && search.observer.wants_open_list() {
            self.tell_open_list(search);
        }
        while let Some(entry) = self.open.pop() {
            let node = self.listed(entry);
            // A node that was improved is on the list twice, and the better entry came first.
            if !node.way.is_closed() {
                self.nodes.close(node.id);
                self.nodes.prefetch(node.way.parent(), self.width);
                if let Some(next) = self.open.peek() {
                    self.nodes.prefetch(NodeId(next), self.width);
                }
                search.tell(|| Event::Taken(self.describe(node)));
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    /// Reports `node` as a solution if it is a goal, and returns whether it is.
    #[inline(always)]
    pub fn test<O: Observer>(&self, search: &mut Search<'_, P, O>, node: Listed<P::Cost>) -> Result<bool, Stop> {
        let (state, limits) = (self.nodes.state(node.id), search.meter.limits);
        let is_goal =
            search.problem.is_goal(state).map_err(|_| self.explain(search, Question::Goal.into(), node.id))?;
        if is_goal {
            search.findings.check_goal(state, node.h);
            if search.found(state, |problem| self.nodes.path_to(problem, node.id, limits))? {
                search.tell(|| Event::Solution(self.describe(node)));
            }
        }
        Ok(is_goal)
    }

    /// Generates the successors of `node`, unless it is at the depth limit, and returns how many there are.
    #[inline(always)]
    pub fn expand<O: Observer>(&mut self, search: &mut Search<'_, P, O>, node: Listed<P::Cost>) -> Result<usize, Stop> {
        if node.way.depth() >= search.max_depth {
            search.findings.cut_by_depth = true;
            return Ok(0);
        }
        let (state, successors) = (self.nodes.state(node.id), &mut self.successors);
        successors.clear();
        let expanded = match self.policy.is_informed {
            true => search.expand_estimated(state, node.h, successors).map(drop),
            false => search.problem.expand(state, successors).map_err(|_| Question::Moves),
        };
        expanded.map_err(|question| self.explain(search, question.into(), node.id))?;
        search.meter.admit()?;
        let successors = &self.successors;
        for successor in successors.states().chunks_exact(self.width.words()).take(FETCHED_AHEAD) {
            self.nodes.table.prefetch(successor);
        }
        if self.policy.is_informed {
            search.findings.check_consistency(state, node.h, successors);
        }
        search.meter.statistics.generated += successors.len() as u64;
        Ok(successors.len())
    }

    /// Opens the successor at `place` of the node that was just expanded, if that is worth while, and returns it.
    #[inline(always)]
    pub fn offer<O: Observer>(
        &mut self,
        search: &mut Search<'_, P, O>,
        parent: Listed<P::Cost>,
        place: usize,
    ) -> Result<Option<Listed<P::Cost>>, Stop> {
        // Undoing the last move is never better, and that needs no lookup.
        if !O::WATCHES && parent.way.depth() > 0 {
            let (state, grandparent) =
                (self.successors.state_of(self.width, place), self.nodes.state(parent.way.parent()));
            if difference(state, grandparent) == 0 {
                return Ok(None);
            }
        }
        let way = parent.way.then(parent.id, self.successors.cost(place));
        self.open_up(search, place, way, self.successors.estimate(place))
    }

    /// An `estimate` of [`Cost::MAX`] is not known yet.
    #[inline(always)]
    fn open_up<O: Observer>(
        &mut self,
        search: &mut Search<'_, P, O>,
        place: usize,
        way: Way<P::Cost>,
        estimate: P::Cost,
    ) -> Result<Option<Listed<P::Cost>>, Stop> {
        let (state, limits) = (self.successors.state_of(self.width, place), search.meter.limits);
        let mut h = if self.policy.is_informed { estimate } else { P::Cost::ZERO };
        let mut opened = None;
        let fate = if way.g > search.max_cost {
            // Nothing is hidden if the state is known by another way.
            if self.nodes.table.find(state).is_none() {
                search.cut_by_cost();
            }
            Fate::BeyondCostLimit
        } else if let Some((id, fate)) = self.nodes.reach(state, way, limits)? {
            search.meter.statistics.stored = self.nodes.table.len() as u64;
            if h == P::Cost::MAX {
                h = search.estimate(state).map_err(|question| self.explain(search, question.into(), id))?;
            }
            if search.trusts_estimates && way.g.saturating_plus(h) > search.max_cost {
                search.findings.cut_by_estimate = true;
                Fate::BeyondCostLimit
            } else {
                let rank = (self.policy.rank)(Score { g: way.g, h, depth: way.depth() });
                self.open.push(id.0, Priority { rank, tie_break: h.rank() }, limits)?;
                opened = Some(Listed { id, way, h });
                fate
            }
        } else {
            Fate::Duplicate
        };
        let by = || (way.depth() > 0).then(|| self.successors.moves()[place]);
        search.tell(|| Event::Generated(Node { by: by(), ..self.node(state, way, h) }, fate));
        Ok(opened)
    }

    #[inline(always)]
    fn listed(&self, Queued { item: id, priority }: Queued) -> Listed<P::Cost> {
        Listed { id: NodeId(id), way: self.nodes.way(NodeId(id)), h: bytemuck::cast(priority.tie_break) }
    }

    fn tell_open_list<O: Observer>(&self, search: &mut Search<'_, P, O>) {
        let mut seen = std::collections::HashSet::new();
        let entries = self.open.in_order().into_iter().map(|entry| self.listed(entry));
        let open = entries.filter(|node| !node.way.is_closed() && seen.insert(node.id.0));
        let open: Vec<Node<'_>> = open.map(|node| self.describe(node)).collect();
        search.tell(|| Event::OpenList(&open));
    }

    fn describe(&self, node: Listed<P::Cost>) -> Node<'_> {
        self.node(self.nodes.state(node.id), node.way, node.h)
    }

    fn node<'s>(&self, state: &'s [u64], way: Way<P::Cost>, h: P::Cost) -> Node<'s> {
        let h = Some(h).filter(|&h| self.policy.is_informed && h != P::Cost::MAX);
        let f = h.zip(self.policy.f).map(|(h, f)| f(Score { g: way.g, h, depth: way.depth() }));
        Node { state, by: None, g: way.g.amount(), h: h.map(Cost::amount), f }
    }

    #[cold]
    fn explain<O: Observer>(&self, search: &mut Search<'_, P, O>, failure: Failure, node: NodeId) -> Stop {
        failure.into_stop(|| self.nodes.path_to(&mut search.problem, node, search.meter.limits))
    }
}
