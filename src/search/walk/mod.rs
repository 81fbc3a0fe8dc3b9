//! The depth-first walk of the algorithms that keep only a path. It has its own stack, so a path may be of any length.

mod shared;
mod stack;
mod trail;

use super::run::{Failure, Search, ask};
use super::{Cost, Event, Fate, Node, Observer, Path, Problem, Question, Retreat, Stop, Successors, Width};
use crate::limits::{Limit, Limits};
use stack::{Sieve, Stack};
use std::time::Duration;
use trail::{Arrival, Step, Trail};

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
    trail: Trail<P::Cost>,
    children: Successors<P::Cost>,
    /// The depth of the node at the end of the path.
    depth: u32,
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
        let (depth, g) = (search.max_depth, search.max_cost);
        let mut walk = Walk {
            horizon: Horizon { depth, g, f: P::Cost::MAX, reported: None, counts_leaves: false },
            least_beyond: None,
            leaves: 0,
            width,
            stack: Stack::new(width.words()),
            trail: Trail::new(search.problem.start(), search.options.cycle_check),
            children: Successors::new(width.words()),
            depth: 0,
            standing: 0,
            retreat: Retreat::Exhausted,
        };
        walk.push_start();
        walk
    }

    /// Goes back to the start, for a walk to a farther horizon.
    pub fn restart(&mut self) {
        (self.horizon.reported, self.least_beyond) = (Some((self.horizon.depth, self.horizon.f)), None);
        self.push_start();
    }

    fn push_start(&mut self) {
        // The start's estimate is asked for when it is needed.
        self.stack.start_at(self.trail.start(self.width), P::Cost::MAX);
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
        Ok(Some(self.trail.step(self.depth).g))
    }

    fn advance<O: Observer>(&mut self, search: &mut Search<'_, P, O>, pause: Pause) -> Result<Halt, Stop> {
        while let Some(top) = self.stack.nodes.len().checked_sub(1) {
            if search.meter.is_due() && self.should_pause(search, pause)? {
                return Ok(Halt::Paused);
            }
            let depth = self.stack.depth(top);
            self.tell_retreats(search, depth);
            let (mut step, is_new) = self.enter(top, depth, search.meter.limits)?;
            let fate = if is_new { self.judge(search, &mut step)? } else { Fate::OnPath };
            search.tell(|| Event::Generated(self.describe(), fate));
            if fate == Fate::Kept {
                search.tell(|| Event::Taken(self.describe()));
                let is_goal = self.visit(search, step, depth).map_err(|failure| self.explain(failure, search))?;
                if is_goal && self.is_unreported() {
                    return Ok(Halt::Goal);
                }
            }
        }
        self.tell_retreats(search, 0);
        Ok(Halt::Finished)
    }

    /// Moves the node at the `top` of the stack to the end of the path. Also returns whether its state is new there.
    #[inline(always)]
    fn enter(&mut self, top: usize, depth: u32, limits: &Limits) -> Result<(Step<P::Cost>, bool), Limit> {
        let nodes = &mut self.stack.nodes;
        nodes.pop();
        self.depth = depth;
        let h = if INFORMED { nodes.estimate(top) } else { P::Cost::ZERO };
        let arrival = Arrival { by: nodes.move_at(top), cost: nodes.cost(top), h };
        self.trail.extend(self.width, depth, nodes.state_of(self.width, top), arrival, limits)
    }

    /// Whether the end of the path is within the horizon.
    #[inline(always)]
    fn judge<O: Observer>(&mut self, search: &mut Search<'_, P, O>, step: &mut Step<P::Cost>) -> Result<Fate, Stop> {
        if INFORMED {
            if step.h == P::Cost::MAX && step.g <= self.horizon.g {
                step.h = self.estimate(search)?;
            }
            let f = step.g.saturating_plus(step.h);
            if f > self.horizon.f {
                self.least_beyond = Some(self.least_beyond.map_or(f, |least| least.min(f)));
                return Ok(Fate::BeyondIteration);
            }
        }
        if step.g <= self.horizon.g {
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
    fn visit<O: Observer>(
        &mut self,
        search: &mut Search<'_, P, O>,
        Step { g, h, .. }: Step<P::Cost>,
        depth: u32,
    ) -> Result<bool, Failure> {
        let (parent, state) = self.trail.last_two(self.width, depth).split_at(self.width.words());
        let (first, is_at_horizon) = (self.stack.nodes.len(), depth >= self.horizon.depth);
        let (children, counts_leaves) = (&mut self.children, !INFORMED && self.horizon.counts_leaves);
        children.clear();
        // Most informed nodes are asked everything at once. After a fault they are asked again, one thing at a time.
        let is_guided = INFORMED && !is_at_horizon && search.options.heuristic;
        let is_expanded = is_guided && search.problem.visit_estimated(state, h, children) == Ok(false);
        let is_goal = if is_expanded {
            false
        } else if INFORMED || is_at_horizon {
            children.clear();
            search.problem.is_goal(state).map_err(|_| Question::Goal)?
        } else if counts_leaves {
            search.problem.expand(state, children).map(|()| false).map_err(|_| Question::Moves)?
        } else {
            ask::expand_unless_goal(&mut search.problem, state, children)?
        };
        if is_goal || is_at_horizon {
            search.findings.cut_by_depth |= !is_goal;
            self.stand::<O>(if is_goal { Retreat::Goal } else { Retreat::DepthLimit });
            return Ok(is_goal);
        }

        search.meter.admit()?;
        // A child beyond the horizon matters only if it is the nearest so far, and the observer is told of them all.
        let may_drop = INFORMED && (is_expanded || search.expand_estimated(state, h, children)?) && !O::WATCHES;
        let max_f = self.least_beyond.filter(|_| may_drop).map_or(P::Cost::MAX, Cost::just_below);
        let sieve = Sieve { parent, drops_parent: search.options.cycle_check && !O::WATCHES, g, max_f };
        search.meter.statistics.generated += children.len() as u64;
        if counts_leaves && depth + 1 == self.horizon.depth {
            self.leaves += children.len() as u64;
            return Ok(false);
        }
        let least_f = self.stack.push_children::<INFORMED>(self.width, children, sieve);
        self.stack.set_depths(first, depth + 1, search.meter.limits)?;
        if INFORMED && least_f < g.saturating_plus(h) {
            search.findings.check_consistency(state, h, children);
        }
        self.stand::<O>(if self.children.is_empty() { Retreat::DeadEnd } else { Retreat::Exhausted });
        Ok(false)
    }

    #[inline(always)]
    fn state(&self) -> &[u64] {
        &self.trail.last_two(self.width, self.depth)[self.width.words()..]
    }

    #[cold]
    fn estimate<O: Observer>(&mut self, search: &mut Search<'_, P, O>) -> Result<P::Cost, Stop> {
        let h = search.estimate(self.state()).map_err(|question| self.explain(question.into(), search))?;
        self.trail.set_estimate(self.depth, h);
        Ok(h)
    }

    #[cold]
    fn should_pause<O: Observer>(&self, search: &mut Search<'_, P, O>, pause: Pause) -> Result<bool, Limit> {
        search.meter.check()?;
        Ok(match pause {
            Pause::Never => false,
            Pause::ForHelpers => {
                self.stack.nodes.len() + self.depth as usize <= MOST_NODES_SHARED && search.helpers() > 0
            }
            Pause::After(time) => search.meter.age() >= time,
        })
    }

    /// Whether no earlier walk came to the goal at the end of the path.
    fn is_unreported(&self) -> bool {
        let Some((depth, f)) = self.horizon.reported else { return true };
        let is_beyond = |step: &Step<P::Cost>| step.g.saturating_plus(step.h) > f;
        if INFORMED { self.trail.steps(self.depth).iter().any(is_beyond) } else { self.depth > depth }
    }

    fn report<O: Observer>(&self, search: &mut Search<'_, P, O>) -> Result<(), Stop> {
        let limits = search.meter.limits;
        search.findings.check_goal(self.state(), self.trail.step(self.depth).h);
        if search.found(self.state(), |_| self.path(limits))? {
            search.tell(|| Event::Solution(self.describe()));
        }
        Ok(())
    }

    fn path(&self, limits: &Limits) -> Result<Path, Stop> {
        let (states, steps) = (self.trail.states(self.width, self.depth), self.trail.steps(self.depth));
        limits.reserve_if_large(size_of_val(states))?;
        let moves = steps[1..].iter().map(|step| step.by).collect();
        Ok(Path::new(states.to_vec(), moves, self.trail.step(self.depth).g.amount()))
    }

    #[cold]
    fn explain<O: Observer>(&self, failure: Failure, search: &Search<'_, P, O>) -> Stop {
        failure.into_stop(|| self.path(search.meter.limits))
    }

    /// The node at the end of the path.
    fn describe(&self) -> Node<'_> {
        let Step { g, h, by, .. } = self.trail.step(self.depth);
        let h = Some(h).filter(|&h| INFORMED && h != P::Cost::MAX);
        Node {
            state: self.state(),
            by: (self.depth > 0).then_some(by),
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
