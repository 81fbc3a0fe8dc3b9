//! Alpha-beta with a transposition table, learned move ordering and null windows after the first move.
//!
//! Worths are those of the player to move, and the distance of a win is counted from the root.

use super::entry::{Entry, Found};
use super::horizon::{Guess, Horizon};
use super::memory::Memory;
use super::ordering::Candidate;
use crate::game::walk::{Break, Walk, with_stack};
use crate::game::{Game, Payoff, Player, Worth};

pub(super) struct Search<'s, 'a, G: Game> {
    pub walk: &'s mut Walk<'a, G>,
    pub memory: &'s mut Memory<G::Width>,
    pub horizon: Horizon,
}

/// The search of one position's moves.
struct Node {
    mover: Player,
    alpha: Worth,
    beta: Worth,
    best: Found,
    /// The best move's position among the successors on the stack.
    best_child: Option<usize>,
}

impl Node {
    /// Takes a move's result into account, and says whether that ends the search of the position.
    #[inline]
    fn offer(&mut self, child: usize, found: Found) -> bool {
        let is_cut = found.worth >= self.beta;
        self.best.is_proved = found.is_proved && (is_cut || self.best.is_proved);
        if found.worth > self.best.worth {
            (self.best.worth, self.best_child) = (found.worth, Some(child));
            self.alpha = self.alpha.max(found.worth);
        }
        is_cut
    }
}

/// What the search of a position's moves comes to.
struct Choice {
    found: Found,
    /// The best move's position in move order, unless the game is over.
    index: Option<usize>,
    /// Whether any position below was searched. If not, the table has better uses for its room.
    took_search: bool,
}

impl<G: Game> Search<'_, '_, G> {
    /// Searches the current position within the window.
    pub fn search(&mut self, alpha: Worth, beta: Worth) -> Result<Found, Break> {
        self.walk.count_position()?;
        let ply = self.walk.trail.ply();
        let soonest_win = Worth::WIN.delayed(ply);
        if alpha >= soonest_win {
            return Ok(Found::proved(soonest_win));
        }
        if beta <= -soonest_win {
            return Ok(Found::proved(-soonest_win));
        }
        if ply == self.horizon.ply {
            return self.leaf();
        }
        if self.horizon.is_end() && self.walk.trail.repeated_ply().is_some() {
            return Err(Break::Repetition);
        }

        let depth = self.depth_below(ply);
        let entry = self.memory.table.find(self.walk.trail.last());
        if let Some(found) = entry.and_then(|entry| entry.answer(depth, ply, alpha, beta)) {
            return Ok(found);
        }
        let positions_before = self.walk.positions;
        let choice = self.choose(alpha, beta, entry.and_then(|entry| entry.best_move))?;
        if choice.took_search {
            let (worth, relative) = (choice.found.worth, choice.found.worth.hastened(ply));
            let entry = Entry {
                lower: if worth > alpha { relative } else { -Worth::INFINITY },
                upper: if worth < beta { relative } else { Worth::INFINITY },
                depth,
                is_proved: choice.found.is_proved,
                best_move: choice.index.filter(|_| worth > alpha),
                effort: (self.walk.positions - positions_before + 1).ilog2() as u8,
            };
            self.memory.table.store(self.walk.trail.last(), entry);
        }
        Ok(choice.found)
    }

    /// The position in move order of a move that is worth at least `target`, which one must be unless the game is over.
    pub fn choose_move(&mut self, target: Worth) -> Result<Option<usize>, Break> {
        let hint = self.memory.table.find(self.walk.trail.last()).and_then(|entry| entry.best_move);
        Ok(self.choose(target.previous(), target, hint)?.index)
    }

    #[inline]
    fn depth_below(&self, ply: usize) -> u32 {
        u32::try_from(self.horizon.ply - ply).unwrap_or(Entry::UNLIMITED)
    }

    fn leaf(&mut self) -> Result<Found, Break> {
        let mover = self.walk.turn();
        if let Some(outcome) = self.walk.outcome()? {
            return Ok(Found::proved(outcome.for_player(mover).delayed(self.walk.trail.ply())));
        }
        let worth = match self.horizon.guess {
            Guess::Zero => Worth::ZERO,
            Guess::Evaluation => self.walk.evaluate()?,
            Guess::Against(player) => Worth::number(f64::MIN).for_player(player),
        };
        Ok(Found { worth: worth.for_player(mover), is_proved: false })
    }

