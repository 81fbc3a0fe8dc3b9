//! Finds the computer's moves, and the hints.

use crate::analysis::games::{Solver, Strength};
use crate::analysis::{self, Choice, Halt, Request, Status, Walk};
use crate::cli::Session;
use crate::compile::Program;
use crate::game::Player;
use crate::render::text::counted;
use crate::render::{self, games};
use crate::search::{Control, Move};
use std::sync::atomic::Ordering;
use std::time::Instant;

pub struct Adviser<'a> {
    session: &'a Session,
    /// A puzzle has none.
    solver: Option<Solver>,
}

pub struct Advice {
    pub choice: Option<Choice>,
    /// What is known of the position, or why there is no move to offer.
    pub remark: String,
    /// Ctrl-C cut the thinking short.
    pub was_interrupted: bool,
}

impl<'a> Adviser<'a> {
    pub fn new(program: &Program, evaluation: Option<usize>, session: &'a Session) -> Adviser<'a> {
        Adviser { session, solver: program.module().game.as_ref().map(|_| Solver::new(program, evaluation)) }
    }

    /// `None` in a puzzle.
    pub fn turn(&self, state: &[u64]) -> Option<Player> {
        self.solver.as_ref().map(|solver| solver.turn(state))
    }

    pub fn advise(&mut self, walk: &mut Walk, strength: Strength) -> Result<Advice, Halt> {
        let control = self.session.control_for_one_run();
        self.session.set_activity("thinking");
        self.session.show_progress(true);
        let thought = match &mut self.solver {
            Some(solver) => in_game(solver, walk, strength, &control),
            None => in_puzzle(walk, strength, control),
        };
        self.session.show_progress(false);
        let was_interrupted = self.session.control.limits.interrupt.swap(false, Ordering::Relaxed);
        let Thought { by, remark } = thought?;
        Ok(Advice { choice: walk.choices()?.into_iter().find(|choice| Some(choice.by) == by), remark, was_interrupted })
    }
}

struct Thought {
    by: Option<Move>,
    remark: String,
}

fn in_game(solver: &mut Solver, walk: &Walk, strength: Strength, control: &Control) -> Result<Thought, Halt> {
    let Some(verdict) = solver.think(walk, strength, control)? else {
        return Ok(Thought { by: None, remark: "the search was cut short".to_owned() });
    };
    let mut remark = games::assessment(walk.program().module(), verdict.assessment);
    match verdict.depth {
        Some(depth) if !verdict.assessment.is_exact => remark += &format!(", looking {} ahead", counted(depth, "move")),
        _ => remark += ", with best play",
    }
    Ok(Thought { by: verdict.best_move(), remark })
}

fn in_puzzle(walk: &Walk, strength: Strength, mut control: Control) -> Result<Thought, Halt> {
    let program = walk.program();
    if program.module().goal.is_none() {
        return Ok(Thought { by: None, remark: "the file has no `goal`".to_owned() });
    }
    if let Strength::Time(time) = strength {
        control.limits.deadline = Instant::now().checked_add(time);
    }
    let finding = analysis::solve_from(walk, &Request::of(program.module()), &control)?;
    let remark = match (&finding.solution, finding.status) {
        (Some(path), _) => format!("it leads to a goal in {}", counted(path.length(), "move")),
        (None, Status::Limit(limit)) => render::halt::limit_reached(limit).to_owned(),
        (None, _) if walk.labels().is_empty() => "the puzzle has no solution".to_owned(),
        (None, _) => "no goal can be reached from here; `undo` takes a move back".to_owned(),
    };
    Ok(Thought { by: finding.solution.and_then(|path| path.moves().first().copied()), remark })
}
