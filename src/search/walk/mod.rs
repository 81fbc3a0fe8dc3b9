//! The depth-first walk of the algorithms that keep only a path. It has its own stack, so a path may be of any length.

mod descent;
mod records;
mod shared;
mod stack;
mod trail;

pub use descent::Descent;
pub(crate) use descent::{Aim, Gait, Landing, Ledger, Tally};
pub(crate) use records::Word;

use super::run::{Failure, Search, ask};
use super::{Cost, Event, Fate, Node, Observer, Path, Problem, Question, Retreat, Stop, Successors, Wanted, Width};
use crate::limits::{Limit, Limits};
use records::Step;
use stack::{Sieve, Stack};
use std::time::Duration;
use trail::Trail;

/// Each thread needs a copy of the path and its children, which past this many costs more memory than it is worth.
const MOST_NODES_SHARED: usize = 1 << 14;
const GOAL_WORDS: usize = 1024;

/// Tries moves in order, and goes back when there is none left. An informed walk also estimates each state.
pub struct Walk<P: Problem, const INFORMED: bool> {
    pub horizon: Horizon<P::Cost>,
    /// The least `f` that was found beyond the horizon.
    pub least_beyond: Option<P::Cost>,
    /// The nodes at the horizon's depth, if the walk only counts those.
    pub leaves: u64,
    width: P::Width,
    stack: Stack,
    trail: Trail,
    children: Successors<P::Cost>,
    /// Room for the goals that a descent meets, if all that is wanted of them is their number.
    goals: Vec<u64>,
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
        let only_counts = !INFORMED && search.options.wanted == Wanted::Count;
        let mut walk = Walk {
            horizon: Horizon { depth, g, f: P::Cost::MAX, reported: None, counts_leaves: false },
            least_beyond: None,
            leaves: 0,
            width,
            stack: Stack::new(width),
            trail: Trail::new(width, &search.problem.start(), search.options.cycle_check),
            children: Successors::new(width.words()),
            goals: vec![0; if only_counts { GOAL_WORDS / width.words() * width.words() } else { 0 }],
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
        let h = if INFORMED { P::Cost::MAX } else { P::Cost::ZERO };
        self.stack.start_at(self.width, self.trail.state_before(self.width, 0), h);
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
        Ok(Some(self.step().g))
    }

    fn advance<O: Observer>(&mut self, search: &mut Search<'_, P, O>, pause: Pause) -> Result<Halt, Stop> {
        while self.stack.len > 0 {
            if search.meter.is_due() && self.should_pause(search, pause)? {
                return Ok(Halt::Paused);
            }
            let is_goal = match self.descend(search)? {
                Landing::Between => false,
                Landing::Goal => true,
                landing => {
                    let is_new = landing == Landing::Entered || self.enter(search)?;
                    self.try_node(search, is_new)?
                }
            };
            if is_goal && self.is_unreported() {
                return Ok(Halt::Goal);
            }
        }
        self.tell_retreats(search, 0);
        Ok(Halt::Finished)
    }

    /// Moves the node at the top of the stack to the end of the path, and returns whether its state is new there.
    #[inline(always)]
    fn enter<O: Observer>(&mut self, search: &mut Search<'_, P, O>) -> Result<bool, Limit> {
        self.stack.len -= 1;
        let node = self.stack.nodes.step::<P::Cost>(self.width, self.stack.len);
        self.tell_retreats(search, node.mark);
        self.depth = node.mark;
        self.trail.extend(self.width, node, self.stack.nodes.state(self.width, self.stack.len), search.meter.limits)
    }

