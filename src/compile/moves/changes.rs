//! What one stage does to each cell: effects are checked against each other, and turned into writes.

use crate::check::tree::{Arithmetic, Effect, EffectKind, Type, VariableId};
use crate::compile::lower::{Chore, Lowered, Lowerer, Operand};
use crate::compile::terms::{Kind, Set, Term};
use crate::model::Write;
use crate::model::graph::{Range, Scalar};
use crate::source::{Diagnostic, Span};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// In the order in which the cells are first named.
#[derive(Default)]
pub(super) struct Changes<'a> {
    pub cells: Vec<Change<'a>>,
    by_cell: FxHashMap<Scalar, usize>,
}

#[derive(Clone)]
pub(super) struct Change<'a> {
    pub cell: Scalar,
    pub base: Rc<Set>,
    /// The latest effect on the cell, which takes the blame.
    pub effect: &'a Effect,
    pub assigned: Option<Assigned>,
    pub added: Option<Added>,
}

#[derive(Clone)]
pub(super) struct Assigned {
    pub when: Scalar,
    pub value: Term,
    /// Where the right side of an assignment that runs names its own variable.
    pub builds_on_itself: Scalar,
}

#[derive(Clone)]
pub(super) struct Added {
    pub when: Scalar,
    /// Zero where nothing is added.
    pub amount: Term,
}

impl Changes<'_> {
    pub fn assigns(&self, variable: VariableId) -> impl Iterator<Item = Scalar> {
        let changes = self.cells.iter().filter(move |change| change.effect.variable == variable);
        changes.filter_map(|change| Some(change.assigned.as_ref()?.when))
    }
}

