//! Making arrays and maps.

use super::traversal::Traversal;
use super::{Chore, Flow, Lowered, Lowerer, Sequence, Stop};
use crate::check::tree::{Binder, Binders, Entry, Expr};
use crate::compile::terms::{Candidate, Set, Term};
use crate::model::graph::Scalar;
use crate::source::{Diagnostic, Span};

#[derive(Default)]
struct MapEntries {
    keys: Vec<Term>,
    values: Vec<Term>,
    spans: Vec<Span>,
}

impl Lowerer {
    pub(super) fn array_of(&mut self, item: &Expr, binders: &[Binder], filter: Option<&Expr>) -> Lowered<Term> {
        let Some((binder, rest)) = binders.split_first() else { return self.lower(item) };
        let span = binder.source.span;
        let source = self.lower(&binder.source).and_then(|source| self.present(source, span, "be gone through"))?;
        let (keys, is_set) = match &source {
            Term::Set(set) => (set.clone(), true),
            Term::Pick(_) if !source.is_array() => return Err(Stop::Varies(span)),
            _ => (self.keys(&source, span)?, false),
        };
        let thinning = filter.filter(|_| rest.is_empty());
        if thinning.is_none() {
            self.hold(keys.len() as u64, span)?;
        }
        let (mut kept, mut items) =
            (Vec::new(), Vec::with_capacity(if thinning.is_none() { keys.len() as usize } else { 0 }));
        let count = Scalar::Const(keys.len());
        let sequence =
            if is_set { Sequence::Set(keys.clone()) } else { Sequence::Elements { collection: source, count } };
        let mut element_of = |this: &mut Self, member: Term| {
            this.bind(&binder.pattern, member, span)?;
            let present = thinning.map_or(Ok(Scalar::TRUE), |filter| this.condition(filter))?;
            let term = match rest {
                _ if present == Scalar::FALSE => Term::None,
                [] => this.lower_lazily(item)?,
                _ => crate::limits::with_stack(|| this.defer(|this| this.array_of(item, rest, filter)))?,
            };
            Ok(Candidate { present, term })
        };
        let mut traversal = match rest {
            [] => self.traversal(&sequence, span, &mut element_of)?,
            _ => Traversal::one_by_one(&sequence, span),
        };
        for position in 0..keys.len() {
            let held = self.budget.values;
            let Candidate { present, term: element } = self.item_at(&mut traversal, position, &mut element_of)?;
            if let Some(filter) = thinning {
                match present {
                    Scalar::FALSE => continue,
                    Scalar::TRUE => kept.push(keys.get(position)),
                    _ => return Err(Stop::Varies(filter.span)),
                }
                self.hold(2, span)?;
            }
            self.spend_on(Chore::Operation, 1, span)?;
            self.hold_element(&element, held, span)?;
            items.push(element);
        }
        Ok(match thinning {
            None => Term::array(keys, items),
            Some(_) if !is_set && keys.is_list_keys() => Term::list(items),
            Some(_) => Term::array(Set::of_distinct(kept).into(), items),
        })
    }

    pub(super) fn map_literal(&mut self, entries: &[Entry]) -> Lowered<Term> {
        let mut map = MapEntries::default();
        entries.iter().try_for_each(|entry| self.add_entry(entry, &mut map))?;
        self.finish_map(map)
    }

    pub(super) fn map_of(&mut self, entry: &Entry, binders: &Binders) -> Lowered<Term> {
        let mut map = MapEntries::default();
        self.each_binding(
            &binders.binders,
            binders.filter.as_deref(),
            Scalar::TRUE,
            &mut |this, present| match present {
                Scalar::TRUE => this.add_entry(entry, &mut map).map(|()| Flow::Continue),
                _ => Err(Stop::Varies(entry.key.span)),
            },
        )?;
        self.finish_map(map)
    }

    fn add_entry(&mut self, entry: &Entry, map: &mut MapEntries) -> Lowered<()> {
        let key = self.lower(&entry.key)?;
        let value = self.held_element(entry.value.span, |this| this.lower_lazily(&entry.value))?;
        if !key.is_plain_constant() {
            return Err(Stop::Varies(entry.key.span));
        }
        self.hold_term(&key, entry.key.span)?;
        self.hold(1, entry.value.span)?;
        self.spend_on(Chore::Member, 2, entry.key.span)?;
        map.keys.push(key);
        map.values.push(value);
        map.spans.push(entry.key.span);
        Ok(())
    }

    fn finish_map(&mut self, map: MapEntries) -> Lowered<Term> {
        let keys = Set::of(map.keys.clone());
        let is_repeat = |&position: &usize| keys.position(&map.keys[position]) != Some(position as i64);
        if keys.len() < map.keys.len() as i64
            && let Some(repeat) = (0..map.keys.len()).find(is_repeat)
        {
            let message = format!("this map has the key {} twice", self.show(&map.keys[repeat]));
            return Err(Stop::error(Diagnostic::error(map.spans[repeat], message).help("give each key one value")));
        }
        Ok(Term::array(keys.into(), map.values))
    }
}
