//! A series of games between two agents.

use super::{Ending, Referee, Solver, Strength};
use crate::analysis::{Choice, Halt, Walk};
use crate::compile::{Failure, Program};
use crate::game::{Assessment, Player, Worth};
use crate::search::Control;
use crate::source::Diagnostic;
use fastrand::Rng;
use rustc_hash::FxHashSet;

/// Games come in pairs: both start with the same random opening, and the agents swap seats for the second.
pub struct Series<'a> {
    /// On the program whose rules decide.
    walk: Walk<'a>,
    rules: Solver,
    agents: [Agent<'a>; 2],
    terms: Terms,
    played: usize,
    opening: Vec<usize>,
    openings_used: FxHashSet<Vec<u64>>,
    /// The openings have random numbers of their own, so that they do not depend on who plays.
    for_openings: Rng,
    for_moves: Rng,
}

#[derive(Debug, Clone, Copy)]
pub struct Terms {
    pub seed: u64,
    /// The number of random moves. `None` is two, and more once those run short of new positions.
    pub opening: Option<usize>,
    pub max_moves: usize,
}

pub enum Agent<'a> {
    Random,
    /// It follows the game on its own program, which may come from another file.
    Searching {
        name: String,
        walk: Box<Walk<'a>>,
        solver: Solver,
        strength: Strength,
    },
}

/// One finished game.
#[derive(Debug, Clone)]
pub struct Record {
    /// Which agent was the first player, 0 or 1.
    pub first: usize,
    pub moves: Vec<String>,
    /// How many of the moves were the random opening.
    pub opening: usize,
    pub ending: Ending,
}

const SHORTEST_OPENING: usize = 2;
const OPENING_LENGTHS: usize = 5;
const TRIES_FOR_EACH_LENGTH: usize = 20;

impl<'a> Series<'a> {
    pub fn new(program: &'a Program, agents: [Agent<'a>; 2], terms: Terms) -> Series<'a> {
        let mut for_openings = Rng::with_seed(terms.seed);
        Series {
            walk: Walk::new(program),
            rules: Solver::new(program, None),
            agents,
            terms,
            played: 0,
            opening: Vec::new(),
            openings_used: FxHashSet::default(),
            for_moves: for_openings.fork(),
            for_openings,
        }
    }

    pub fn play_next(&mut self, control: &Control) -> Result<Record, Halt> {
        let first = self.played % 2;
        if first == 0 {
            self.opening = self.draw_opening()?;
        }
        self.played += 1;
        rewind(&mut self.walk);
        for agent in &mut self.agents {
            if let Agent::Searching { walk, .. } = agent {
                rewind(walk);
            }
        }
        let is_deliberate = self.agents.iter().all(|agent| !matches!(agent, Agent::Random));
        let mut referee = Referee::new(self.terms.max_moves, is_deliberate);
        loop {
            control.limits.poll()?;
            if let Some(ending) = referee.ending(&mut self.walk)? {
                let moves = self.walk.labels().to_vec();
                return Ok(Record { first, opening: self.opening.len().min(moves.len()), moves, ending });
            }
            self.play_move(first, control)?;
        }
    }

    fn play_move(&mut self, first: usize, control: &Control) -> Result<(), Halt> {
        let mut choices = self.walk.choices()?;
        let mover = first ^ self.rules.turn(self.walk.state()).index();
        let views = [self.agents[0].view(&self.walk, &choices)?, self.agents[1].view(&self.walk, &choices)?];
        let index = match (self.opening.get(self.walk.labels().len()), &mut self.agents[mover]) {
            (Some(&index), _) => index,
            (None, Agent::Random) => pick(&mut self.for_moves, choices.len()),
            (None, Agent::Searching { .. }) if choices.len() == 1 => 0,
            (None, Agent::Searching { walk, solver, strength, .. }) => {
                let best = solver.think(walk, *strength, control)?.and_then(|verdict| verdict.best_move());
                // A move that the series' own limit cut short must not decide a game.
                control.limits.poll()?;
                views[mover].iter().position(|choice| Some(choice.by) == best).unwrap_or(0)
            }
        };
        self.walk.make(choices.swap_remove(index));
        for (agent, mut view) in self.agents.iter_mut().zip(views) {
            if let Agent::Searching { walk, .. } = agent {
                walk.make(view.swap_remove(index));
            }
        }
        Ok(())
    }

    /// Moves by their positions among the choices. If it can, it reaches a new position in which the game goes on.
    fn draw_opening(&mut self) -> Result<Vec<usize>, Halt> {
        let lengths = match self.terms.opening {
            Some(length) => length..length.saturating_add(1),
            None => SHORTEST_OPENING..SHORTEST_OPENING + OPENING_LENGTHS,
        };
        let mut fallback = None;
        for length in lengths.flat_map(|length| std::iter::repeat_n(length, TRIES_FOR_EACH_LENGTH)) {
            rewind(&mut self.walk);
            let mut opening = Vec::new();
            while opening.len() < length.min(self.terms.max_moves) && !self.walk.is_goal()? {
                let mut choices = self.walk.choices()?;
                opening.push(pick(&mut self.for_openings, choices.len()));
                self.walk.make(choices.swap_remove(opening[opening.len() - 1]));
            }
            if self.walk.is_goal()? {
                continue;
            }
            if self.openings_used.insert(self.walk.state().to_vec()) {
                return Ok(opening);
            }
            fallback.get_or_insert(opening);
        }
        Ok(fallback.unwrap_or_default())
    }
}

impl<'a> Agent<'a> {
    /// `name` is for messages, and `evaluation` is a position among those of `program`.
    pub fn searching(name: String, program: &'a Program, evaluation: Option<usize>, strength: Strength) -> Agent<'a> {
        let (walk, solver) = (Box::new(Walk::new(program)), Solver::new(program, evaluation));
        Agent::Searching { name, walk, solver, strength }
    }

    /// The agent's own moves, in the order of the true `choices`. It is a mistake if they are not the same.
    fn view(&mut self, truth: &Walk, choices: &[Choice]) -> Result<Vec<Choice>, Halt> {
        let Agent::Searching { name, walk, .. } = self else { return Ok(Vec::new()) };
        if std::ptr::eq(walk.program(), truth.program()) {
            return Ok(choices.to_vec());
        }
        let differs = |how: String| {
            let help = "start its file with an `include` of the game, and add only an `evaluation`";
            let message = format!("`{name}` does not play the same game: {how}");
            truth.halt(Failure::Mistakes(vec![Diagnostic::unplaced(message).help(help)]))
        };
        let mut own = walk.choices()?;
        let mut view = Vec::new();
        for choice in choices {
            let at = own.iter().position(|own| own.label == choice.label);
            view.push(own.remove(at.ok_or_else(|| differs(format!("it lacks the move `{}`", choice.label)))?));
        }
        own.first().map_or(Ok(view), |extra| Err(differs(format!("it allows the move `{}`", extra.label))))
    }
}

impl Record {
    /// Which agent won, 0 or 1.
    pub fn winner(&self) -> Option<usize> {
        self.winning_player().map(|player| self.first ^ player.index())
    }

    pub fn winning_player(&self) -> Option<Player> {
        Assessment::exact(Worth::number(self.ending.value())).winner()
    }
}

fn rewind(walk: &mut Walk) {
    while walk.undo().is_some() {}
}

/// A `usize` would be drawn differently on a machine of 32 bits.
fn pick(random: &mut Rng, among: usize) -> usize {
    random.u64(..among as u64) as usize
}
