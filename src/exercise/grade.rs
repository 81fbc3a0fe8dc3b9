//! From the marks of the cases to a verdict, a rank and the mistakes that a class shares.

use super::{Author, Key, Setback};
use crate::analysis::Halt;
use crate::limits::Limit;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// What students may be told: of a hidden case it holds only the verdict.
#[derive(Debug)]
pub struct Gradebook<'a> {
    pub key: &'a Key,
    /// The best first, and then by name.
    pub grades: Vec<Grade>,
}

#[derive(Debug)]
pub struct Grade {
    pub author: Author,
    /// From 1; equal scores share one.
    pub rank: usize,
    pub verdict: Verdict,
    pub score: f64,
    /// One for each case.
    pub marks: Vec<Mark>,
}

/// How one submission did in one case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub verdict: Verdict,
    /// The mistake in a clause that others who made it share.
    pub gist: Option<String>,
    /// Plain text, for a font of fixed width.
    pub feedback: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    Accepted,
    /// Never that of one case.
    Partial,
    WrongAnswer,
    CompileError,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
}

/// One that is the first of some submissions.
#[derive(Debug)]
pub struct Mistake<'a> {
    pub gist: String,
    pub authors: Vec<&'a Author>,
}

impl<'a> Gradebook<'a> {
    pub fn new(key: &'a Key, marked: impl IntoIterator<Item = (Author, Vec<Mark>)>) -> Gradebook<'a> {
        let mut grades: Vec<_> = marked.into_iter().map(|(author, marks)| Grade::new(key, author, marks)).collect();
        grades.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.author.name.cmp(&b.author.name)));
        let mut rank = 1;
        for equals in grades.chunk_by_mut(|a, b| a.score == b.score) {
            equals.iter_mut().for_each(|grade| grade.rank = rank);
            rank += equals.len();
        }
        Gradebook { key, grades }
    }

    /// The commonest first.
    pub fn mistakes(&self) -> Vec<Mistake<'_>> {
        let mut authors: BTreeMap<String, Vec<&Author>> = BTreeMap::new();
        for grade in &self.grades {
            if let Some(gist) = grade.first_mistake() {
                authors.entry(gist).or_default().push(&grade.author);
            }
        }
        let mut mistakes: Vec<_> = authors.into_iter().map(|(gist, authors)| Mistake { gist, authors }).collect();
        mistakes.sort_by_key(|mistake| Reverse(mistake.authors.len()));
        mistakes
    }
}

impl Grade {
    fn new(key: &Key, author: Author, mut marks: Vec<Mark>) -> Grade {
        let mut score = 0.0;
        for (mark, keyed) in marks.iter_mut().zip(&key.cases) {
            score += mark.share_of(keyed.case.points);
            if keyed.case.hidden {
                *mark = Mark::bare(mark.verdict);
            }
        }
        // Sums of decimal points are not exact, and must neither split a rank nor miss the threshold.
        let score = (score * 1e9).round() / 1e9;
        let is_enough = score > 0.0 && 100.0 * score + 1e-6 >= key.rubric.partial_percent * key.max_score();
        let verdict = match marks.iter().find(|mark| !mark.passes()) {
            None => Verdict::Accepted,
            Some(_) if is_enough => Verdict::Partial,
            Some(first) => first.verdict,
        };
        Grade { author, rank: 0, verdict, score, marks }
    }

    /// The first that there is something to say about.
    pub fn first_mistake(&self) -> Option<String> {
        let hidden =
            || Some(format!("{} in a hidden case", self.marks.iter().find(|mark| !mark.passes())?.verdict.name()));
        self.marks.iter().find_map(|mark| mark.gist.clone()).or_else(hidden)
    }
}

impl Mark {
    pub fn bare(verdict: Verdict) -> Mark {
        Mark { verdict, gist: None, feedback: None }
    }

    pub fn passes(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn share_of(&self, points: f64) -> f64 {
        if self.passes() { points } else { 0.0 }
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Accepted => "accepted",
            Verdict::Partial => "partial",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::CompileError => "compile-error",
            Verdict::RuntimeError => "runtime-error",
            Verdict::TimeLimit => "time-limit",
            Verdict::MemoryLimit => "memory-limit",
        }
    }

    pub fn is_limit(self) -> bool {
        matches!(self, Verdict::TimeLimit | Verdict::MemoryLimit)
    }
}

impl From<&Setback> for Verdict {
    fn from(setback: &Setback) -> Verdict {
        match setback {
            Setback::Wrong(_) => Verdict::WrongAnswer,
            Setback::Compiling(Halt::Mistakes(_)) => Verdict::CompileError,
            Setback::Running(Halt::Mistakes(_)) => Verdict::RuntimeError,
            Setback::Compiling(Halt::Limit(limit)) | Setback::Running(Halt::Limit(limit)) => match limit {
                Limit::Memory => Verdict::MemoryLimit,
                Limit::Time | Limit::Nodes | Limit::Interrupt => Verdict::TimeLimit,
            },
        }
    }
}
