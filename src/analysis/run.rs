//! One search among many, of a puzzle or of a game.

use super::games::{Solver, solve_by_textbook};
use super::{Finding, Halt, Request, Walk};
use crate::compile::Program;
use crate::game::{self, Player, Verdict, textbook};
use crate::limits::Limit;
use crate::search::{Control, Statistics};
use std::time::{Duration, Instant};

/// How to search.
#[derive(Debug, Clone)]
pub enum Method {
    Puzzle(Request),
    Game(GameMethod),
}

#[derive(Debug, Clone, Copy)]
pub struct GameMethod {
    /// `None` is the engine's own search.
    pub algorithm: Option<textbook::Algorithm>,
    pub depth: Option<usize>,
    /// By position among the game's evaluations.
    pub evaluation: Option<usize>,
}

#[derive(Debug, Clone)]
pub enum Run {
    Puzzle(Finding),
    Game(GameRun),
}

#[derive(Debug, Clone)]
pub struct GameRun {
    pub method: GameMethod,
    /// Who moves first.
    pub turn: Player,
    pub verdict: Result<Verdict, Limit>,
    pub positions: u64,
    pub time: Duration,
}

impl Method {
    /// Searches from the start. A limit is part of the run; a fault is a [`Halt`].
    pub fn run(&self, program: &Program, control: &Control) -> Result<Run, Halt> {
        match self {
            Method::Puzzle(request) => super::solve(program, request, control).map(Run::Puzzle),
            Method::Game(method) => method.run(program, control).map(Run::Game),
        }
    }
}

impl GameMethod {
    fn run(self, program: &Program, control: &Control) -> Result<GameRun, Halt> {
        let GameMethod { algorithm, depth, evaluation } = self;
        let (began, walk, mut solver) = (Instant::now(), Walk::new(program), Solver::new(program, evaluation));
        control.progress.publish(Statistics::default());
        let result = match algorithm {
            Some(algorithm) => {
                let request = textbook::Request { algorithm, depth, every_move: false };
                solve_by_textbook(&walk, request, evaluation, control, &mut textbook::Unobserved)
            }
            None => solver.solve(&walk, game::Request { depth, ..game::Request::default() }, control),
        };
        let verdict = result.map(Ok).or_else(|halt| halt.into_limit().map(Err))?;
        let positions = verdict.as_ref().map_or_else(|_| control.progress.statistics().expanded, |it| it.positions);
        Ok(GameRun { method: self, turn: solver.turn(walk.state()), verdict, positions, time: began.elapsed() })
    }
}

impl Run {
    pub fn conclusion(&self) -> Conclusion {
        use super::Status::{Cut, Limit, Solved, Unsolvable};
        match self {
            Run::Puzzle(Finding { status: Solved, .. }) | Run::Game(GameRun { verdict: Ok(_), .. }) => {
                Conclusion::Answered
            }
            Run::Puzzle(Finding { status: Unsolvable, .. }) => Conclusion::Unsolvable,
            Run::Puzzle(Finding { status: Cut(_), .. }) => Conclusion::Undecided(None),
            &Run::Puzzle(Finding { status: Limit(limit), .. }) | &Run::Game(GameRun { verdict: Err(limit), .. }) => {
                Conclusion::Undecided(Some(limit))
            }
        }
    }

    /// The effective branching factor: that of the uniform tree which is as deep as the solution is long, and has as
    /// many nodes below its root as the search generated. In a game it is as deep as the search looked.
    pub fn branching_factor(&self) -> Option<f64> {
        let (nodes, depth) = match self {
            Run::Puzzle(finding) if self.conclusion() == Conclusion::Answered => {
                (finding.statistics.generated, finding.solution.as_ref()?.length())
            }
            Run::Game(GameRun { verdict: Ok(verdict), .. }) => (verdict.positions.saturating_sub(1), verdict.depth?),
            _ => return None,
        };
        (depth > 0).then(|| branching_factor(nodes as f64, depth as f64))
    }
}

/// What came of a run, or of an attempt at one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Conclusion {
    /// A solution, or a game's value or estimate.
    Answered,
    Unsolvable,
    /// By this limit, or else by a bound.
    Undecided(Option<Limit>),
    Mistake,
}

impl From<&Halt> for Conclusion {
    fn from(halt: &Halt) -> Conclusion {
        match halt {
            Halt::Mistakes(_) => Conclusion::Mistake,
            &Halt::Limit(limit) => Conclusion::Undecided(Some(limit)),
        }
    }
}

/// Solves `b + b² + … + b^depth = nodes` by bisection.
fn branching_factor(nodes: f64, depth: f64) -> f64 {
    let tree_size = |b: f64| if b == 1.0 { depth } else { b * (b.powf(depth) - 1.0) / (b - 1.0) };
    let (mut low, mut high) = (0.0, nodes);
    for _ in 0..100 {
        let middle = f64::midpoint(low, high);
        if tree_size(middle) < nodes { low = middle } else { high = middle }
    }
    high
}
