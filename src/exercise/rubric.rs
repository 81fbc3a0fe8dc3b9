//! What an exercise asks for, and what that is worth.

use super::{Level, Subject};
use crate::analysis::Halt;
use crate::limits::Limits;
use crate::load::{Document, Setting};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What holds for all the cases.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rubric {
    pub title: String,
    pub by: Level,
    /// There is one exactly if the level observes.
    pub observe: Option<String>,
    /// The name of the heuristic that the cases make demands of. Without one it is the file's first.
    pub heuristic: Option<String>,
    /// The share of the points that earns the verdict `partial`.
    pub partial_percent: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Case {
    pub name: String,
    /// The text for each `param`, as `--set` takes it.
    pub set: BTreeMap<String, String>,
    pub points: f64,
    pub hidden: bool,
    pub milliseconds: u64,
    pub bytes: u64,
    pub demands: Demands,
}

/// Of the submission's heuristic.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Demands {
    pub admissible: bool,
    pub consistent: bool,
    /// By A*.
    pub max_expanded: Option<u64>,
}

impl Rubric {
    /// Compiles a file as one case sets it up.
    pub fn subject(&self, document: &Document, case: &Case, limits: &Limits) -> Result<Subject, Halt> {
        let settings: Vec<_> = case.set.clone().into_iter().map(|(name, text)| Setting { name, text }).collect();
        Subject::new(document, &settings, self.observe.as_deref(), limits)
    }
}

impl Demands {
    pub fn are_made(self) -> bool {
        self != Demands::default()
    }
}
