//! The depth-first walk of the algorithms that keep only a path. It has its own stack, so a path may be of any length.

mod shared;
mod stack;
mod trail;

use super::run::{Failure, Search, ask};
use super::{Cost, Event, Fate, Node, Observer, Path, Problem, Question, Retreat, Stop, Width};
use crate::limits::{Limit, Limits};
use stack::{Entry, Sieve, Stack};
use std::time::Duration;
use trail::Trail;

/// Each thread needs a copy of the path and its children, which past this many costs more memory than it is worth.
const MOST_NODES_SHARED: usize = 1 << 14;

/// Tries moves in order, and goes back when there is none left. An informed walk also estimates each state.
pub struct Walk<P: Problem, const INFORMED: bool> {
    pub horizon: Horizon<P::Cost>,
    /// The least `f` that was found beyond the horizon.
    pub least_beyond: Option<P::Cost>,
    /// The nodes at the horizon's depth, if the walk only counts those.
    pub leaves: u64,
    width: P::Width,
    stack: Stack<P::Cost>,
    trail: Trail,
    /// The last goal.
    goal: Entry<P::Cost>,
    /// A copy of the state at the end of the path.
    state: Vec<u64>,
    /// For the observer: how many nodes it knows to be on the path, and why the last of them will leave.
    standing: u32,
    retreat: Retreat,
}

/// How far a walk goes.
#[derive(Clone, Copy)]
pub struct Horizon<C> {
    pub depth: u32,
    pub g: C,
    pub f: C,
    /// An earlier walk has reported the solutions that lie within this depth, or within this `f` if it was informed.
    pub reported: Option<(u32, C)>,
    /// Whether to look for no goal, and count the nodes at `depth` without visiting them.
    pub counts_leaves: bool,
}

enum Halt {
    Goal,
    Finished,
    Paused,
}

/// When a walk hands back control although it has found nothing.
#[derive(Clone, Copy)]
enum Pause {
    Never,
    ForHelpers,
    After(Duration),
}

impl<P: Problem, const INFORMED: bool> Walk<P, INFORMED> {
    /// A walk from the start, as far as the search's bounds allow.
    pub fn new<O: Observer>(search: &mut Search<'_, P, O>) -> Self {
        let width = search.problem.width();
        // The start's estimate is asked for when it is needed.
        let h = if INFORMED { P::Cost::MAX } else { P::Cost::ZERO };
        let (depth, g, state) = (search.max_depth, search.max_cost, search.problem.start());
        Walk {
            horizon: Horizon { depth, g, f: P::Cost::MAX, reported: None, counts_leaves: false },
            least_beyond: None,
            leaves: 0,
            width,
            stack: Stack::with_root(&state, h),
            trail: Trail::new(),
            goal: Entry::ROOT,
            state,
            standing: 0,
            retreat: Retreat::Exhausted,
        }
    }

    /// Goes back to the start, for a walk to a farther horizon.
    pub fn restart(&mut self) {
        self.horizon.reported = Some((self.horizon.depth, self.horizon.f));
        self.stack.restart();
        self.least_beyond = None;
    }

    /// Reports the solutions within the horizon, until the search has enough.
    pub fn run<O: Observer>(&mut self, search: &mut Search<'_, P, O>) -> Result<(), Stop> {
        while !search.solutions.are_enough() {
            match self.advance(search, Pause::ForHelpers)? {
                Halt::Goal => self.report(search)?,
                Halt::Finished => break,
                Halt::Paused => return shared::finish(self, search),
            }
        }
        Ok(())
    }

    /// Reports the next solution, if there is one, and returns its cost.
    pub fn next_solution<O: Observer>(&mut self, search: &mut Search<'_, P, O>) -> Result<Option<P::Cost>, Stop> {
        let Halt::Goal = self.advance(search, Pause::Never)? else { return Ok(None) };
        self.report(search)?;
        Ok(Some(self.goal.g))
    }