    /// Searches the moves of the current position, the one at `hint` first.
    #[inline(always)]
    fn choose(&mut self, alpha: Worth, beta: Worth, hint: Option<usize>) -> Result<Choice, Break> {
        let (mover, ply) = (self.walk.turn(), self.walk.trail.ply());
        let children = self.walk.expand()?;
        if children.is_empty() {
            let found = Found::proved(self.walk.final_outcome()?.for_player(mover).delayed(ply));
            return Ok(Choice { found, index: None, took_search: false });
        }
        // Nothing beats winning at once.
        let beta = beta.min(Worth::WIN.delayed(ply + 1).max(alpha.next()));
        let mut node = Node { mover, alpha, beta, best: Found::proved(-Worth::INFINITY), best_child: None };
        let first = self.memory.candidates.len();
        let is_settled = self.glance(&mut node, children.clone())?
            || self.consult_table(&mut node, first, hint.map(|index| children.start + index));
        let result = if is_settled { Ok(()) } else { self.search_candidates(&mut node, first) };
        self.memory.candidates.truncate(first);
        result?;
        self.walk.children.truncate(children.start);
        let index = node.best_child.map(|child| child - children.start);
        Ok(Choice { found: node.best, index, took_search: !is_settled })
    }

    /// Scores the moves that plainly end the game, and makes candidates of the others. True if that settles the node.
    #[inline(always)]
    fn glance(&mut self, node: &mut Node, children: std::ops::Range<usize>) -> Result<bool, Break> {
        let ply = self.walk.trail.ply() + 1;
        // A score settles little, and at the horizon each child is looked at anyway if it matters.
        if ply == self.horizon.ply || self.walk.payoff == Payoff::Score {
            if ply < self.horizon.ply {
                children.clone().for_each(|child| self.memory.table.prefetch(self.walk.child(child)));
            }
            self.memory.candidates.extend(children.map(Candidate::new));
            return Ok(false);
        }
        for child in children {
            self.memory.table.prefetch(self.walk.child(child));
            match self.walk.obvious_outcome(child)? {
                Some(outcome) => {
                    self.walk.positions += 1;
                    if node.offer(child, Found::proved(outcome.for_player(node.mover).delayed(ply))) {
                        return Ok(true);
                    }
                }
                None => self.memory.candidates.push(Candidate::new(child)),
            }
        }
        Ok(false)
    }

    /// Scores the candidates that the table has an answer for, and puts the others in order. True if that settles the
    /// node.
    #[inline(always)]
    fn consult_table(&mut self, node: &mut Node, first: usize, hint: Option<usize>) -> bool {
        let ply = self.walk.trail.ply() + 1;
        let depth = self.depth_below(ply);
        let Memory { table, ordering, candidates } = &mut *self.memory;
        let mut kept = first;
        for index in first..candidates.len() {
            let child = candidates[index].child();
            let state = self.walk.child(child);
            let entry = if depth > 0 { table.find(state) } else { None };
            let entry =
                entry.map(|entry| if self.walk.game.turn(state) == node.mover { entry } else { entry.negated() });
            match entry.and_then(|entry| entry.answer(depth, ply, node.alpha, node.beta)) {
                Some(found) if node.offer(child, found) => return true,
                Some(_) => {}
                None => {
                    candidates[kept] = candidates[index];
                    kept += 1;
                }
            }
        }
        candidates.truncate(kept);
        ordering.sort(&mut candidates[first..], &self.walk.trail, self.walk.children.states(), hint);
        false
    }

    #[inline(always)]
    fn search_candidates(&mut self, node: &mut Node, first: usize) -> Result<(), Break> {
        for index in first..self.memory.candidates.len() {
            let child = self.memory.candidates[index].child();
            let before = self.walk.positions;
            self.walk.enter(child);
            // Once a move has been tried, the others are expected to be no better, and that is cheaper to confirm.
            let beta = if index == first { node.beta } else { node.alpha.next() };
            let mut found = self.search_as(node.mover, node.alpha, beta)?;
            if beta <= found.worth && found.worth < node.beta {
                found = self.search_as(node.mover, node.alpha, node.beta)?;
            }
            self.walk.leave();
            self.memory.candidates[index].charge(self.walk.positions - before);
            if node.offer(child, found) {
                self.memory.ordering.learn(&self.memory.candidates[first..], index - first);
                break;
            }
        }
        Ok(())
    }

    /// [`search`](Self::search), with the window and the result as `viewer` sees them.
    #[inline(always)]
    fn search_as(&mut self, viewer: Player, alpha: Worth, beta: Worth) -> Result<Found, Break> {
        let is_mover = self.walk.turn() == viewer;
        let (alpha, beta) = if is_mover { (alpha, beta) } else { (-beta, -alpha) };
        let found = with_stack(self.walk.trail.ply(), || self.search(alpha, beta))?;
        Ok(Found { worth: if is_mover { found.worth } else { -found.worth }, ..found })
    }
}
