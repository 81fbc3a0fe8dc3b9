//! Choosing among terms by a position that may vary. Long lists become tables, once.

use super::{Kind, Pick, Set, Term, as_real};
use crate::model::graph::{Graph, Range, Scalar, TableId};
use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;

/// The elements of an array, or the members of a set.
#[derive(Debug)]
pub(in crate::compile) struct Items {
    terms: Vec<Term>,
    column: OnceCell<Column>,
    is_constant: OnceCell<bool>,
}

/// The sets or arrays that a [`Pick`] chooses among.
#[derive(Debug)]
pub(in crate::compile) struct Options {
    pub terms: Vec<Term>,
    joined: OnceCell<Option<Joined>>,
}

/// Plain sets or arrays laid end to end.
#[derive(Debug)]
pub(in crate::compile) struct Joined {
    pub items: Rc<Items>,
    pub starts: TableId,
    pub lengths: TableId,
    /// The keys that all have, in one order.
    pub common_keys: Option<Rc<Set>>,
    keys: Vec<Rc<Set>>,
    pairs: OnceCell<Set>,
}

/// Terms of one type, taken apart into lists of scalars.
#[derive(Debug)]
enum Column {
    Same(Term),
    Scalars(Kind, Scalars),
    Tuple(Vec<Column>),
    Maybe(Scalars, Box<Column>),
    Risky(Scalars, Box<Column>),
    Compound(Rc<Options>),
}

#[derive(Debug)]
enum Scalars {
    Table(TableId),
    Nodes(Vec<Scalar>),
}

impl Items {
    pub fn new(terms: Vec<Term>) -> Items {
        Items { terms, column: OnceCell::new(), is_constant: OnceCell::new() }
    }

    /// The item at `position`, or the nearest. There is at least one.
    pub fn at(&self, graph: &mut Graph, position: Scalar) -> Term {
        match position {
            Scalar::Const(position) => self.terms[position.clamp(0, self.len() as i64 - 1) as usize].clone(),
            _ => self.column.get_or_init(|| Column::new(graph, &self.iter().collect::<Vec<_>>())).read(graph, position),
        }
    }

    pub fn is_constant(&self) -> bool {
        let is_constant = |term: &Term| match term {
            Term::Set(_) | Term::Faulty(_) => true,
            Term::Array(array) => array.items.is_constant(),
            _ => term.is_plain_constant(),
        };
        *self.is_constant.get_or_init(|| self.iter().all(is_constant))
    }
}

impl Deref for Items {
    type Target = [Term];

    fn deref(&self) -> &[Term] {
        &self.terms
    }
}

impl Options {
    /// Only plain arrays, and plain sets of a modest total size, can be joined.
    pub fn joined(&self, graph: &mut Graph) -> Option<&Joined> {
        self.joined.get_or_init(|| Joined::new(graph, &self.terms)).as_ref()
    }
}

impl Joined {
    const MOST_ITEMS: i64 = 1 << 24;

    fn new(graph: &mut Graph, options: &[Term]) -> Option<Joined> {
        let keys_of = |option: &Term| match option {
            Term::Array(array) => Some(array.keys.clone()),
            Term::Set(set) => Some(set.clone()),
            _ => None,
        };
        let keys: Vec<Rc<Set>> = options.iter().map(keys_of).collect::<Option<_>>()?;
        let lengths: Vec<i64> = keys.iter().map(|keys| keys.len()).collect();
        let total = lengths.iter().try_fold(0i64, |total, &length| total.checked_add(length));
        let total = total.filter(|total| (1..=Self::MOST_ITEMS).contains(total))?;
        let (mut items, mut starts) = (Vec::with_capacity(total as usize), Vec::new());
        for (option, keys) in options.iter().zip(&keys) {
            starts.push(items.len() as i64);
            match option {
                Term::Array(array) => items.extend_from_slice(&array.items),
                _ => items.extend(keys.iter()),
            }
        }
        Some(Joined {
            items: Items::new(items).into(),
            starts: graph.add_table(&starts),
            lengths: graph.add_table(&lengths),
            common_keys: keys.iter().all(|other| other.is_identical(&keys[0])).then(|| keys[0].clone()),
            keys,
            pairs: OnceCell::new(),
        })
    }

