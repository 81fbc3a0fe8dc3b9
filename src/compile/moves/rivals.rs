//! Changes whose cells the state picks, so that two of them may turn out to fall on one cell.

use super::changes::{Added, Assigned, Change};
use crate::compile::lower::{Lowered, Lowerer};
use crate::compile::terms::{Items, Kind, Term};
use crate::model::graph::{MAX_COUNTERS, Range, Reduction, Scalar};
use std::borrow::Cow;
use std::rc::Rc;

/// A group is compared in loops if it has more pairs that can meet than this for each of its changes, and more than the
/// next in all the copies of its stage. Pairs are searched many times faster.
const MOST_PAIRS_FOR_CHANGE: usize = 16;
const MOST_PAIRS: u64 = 50_000;
const MOST_CELLS_POOLED: u64 = 256;
const MOST_CHOICES_COMPARED: u64 = 16;

/// For each change, what the others add to its cell.
type Shares = Vec<Vec<Term>>;

/// Changes that can meet no change outside the group.
struct Group<'c, 'a> {
    /// Those whose cell is picked by the state come first.
    changes: Vec<&'c Change<'a>>,
    roaming: usize,
}

/// Two positions in a group.
struct Meeting {
    earlier: usize,
    later: usize,
    same_cell: Scalar,
}

