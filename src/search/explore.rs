//! Visits every reachable state.

use super::run::Search;
use super::sweep::{Asking, Sweep};
use super::{Control, Move, Options, Problem, Stop, Unobserved};
use std::ops::{ControlFlow, Range};

/// Counts the reachable space, asking every state for its moves and whether it is a goal. Goals are expanded too.
///
/// For each of `groups`, which are disjoint like the moves of two operators, it finds out whether any move applies.
pub fn explore<P: Problem>(problem: P, groups: &[Range<Move>], control: &Control) -> Exploration {
    let (options, mut unobserved) = (Options::default(), Unobserved);
    let mut sweep = Sweep::new(&problem, Asking::GoalAndMoves);
    let mut search = Search::new(problem, &options, control, None, &mut unobserved);
    let (mut goals, mut unused) = (0, Unused::among(groups));
    let result = sweep.run(&mut search, &mut |_, taken| {
        goals += taken.batch.goals.len() as u64;
        unused.strike(taken.batch.successors.moves());
        Ok(ControlFlow::Continue(()))
    });
    search.meter.publish();

    let transitions = search.meter.statistics.generated;
    let (states, mut layers) = (sweep.visited.len() as u64, sweep.layers);
    let unfinished = states - layers.iter().sum::<u64>();
    layers.extend(Some(unfinished).filter(|&states| states > 0));
    Exploration { states, transitions, goals, layers, unused: unused.positions(), stop: result.err() }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Exploration {
    pub states: u64,
    pub transitions: u64,
    pub goals: u64,
    /// How many states lie at each distance from the start.
    pub layers: Vec<u64>,
    /// The positions of the groups of moves of which none was applicable.
    pub unused: Vec<usize>,
    /// Why the work ended early, if it did. The counts are then of the part that was seen.
    pub stop: Option<Stop>,
}

impl Exploration {
    /// The distance from the start to the farthest state.
    pub fn depth(&self) -> usize {
        self.layers.len().saturating_sub(1)
    }
}

/// The groups of which no move has been seen yet, in the order of their moves.
struct Unused(Vec<Group>);

struct Group {
    position: usize,
    first: u32,
    len: u32,
}

impl Unused {
    /// Up to this many groups, a pass over the moves for each is quicker than a binary search for each move.
    const FEW: usize = 16;

    fn among(groups: &[Range<Move>]) -> Unused {
        let group = |(position, moves): (usize, &Range<Move>)| Group {
            position,
            first: moves.start.0,
            len: moves.end.0.saturating_sub(moves.start.0),
        };
        let mut groups: Vec<Group> = groups.iter().enumerate().map(group).collect();
        groups.sort_by_key(|group| (group.first, group.len));
        Unused(groups)
    }

    fn strike(&mut self, moves: &[Move]) {
        if self.0.len() <= Unused::FEW {
            // With no early exit the loop is vectorised.
            self.0.retain(|group| !moves.iter().fold(false, |seen, &by| seen | group.contains(by)));
            return;
        }
        for &by in moves {
            let after = self.0.partition_point(|group| group.first <= by.0);
            if after > 0 && self.0[after - 1].contains(by) {
                self.0.remove(after - 1);
            }
        }
    }

    fn positions(&self) -> Vec<usize> {
        let mut positions: Vec<usize> = self.0.iter().map(|group| group.position).collect();
        positions.sort_unstable();
        positions
    }
}

impl Group {
    fn contains(&self, by: Move) -> bool {
        by.0.wrapping_sub(self.first) < self.len
    }
}