    /// The pairs of an option's position and one of its keys, in the order of `items`.
    pub fn pairs(&self) -> &Set {
        self.pairs.get_or_init(|| {
            let rows = (0..).zip(&self.keys);
            let pairs =
                rows.flat_map(|(row, keys)| keys.iter().map(move |key| Term::Tuple([Term::int(row), key].into())));
            Set::of_distinct(pairs.collect())
        })
    }
}

impl Column {
    fn new(graph: &mut Graph, terms: &[&Term]) -> Column {
        if terms.iter().all(|&term| term == terms[0]) {
            return Column::Same(terms[0].clone());
        }
        if terms.iter().any(|term| matches!(term, Term::Risky(_) | Term::Faulty(_))) {
            return Column::flagged(graph, terms, Column::Risky, |term| match term {
                Term::Faulty(_) => (Scalar::TRUE, None),
                Term::Risky(risky) => (risky.flag, Some(&risky.value)),
                _ => (Scalar::FALSE, Some(term)),
            });
        }
        if terms.iter().any(|term| matches!(term, Term::None | Term::Maybe(_))) {
            return Column::flagged(graph, terms, Column::Maybe, Term::optional);
        }
        match terms[0] {
            &Term::Scalar(kind, _) => {
                let has_real = terms.iter().any(|term| matches!(term, Term::Scalar(Kind::Real, _)));
                let word = |term: &&Term| match **term {
                    Term::Scalar(kind, number) if has_real => as_real(graph, kind, number),
                    Term::Scalar(_, scalar) => scalar,
                    _ => Scalar::ZERO,
                };
                let scalars = terms.iter().map(word).collect();
                Column::Scalars(if has_real { Kind::Real } else { kind }, Scalars::new(graph, scalars))
            }
            Term::Tuple(first) => {
                let part = |index: usize| -> Vec<&Term> {
                    terms.iter().map(|term| if let Term::Tuple(parts) = term { &parts[index] } else { *term }).collect()
                };
                Column::Tuple((0..first.len()).map(|index| Column::new(graph, &part(index))).collect())
            }
            _ => Column::Compound(
                Options { terms: terms.iter().copied().cloned().collect(), joined: OnceCell::new() }.into(),
            ),
        }
    }

    /// A term that has no value borrows another's, which its flag keeps from being seen.
    fn flagged(
        graph: &mut Graph,
        terms: &[&Term],
        wrap: fn(Scalars, Box<Column>) -> Column,
        split: fn(&Term) -> (Scalar, Option<&Term>),
    ) -> Column {
        let Some(stand_in) = terms.iter().find_map(|term| split(term).1) else { return Column::Same(terms[0].clone()) };
        let flags = terms.iter().map(|term| split(term).0).collect();
        let values: Vec<&Term> = terms.iter().map(|term| split(term).1.unwrap_or(stand_in)).collect();
        wrap(Scalars::new(graph, flags), Column::new(graph, &values).into())
    }

    fn read(&self, graph: &mut Graph, position: Scalar) -> Term {
        match self {
            Column::Same(term) => term.clone(),
            Column::Scalars(kind, scalars) => Term::Scalar(*kind, scalars.read(graph, position)),
            Column::Tuple(parts) => Term::Tuple(parts.iter().map(|part| part.read(graph, position)).collect()),
            Column::Maybe(flags, values) => Term::maybe(flags.read(graph, position), values.read(graph, position)),
            Column::Risky(flags, values) => Term::risky(flags.read(graph, position), values.read(graph, position)),
            Column::Compound(options) => match graph.clamp(position, Range::below(options.terms.len() as i64)) {
                Scalar::Const(position) => options.terms[position as usize].clone(),
                position => Term::Pick(Pick { options: options.clone(), position }.into()),
            },
        }
    }
}

impl Scalars {
    fn new(graph: &mut Graph, scalars: Vec<Scalar>) -> Scalars {
        match scalars.iter().map(|scalar| scalar.constant()).collect::<Option<Vec<i64>>>() {
            Some(entries) => Scalars::Table(graph.add_table(&entries)),
            None => Scalars::Nodes(scalars),
        }
    }

    fn read(&self, graph: &mut Graph, position: Scalar) -> Scalar {
        match self {
            &Scalars::Table(table) => graph.lookup(table, 0, position),
            Scalars::Nodes(options) => graph.switch(position, options),
        }
    }
}
