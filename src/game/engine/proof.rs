//! The search to the end of the game, which can be paused and taken up again.

use super::alphabeta::Search;
use super::entry::Packing;
use super::horizon::Horizon;
use super::memory::Memory;
use super::{Request, backwards};
use crate::game::walk::{Break, Walk};
use crate::game::{Assessment, Game, Payoff, Verdict, Worth};
use crate::search::{Stop, Width};

pub(super) struct Proof<W> {
    request: Request,
    /// `None` once a position has repeated. Alpha-beta cannot value a cycle, so it is given up before it stores anything
    /// that depends on one.
    memory: Option<Memory<W>>,
}

/// In a long game with many wins of different lengths, alpha-beta comes back to each position again and again. At this
/// many visits for each that it remembers, retrograde analysis is tried, on a graph that costs no more than they did.
const MOST_VISITS: u64 = 32;
/// On a path this long the stack outweighs the table. Retrograde analysis needs none, and is tried on a graph of so many
/// states for each ply, which takes about as much memory.
const LONG_PATH: usize = 1 << 13;
const STATES_FOR_EACH_PLY: usize = 16;

impl<W: Width> Proof<W> {
    pub fn new<G: Game<Width = W>>(walk: &Walk<G>, request: Request) -> Self {
        let packing = if walk.payoff == Payoff::WinOrLose { Packing::Compact } else { Packing::Full };
        Proof { request, memory: Some(Memory::new(walk, packing, request.table_bytes)) }
    }

    pub fn has_met_a_cycle(&self) -> bool {
        self.memory.is_none()
    }

    /// `None` if the budget of positions did not suffice. A pause loses little, thanks to the table, and lets what was
    /// learned of the order of moves be used near the root.
    pub fn advance<G: Game<Width = W>>(&mut self, walk: &mut Walk<G>, budget: u64) -> Result<Option<Verdict>, Stop> {
        let Some(memory) = &mut self.memory else {
            // Retrograde analysis must start afresh after a pause, so it takes one only to leave time for a move.
            let max_states = if self.request.is_timed(walk.control) { budget as usize } else { usize::MAX };
            return backwards::solve(walk, self.request.every_move, max_states);
        };
        walk.restart(budget);
        let result = Search { walk, memory, horizon: Horizon::END }.verdict(self.request.every_move);
        match (result, memory.table.len_while_growing()) {
            (Err(Break::Repetition), _) => {
                self.memory = None;
                backwards::solve(walk, self.request.every_move, budget as usize)
            }
            (Err(Break::Pause), _) if walk.trail.ply() >= LONG_PATH => {
                backwards::solve(walk, self.request.every_move, STATES_FOR_EACH_PLY * walk.trail.ply())
            }
            (Err(Break::Pause), Some(remembered)) if budget / MOST_VISITS > remembered as u64 => {
                backwards::solve(walk, self.request.every_move, 4 * remembered)
            }
            (result, _) => walk.settle(result),
        }
    }

    /// Betters an estimate if it is already proved who wins, though not yet how soon.
    pub fn improve<G: Game<Width = W>>(&self, walk: &mut Walk<G>, mut estimate: Verdict) -> Verdict {
        walk.restart(u64::MAX);
        let entry = self.memory.as_ref().and_then(|memory| memory.table.find(walk.trail.last()));
        let Some(entry) = entry.filter(|_| walk.payoff == Payoff::WinOrLose && !estimate.assessment.is_exact) else {
            return estimate;
        };
        let mover = walk.turn();
        if entry.upper < Worth::ZERO {
            estimate.assessment = Assessment::exact(entry.upper.for_player(mover));
        } else if let Some(index) = entry.best_move.filter(|_| entry.lower > Worth::ZERO)
            && let Ok(children) = walk.expand()
        {
            walk.enter(children.start + index);
            estimate.assessment = Assessment::exact(entry.lower.for_player(mover));
            estimate.line = walk.trail.to_path();
        }
        estimate
    }
}
