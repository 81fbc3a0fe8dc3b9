//! One sitting at a game or a puzzle, from the first drawing to the last word.

use super::adviser::{Advice, Adviser};
use super::console::Console;
use super::dialogue::Next;
use super::{Seat, saving};
use crate::analysis::games::{Ending, Referee, Strength};
use crate::analysis::{Halt, Snapshot, Walk, player_name};
use crate::cli::{Exit, Session};
use crate::limits::Limit;
use crate::render::games::position;
use crate::render::text::{clipped, counted, indented};
use crate::render::{self, games, json, style};
use serde_json::json;
use std::path::PathBuf;

pub struct Sitting<'a> {
    pub walk: Walk<'a>,
    pub session: &'a Session,
    pub console: Console<'a>,
    pub adviser: Adviser<'a>,
    /// For the first player and the second.
    pub seats: [Seat; 2],
    pub strength: Strength,
    pub hint_strength: Strength,
    pub shows_hints: bool,
    /// Kept up to date after every move, so that no way of leaving loses the game.
    pub saves_to: Option<PathBuf>,
}

impl Sitting<'_> {
    pub fn play(mut self) -> Result<Exit, Halt> {
        self.console.say(&(render::title(self.walk.program().module()).trim_end().to_owned() + "\n"));
        let ending = if self.seats.contains(&Seat::Human) { self.with_human()? } else { Some(self.without_human()?) };
        let (module, is_over) = (self.walk.program().module(), self.walk.is_goal()? || ending.is_some());
        let details = match module.game {
            Some(_) => games::ending_json(module, ending),
            None => json!({"cost": json::amount(self.walk.cost())}),
        };
        let moves = self.walk.labels();
        let status = if is_over { "finished" } else { "unfinished" };
        let summary = json!({"status": status, "length": moves.len(), "moves": moves});
        let farewell = match &self.saves_to {
            Some(path) => format!("The moves are in {}.\n", path.display()),
            None => String::new(),
        };
        self.session.answer(|| farewell, || json::merged(summary, details));
        Ok(Exit::Yes)
    }

    fn without_human(&mut self) -> Result<Ending, Halt> {
        let mut referee = Referee::new(self.walk.labels().len() + Referee::DEFAULT_MAX_MOVES, true);
        loop {
            self.draw()?;
            if let Some(ending) = referee.ending(&mut self.walk)? {
                self.announce(Some(ending));
                return Ok(ending);
            }
            if self.computer_moves()? || self.session.is_interrupted() {
                return Err(Limit::Interrupt.into());
            }
        }
    }

    /// Gives a game's ending, if it was played to the end.
    fn with_human(&mut self) -> Result<Option<Ending>, Halt> {
        self.console.say(&(style::dim("Type a move, or `hint`, `undo`, `help` or `quit`.") + "\n"));
        let mut unanswered = 0;
        loop {
            self.draw()?;
            let is_over = self.walk.is_goal()?;
            let ending = if self.is_game() { self.walk.outcome()?.map(Ending::Outcome) } else { None };
            if is_over {
                self.announce(ending);
            } else if self.seat() == Seat::Computer {
                self.computer_moves()?;
                // With `again`, the computer may be able to keep the turn for good.
                unanswered += 1;
                if unanswered < Referee::DEFAULT_MAX_MOVES {
                    continue;
                }
                self.announce(Some(Ending::TooLong));
                return Ok(Some(Ending::TooLong));
            }
            unanswered = 0;
            if self.human_moves(is_over)? == Next::Leave {
                return Ok(ending);
            }
        }
    }

    /// Says whether Ctrl-C hurried it.
    fn computer_moves(&mut self) -> Result<bool, Halt> {
        let advice = match &self.walk.choices()?[..] {
            [only] => Advice { choice: Some(only.clone()), remark: "the only move".into(), was_interrupted: false },
            _ => self.adviser.advise(&mut self.walk, self.strength)?,
        };
        let choice = match advice.choice {
            Some(choice) => choice,
            None => self.walk.choices()?.swap_remove(0),
        };
        let (label, remark) = (style::bold(clipped(&choice.label, 200)), style::dim(format!("({})", advice.remark)));
        let remark = if self.shows_hints || !self.seats.contains(&Seat::Human) { &remark } else { "" };
        self.console.say(&indented([format!("{} plays {label} {remark}", self.mover())], 0));
        self.walk.make(choice);
        Ok(advice.was_interrupted)
    }

    /// Every position is drawn once it is reached, so this is also where it is saved.
    pub(super) fn draw(&self) -> Result<(), Halt> {
        // Until there is a move, a file of that name may hold a game that the player meant to resume.
        if let Some(path) = self.saves_to.as_deref().filter(|path| !self.walk.labels().is_empty() || !path.exists()) {
            saving::save(path, &self.walk)?;
        }
        let snapshot = Snapshot::take(self.walk.program(), self.walk.state());
        self.console.say(&format!("\n{}\n", position::board(&snapshot.map_err(|failure| self.walk.halt(failure))?)));
        Ok(())
    }

    /// A puzzle has no `ending`.
    fn announce(&self, ending: Option<Ending>) {
        let (module, moves) = (self.walk.program().module(), counted(self.walk.labels().len(), "move"));
        self.console.say(&match ending {
            Some(ending) => format!("{} {} after {moves}.\n", style::good("Game over:"), games::ending(module, ending)),
            None => format!("{} in {}.\n", style::good("Solved"), render::finding::size(&self.walk.path())),
        });
    }

    pub(super) fn is_game(&self) -> bool {
        self.walk.program().module().game.is_some()
    }

    fn seat(&self) -> Seat {
        self.seat_in(self.walk.state())
    }

    pub(super) fn seat_in(&self, state: &[u64]) -> Seat {
        self.adviser.turn(state).map_or(Seat::Human, |player| self.seats[player.index()])
    }

    /// Whose move it is or, in a puzzle, its number.
    pub(super) fn mover(&self) -> String {
        match self.adviser.turn(self.walk.state()) {
            Some(player) => player_name(self.walk.program().module(), player).to_string(),
            None => format!("move {}", self.walk.labels().len() + 1),
        }
    }
}