    fn advance<O: Observer>(&mut self, search: &mut Search<'_, P, O>, pause: Pause) -> Result<Halt, Stop> {
        while !self.stack.is_empty() {
            if search.meter.is_due() && self.should_pause(search, pause)? {
                return Ok(Halt::Paused);
            }
            let node = self.stack.pop();
            self.tell_retreats(search, node.depth);
            let fate = self.enter(search, node)?;
            search.tell(|| Event::Generated(self.describe(node), fate));
            if fate == Fate::Kept {
                search.tell(|| Event::Taken(self.describe(node)));
                let is_goal = self.visit(search, node).map_err(|failure| self.explain(failure, node, search))?;
                if is_goal && self.is_unreported(node) {
                    self.goal = node;
                    return Ok(Halt::Goal);
                }
            }
        }
        self.tell_retreats(search, 0);
        Ok(Halt::Finished)
    }

    /// Puts a node at the end of the path, unless there is a reason not to.
    #[inline(always)]
    fn enter<O: Observer>(&mut self, search: &mut Search<'_, P, O>, node: Entry<P::Cost>) -> Result<Fate, Stop> {
        let (depth, position, checks_cycles) =
            (node.depth as usize, node.position as usize, search.options.cycle_check);
        let nodes = &self.stack.nodes;
        if !self.trail.has_room_for(depth) {
            let path = self.trail.positions(depth);
            self.trail.lay(self.width, nodes, &path, checks_cycles, search.meter.limits)?;
        }
        self.state[..self.width.words()].copy_from_slice(nodes.state_of(self.width, position));
        if !self.trail.step(self.width, nodes, depth, position, checks_cycles) {
            return Ok(Fate::OnPath);
        }
        if INFORMED {
            let mut h = self.h(position);
            if h == P::Cost::MAX && node.g <= self.horizon.g {
                h = self.estimate(search, node)?;
            }
            let f = node.g.saturating_plus(h);
            if f > self.horizon.f {
                self.least_beyond = Some(self.least_beyond.map_or(f, |least| least.min(f)));
                return Ok(Fate::BeyondIteration);
            }
        }
        if node.g <= self.horizon.g {
            Ok(Fate::Kept)
        } else if self.horizon.g < search.max_cost {
            Ok(Fate::NoBetter)
        } else {
            search.cut_by_cost();
            Ok(Fate::BeyondCostLimit)
        }
    }

    /// Returns whether the node at the end of the path is a goal. If not, its children are the next to be tried.
    #[inline(always)]
    fn visit<O: Observer>(&mut self, search: &mut Search<'_, P, O>, node: Entry<P::Cost>) -> Result<bool, Failure> {
        let (h, first) = (self.h(node.position as usize), node.family_end as usize);
        let (state, nodes) = (&self.state[..self.width.words()], &mut self.stack.nodes);
        let is_at_horizon = node.depth >= self.horizon.depth;
        let counts_leaves = !INFORMED && self.horizon.counts_leaves;

        // Most informed nodes are asked everything at once. After a fault they are asked again, one thing at a time.
        let is_guided = INFORMED && !is_at_horizon && search.options.heuristic;
        let is_expanded = is_guided && search.problem.visit_estimated(state, h, nodes) == Ok(false);
        let is_goal = if is_expanded {
            false
        } else if INFORMED || is_at_horizon {
            nodes.truncate(first);
            search.problem.is_goal(state).map_err(|_| Question::Goal)?
        } else if counts_leaves {
            search.problem.expand(state, nodes).map(|()| false).map_err(|_| Question::Moves)?
        } else {
            ask::expand_unless_goal(&mut search.problem, state, nodes)?
        };
        if is_goal || is_at_horizon {
            search.findings.cut_by_depth |= !is_goal;
            self.stand::<O>(if is_goal { Retreat::Goal } else { Retreat::DepthLimit });
            return Ok(is_goal);
        }

        search.meter.admit()?;
        // A child beyond the horizon matters only if it is the nearest so far, and the observer is told of them all.
        let may_drop = INFORMED && (is_expanded || search.expand_estimated(state, h, nodes)?) && !O::WATCHES;
        let sieve = Sieve {
            parent: self.trail.position(node.depth.saturating_sub(1) as usize),
            drops_parent: search.options.cycle_check && !O::WATCHES,
            max_f: self.least_beyond.filter(|_| may_drop).map_or(P::Cost::MAX, Cost::just_below),
        };
        let children = nodes.len() - first;
        search.meter.statistics.generated += children as u64;
        if counts_leaves && node.depth + 1 == self.horizon.depth {
            self.leaves += children as u64;
            return Ok(false);
        }
        let least_f = self.stack.push_children::<INFORMED>(self.width, node, sieve, search.meter.limits)?;
        if INFORMED && least_f < node.g.saturating_plus(h) {
            search.findings.check_consistency(&self.state, h, &self.stack.nodes, first);
        }
        self.stand::<O>(if children == 0 { Retreat::DeadEnd } else { Retreat::Exhausted });
        Ok(false)
    }

