//! All that grading needs, without the reference: the format of a handout and of an autograder's data.

use super::compare::digest;
use super::{Behaviour, Case, Manifest, Rubric};
use crate::analysis::Halt;
use crate::limits::Limit;
use crate::load::Document;
use crate::search::Control;
use crate::source::Diagnostic;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

const FORMAT: &str = "puzzle-handout";
/// Raise it with any change to what is stored or to how observations are written, and go on reading the older ones.
const VERSION: u64 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Key {
    pub rubric: Rubric,
    /// Tells an untouched starter from a student's own file.
    starter_hash: Option<String>,
    /// How many hidden cases were left out.
    pub withheld: usize,
    pub cases: Vec<KeyedCase>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct KeyedCase {
    pub case: Case,
    pub expected: Behaviour,
}

#[derive(Serialize, Deserialize)]
struct Stored<K> {
    format: String,
    version: u64,
    exercise: K,
}

impl Key {
    /// Explores the reference in each case, within that case's time.
    pub fn new(
        manifest: &Manifest,
        reference: &Document,
        starter: Option<&str>,
        control: &Control,
    ) -> Result<Key, Halt> {
        let (rubric, mut cases) = (manifest.rubric.clone(), Vec::new());
        for (case, &span) in manifest.cases.iter().zip(&manifest.case_spans) {
            let mut own = control.clone();
            own.limits.deadline = control.limits.deadline.into_iter().chain(case.deadline()).min();
            let blame = |message: String, help: &str| {
                Halt::mistakes(&manifest.sources, vec![Diagnostic::error(span, message).help(help)])
            };
            let expected = rubric.subject(reference, case, &own.limits).and_then(|subject| {
                if subject.is_game() && case.demands.are_made() {
                    return Err(blame(
                        "this case makes demands of a heuristic".into(),
                        "a game has none; leave them out",
                    ));
                }
                Behaviour::of(&subject, rubric.by, &own)
            });
            let expected = expected.map_err(|halt| match halt {
                Halt::Limit(Limit::Time) if control.limits.poll().is_ok() => blame(
                    format!("the reference itself runs out of time in the case \"{}\"", case.name),
                    "raise the time limit, or make the case smaller",
                ),
                halt => in_case(halt, case),
            })?;
            cases.push(KeyedCase { case: case.clone(), expected });
        }
        Ok(Key { rubric, starter_hash: starter.map(digest), withheld: 0, cases })
    }

    /// What students may have.
    pub fn without_hidden_cases(&self) -> Key {
        let cases: Vec<_> = self.cases.iter().filter(|keyed| !keyed.case.hidden).cloned().collect();
        let withheld = self.cases.len() - cases.len();
        Key { rubric: self.rubric.clone(), starter_hash: self.starter_hash.clone(), withheld, cases }
    }

    pub fn is_starter(&self, text: &str) -> bool {
        self.starter_hash.as_ref().is_some_and(|hash| *hash == digest(text))
    }

    pub fn max_score(&self) -> f64 {
        self.cases.iter().map(|keyed| keyed.case.points).sum()
    }

    pub fn to_json(&self) -> String {
        let stored = Stored { format: FORMAT.to_owned(), version: VERSION, exercise: self };
        serde_json::to_string(&stored).expect("a key is plain data") + "\n"
    }

    /// Messages call the text `name`.
    pub fn from_json(name: &str, text: &str) -> Result<Key, Halt> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u64,
        }
        let damaged = |cause: &dyn std::fmt::Display| {
            Halt::usage(format!("`{name}` is not a whole handout: {cause}"), "download it again, and do not edit it")
        };
        let header: Header = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        if header.format != FORMAT {
            return Err(damaged(&"it is in another format"));
        }
        if header.version > VERSION {
            let message = format!(
                "`{name}` is a handout of version {}, and this `puzzle` reads up to version {VERSION}",
                header.version
            );
            return Err(Halt::usage(message, "install a newer `puzzle`"));
        }
        let key: Key = serde_json::from_str::<Stored<Key>>(text).map_err(|error| damaged(&error))?.exercise;
        let Rubric { by, observe, .. } = &key.rubric;
        if by.observes() != observe.is_some() || !key.cases.iter().all(|keyed| keyed.expected.serves(*by)) {
            return Err(damaged(&"its parts do not fit together"));
        }
        if key.cases.is_empty() {
            let help = "all its cases are hidden, so only the instructor can grade it";
            return Err(Halt::usage(format!("`{name}` has no case to try"), help));
        }
        Ok(key)
    }
}

impl Case {
    /// If its time starts now.
    pub fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(Duration::from_millis(self.milliseconds))
    }
}

fn in_case(mut halt: Halt, case: &Case) -> Halt {
    if let Halt::Mistakes(mistakes) = &mut halt {
        for error in &mut mistakes.diagnostics {
            error.message += &format!(" (in the case \"{}\")", case.name);
        }
    }
    halt
}
