//! One sitting at a game or a puzzle, from the first drawing to the last word.

use super::Seat;
use super::adviser::Adviser;
use super::console::Console;
use super::order::{self, Order};
use super::saving;
use crate::analysis::games::{Ending, Referee, Strength, interpret, numbers_are_arguments};
use crate::analysis::{Choice, Halt, Snapshot, Walk, player_name};
use crate::cli::{Exit, Session};
use crate::limits::Limit;
use crate::render::games::position::{self, MOVES_SHOWN};
use crate::render::text::{clipped, counted, duration, indented};
use crate::render::{self, diagnostic, games, json, style};
use serde_json::json;
use std::path::{Path, PathBuf};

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

/// What comes after a line of input.
#[derive(PartialEq)]
enum Next {
    SamePosition,
    NewPosition,
    Leave,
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
            if self.computer_moves()? {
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
        let advice = self.adviser.advise(&mut self.walk, self.strength)?;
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

    /// Reads lines until the position changes or the player leaves. At the end a player may still undo or save.
    fn human_moves(&mut self, is_over: bool) -> Result<Next, Halt> {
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
            Some(Err(complaint)) => self.console.say(&format!("{} {complaint}.\n", style::bad("Sorry:"))),
            None => match interpret(&mut self.walk, choices, line)? {
                Ok(choice) => {
                    if choice.label != line {
                        self.console.say(&(style::dim(clipped(&choice.label, 200)) + "\n"));
                    }
                    self.walk.make(choice);
                    return Ok(Next::NewPosition);
                }
                Err(reason) => {
                    let details = diagnostic::details(self.walk.program().sources(), &reason);
                    self.console.say(&format!(
                        "{} {}\n{details}",
                        style::bad("Sorry:"),
                        clipped(&reason.message, 1000)
                    ));
                }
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

    /// Every position is drawn once it is reached, so this is also where it is saved.
    fn draw(&self) -> Result<(), Halt> {
        // Until there is a move, a file of that name may hold a game that the player meant to resume.
        if let Some(path) = self.saves_to.as_deref().filter(|path| !self.walk.labels().is_empty() || !path.exists()) {
            saving::save(path, &self.walk)?;
        }
        let snapshot = Snapshot::take(self.walk.program(), self.walk.state());
        self.console.say(&format!("\n{}\n", position::board(&snapshot.map_err(|failure| self.walk.halt(failure))?)));
        Ok(())
    }

    fn list(&self, choices: &[Choice], most: usize) {
        match choices {
            [] => self.console.say("No move can be made; `undo` takes one back.\n"),
            _ => self.console.say(&position::choices(choices, !numbers_are_arguments(&self.walk, choices), most)),
        }
    }

    /// A puzzle has no `ending`.
    fn announce(&self, ending: Option<Ending>) {
        let (module, moves) = (self.walk.program().module(), counted(self.walk.labels().len(), "move"));
        self.console.say(&match ending {
            Some(ending) => format!("{} {} after {moves}.\n", style::good("Game over:"), games::ending(module, ending)),
            None => format!("{} in {}.\n", style::good("Solved"), render::finding::size(&self.walk.path())),
        });
    }

    fn is_game(&self) -> bool {
        self.walk.program().module().game.is_some()
    }

    fn seat(&self) -> Seat {
        self.seat_in(self.walk.state())
    }

    fn seat_in(&self, state: &[u64]) -> Seat {
        self.adviser.turn(state).map_or(Seat::Human, |player| self.seats[player.index()])
    }

    /// Whose move it is or, in a puzzle, its number.
    fn mover(&self) -> String {
        match self.adviser.turn(self.walk.state()) {
            Some(player) => player_name(self.walk.program().module(), player).to_string(),
            None => format!("move {}", self.walk.labels().len() + 1),
        }
    }
}