    #[inline(always)]
    fn h(&self, position: usize) -> P::Cost {
        if INFORMED { self.stack.nodes.estimate(position) } else { P::Cost::ZERO }
    }

    #[cold]
    fn estimate<O: Observer>(&mut self, search: &mut Search<'_, P, O>, node: Entry<P::Cost>) -> Result<P::Cost, Stop> {
        let h = search.estimate(&self.state).map_err(|question| self.explain(question.into(), node, search))?;
        self.stack.nodes.set_estimate(node.position as usize, h);
        Ok(h)
    }

    #[cold]
    fn should_pause<O: Observer>(&self, search: &mut Search<'_, P, O>, pause: Pause) -> Result<bool, Limit> {
        search.meter.check()?;
        Ok(match pause {
            Pause::Never => false,
            Pause::ForHelpers => self.stack.nodes.len() <= MOST_NODES_SHARED && search.helpers() > 0,
            Pause::After(time) => search.meter.age() >= time,
        })
    }

    /// The positions of the nodes on the path that ends at `node`.
    fn path_positions(&self, node: Entry<P::Cost>) -> impl Iterator<Item = usize> {
        (0..=node.depth as usize).map(|depth| self.trail.position(depth))
    }

    fn is_unreported(&self, goal: Entry<P::Cost>) -> bool {
        let Some((depth, f)) = self.horizon.reported else { return true };
        let mut g = P::Cost::ZERO;
        let is_beyond = |position: usize| {
            g = g.saturating_plus(self.stack.nodes.costs()[position]);
            g.saturating_plus(self.h(position)) > f
        };
        if INFORMED { self.path_positions(goal).any(is_beyond) } else { goal.depth > depth }
    }

    fn report<O: Observer>(&self, search: &mut Search<'_, P, O>) -> Result<(), Stop> {
        let limits = search.meter.limits;
        search.findings.check_goal(&self.state, self.h(self.goal.position as usize));
        if search.found(&self.state, |_| self.path_to(self.goal, limits))? {
            search.tell(|| Event::Solution(self.describe(self.goal)));
        }
        Ok(())
    }

    fn path_to(&self, node: Entry<P::Cost>, limits: &Limits) -> Result<Path, Stop> {
        let (nodes, mut states) = (&self.stack.nodes, Vec::new());
        limits.make_room(&mut states, (node.depth as usize + 1) * self.width.words())?;
        states.extend(self.path_positions(node).flat_map(|step| nodes.state(step)));
        let moves = self.path_positions(node).skip(1).map(|step| nodes.moves()[step]).collect();
        Ok(Path::new(states, moves, node.g.amount()))
    }

    #[cold]
    fn explain<O: Observer>(&self, failure: Failure, node: Entry<P::Cost>, search: &Search<'_, P, O>) -> Stop {
        failure.into_stop(|| self.path_to(node, search.meter.limits))
    }

    fn describe(&self, Entry { g, depth, position, .. }: Entry<P::Cost>) -> Node<'_> {
        let h = Some(self.h(position as usize)).filter(|&h| INFORMED && h != P::Cost::MAX);
        Node {
            state: self.stack.nodes.state(position as usize),
            by: (depth > 0).then(|| self.stack.nodes.moves()[position as usize]),
            g: g.amount(),
            h: h.map(Cost::amount),
            f: h.map(|h| g.saturating_plus(h).amount()),
        }
    }

    #[inline(always)]
    fn stand<O: Observer>(&mut self, retreat: Retreat) {
        if O::WATCHES {
            (self.standing, self.retreat) = (self.standing + 1, retreat);
        }
    }

    #[inline(always)]
    fn tell_retreats<O: Observer>(&mut self, search: &mut Search<'_, P, O>, depth: u32) {
        while O::WATCHES && self.standing > depth {
            self.standing -= 1;
            search.tell(|| Event::Backtracked(std::mem::replace(&mut self.retreat, Retreat::Exhausted)));
        }
    }
}
