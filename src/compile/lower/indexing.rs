//! Keys and elements of arrays and strings, and choices among them.

use super::{Alternatives, Lowered, Lowerer, Stop};
use crate::check::tree::Expr;
use crate::compile::terms::{Kind, Pick, Place, Set, Term};
use crate::model::graph::Scalar;
use crate::source::{Diagnostic, Span};
use std::rc::Rc;

/// An array seen under the keys of another.
pub(in crate::compile) struct Alignment {
    array: Term,
    /// The wanted keys and the array's own, where their orders differ.
    reorder: Option<[Rc<Set>; 2]>,
}

impl Lowerer {
    pub(super) fn index_expr(&mut self, array: &Expr, key: &Expr, span: Span) -> Lowered<Term> {
        let (collection, key) = (self.lower(array)?, self.lower(key)?);
        self.index(collection, &key, array.span, span)
    }

    pub(super) fn path(&mut self, array: &Expr, keys: &Expr, span: Span) -> Lowered<Term> {
        let (collection, tuple) = (self.lower(array)?, self.lower(keys)?);
        let keys = self.parts(tuple, keys.span)?;
        keys.iter().try_fold(collection, |collection, key| self.index(collection, key, array.span, span))
    }

    fn index(&mut self, collection: Term, key: &Term, name: Span, span: Span) -> Lowered<Term> {
        let element = match &collection {
            Term::Array(array) => {
                let position = self.position_of(&array.keys, key, name, span)?;
                array.items.at(&mut self.graph, position)
            }
            Term::Tuple(parts) => match *key {
                Term::Scalar(_, Scalar::Const(part)) if (1..=parts.len() as i64).contains(&part) => {
                    parts[part as usize - 1].clone()
                }
                _ => self.index(Term::list(parts.to_vec()), key, name, span)?,
            },
            Term::None | Term::Maybe(_) => {
                let present = self.present(collection, name, "be indexed")?;
                self.index(present, key, name, span)?
            }
            Term::Pick(pick)
                if self.common_keys(pick).is_none()
                    && let Some(joined) = pick.options.joined(&mut self.graph) =>
            {
                let pair = Term::Tuple([Term::Scalar(Kind::Int, pick.position), key.clone()].into());
                let position = self.position_of(joined.pairs(), &pair, name, span)?;
                joined.items.at(&mut self.graph, position)
            }
            _ if self.has_varying_keys(&collection) => {
                self.by_case(&collection, span, &mut |this, option| this.index(option, key, name, span))?
            }
            _ => {
                let keys = self.keys(&collection, name)?;
                let position = self.position_of(&keys, key, name, span)?;
                self.element(&collection, position, span)?
            }
        };
        self.force(element)
    }

    /// Where `key` stands among the `keys` of the array written at `name`, with a fault where it is not among them.
    pub fn position_of(&mut self, keys: &Set, key: &Term, name: Span, span: Span) -> Lowered<Scalar> {
        let Place { found, position } = keys.locate(&mut self.graph, key);
        self.ensure(found, |this| {
            let help = match (keys.is_list_keys(), *key == Term::int(0)) {
                (true, true) => "lists and strings are numbered from 1",
                (true, false) => {
                    "test the index first: conditions and `require`s are evaluated in order; \
                     a list is numbered from 1 without gaps, also after a `where`"
                }
                _ => "test the index first: conditions and `require`s are evaluated in order",
            };
            let (key, name, keys) = (this.show(key), this.quote(name), this.show_set(keys));
            Diagnostic::error(span, format!("index {key} is outside `{name}`, whose keys are {keys}")).help(help)
        })?;
        Ok(position)
    }

    pub(super) fn has_varying_keys(&mut self, collection: &Term) -> bool {
        match collection {
            Term::Pick(pick) => self.common_keys(pick).is_none(),
            _ => matches!(collection, Term::Scalar(Kind::Text, Scalar::Node(_))),
        }
    }

    fn common_keys(&mut self, pick: &Pick) -> Option<Rc<Set>> {
        pick.options.joined(&mut self.graph).and_then(|joined| joined.common_keys.clone())
    }

    /// The keys of an array or a string.
    pub fn keys(&mut self, collection: &Term, span: Span) -> Lowered<Rc<Set>> {
        match collection {
            Term::Array(array) => Ok(array.keys.clone()),
            Term::Stored(stored) => Ok(stored.keys().clone()),
            &Term::Scalar(Kind::Text, Scalar::Const(text)) => {
                let characters = self.strings.characters(text);
                self.keys(&characters, span)
            }
            Term::Pick(pick) if let Some(keys) = self.common_keys(pick) => Ok(keys),
            Term::Pick(_) | Term::Scalar(Kind::Text, _) => {
                let Cases { options, .. } = self.cases(collection, span)?;
                let keys = options.iter().map(|option| self.keys(option, span)).collect::<Lowered<Vec<_>>>()?;
                keys.iter().all(|other| other.is_identical(&keys[0])).then(|| keys[0].clone()).ok_or(Stop::Varies(span))
            }
            Term::VaryingSet(_) => Err(Stop::Varies(span)),
            _ => Err(self.unexpected(span, "an array")),
        }
    }

