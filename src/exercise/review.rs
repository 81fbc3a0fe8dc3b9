//! Whether an exercise tells right answers from wrong ones.

use super::{Key, Mark, Mutant, Verdict, Work};
use crate::analysis::Halt;
use crate::load::Document;
use crate::search::Control;
use std::collections::BTreeSet;

/// The marks are one for each case.
#[derive(Debug)]
pub struct Review<'a> {
    pub key: &'a Key,
    pub reference: Vec<Mark>,
    pub starter: Option<Vec<Mark>>,
    /// There is none if no mutant was tried.
    pub mutation: Option<Mutation>,
    pub concerns: Vec<Concern>,
}

#[derive(Debug, Default)]
pub struct Mutation {
    pub caught: usize,
    /// They pass every case.
    pub survivors: Vec<Mutant>,
}

/// Something that does not stop an exercise from being graded, but makes it a worse one.
#[derive(Debug, Clone, PartialEq)]
pub enum Concern {
    /// A file that ignores the `param`s would pass every case.
    OneAnswerFitsAll,
    NoHiddenCase,
    NoVisibleCase,
    NoStatement,
    NoStarter,
    /// Only hidden cases set this `param`, and the starter does not have it.
    UnannouncedParam(String),
    /// Submissions need a `def` or a heuristic of this name, which neither the statement nor the starter mentions.
    UnannouncedName(String),
}

impl Review<'_> {
    pub fn reference_passes(&self) -> bool {
        self.reference.iter().all(Mark::passes)
    }

    pub fn starter_passes(&self) -> bool {
        self.starter.as_ref().is_some_and(|marks| marks.iter().all(Mark::passes))
    }

    pub fn is_sound(&self) -> bool {
        self.reference_passes() && !self.starter_passes()
    }
}

impl Mutation {
    /// The marks of each go up to its first failure. One that does not compile shows nothing, and is not counted.
    pub fn new(marked: impl IntoIterator<Item = (Mutant, Vec<Mark>)>) -> Mutation {
        let mut mutation = Mutation::default();
        for (mutant, marks) in marked {
            match marks.iter().find(|mark| !mark.passes()) {
                None => mutation.survivors.push(mutant),
                Some(mark) => mutation.caught += usize::from(mark.verdict != Verdict::CompileError),
            }
        }
        mutation
    }
}

impl Concern {
    /// Those that lie in the cases. `starter` is there if it can be parsed.
    pub fn about(
        key: &Key,
        reference: &Document,
        starter: Option<&Document>,
        control: &Control,
    ) -> Result<Vec<Concern>, Halt> {
        let cases = |hidden| key.cases.iter().map(|keyed| &keyed.case).filter(move |case| case.hidden == hidden);
        let mut concerns = Vec::new();
        concerns.extend(one_answer_fits_all(key, reference, control)?.then_some(Concern::OneAnswerFitsAll));
        concerns.extend(cases(true).next().is_none().then_some(Concern::NoHiddenCase));
        concerns.extend(cases(false).next().is_none().then_some(Concern::NoVisibleCase));
        let given = starter.map(Document::params).unwrap_or_default();
        let is_announced = |name: &str| {
            given.iter().any(|param| *param.text == *name) || cases(false).any(|case| case.set.contains_key(name))
        };
        let secret: BTreeSet<_> =
            cases(true).flat_map(|case| case.set.keys()).filter(|name| !is_announced(name)).collect();
        concerns.extend(secret.into_iter().cloned().map(Concern::UnannouncedParam));
        Ok(concerns)
    }

    /// Those that lie in what students are given.
    pub fn about_handout(key: &Key, statement: Option<&str>, starter: Option<&Work>) -> Vec<Concern> {
        let starter_texts = starter.into_iter().flat_map(|work| work.files.values().flatten().map(String::as_str));
        let texts: Vec<_> = statement.into_iter().chain(starter_texts).collect();
        let needed = key.rubric.observe.iter().chain(&key.rubric.heuristic);
        let unannounced = needed.filter(|name| !texts.iter().any(|text| text.contains(*name)));
        let missing = [(statement.is_none(), Concern::NoStatement), (starter.is_none(), Concern::NoStarter)];
        let missing = missing.into_iter().filter_map(|(is_missing, concern)| is_missing.then_some(concern));
        missing.chain(unannounced.cloned().map(Concern::UnannouncedName)).collect()
    }
}

/// Holds the reference, as the first case sets it up, to all the other cases.
fn one_answer_fits_all(key: &Key, reference: &Document, control: &Control) -> Result<bool, Halt> {
    let Some((first, rest)) = key.cases.split_first() else { return Ok(false) };
    let frozen = key.rubric.subject(reference, &first.case, &control.limits)?;
    for keyed in rest {
        if keyed.expected.difference(&frozen, control)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}
