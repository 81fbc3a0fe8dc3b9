//! The questions that are put to alpha-beta at the root, and the verdict that is made of its answers.

use super::alphabeta::{Horizon, Search};
use crate::game::walk::Break;
use crate::game::{Assessment, FirstMove, Game, Payoff, Verdict, Worth};

impl<G: Game> Search<'_, '_, G> {
    /// The walk is at its root before, and again afterwards unless it breaks off.
    pub(super) fn verdict(&mut self, every_move: bool) -> Result<Verdict, Break> {
        let assessment = self.assess()?;
        let first_moves = if every_move && self.horizon.ply > 0 { self.first_moves()? } else { Vec::new() };
        self.follow_best_play(assessment.worth)?;
        let line = self.walk.trail.to_path();
        self.walk.trail.return_to_root();
        let depth = (self.horizon != Horizon::END).then_some(self.horizon.ply);
        Ok(Verdict { assessment, line, is_endless: false, depth, positions: self.walk.positions, first_moves })
    }

    /// The worth of the current position.
    fn assess(&mut self) -> Result<Assessment, Break> {
        let assessment = if self.horizon == Horizon::END && self.walk.payoff == Payoff::WinOrLose {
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

    /// Extends the trail by moves that keep `worth`. The table has nearly always proved one of them already.
    fn follow_best_play(&mut self, worth: Worth) -> Result<(), Break> {
        while self.walk.trail.ply() < self.horizon.ply {
            let target = worth.for_player(self.walk.turn());
            let Some(choice) = self.choose_move(target)? else { break };
            let children = self.walk.expand()?;
            self.walk.enter(children.start + choice);
            self.walk.children.clear();
            // Each move keeps the worth, but going round in a circle would never collect it.
            if self.horizon == Horizon::END && self.walk.trail.repeated_ply().is_some() {
                return Err(Break::Repetition);
            }
        }
        Ok(())
    }
}
