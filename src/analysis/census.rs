//! Counts a program's states and move sequences.

use super::Halt;
use crate::check::tree::OperatorId;
use crate::compile::Program;
use crate::kernel::{self, Guidance, PuzzleJob};
use crate::limits::Limit;
use crate::search::{self, Control, Exploration, Move, Problem, Stop};
use std::ops::Range;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Census {
    pub states: u64,
    pub transitions: u64,
    pub goals: u64,
    /// How many states lie at each distance from the start.
    pub layers: Vec<u64>,
    /// The names of the operators of which no move applies in any state.
    pub unused_operators: Vec<Arc<str>>,
    /// With one, the counts are of the part that was seen, and no operator is called unused.
    pub limit: Option<Limit>,
}

/// Visits every reachable state of a puzzle or a game.
pub fn explore(program: &Program, control: &Control) -> Result<Census, Halt> {
    let job = Explore { groups: &moves_by_operator(program), control };
    let Exploration { states, transitions, goals, layers, unused, stop } =
        kernel::run_puzzle(program.model(), Guidance::default(), job);
    let limit = stop.map(|stop| Halt::stop(program, Guidance::default(), stop).into_limit()).transpose()?;
    let names = unused.iter().filter(|_| limit.is_none()).map(|&at| program.module().operators[at].name.text.clone());
    Ok(Census { states, transitions, goals, layers, unused_operators: names.collect(), limit })
}

/// The number of sequences of exactly `depth` moves from the start.
pub fn perft(program: &Program, depth: u64, control: &Control) -> Result<u64, Halt> {
    kernel::run_puzzle(program.model(), Guidance::default(), Perft { depth, control })
        .map_err(|stop| Halt::stop(program, Guidance::default(), stop))
}

fn moves_by_operator(program: &Program) -> Vec<Range<Move>> {
    (0..program.module().operators.len() as u32).map(|id| program.model().moves_of(OperatorId(id))).collect()
}

struct Explore<'a> {
    groups: &'a [Range<Move>],
    control: &'a Control,
}

impl PuzzleJob for Explore<'_> {
    type Output = Exploration;

    fn run<P: Problem>(self, problem: P) -> Exploration {
        search::explore(problem, self.groups, self.control)
    }
}

struct Perft<'a> {
    depth: u64,
    control: &'a Control,
}

impl PuzzleJob for Perft<'_> {
    type Output = Result<u64, Stop>;

    fn run<P: Problem>(self, problem: P) -> Result<u64, Stop> {
        search::perft(problem, self.depth, self.control)
    }
}