    /// The element at `position` among the [`keys`](Self::keys), not yet forced.
    pub fn element(&mut self, collection: &Term, position: Scalar, span: Span) -> Lowered<Term> {
        match collection {
            Term::Array(array) if array.items.is_empty() => Ok(Term::None),
            Term::Array(array) => Ok(array.items.at(&mut self.graph, position)),
            Term::Stored(stored) => Ok(self.stored_element(stored, position)),
            &Term::Scalar(Kind::Text, Scalar::Const(text)) => {
                let characters = self.strings.characters(text);
                self.element(&characters, position, span)
            }
            Term::Pick(pick) if let Some(joined) = pick.options.joined(&mut self.graph) => {
                let start = match &joined.common_keys {
                    Some(keys) => self.graph.scale(pick.position, keys.len()),
                    None => self.graph.lookup(joined.starts, 0, pick.position),
                };
                let position = self.graph.add(start, position);
                Ok(joined.items.at(&mut self.graph, position))
            }
            _ => self.defer(|this| {
                this.by_case(collection, span, &mut |this, option| {
                    this.element(&option, position, span).and_then(|it| this.force(it))
                })
            }),
        }
    }

    /// Every element, not yet forced.
    pub fn elements(&mut self, collection: &Term, span: Span) -> Lowered<Vec<Term>> {
        let count = self.keys(collection, span)?.len();
        self.spend(count as u64, span)?;
        (0..count).map(|position| self.element(collection, Scalar::Const(position), span)).collect()
    }

    /// Pairs `array` with `keys`: key by key if it has the same ones, else by position if either is a list.
    pub fn align(&mut self, keys: &Rc<Set>, array: &Term, span: Span) -> Lowered<Alignment> {
        let own = match self.keys(array, span) {
            Err(Stop::Varies(_)) if array.is_array() => {
                let array = self.by_case(array, span, &mut |this, option| this.under_keys(keys, &option, span))?;
                return Ok(Alignment { array, reorder: None });
            }
            own => own?,
        };
        let reorder = if keys.is_identical(&own) {
            None
        } else if keys.is_equal(&own) {
            Some([keys.clone(), own])
        } else if keys.len() == own.len() && (keys.is_list_keys() || own.is_list_keys()) {
            None
        } else {
            let (one, other) = (self.show_set(keys), self.show_set(&own));
            let (message, help) = match keys.len() == own.len() {
                true => (
                    format!("these arrays have different keys: one has {one}, and the other {other}"),
                    "give both the same keys, or make one a list with `values(…)`".to_owned(),
                ),
                false => (
                    format!("an array of length {} stands where one of length {} is needed", own.len(), keys.len()),
                    format!("it needs one element for each of the keys {one}"),
                ),
            };
            return Err(Stop::error(Diagnostic::error(span, message).help(help)));
        };
        Ok(Alignment { array: array.clone(), reorder })
    }

    /// A copy of `array` with the `keys` that it is [aligned](Self::align) to.
    fn under_keys(&mut self, keys: &Rc<Set>, array: &Term, span: Span) -> Lowered<Term> {
        let alignment = self.align(keys, array, span)?;
        self.hold(keys.len() as u64, span)?;
        let element = |position| self.defer(|this| this.aligned_element(&alignment, Scalar::Const(position), span));
        Ok(Term::array(keys.clone(), (0..keys.len()).map(element).collect::<Lowered<_>>()?))
    }

    /// The element, forced, that goes with the wanted key at `position`.
    pub fn aligned_element(&mut self, alignment: &Alignment, mut position: Scalar, span: Span) -> Lowered<Term> {
        if let Some([wanted, own]) = &alignment.reorder {
            let key = wanted.at(&mut self.graph, position);
            position = own.locate(&mut self.graph, &key).position;
        }
        let element = self.element(&alignment.array, position, span)?;
        self.force(element)
    }

    /// Applies `work` to each set, array or string that a varying one can be, and chooses among the results.
    pub(super) fn by_case(
        &mut self,
        varying: &Term,
        span: Span,
        work: &mut dyn FnMut(&mut Self, Term) -> Lowered<Term>,
    ) -> Lowered<Term> {
        let Cases { options, position } = self.cases(varying, span)?;
        let mut alternatives = Alternatives::default();
        let results = options.into_iter().map(|option| self.defer(|this| alternatives.case(work(this, option))));
        let results = results.collect::<Lowered<_>>()?;
        alternatives.conclude()?;
        self.choose(results, position)
    }

    pub(super) fn test_by_case(
        &mut self,
        varying: &Term,
        span: Span,
        test: &mut dyn FnMut(&mut Self, Term) -> Lowered<Scalar>,
    ) -> Lowered<Scalar> {
        let result = self.by_case(varying, span, &mut |this, option| test(this, option).map(Term::bool))?;
        Ok(self.scalar_of(result, span, "be a condition")?.1)
    }

    pub(super) fn cases(&mut self, varying: &Term, span: Span) -> Lowered<Cases> {
        let cases = match varying {
            Term::Pick(pick) => Cases { options: pick.options.terms.clone(), position: pick.position },
            &Term::Scalar(kind, scalar) => {
                let values = self.graph.possible_values(scalar).ok_or(Stop::Varies(span))?;
                let finder = self.graph.finder(&values);
                let options = values.into_iter().map(|value| Term::Scalar(kind, Scalar::Const(value))).collect();
                Cases { options, position: self.graph.find(finder, scalar) }
            }
            _ => return Err(self.unexpected(span, "a set, an array or a string")),
        };
        self.spend(cases.options.len() as u64, span)?;
        Ok(cases)
    }
}

/// What a varying term can be, and which it is.
pub(super) struct Cases {
    pub options: Vec<Term>,
    pub position: Scalar,
}
