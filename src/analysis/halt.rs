//! Why a piece of work gave no result.

use super::Snapshot;
use super::labels::labels_up_to;
use crate::compile::{Activity, Failure, Program};
use crate::kernel::Guidance;
use crate::limits::Limit;
use crate::load::Rejection;
use crate::search::{Path, Question, Stop};
use crate::source::{Diagnostic, Severity, Sources};

/// It holds all that is needed to report it, and can go to another thread.
#[derive(Debug, Clone)]
pub enum Halt {
    Mistakes(Box<Mistakes>),
    Limit(Limit),
}

/// Errors in a file or in the call, or one fault.
#[derive(Debug, Clone)]
pub struct Mistakes {
    pub sources: Sources,
    /// There may be warnings among them.
    pub diagnostics: Vec<Diagnostic>,
    /// Only a fault that was met in a state has one.
    pub scene: Option<Scene>,
}

/// A state, and the labels of the moves that lead there from the start.
#[derive(Debug, Clone)]
pub struct Scene {
    pub moves: Vec<String>,
    pub state: Snapshot,
}

impl Halt {
    /// A mistake in the call, and how to mend it.
    pub fn usage(message: impl Into<String>, help: impl Into<String>) -> Halt {
        Diagnostic::unplaced(message).help(help).into()
    }

    pub fn mistakes(sources: &Sources, diagnostics: Vec<Diagnostic>) -> Halt {
        Halt::Mistakes(Box::new(Mistakes { sources: sources.clone(), diagnostics, scene: None }))
    }

    pub fn failure(sources: &Sources, failure: Failure) -> Halt {
        match failure {
            Failure::Mistakes(diagnostics) => Halt::mistakes(sources, diagnostics),
            Failure::Limit(limit) => Halt::Limit(limit),
        }
    }

    /// A failure in `state`, which the moves with these labels lead to.
    pub fn failure_at(program: &Program, failure: Failure, moves: Vec<String>, state: &[u64]) -> Halt {
        let mut halt = Halt::failure(program.sources(), failure);
        if let Halt::Mistakes(mistakes) = &mut halt {
            mistakes.scene = Some(Scene { moves, state: Snapshot::take_anyway(program, state) });
        }
        halt
    }

    /// A failure in the state that the first `steps` moves of `path` lead to.
    pub fn failure_on(program: &Program, failure: Failure, path: &Path, steps: usize) -> Halt {
        match labels_up_to(program, path, steps) {
            Ok(moves) => Halt::failure_at(program, failure, moves, path.state(steps)),
            Err(earlier) => earlier,
        }
    }

    /// Explains why a search ended, which began at the start and ran on a kernel made with `guidance`.
    pub fn stop(program: &Program, guidance: Guidance, stop: Stop) -> Halt {
        match stop {
            Stop::Limit(limit) => Halt::Limit(limit),
            Stop::CostOverflow => {
                Halt::usage("the cost of a path is too large to be represented", "scale the costs down")
            }
            Stop::Fault(site) => {
                let activity = match (site.question, guidance) {
                    (Question::Estimate, Guidance { heuristic: Some(index), .. }) => Activity::Heuristic(index),
                    (Question::Estimate, Guidance { evaluation: Some(index), .. }) => Activity::Evaluation(index),
                    (Question::Moves, _) => Activity::Expanding,
                    _ => Activity::Visiting,
                };
                let failure = program.explain_fault(site.path.last(), activity);
                Halt::failure_on(program, failure, &site.path, site.path.length())
            }
        }
    }

    /// For work that still has something to show after a limit, but not after a mistake.
    pub fn into_limit(self) -> Result<Limit, Halt> {
        match self {
            Halt::Limit(limit) => Ok(limit),
            mistakes => Err(mistakes),
        }
    }

    /// For a halt in work that began later than the start, after the moves with these labels.
    pub fn after(mut self, earlier: &[String]) -> Halt {
        if let Halt::Mistakes(mistakes) = &mut self
            && let Some(scene) = &mut mistakes.scene
        {
            scene.moves.splice(..0, earlier.iter().cloned());
        }
        self
    }
}

impl From<Rejection> for Halt {
    fn from(rejection: Rejection) -> Halt {
        Halt::mistakes(&rejection.sources, rejection.errors)
    }
}

impl Mistakes {
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Halt {
        Halt::Limit(limit)
    }
}

/// For a diagnostic that has no place in a file.
impl From<Diagnostic> for Halt {
    fn from(diagnostic: Diagnostic) -> Halt {
        Halt::mistakes(&Sources::default(), vec![diagnostic])
    }
}