impl Lowerer {
    /// Where many additions fall on few cells, as in a tally, each of those cells gets one change with their total.
    pub(super) fn pooled<'c, 'a>(&mut self, changes: &'c [Change<'a>]) -> Lowered<Cow<'c, [Change<'a>]>> {
        if changes.iter().all(|change| change.added.is_none()) {
            return Ok(changes.into());
        }
        let (mut totals, mut is_pooled) = (Vec::new(), vec![false; changes.len()]);
        for positions in self.groups(changes) {
            let group: Vec<&Change> = positions.iter().map(|&at| &changes[at]).collect();
            let reaches = group.iter().map(|change| self.reach(change).filter(|_| change.assigned.is_none()));
            let cells = reaches.reduce(|all, more| Some(all?.hull(more?))).flatten();
            let most = (group.len() as u64 / 2).min(MOST_CELLS_POOLED);
            if let Some(cells) = cells.filter(|cells| cells.len() <= most && self.are_alike(&group)) {
                self.spend(cells.len() * group.len() as u64, group[0].effect.span)?;
                totals.extend(cells.values().filter_map(|cell| self.total_on(Scalar::Const(cell), &group)));
                positions.into_iter().for_each(|at| is_pooled[at] = true);
            }
        }
        if !is_pooled.contains(&true) {
            return Ok(changes.into());
        }
        let others = changes.iter().zip(is_pooled).filter(|&(_, is_pooled)| !is_pooled);
        Ok(others.map(|(change, _)| change.clone()).chain(totals).collect())
    }

    /// `None` if none of the additions can fall on `cell`.
    fn total_on<'a>(&mut self, cell: Scalar, additions: &[&Change<'a>]) -> Option<Change<'a>> {
        let (mut whens, mut amounts) = (Vec::new(), Vec::new());
        for change in additions {
            let Some(Added { when, amount: Term::Scalar(_, amount) }) = change.added else { continue };
            let lands = self.graph.equal(change.cell, cell);
            whens.push(self.graph.and(when, lands));
            amounts.push(self.graph.select(lands, amount, Scalar::ZERO));
        }
        let added = Added { when: self.graph.any(whens), amount: Term::Scalar(Kind::Int, self.graph.sum(amounts)) };
        (added.when != Scalar::FALSE).then(|| Change { cell, added: Some(added), ..additions[0].clone() })
    }

    /// Raises the faults of changes that clash.
    pub(super) fn confront(&mut self, changes: &[Change]) -> Lowered<Shares> {
        let mut shares = vec![Vec::new(); changes.len()];
        for mut positions in self.groups(changes) {
            positions.sort_by_key(|&at| changes[at].cell.constant().is_some());
            let changes: Vec<&Change> = positions.iter().map(|&at| &changes[at]).collect();
            let group = Group { roaming: changes.partition_point(|change| change.cell.node().is_some()), changes };
            let affordable = (MOST_PAIRS_FOR_CHANGE * positions.len()).max((MOST_PAIRS / self.copies.max(1)) as usize);
            let can_loop = usize::from(self.loops) + 2 <= MAX_COUNTERS && self.are_alike(&group.changes);
            let most = if can_loop { affordable } else { usize::MAX };
            let own = match self.meetings(&group, most)? {
                Some(meetings) => self.confront_in_pairs(&group, meetings)?,
                None => self.confront_in_loops(&group)?,
            };
            positions.into_iter().zip(own).for_each(|(at, own)| shares[at] = own);
        }
        Ok(shares)
    }

    /// The positions of the changes that are linked by cells which they may have in common, as those of one column are.
    fn groups(&self, changes: &[Change]) -> Vec<Vec<usize>> {
        if changes.len() < 2 || changes.iter().all(|change| change.cell.constant().is_some()) {
            return Vec::new();
        }
        let mut reaches = Vec::new();
        for (at, change) in changes.iter().enumerate() {
            match self.graph.function(change.cell) {
                Some(cells) => reaches.extend(cells.results().map(|cell| (Range::only(cell), at))),
                None => reaches.push((self.graph.range(change.cell), at)),
            }
        }
        reaches.sort_unstable_by_key(|(cells, _)| cells.low);
        let mut leaders: Vec<usize> = (0..changes.len()).collect();
        let (mut last_cell, mut previous) = (i64::MIN, 0);
        for (cells, at) in reaches {
            if cells.low <= last_cell {
                let (one, other) = (leader(&mut leaders, previous), leader(&mut leaders, at));
                leaders[one.max(other)] = one.min(other);
            }
            (last_cell, previous) = (last_cell.max(cells.high), at);
        }
        let mut groups = vec![Vec::new(); changes.len()];
        (0..changes.len()).for_each(|at| groups[leader(&mut leaders, at)].push(at));
        groups.retain(|group| group.len() > 1);
        groups
    }

    /// The pairs that can meet, unless there are more than `most`.
    fn meetings(&mut self, group: &Group, most: usize) -> Lowered<Option<Vec<Meeting>>> {
        let mut meetings = Vec::new();
        for (later, change) in group.changes.iter().enumerate() {
            let rivals = &group.changes[..later.min(group.roaming)];
            self.spend(rivals.len() as u64, change.effect.span)?;
            for (earlier, rival) in rivals.iter().enumerate() {
                if rival.effect.variable == change.effect.variable && !self.are_apart(change.cell, rival.cell) {
                    let same_cell = self.graph.equal(change.cell, rival.cell);
                    meetings.extend((same_cell != Scalar::FALSE).then_some(Meeting { earlier, later, same_cell }));
                }
            }
            if meetings.len() > most {
                return Ok(None);
            }
        }
        Ok(Some(meetings))
    }

    /// Whether two cells that the state picks can never be one, although their numbers may interleave.
    fn are_apart(&self, cell: Scalar, other: Scalar) -> bool {
        let choices = |cell| self.graph.function(cell).filter(|cells| cells.domain.len() <= MOST_CHOICES_COMPARED);
        choices(cell)
            .zip(choices(other))
            .is_some_and(|(ones, others)| ones.results().all(|one| others.results().all(|other| one != other)))
    }

    fn confront_in_pairs(&mut self, group: &Group, meetings: Vec<Meeting>) -> Lowered<Shares> {
        let mut shares = vec![Vec::new(); group.changes.len()];
        for Meeting { earlier, later, same_cell } in meetings {
            let (one, other) = (group.changes[earlier], group.changes[later]);
            self.spend(1, other.effect.span)?;
            self.forbid_clash(one, other, same_cell)?;
            if let (Some(one_adds), Some(other_adds)) = (&one.added, &other.added) {
                shares[earlier].push(self.times(same_cell, other_adds.amount.clone(), one.effect.span)?);
                shares[later].push(self.times(same_cell, one_adds.amount.clone(), other.effect.span)?);
            }
        }
        Ok(shares)
    }

    /// Whether the changes have one base set, and amounts that are ints whose sum cannot overflow.
    fn are_alike(&self, changes: &[&Change]) -> bool {
        let largest = i64::MAX as u64 / changes.len() as u64;
        let is_small = |added: &Added| match added.amount {
            Term::Scalar(Kind::Int, amount) => self.graph.range(amount).magnitude() < largest,
            _ => false,
        };
        changes.iter().all(|it| Rc::ptr_eq(&it.base, &changes[0].base) && it.added.iter().all(is_small))
    }

    fn confront_in_loops(&mut self, group: &Group) -> Lowered<Shares> {
        let (level, len) = (self.loops, group.changes.len() as i64);
        let (count, roaming) = (Scalar::Const(len), Scalar::Const(group.roaming as i64));
        let (outer, inner) = (self.graph.counter(level, len), self.graph.counter(level + 1, len));
        let (one, other) = (self.change_at(group, outer), self.change_at(group, inner));
        let same_cell = self.graph.equal(one.cell, other.cell);
        let clash = self.capture(|this| this.forbid_clash(&other, &one, same_cell))?.fault;
        let rivals = self.graph.clamp(outer, Range { low: 0, high: group.roaming as i64 });
        let has_clash = self.graph.exists(level + 1, rivals, clash);
        let has_clash = self.graph.exists(level, count, has_clash);
        self.raise(has_clash);

        let mut shares = vec![Vec::new(); group.changes.len()];
        let Some(Added { amount: Term::Scalar(_, amount), .. }) = one.added else { return Ok(shares) };
        for (at, change) in group.changes.iter().enumerate().filter(|(_, change)| change.added.is_some()) {
            let same_cell = self.graph.equal(change.cell, one.cell);
            let is_itself = self.graph.equal(outer, Scalar::Const(at as i64));
            let counts = self.graph.and_not(same_cell, is_itself);
            let share = self.graph.select(counts, amount, Scalar::ZERO);
            let rivals = if at < group.roaming { count } else { roaming };
            shares[at].push(Term::Scalar(Kind::Int, self.graph.fold(Reduction::Sum, level, rivals, share)));
        }
        Ok(shares)
    }

    /// The change that `position` picks.
    fn change_at<'a>(&mut self, Group { changes, .. }: &Group<'_, 'a>, position: Scalar) -> Change<'a> {
        let graph = &mut self.graph;
        let mut scalar = |part: fn(&Change) -> Option<Scalar>| {
            graph.switch(position, &changes.iter().map(|it| part(it).unwrap_or(Scalar::FALSE)).collect::<Vec<_>>())
        };
        let (cell, adds) = (scalar(|it| Some(it.cell)), scalar(|it| Some(it.added.as_ref()?.when)));
        let assigns = scalar(|it| Some(it.assigned.as_ref()?.when));
        let builds_on_itself = scalar(|it| Some(it.assigned.as_ref()?.builds_on_itself));
        let value = |change: &&Change| Some(change.assigned.as_ref()?.value.clone());
        let assigned = changes.iter().find_map(value).map(|stand_in| {
            let values = changes.iter().map(|it| value(it).unwrap_or_else(|| stand_in.clone())).collect();
            Assigned { when: assigns, value: Items::new(values).at(graph, position), builds_on_itself }
        });
        let added = (adds != Scalar::FALSE).then(|| {
            let amounts = changes.iter().map(|it| it.added.as_ref().map_or(Term::int(0), |it| it.amount.clone()));
            Added { when: adds, amount: Items::new(amounts.collect()).at(graph, position) }
        });
        Change { cell, base: changes[0].base.clone(), effect: changes[0].effect, assigned, added }
    }
}

/// The root of `at` in a union-find forest.
fn leader(leaders: &mut [usize], mut at: usize) -> usize {
    while leaders[at] != at {
        leaders[at] = leaders[leaders[at]];
        at = leaders[at];
    }
    at
}
