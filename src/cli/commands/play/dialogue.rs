//! A human's turn: what each line that they type does.

use super::order::{self, Order};
use super::sitting::Sitting;
use super::{Seat, saving};
use crate::analysis::games::{Strength, interpret, numbers_are_arguments};
use crate::analysis::{Choice, Halt};
use crate::render::games::position::{self, MOVES_SHOWN};
use crate::render::text::{clipped, counted, duration, indented};
use crate::render::{self, style};
use crate::source::Diagnostic;
use std::path::Path;

/// What comes after a line of input.
#[derive(PartialEq)]
pub enum Next {
    SamePosition,
    NewPosition,
    Leave,
}

impl Sitting<'_> {
    /// Reads lines until the position changes or the player leaves. At the end a player may still undo or save.
    pub(super) fn human_moves(&mut self, is_over: bool) -> Result<Next, Halt> {
        let choices = self.walk.choices()?;
        if !is_over {
            self.list(&choices, MOVES_SHOWN);
        } else if self.console.is_interactive() {
            self.console.say(&(style::dim("Press Enter to leave, or type `undo` or `save FILE`.") + "\n"));
        }
        if self.shows_hints && !is_over {
            self.hint()?;
        }
        let prompt = if is_over { "> ".to_owned() } else { format!("{}> ", self.mover()) };
        loop {
            let labels = choices.iter().map(|choice| clipped(&choice.label, 200));
            let next = match self.console.ask(&prompt, labels.chain(order::NAMES.map(String::from)).collect())? {
                None => Next::Leave,
                Some(line) if line.is_empty() && is_over && self.console.is_interactive() => Next::Leave,
                Some(line) => self.obey(&line, &choices)?,
            };
            if next != Next::SamePosition {
                return Ok(next);
            }
        }
    }

    fn obey(&mut self, line: &str, choices: &[Choice]) -> Result<Next, Halt> {
        let is_comment = line.strip_prefix('#').is_some_and(|rest| rest.parse::<usize>().is_err());
        if line.is_empty() || is_comment && choices.iter().all(|choice| choice.label != line) {
            return Ok(Next::SamePosition);
        }
        let order = Order::read(line).filter(|_| choices.iter().all(|choice| choice.label != line));
        match order {
            Some(Ok(order)) => return self.carry_out(order, choices),
            Some(Err(complaint)) => self.console.say(&position::refusal(&Diagnostic::unplaced(complaint))),
            None => match interpret(&mut self.walk, choices, line)? {
                Ok(choice) => {
                    if choice.label != line {
                        self.console.say(&(style::dim(clipped(&choice.label, 200)) + "\n"));
                    }
                    self.walk.make(choice);
                    return Ok(Next::NewPosition);
                }
                Err(reason) => self.console.say(&position::refusal(&reason)),
            },
        }
        Ok(Next::SamePosition)
    }

    fn carry_out(&mut self, order: Order, choices: &[Choice]) -> Result<Next, Halt> {
        match order {
            Order::Quit => return Ok(Next::Leave),
            Order::Undo => return Ok(self.undo()),
            Order::Help => self.console.say(&order::help(self.is_game())),
            Order::Hint => self.hint()?,
            Order::Hints(are_on) => {
                self.shows_hints = are_on;
                if are_on { self.hint()? } else { self.console.say("Hints are off.\n") }
            }
            Order::HintDepth(_) | Order::Strength(Strength::Depth(_)) if !self.is_game() => {
                self.console.say("A puzzle has no depth: its hints come from whole solutions.\n");
            }
            Order::HintDepth(depth) => {
                self.hint_strength = Strength::Depth(depth);
                self.hint()?;
            }
            Order::Strength(strength) => self.set_strength(strength),
            Order::Moves => {
                self.draw()?;
                self.list(choices, usize::MAX);
            }
            Order::History if self.walk.labels().is_empty() => self.console.say("No move has been made.\n"),
            Order::History => self.console.say(&indented(render::halt::numbered_moves(self.walk.labels()), 2)),
            Order::Save(path) => self.save_on_request(path.or(self.saves_to.clone()).as_deref()),
        }
        Ok(Next::SamePosition)
    }

    fn set_strength(&mut self, strength: Strength) {
        *if self.is_game() { &mut self.strength } else { &mut self.hint_strength } = strength;
        self.console.say(&match strength {
            Strength::Depth(depth) => format!("The computer looks {} ahead.\n", counted(depth, "move")),
            Strength::Time(time) => format!("The computer thinks for up to {}.\n", duration(time)),
        });
    }

    fn hint(&mut self) -> Result<(), Halt> {
        if self.walk.is_goal()? {
            self.console.say("No hint: there is nothing left to do.\n");
            return Ok(());
        }
        let advice = self.adviser.advise(&mut self.walk, self.hint_strength)?;
        self.console.say(&match advice.choice {
            Some(choice) => format!("Hint: {} ({}).\n", style::bold(clipped(&choice.label, 200)), advice.remark),
            None => format!("No hint: {}.\n", advice.remark),
        });
        Ok(())
    }

    /// Goes back to before a human's last move, and so takes the computer's answers back too.
    fn undo(&mut self) -> Next {
        let path = self.walk.path();
        let is_humans = |&step: &usize| self.seat_in(path.state(step)) == Seat::Human;
        let Some(kept) = (0..path.length()).rev().find(is_humans) else {
            self.console.say("There is no move of yours to take back.\n");
            return Next::SamePosition;
        };
        self.console.say(&format!("Took back {}.\n", clipped(&self.walk.labels()[kept..].join(", "), 200)));
        while self.walk.labels().len() > kept {
            self.walk.undo();
        }
        Next::NewPosition
    }

    fn save_on_request(&self, path: Option<&Path>) {
        let Some(path) = path else { return self.console.say("Say where, as in `save game.txt`.\n") };
        self.console.say(&match saving::claim(path, &self.walk).and_then(|()| saving::save(path, &self.walk)) {
            Ok(()) => {
                format!("Saved {}; `--after {}` resumes.\n", counted(self.walk.labels().len(), "move"), path.display())
            }
            Err(halt) => render::halt::text(&halt),
        });
    }

    fn list(&self, choices: &[Choice], most: usize) {
        match choices {
            [] => self.console.say("No move can be made; `undo` takes one back.\n"),
            _ => self.console.say(&position::choices(choices, !numbers_are_arguments(&self.walk, choices), most)),
        }
    }
}