    /// Visits the node at the end of the path, unless it is dropped, and returns whether it is a goal.
    #[inline(always)]
    fn try_node<O: Observer>(&mut self, search: &mut Search<'_, P, O>, is_new: bool) -> Result<bool, Stop> {
        let mut step = self.step();
        let fate = if is_new { self.judge(search, &mut step)? } else { Fate::OnPath };
        search.tell(|| Event::Generated(self.describe(), fate));
        if fate != Fate::Kept {
            return Ok(false);
        }
        search.tell(|| Event::Taken(self.describe()));
        self.visit(search, step).map_err(|failure| self.explain(failure, search))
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
    ) -> Result<bool, Failure> {
        let (depth, max_child_f) = (self.depth, self.max_child_f());
        let (state, is_at_horizon) = (self.trail.state(self.width, depth), depth >= self.horizon.depth);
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
        // The observer is told of every child.
        let may_drop = INFORMED && (is_expanded || search.expand_estimated(state, h, children)?) && !O::WATCHES;
        let sieve = Sieve {
            g,
            depth,
            grandparent: self.trail.state_before(self.width, depth),
            drops_grandparent: search.options.cycle_check && !O::WATCHES,
            max_f: if may_drop { max_child_f } else { P::Cost::MAX },
        };
        search.meter.statistics.generated += children.len() as u64;
        if counts_leaves && depth + 1 == self.horizon.depth {
            self.leaves += children.len() as u64;
            return Ok(false);
        }
        let least_f = self.stack.push_children::<_, INFORMED>(self.width, children, sieve, search.meter.limits)?;
        if INFORMED && least_f < g.saturating_plus(h) {
            search.findings.check_consistency(state, h, children);
        }
        self.stand::<O>(if self.children.is_empty() { Retreat::DeadEnd } else { Retreat::Exhausted });
        Ok(false)
    }

    /// A child beyond the horizon matters only if it is the nearest so far.
    #[inline(always)]
    fn max_child_f(&self) -> P::Cost {
        self.least_beyond.map_or(P::Cost::MAX, Cost::just_below)
    }

    #[inline(always)]
    fn state(&self) -> &[u64] {
        self.trail.state(self.width, self.depth)
    }

    #[inline(always)]
    fn step(&self) -> Step<P::Cost> {
        self.trail.step(self.width, self.depth)
    }

    /// From the start on.
    fn steps(&self) -> impl Iterator<Item = Step<P::Cost>> {
        (0..=self.depth).map(|depth| self.trail.step(self.width, depth))
    }

    #[cold]
    fn estimate<O: Observer>(&mut self, search: &mut Search<'_, P, O>) -> Result<P::Cost, Stop> {
        let h = search.estimate(self.state()).map_err(|question| self.explain(question.into(), search))?;
        self.trail.set_estimate(self.width, self.depth, h);
        Ok(h)
    }

    #[cold]
    fn should_pause<O: Observer>(&self, search: &mut Search<'_, P, O>, pause: Pause) -> Result<bool, Limit> {
        search.meter.check()?;
        Ok(match pause {
            Pause::Never => false,
            Pause::ForHelpers => self.stack.len + self.depth as usize <= MOST_NODES_SHARED && search.helpers() > 0,
            Pause::After(time) => search.meter.age() >= time,
        })
    }

    /// Whether no earlier walk came to the goal at the end of the path.
    fn is_unreported(&self) -> bool {
        let Some((depth, f)) = self.horizon.reported else { return true };
        if INFORMED { self.steps().any(|step| step.g.saturating_plus(step.h) > f) } else { self.depth > depth }
    }

    fn report<O: Observer>(&self, search: &mut Search<'_, P, O>) -> Result<(), Stop> {
        let limits = search.meter.limits;
        search.findings.check_goal(self.state(), self.step().h);
        if search.found(self.state(), |_| self.path(limits))? {
            search.tell(|| Event::Solution(self.describe()));
        }
        Ok(())
    }

    fn path(&self, limits: &Limits) -> Result<Path, Stop> {
        let words = (self.depth as usize + 1) * self.width.words();
        limits.reserve_if_large(8 * words)?;
        let mut states = Vec::with_capacity(words);
        (0..=self.depth).for_each(|depth| states.extend_from_slice(self.trail.state(self.width, depth)));
        Ok(Path::new(states, self.steps().skip(1).map(|step| step.by).collect(), self.step().g.amount()))
    }

    #[cold]
    fn explain<O: Observer>(&self, failure: Failure, search: &Search<'_, P, O>) -> Stop {
        failure.into_stop(|| self.path(search.meter.limits))
    }

    /// The node at the end of the path.
    fn describe(&self) -> Node<'_> {
        let Step { g, h, by, .. } = self.step();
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
