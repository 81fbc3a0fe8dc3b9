//! The questions that are put to alpha-beta at the root, and the verdict that is made of its answers.

use super::alphabeta::Search;
use super::horizon::{Guess, Horizon};
use crate::game::walk::Break;
use crate::game::{Assessment, FirstMove, Game, Payoff, Verdict, Worth};

impl<G: Game> Search<'_, '_, G> {
    /// The walk is at its root before, and again afterwards unless it breaks off.
    pub(super) fn verdict(&mut self, every_move: bool) -> Result<Verdict, Break> {
        let assessment = self.assess()?;
        let first_moves = if every_move && self.horizon.ply > 0 { self.first_moves()? } else { Vec::new() };
        self.follow_best_play(assessment)?;
        let line = self.walk.trail.to_path();
        self.walk.trail.return_to_root();
        let depth = (!self.horizon.is_end()).then_some(self.horizon.ply);
        Ok(Verdict { assessment, line, is_endless: false, depth, positions: self.walk.positions, first_moves })
    }

    /// The worth of the current position.
    fn assess(&mut self) -> Result<Assessment, Break> {
        let assessment = if self.horizon.is_end() && self.walk.payoff == Payoff::WinOrLose {
            Assessment::exact(self.decide()?)
        } else {
            let found = self.search(-Worth::INFINITY, Worth::INFINITY)?;
            Assessment { worth: found.worth, is_exact: found.is_proved || found.worth.is_decisive() }
        };
        Ok(Assessment { worth: assessment.worth.for_player(self.walk.turn()), ..assessment })
    }

    /// Asks who wins before it asks how soon, since a question with a yes or a no for an answer cuts off the most.
    fn decide(&mut self) -> Result<Worth, Break> {
        let (mut lower, mut upper) = (-Worth::WIN, Worth::WIN);
        let mut confirms = false;
        while lower < upper {
            let target = if lower <= Worth::ZERO && upper > Worth::ZERO {
                Worth::ZERO.next()
            } else if lower < Worth::ZERO && upper >= Worth::ZERO {
                Worth::ZERO
            } else {
                // The win in hand is often the quickest. Halving in between keeps the questions few when it is not.
                confirms = !confirms;
                match confirms {
                    true if lower > Worth::ZERO => lower.next(),
                    true => upper,
                    false => lower.halfway_to(upper),
                }
            };
            let bound = self.search(target.previous(), target)?.worth;
            if bound >= target {
                lower = bound;
            } else {
                upper = bound;
            }
        }
        Ok(lower)
    }

    fn first_moves(&mut self) -> Result<Vec<FirstMove>, Break> {
        let mut first_moves = Vec::new();
        for child in self.walk.expand()? {
            self.walk.enter(child);
            first_moves.push(FirstMove { by: self.walk.children.moves()[child], assessment: self.assess()? });
            self.walk.leave();
        }
        self.walk.children.clear();
        Ok(first_moves)
    }

    /// Extends the trail by moves that keep the worth. The table has nearly always proved one of them already.
    fn follow_best_play(&mut self, assessment: Assessment) -> Result<(), Break> {
        // A guess can equal a number that is proved, and so make a move look best that is not. Each player then chooses
        // as if all that lies beyond the horizon were lost.
        let is_wary = assessment.is_exact && !assessment.worth.is_decisive() && !self.horizon.is_end();
        let mut wary = is_wary.then(|| [self.memory.without_bounds(), self.memory.without_bounds()]);
        while self.walk.trail.ply() < self.horizon.ply {
            let mover = self.walk.turn();
            let target = assessment.worth.for_player(mover);
            let choice = match &mut wary {
                Some(memories) => {
                    let horizon = Horizon { guess: Guess::Against(mover), ..self.horizon };
                    Search { walk: self.walk, memory: &mut memories[mover.index()], horizon }.choose_move(target)?
                }
                None => self.choose_move(target)?,
            };
            let Some(choice) = choice else { break };
            let children = self.walk.expand()?;
            self.walk.enter(children.start + choice);
            self.walk.children.clear();
            // Each move keeps the worth, but going round in a circle would never collect it.
            if self.horizon.is_end() && self.walk.trail.repeated_ply().is_some() {
                return Err(Break::Repetition);
            }
        }
        Ok(())
    }
}
