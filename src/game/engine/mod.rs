//! The engine's own search.
//!
//! Two searches take turns, with budgets that grow. The *proof* goes to the end of the game. The *lookahead* deepens
//! step by step: it finds the short wins that a depth-first proof can miss for a long time, and under a time limit it
//! has a move to offer.

mod alphabeta;
mod backwards;
mod entry;
mod horizon;
mod lookahead;
mod memory;
mod ordering;
mod proof;
mod root;
mod table;

use super::walk::Walk;
use super::{Game, Payoff, Verdict};
use crate::search::{Control, Stop};
use lookahead::Lookahead;
use proof::Proof;

/// What the engine is asked to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Request {
    /// How many moves to look ahead; `None` is to the end. The worth is then that of minimax to the same depth.
    pub depth: Option<usize>,
    /// Also value every first move.
    pub every_move: bool,
    /// The most that a transposition table may grow to; 0 does without.
    pub table_bytes: usize,
    pub aim: Aim,
}

/// What the time before a deadline is spent on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// An estimate will not do.
    ProofAlone,
    /// Mostly the proof, with an estimate to fall back on.
    Proof,
    /// Mostly the lookahead.
    GoodMove,
}

impl Request {
    /// Whether there must be a move to offer at a deadline.
    fn is_timed(self, control: &Control) -> bool {
        control.limits.deadline.is_some() && self.aim != Aim::ProofAlone
    }
}

impl Default for Request {
    fn default() -> Request {
        Request { depth: None, every_move: false, table_bytes: DEFAULT_TABLE_BYTES, aim: Aim::Proof }
    }
}

const DEFAULT_TABLE_BYTES: usize = 1 << 30;
/// The positions of the proof's first turn, when it has all the time that it needs and when it has not.
const FIRST_BUDGET: u64 = 1 << 15;
const FIRST_TIMED_BUDGET: u64 = 1 << 9;
/// Without a time limit the lookahead only hunts for short wins, and gets this fraction of the proof's budget.
const HUNTING_DIVISOR: u64 = 32;
/// Its budget before retrograde analysis, which has no turns and may need more memory than there is.
const LAST_HUNT: u64 = 1 << 19;

/// Searches from `root`. It takes the quickest win and the slowest loss, and endless play is a draw.
///
/// With a depth or a deadline, a limit ends the search with the best that it has, and is an error only if that is
/// nothing.
pub fn solve<G: Game>(game: &mut G, root: &[u64], request: Request, control: &Control) -> Result<Verdict, Stop> {
    let mut walk = Walk::new(game, root, control);
    let evaluates = request.depth.is_some() || request.is_timed(control);
    let mut lookahead = Lookahead::new(&walk, request, evaluates);
    let mut proof = request.depth.is_none().then(|| Proof::new(&walk, request));
    let result = take_turns(&mut walk, &mut lookahead, proof.as_mut(), request);
    walk.publish();
    let verdict = match (result, lookahead.into_best(), proof) {
        (Err(Stop::Limit(_)), Some(estimate), Some(proof)) => proof.improve(&mut walk, estimate),
        (Err(Stop::Limit(_)), Some(estimate), None) => estimate,
        (result, ..) => result?,
    };
    Ok(Verdict { positions: walk.positions, ..verdict })
}

fn take_turns<G: Game>(
    walk: &mut Walk<G>,
    lookahead: &mut Lookahead<G::Width>,
    mut proof: Option<&mut Proof<G::Width>>,
    request: Request,
) -> Result<Verdict, Stop> {
    let is_timed = request.is_timed(walk.control);
    let mut budget = if is_timed { FIRST_TIMED_BUDGET } else { FIRST_BUDGET };
    loop {
        let share = match &proof {
            None => u64::MAX,
            Some(_) if is_timed && request.aim == Aim::GoodMove => budget.saturating_mul(4),
            Some(_) if is_timed => budget / 2,
            Some(_) if walk.payoff == Payoff::Score || budget == FIRST_BUDGET => 0,
            Some(proof) if proof.has_met_a_cycle() => LAST_HUNT,
            Some(_) => budget / HUNTING_DIVISOR,
        };
        let deepened = lookahead.deepen(walk, share);
        if let Some(verdict) = walk.settle(deepened)? {
            return Ok(verdict);
        }
        if let Some(proof) = &mut proof
            && let Some(verdict) = proof.advance(walk, budget)?
        {
            return Ok(verdict);
        }
        budget = budget.saturating_mul(2);
    }
}
