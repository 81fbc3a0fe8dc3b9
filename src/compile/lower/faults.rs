//! Faults, and the laziness that decides whether they count.
//!
//! A fault that is certain travels as an `Err`. One that depends on the state is a condition in `Lowerer::faults`.
//! Whatever is evaluated only sometimes has its faults captured, and raised again under the condition for needing it.

use super::Lowerer;
use crate::compile::Question;
use crate::compile::terms::Term;
use crate::limits::Limit;
use crate::model::Checked;
use crate::model::graph::{Graph, Scalar};
use crate::source::{Diagnostic, Span};
use smallvec::SmallVec;
use std::rc::Rc;

pub(in crate::compile) type Lowered<T> = Result<T, Stop>;

#[derive(Debug)]
pub(in crate::compile) enum Stop {
    Fault(Rc<Fault>),
    /// A mistake, whether or not the expression is ever evaluated.
    Error(Box<Diagnostic>),
    TooLarge(Box<Diagnostic>),
    /// This must be a constant, and is not. If a loop's counter is to blame, the loop is written out instead.
    Varies(Span),
    Limit(Limit),
    /// A fact is needed that is not known yet.
    Question(Question),
}

#[derive(Debug, Clone)]
pub(in crate::compile) struct Fault {
    pub diagnostic: Diagnostic,
    /// The values that led to it have been added.
    pub is_described: bool,
}

/// A result with the condition under which it is a fault instead.
pub(in crate::compile) struct Captured<T> {
    pub result: Result<T, Rc<Fault>>,
    pub fault: Scalar,
}

/// Tests that are evaluated one after another, for as long as they hold.
#[derive(Debug, Clone, Default)]
pub(in crate::compile) struct Conjunction {
    tests: SmallVec<[Scalar; 4]>,
    has_failed: bool,
    /// What held when a fault first became possible.
    before_faults: Option<Scalar>,
}

/// Cases of which the state picks one. A mistake in one of them, such as a row of the wrong length, is a fault where
/// that case is picked. Only a mistake in all of them is an error.
#[derive(Default)]
pub(in crate::compile) struct Alternatives {
    first_mistake: Option<Box<Diagnostic>>,
    has_sound_case: bool,
}

impl Alternatives {
    /// The result of one case, with a fault in place of a mistake.
    pub fn case<T>(&mut self, result: Lowered<T>) -> Lowered<T> {
        let Err(Stop::Error(mistake)) = result else {
            self.has_sound_case = true;
            return result;
        };
        self.first_mistake.get_or_insert_with(|| mistake.clone());
        Err(Stop::fault(*mistake))
    }

    pub fn conclude(self) -> Lowered<()> {
        self.first_mistake.filter(|_| !self.has_sound_case).map_or(Ok(()), |mistake| Err(Stop::Error(mistake)))
    }
}

impl Stop {
    pub fn fault(diagnostic: Diagnostic) -> Stop {
        Stop::Fault(Fault { diagnostic, is_described: false }.into())
    }

    pub fn error(diagnostic: Diagnostic) -> Stop {
        Stop::Error(diagnostic.into())
    }
}

impl Lowerer {
    /// A fault wherever `holds` does not.
    #[inline]
    pub fn ensure(&mut self, holds: Scalar, describe: impl FnOnce(&mut Self) -> Diagnostic) -> Lowered<()> {
        if holds == Scalar::TRUE {
            return Ok(());
        }
        let fails = self.graph.not(holds);
        self.forbid(fails, describe)
    }

    /// A fault wherever `fails` holds.
    #[inline]
    pub fn forbid(&mut self, fails: Scalar, describe: impl FnOnce(&mut Self) -> Diagnostic) -> Lowered<()> {
        match fails {
            Scalar::TRUE => return Err(Stop::fault(describe(self))),
            _ => self.raise(fails),
        }
        Ok(())
    }

    #[inline]
    pub fn raise(&mut self, fault: Scalar) {
        if fault != Scalar::FALSE {
            self.faults.push(fault);
        }
    }

