//! The level `answers`: the sets of observed goal states are equal.

use super::{Difference, Kind, Look, Objection, Unreached, in_growing_parts};
use crate::analysis::Halt;
use crate::exercise::Subject;
use crate::exercise::observation::{Form, abridged};
use crate::exercise::space::Space;
use crate::search::{Control, Cost, Real, StateId};
use crate::source::{Diagnostic, thousands};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;

/// Only hashes are kept, so that a handout does not give the answers away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    form: Form,
    hashes: BTreeSet<String>,
}

impl Answers {
    pub fn of<C: Cost>(space: &Space<C>) -> Result<Answers, Halt> {
        let first = space.graph.goals().next().map(|goal| space.observe(goal)).transpose()?;
        let form = first.as_ref().map(Form::of).unwrap_or_default();
        let hashes = space.graph.goals().map(|goal| Ok(digest(&form.write(&space.observe(goal)?))));
        Ok(Answers { hashes: hashes.collect::<Result<_, Halt>>()?, form })
    }

    /// An extra answer comes before a missing one, since there is a way to it in the subject's own terms.
    pub fn difference(&self, subject: &Subject, control: &Control) -> Result<Option<Difference>, Halt> {
        in_growing_parts::<Real>(subject, self.hashes.len(), control, |space| {
            let mut found = BTreeSet::new();
            for goal in space.graph.goals() {
                let answer = self.form.write(&space.observe(goal)?);
                match self.hashes.get(&digest(&answer)) {
                    Some(hash) => drop(found.insert(hash)),
                    None => return Ok(Look::Different(self.extra(&space, goal, &answer)?.into())),
                }
            }
            Ok(match space.graph.is_complete() {
                false => Look::NeedsMoreStates,
                true if found.len() == self.hashes.len() => Look::Same,
                true => Look::Different(self.missing(subject, &found).into()),
            })
        })
    }

    fn extra(&self, space: &Space<Real>, goal: StateId, answer: &str) -> Result<Difference, Halt> {
        let (subject, name) = (space.subject, space.subject.observed_name());
        let message = format!("a goal is reached that is not an answer: `{name}` is {}", abridged(answer));
        let (gist, span, help) = match subject.misfit(space.graph.state(goal), &self.form) {
            Some(help) => (format!("`{name}` has the wrong form"), Some(subject.observed_span()), help),
            None => (
                "a wrong answer is allowed".to_owned(),
                subject.program.module().goal.as_ref().map(|goal| goal.span),
                "find the rule that this state breaks; a `require`, a `constraint` or the goal must demand it".into(),
            ),
        };
        let reason = Diagnostic { span, ..Diagnostic::unplaced(message).help(help) };
        let scene = subject.scene(&space.graph.path_to(goal))?;
        Ok(Objection::new(subject, gist, reason, Some(scene)).of_kind(Kind::ExtraAnswer))
    }

    fn missing(&self, subject: &Subject, found: &BTreeSet<&String>) -> Difference {
        let message = match (found.len(), self.hashes.len()) {
            (_, 1) => "no goal is reached, but there is an answer".to_owned(),
            (0, all) => format!("no goal is reached, but there are {} answers", thousands(all)),
            (some, all) => format!("the goals give only {} of the {} answers", thousands(some), thousands(all)),
        };
        let reason = Diagnostic::unplaced(message).help("a `require`, a `constraint` or the goal demands too much");
        let unreached =
            Some(Unreached::Answers(self.hashes.iter().filter(|hash| !found.contains(hash)).cloned().collect()));
        Difference {
            unreached,
            ..Objection::new(subject, "an answer is missing", reason, None).of_kind(Kind::MissingAnswer)
        }
    }
}

/// SHA-256, in hexadecimal.
pub fn digest(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
