//! Judges a plan.

use super::{Halt, Plan, Request, Walk, exceeds, falsified};
use crate::compile::Program;
use crate::search::{Control, Path};
use crate::source::Diagnostic;

#[derive(Debug, Clone)]
pub struct Verification {
    /// The moves that could be made.
    pub path: Path,
    pub judgement: Judgement,
}

#[derive(Debug, Clone)]
pub enum Judgement {
    /// It reaches a goal, and was proved cheapest if that was demanded.
    Valid { is_cheapest: bool },
    /// Every move of a game is legal. Unless the game goes on, this is its worth to the first player.
    Legal { outcome: Option<f64> },
    /// The move on this line of the plan cannot be made.
    Refused { line: usize, reason: Diagnostic },
    /// It does not end in a goal.
    Unfinished { reason: Diagnostic },
    /// It reaches a goal, but costs more than this.
    Dearer { cheapest: Path },
}

impl Verification {
    pub fn is_valid(&self) -> bool {
        matches!(self.judgement, Judgement::Valid { .. } | Judgement::Legal { .. })
    }
}

pub fn verify(program: &Program, plan: &Plan, demands_cheapest: bool, control: &Control) -> Result<Verification, Halt> {
    let mut walk = Walk::new(program);
    let judgement = match walk.follow(plan)? {
        Some(refusal) => Judgement::Refused { line: refusal.line, reason: refusal.reason },
        None if program.module().game.is_some() => Judgement::Legal { outcome: walk.outcome()? },
        None if !walk.is_goal()? => Judgement::Unfinished { reason: why_no_goal(&walk)? },
        None if !demands_cheapest => Judgement::Valid { is_cheapest: false },
        None => match super::solve(program, &Request::cheapest(), control)?.decided()? {
            Some(cheapest) if exceeds(walk.cost(), cheapest.cost()) => Judgement::Dearer { cheapest },
            _ => Judgement::Valid { is_cheapest: true },
        },
    };
    Ok(Verification { path: walk.path(), judgement })
}

fn why_no_goal(walk: &Walk) -> Result<Diagnostic, Halt> {
    let statement = match walk.labels() {
        [] => "the plan has no moves, and the goal does not hold at the start",
        _ => "the goal does not hold after the last move",
    };
    let Some(goal) = &walk.program().module().goal else { return Ok(Diagnostic::unplaced("the file has no `goal`")) };
    let reason = walk.program().why_not(goal, walk.state()).map_err(|failure| walk.halt(failure))?;
    Ok(match reason {
        Some(reason) => falsified(statement.to_owned(), goal.span, &reason),
        None => Diagnostic::error(goal.span, statement),
    })
}