impl Lowerer {
    pub(super) fn change<'a>(
        &mut self,
        effect: &'a Effect,
        cell: Scalar,
        base: &Rc<Set>,
        value: Term,
        when: Scalar,
    ) -> Lowered<Change<'a>> {
        let mut change = Change { cell, base: base.clone(), effect, assigned: None, added: None };
        if effect.kind == EffectKind::Assign {
            change.assigned =
                Some(Assigned { when, value, builds_on_itself: self.graph.and(when, effect.names_target.into()) });
        } else {
            let sign = if effect.kind == EffectKind::Add { 1 } else { -1 };
            let amount = self.times(Scalar::Const(sign), value, effect.value.span)?;
            change.added = Some(Added { when, amount: self.times(when, amount, effect.value.span)? });
        }
        Ok(change)
    }

    pub(super) fn times(&mut self, factor: Scalar, amount: Term, span: Span) -> Lowered<Term> {
        self.arithmetic(
            Arithmetic::Multiply,
            Operand { term: Term::Scalar(Kind::Int, factor), span },
            Operand { term: amount, span },
        )
    }

    fn plus(&mut self, one: Term, other: Term, span: Span) -> Lowered<Term> {
        self.arithmetic(Arithmetic::Add, Operand { term: one, span }, Operand { term: other, span })
    }

    pub(super) fn record<'a>(&mut self, mut change: Change<'a>, changes: &mut Changes<'a>) -> Lowered<()> {
        self.spend_on(Chore::Effect, 1, change.effect.span)?;
        let position = *changes.by_cell.entry(change.cell).or_insert(changes.cells.len());
        let Some(earlier) = changes.cells.get_mut(position) else {
            self.hold(8, change.effect.span)?;
            changes.cells.push(change);
            return Ok(());
        };
        self.forbid_clash(earlier, &change, Scalar::TRUE)?;
        change.assigned = match (earlier.assigned.clone(), change.assigned) {
            (Some(one), Some(other)) => Some(Assigned {
                when: self.graph.or(one.when, other.when),
                value: self.choose(vec![one.value, other.value], other.when)?,
                builds_on_itself: self.graph.or(one.builds_on_itself, other.builds_on_itself),
            }),
            (one, other) => one.or(other),
        };
        change.added = match (earlier.added.clone(), change.added) {
            (Some(one), Some(other)) => Some(Added {
                when: self.graph.or(one.when, other.when),
                amount: self.plus(one.amount, other.amount, change.effect.span)?,
            }),
            (one, other) => one.or(other),
        };
        *earlier = change;
        Ok(())
    }

    /// The cells that a change may fall on, if any of them could stand in for its own.
    pub(super) fn reach(&self, change: &Change) -> Option<Range> {
        let (variable, cells) = (&self.variables[change.effect.variable.index()], self.graph.range(change.cell));
        let own = Range { low: variable.first_cell, high: variable.first_cell + variable.shape.cells() - 1 };
        (own.covers(cells) && variable.shape.is_regular()).then_some(cells)
    }

    /// The faults of two changes that fall on one cell where `same_cell` holds.
    pub(super) fn forbid_clash(&mut self, earlier: &Change, later: &Change, same_cell: Scalar) -> Lowered<()> {
        let span = later.effect.span;
        let blame = |this: &Self, problem: String, help: &str| {
            let diagnostic = Diagnostic::error(span, format!("`{}` {problem}", this.cell_name(later))).help(help);
            if earlier.effect.span == span {
                diagnostic
            } else {
                diagnostic.label(earlier.effect.span, "the other effect")
            }
        };
        for (one, other) in [(earlier, later), (later, earlier)] {
            if let (Some(assigned), Some(added)) = (&one.assigned, &other.added) {
                let both = self.graph.all([same_cell, assigned.when, added.when]);
                self.forbid(both, |this| {
                    let help = "all effects of a stage happen at once; put `then` between the two";
                    blame(this, "gets both `:=` and `+=` or `-=` in one stage".into(), help)
                })?;
            }
        }
        let (Some(one), Some(other)) = (&earlier.assigned, &later.assigned) else { return Ok(()) };
        let agree = self.equal(&one.value, &other.value, span)?;
        let builds_on_itself = self.graph.or(one.builds_on_itself, other.builds_on_itself);
        if agree == Scalar::TRUE && builds_on_itself == Scalar::FALSE {
            return Ok(());
        }
        let both = self.graph.all([same_cell, one.when, other.when]);
        let differ = self.graph.and_not(both, agree);
        self.forbid(differ, |this| {
            let problem = format!("gets both {} and {} in one stage", this.show(&one.value), this.show(&other.value));
            blame(
                this,
                problem,
                "all effects of a stage happen at once; let only one of them run, or put `then` between them",
            )
        })?;
        let both_build = self.graph.and(both, builds_on_itself);
        if both_build != Scalar::FALSE {
            let old = self.cell_value(later.cell, &later.base);
            let stays = self.equal(&old, &other.value, span)?;
            let changes_twice = self.graph.and_not(both_build, stays);
            self.forbid(changes_twice, |this| {
                let help = "both effects read the old value, so one would be lost; use `+=`, put `then` between them, or name each cell once";
                blame(this, "is changed twice from its old value in one stage".into(), help)
            })?;
        }
        Ok(())
    }

    /// Ends a stage: the faults of its changes taken together, and the writes that they come to.
    pub(super) fn settle(&mut self, changes: &Changes) -> Lowered<Vec<Write>> {
        let (changes, mut writes) = (self.pooled(&changes.cells)?, Vec::new());
        for (change, also_added) in changes.iter().zip(self.confront(&changes)?) {
            self.spend(1, change.effect.span)?;
            if let Some(Assigned { when, value, .. }) = &change.assigned {
                writes.extend(self.when(*when, |this| this.write(change, *when, value))?);
            }
            if let Some(added) = &change.added {
                writes.extend(self.when(added.when, |this| this.add_up(change, added, also_added))?);
            }
        }
        Ok(writes)
    }

    /// `shares` come from other changes, where their cells turn out to be this one.
    fn add_up(&mut self, change: &Change, added: &Added, shares: Vec<Term>) -> Lowered<Write> {
        let (old, span) = (self.cell_value(change.cell, &change.base), change.effect.span);
        let (is_none, old) = old.optional();
        self.forbid(is_none, |this| {
            Diagnostic::error(span, format!("`{}` is `none`, which cannot be added to", this.cell_name(change)))
                .help("give it a value with `:=` first")
        })?;
        let mut total = self.plus(old.cloned().unwrap_or(Term::None), added.amount.clone(), span)?;
        for share in shares {
            total = self.plus(total, share, span)?;
        }
        self.write(change, added.when, &total)
    }

    fn write(&mut self, change: &Change, when: Scalar, value: &Term) -> Lowered<Write> {
        let place = change.base.locate(&mut self.graph, value);
        self.ensure(place.found, |this| {
            let (value, base, name) = (this.show(value), this.show_set(&change.base), this.cell_name(change));
            let mend = match this.stored_text(change.effect).filter(|_| !base.contains('…')) {
                Some(stored) => format!("a `require` must rule the move out, such as `require {stored} in {base}`"),
                None => "a `require` must rule the move out, or the base set must grow".into(),
            };
            let excuse =
                if this.module.constraints.is_empty() { "" } else { "; a constraint is tested too late to do that" };
            Diagnostic::error(change.effect.span, format!("{value} is outside the base set {base} of `{name}`"))
                .help(mend + excuse)
        })?;
        Ok(Write { when, cell: change.cell, code: place.position })
    }

    /// The text of the value that an effect on one cell stores, if a `require` could usefully test it.
    fn stored_text(&self, effect: &Effect) -> Option<String> {
        let (whole, value) = (self.sources.text(effect.span), self.quote(effect.value.span));
        let target = whole.split_once('=')?.0.trim_end_matches(['+', '-', '−', ':']).trim();
        match effect.kind {
            _ if matches!(effect.value.ty, Type::Array(_)) => None,
            EffectKind::Assign => effect.value.reads_state.then_some(value),
            EffectKind::Add => Some(format!("{target} + {value}")),
            EffectKind::Subtract if value.contains(' ') => Some(format!("{target} - ({value})")),
            EffectKind::Subtract => Some(format!("{target} - {value}")),
        }
    }

    fn cell_name(&self, change: &Change) -> String {
        self.name_of_cell(change.effect.variable, change.cell)
    }
}
