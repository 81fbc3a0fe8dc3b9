//! The depth-first walk of the algorithms that keep only a path. It has its own stack, so a path may be of any length.

mod shared;
mod stack;
mod trail;

use super::run::{Failure, Search, ask};
use super::table::words::nth;
use super::{Cost, Event, Fate, Node, Observer, Path, Problem, Question, Retreat, Stop, Successors, Width};
use crate::limits::{Limit, Limits};
use stack::{END, Entry, Sieve, Stack};
use std::time::Duration;
use trail::Trail;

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
    successors: Successors<P::Cost>,
    /// The position of the node to try next. The walk is over when that is `end`.
    next: u32,
    end: u32,
    /// The position of the last goal.
    goal: usize,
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
        let (depth, g) = (search.max_depth, search.max_cost);
        Walk {
            horizon: Horizon { depth, g, f: P::Cost::MAX, reported: None, counts_leaves: false },
            least_beyond: None,
            leaves: 0,
            width,
            stack: Stack::with_root(search.problem.start(), h),
            trail: Trail::new(),
            successors: Successors::new(width.words()),
            next: 0,
            end: END,
            goal: 0,
            standing: 0,
            retreat: Retreat::Exhausted,
        }
    }

    /// Goes back to the start, for a walk to a farther horizon.
    pub fn restart(&mut self) {
        self.horizon.reported = Some((self.horizon.depth, self.horizon.f));
        (self.next, self.least_beyond) = (0, None);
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
        Ok(Some(self.stack.entries[self.goal].g))
    }

    fn advance<O: Observer>(&mut self, search: &mut Search<'_, P, O>, pause: Pause) -> Result<Halt, Stop> {
        while self.next != self.end {
            if search.meter.is_due() && self.should_pause(search, pause)? {
                return Ok(Halt::Paused);
            }
            let position = self.next as usize;
            self.next = self.stack.entries[position].then;
            self.tell_retreats(search, self.stack.entries[position].depth);
            let fate = self.enter(search, position)?;
            search.tell(|| Event::Generated(self.node(position), fate));
            if fate == Fate::Kept {
                search.tell(|| Event::Taken(self.node(position)));
                let is_goal =
                    self.visit(search, position).map_err(|failure| self.explain(failure, position, search))?;
                if is_goal && self.is_unreported(position) {
                    self.goal = position;
                    return Ok(Halt::Goal);
                }
            }
        }
        self.tell_retreats(search, 0);
        Ok(Halt::Finished)
    }

    /// Puts a node at the end of the path, unless there is a reason not to.
    #[inline(always)]
    fn enter<O: Observer>(&mut self, search: &mut Search<'_, P, O>, position: usize) -> Result<Fate, Stop> {
        let Entry { g, mut h, depth, .. } = self.stack.entries[position];
        let (depth, checks_cycles) = (depth as usize, search.options.cycle_check);
        if !self.trail.has_room_for(depth) {
            let path = self.trail.positions(depth);
            self.trail.lay(self.width, &self.stack.states, &path, checks_cycles, search.meter.limits)?;
        }
        if !self.trail.step(self.width, &self.stack.states, depth, position, checks_cycles) {
            return Ok(Fate::OnPath);
        }
        if INFORMED {
            if h == P::Cost::MAX && g <= self.horizon.g {
                h = self.estimate(search, position)?;
            }
            let f = g.saturating_plus(h);
            if f > self.horizon.f {
                self.least_beyond = Some(self.least_beyond.map_or(f, |least| least.min(f)));
                return Ok(Fate::BeyondIteration);
            }
        }
        if g <= self.horizon.g {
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
    fn visit<O: Observer>(&mut self, search: &mut Search<'_, P, O>, position: usize) -> Result<bool, Failure> {
        let Entry { g, h, depth, .. } = self.stack.entries[position];
        let (state, children) = (nth(self.width, &self.stack.states, position), &mut self.successors);
        let is_at_horizon = depth >= self.horizon.depth;
        let counts_leaves = !INFORMED && self.horizon.counts_leaves;
        children.clear();

        let is_goal = if INFORMED || is_at_horizon {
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
        let mut sieve = Sieve {
            parent: self.trail.position(depth.saturating_sub(1) as usize),
            drops_parent: search.options.cycle_check && !O::WATCHES,
            max_f: P::Cost::MAX,
        };
        // A child beyond the horizon matters only if it is the nearest so far, and the observer is told of them all.
        if INFORMED && search.expand_estimated(state, h, children)? && !O::WATCHES {
            sieve.max_f = self.least_beyond.map_or(P::Cost::MAX, Cost::just_below);
        }
        search.meter.statistics.generated += children.len() as u64;
        if counts_leaves && depth + 1 == self.horizon.depth {
            self.leaves += children.len() as u64;
            return Ok(false);
        }
        let pushed =
            self.stack.push_children::<INFORMED>(self.width, position, children, sieve, search.meter.limits)?;
        self.next = pushed.next;
        if INFORMED && pushed.least_f < g.saturating_plus(h) {
            search.findings.check_consistency(nth(self.width, &self.stack.states, position), h, children);
        }
        self.stand::<O>(if self.successors.is_empty() { Retreat::DeadEnd } else { Retreat::Exhausted });
        Ok(false)
    }

    #[cold]
    fn estimate<O: Observer>(&mut self, search: &mut Search<'_, P, O>, position: usize) -> Result<P::Cost, Stop> {
        let estimate = search.estimate(nth(self.width, &self.stack.states, position));
        let h = estimate.map_err(|question| self.explain(question.into(), position, search))?;
        self.stack.entries[position].h = h;
        Ok(h)
    }

    #[cold]
    fn should_pause<O: Observer>(&self, search: &mut Search<'_, P, O>, pause: Pause) -> Result<bool, Limit> {
        search.meter.check()?;
        Ok(match pause {
            Pause::Never => false,
            Pause::ForHelpers => search.helpers() > 0,
            Pause::After(time) => search.meter.age() >= time,
        })
    }

    /// The positions of the nodes on the path that ends at `position`.
    fn path_positions(&self, position: usize) -> impl Iterator<Item = usize> {
        (0..=self.stack.entries[position].depth as usize).map(|depth| self.trail.position(depth))
    }

    fn is_unreported(&self, goal: usize) -> bool {
        let Some((depth, f)) = self.horizon.reported else { return true };
        let mut path = self.path_positions(goal).map(|position| self.stack.entries[position]);
        if INFORMED {
            path.any(|entry| entry.g.saturating_plus(entry.h) > f)
        } else {
            self.stack.entries[goal].depth > depth
        }
    }

    fn report<O: Observer>(&self, search: &mut Search<'_, P, O>) -> Result<(), Stop> {
        let (goal, limits) = (self.node(self.goal), search.meter.limits);
        search.findings.check_goal(goal.state, self.stack.entries[self.goal].h);
        if search.found(goal.state, |_| self.path_to(self.goal, limits))? {
            search.tell(|| Event::Solution(goal));
        }
        Ok(())
    }

    fn path_to(&self, position: usize, limits: &Limits) -> Result<Path, Stop> {
        let Entry { g, depth, .. } = self.stack.entries[position];
        let mut states = Vec::new();
        limits.make_room(&mut states, (depth as usize + 1) * self.width.words())?;
        states.extend(self.path_positions(position).flat_map(|step| nth(self.width, &self.stack.states, step)));
        let moves = self.path_positions(position).skip(1).map(|step| self.stack.entries[step].by).collect();
        Ok(Path::new(states, moves, g.amount()))
    }

    #[cold]
    fn explain<O: Observer>(&self, failure: Failure, position: usize, search: &Search<'_, P, O>) -> Stop {
        failure.into_stop(|| self.path_to(position, search.meter.limits))
    }

    fn node(&self, position: usize) -> Node<'_> {
        let Entry { g, h, depth, by, .. } = self.stack.entries[position];
        let h = Some(h).filter(|&h| INFORMED && h != P::Cost::MAX);
        Node {
            state: nth(self.width, &self.stack.states, position),
            by: (depth > 0).then_some(by),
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