    /// Runs `work`, holding back its faults.
    #[inline]
    pub fn capture<T>(&mut self, work: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<Captured<T>> {
        let mark = self.faults.len();
        match work(self) {
            Ok(value) if self.faults.len() == mark => Ok(Captured { result: Ok(value), fault: Scalar::FALSE }),
            Ok(value) => Ok(Captured { result: Ok(value), fault: self.graph.any(self.faults.drain(mark..)) }),
            Err(stop) => {
                self.faults.truncate(mark);
                match stop {
                    Stop::Fault(fault) => Ok(Captured { result: Err(fault), fault: Scalar::TRUE }),
                    _ => Err(stop),
                }
            }
        }
    }

    /// Tries a way of lowering that may give up with [`Stop::Varies`], and then leaves no faults behind.
    pub fn unless_varying<T>(&mut self, work: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<Option<T>> {
        let mark = self.faults.len();
        match work(self) {
            Err(Stop::Varies(_)) => {
                self.faults.truncate(mark);
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    /// A scalar together with its faults.
    pub fn checked(&mut self, work: impl FnOnce(&mut Self) -> Lowered<Scalar>) -> Lowered<Checked> {
        let Captured { result, fault } = self.capture(work)?;
        Ok(Checked { value: result.unwrap_or(Scalar::ZERO), fault })
    }

    /// A term that keeps its faults to itself until it is [forced](Self::force).
    #[inline]
    pub fn defer(&mut self, work: impl FnOnce(&mut Self) -> Lowered<Term>) -> Lowered<Term> {
        let Captured { result, fault } = self.capture(work)?;
        Ok(result.map_or_else(Term::Faulty, |value| Term::risky(fault, value)))
    }

    #[inline(always)]
    pub fn force(&mut self, term: Term) -> Lowered<Term> {
        match term {
            Term::Faulty(fault) => Err(Stop::Fault(fault)),
            Term::Risky(risky) => {
                self.raise(risky.flag);
                Ok(risky.value.clone())
            }
            _ => Ok(term),
        }
    }

    /// Evaluates something that is needed only where `condition` holds. There is no result if it is never needed, or
    /// if it is a fault wherever it is.
    #[inline]
    pub fn when<T>(&mut self, condition: Scalar, work: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<Option<T>> {
        match condition {
            Scalar::TRUE => work(self).map(Some),
            Scalar::FALSE => Ok(None),
            _ => {
                let Captured { result, fault } = self.capture(work)?;
                let fault = self.graph.fault_when(condition, fault);
                self.raise(fault);
                Ok(result.ok())
            }
        }
    }

    /// The term's value, with a fault where it is `none`. `misuse` ends "which cannot …".
    #[inline(always)]
    pub fn present(&mut self, term: Term, span: Span, misuse: &str) -> Lowered<Term> {
        if matches!(term, Term::None | Term::Maybe(_)) { self.forbid_none(term, span, misuse) } else { Ok(term) }
    }

    fn forbid_none(&mut self, term: Term, span: Span, misuse: &str) -> Lowered<Term> {
        let (is_none, value) = term.optional();
        self.forbid(is_none, |this| {
            let text = this.quote(span);
            if text == "none" {
                return Diagnostic::error(span, format!("`none` cannot {misuse}"))
                    .help("it can only be stored, passed, and tested with `=`, `!=` and `in`");
            }
            Diagnostic::error(span, format!("`{text}` is `none`, which cannot {misuse}"))
                .help(format!("rule that out first, as in `{text} != none and …`"))
        })?;
        Ok(value.cloned().unwrap_or(Term::None))
    }
}

impl Conjunction {
    #[inline]
    pub fn add(&mut self, test: Scalar) {
        match test {
            Scalar::TRUE => {}
            Scalar::FALSE => self.has_failed = true,
            _ => self.tests.push(test),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Whether all the tests so far hold.
    #[inline]
    pub fn holds(&mut self, graph: &mut Graph) -> Scalar {
        if self.tests.len() > 1 && !self.has_failed {
            let all = graph.all(self.tests.drain(..));
            self.add(all);
        }
        if self.has_failed { Scalar::FALSE } else { self.tests.first().copied().unwrap_or(Scalar::TRUE) }
    }

    /// Tests that may be tried ahead of all the rest: where they fail, nothing is a fault.
    pub fn safe_part(&mut self, graph: &mut Graph) -> Scalar {
        self.before_faults.unwrap_or_else(|| self.holds(graph))
    }

    /// As [`Lowerer::when`], where the tests so far hold. Without a result the conjunction has failed.
    #[inline]
    pub fn then<T>(
        &mut self,
        lowerer: &mut Lowerer,
        work: impl FnOnce(&mut Lowerer) -> Lowered<T>,
    ) -> Lowered<Option<T>> {
        if self.has_failed {
            return Ok(None);
        }
        let Captured { result, fault } = lowerer.capture(work)?;
        if fault != Scalar::FALSE {
            let reached = self.holds(&mut lowerer.graph);
            let fault = lowerer.graph.fault_when(reached, fault);
            if fault != Scalar::FALSE {
                self.before_faults.get_or_insert(reached);
            }
            match result {
                Err(certain) if reached == Scalar::TRUE => return Err(Stop::Fault(certain)),
                Err(_) => self.has_failed = true,
                Ok(_) => {}
            }
            lowerer.raise(fault);
        }
        Ok(result.ok())
    }

    /// Evaluates one more test where those so far hold.
    #[inline]
    pub fn test(&mut self, lowerer: &mut Lowerer, work: impl FnOnce(&mut Lowerer) -> Lowered<Scalar>) -> Lowered<()> {
        if let Some(test) = self.then(lowerer, work)? {
            self.add(test);
        }
        Ok(())
    }
}
