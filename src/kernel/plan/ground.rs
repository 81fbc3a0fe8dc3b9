//! Splits each move on the values that it reads, until its cases are rows of a table.

use super::cases::Case;
use super::pivot::{Role, Uses};
use super::rows::tabulate;
use super::{Attempt, Cubes, Run, Tabled};
use crate::check::tree::OperatorId;
use crate::model::graph::{Graph, Scalar};
use rustc_hash::FxHashMap;

/// A move is left whole if splitting it means looking at more cases.
const MOST_CASES: u32 = 160;
/// No move is split once there are this many tabled ones.
const MOST_TABLED: usize = 1 << 16;
/// An operator is given up after so many more of its instances have failed than have succeeded.
const MOST_FAILURES: i32 = 3;
/// Fewer moves in a row are not worth a table and a loop.
const FEWEST_TABLED: usize = 5;
/// Each row holds masks for the whole state.
const WIDEST_STATE: usize = 16;

pub(super) struct Grounder<'a> {
    graph: &'a mut Graph,
    cubes: &'a mut Cubes,
    cases_left: u32,
    found: Ground,
}

/// One attempt as tabled moves that exclude each other.
#[derive(Default)]
struct Ground {
    moves: Vec<Tabled>,
    faults: Vec<Scalar>,
}

pub(super) struct Arranged {
    pub runs: Vec<Run>,
    /// Where a move without loops may be a fault.
    pub fault: Scalar,
}

/// Tables the attempts that gain by it. None is split once the graph has done `most_work`.
pub(super) fn arrange(
    graph: &mut Graph,
    cubes: &mut Cubes,
    attempts: Vec<Attempt>,
    words: usize,
    most_work: u64,
) -> Arranged {
    let users = users_of_conditions(graph, &attempts);
    let mut grounder = Grounder { graph, cubes, cases_left: 0, found: Ground::default() };
    let (mut failures, mut tabled) = (FxHashMap::<OperatorId, i32>::default(), 0);
    let mut grounds = Vec::new();
    for attempt in &attempts {
        let failures = failures.entry(attempt.operator).or_default();
        let is_selective = attempt.guard.value != Scalar::TRUE && attempt.loops.is_empty();
        grounder.cases_left = if grounder.graph.work() < most_work && tabled < MOST_TABLED { MOST_CASES } else { 0 };
        let is_hopeful = is_selective && words <= WIDEST_STATE && *failures < MOST_FAILURES;
        let ground = is_hopeful.then(|| grounder.ground(attempt, &users, attempts.len())).flatten();
        *failures += if ground.is_some() { -1 } else { is_hopeful.into() };
        tabled += ground.as_ref().map_or(0, |ground| ground.moves.len());
        grounds.push(ground);
    }

    let (mut runs, mut faults) = (Vec::new(), Vec::new());
    let mut attempts = attempts.into_iter();
    for stretch in grounds.chunk_by_mut(|one, next| one.is_some() == next.is_some()) {
        let stretch_attempts: Vec<Attempt> = attempts.by_ref().take(stretch.len()).collect();
        if stretch[0].is_some() && stretch.len() >= FEWEST_TABLED {
            let grounds = stretch.iter_mut().filter_map(Option::take);
            runs.push(Run::Tabled(grounds.flat_map(|ground| ground.into_moves(&mut faults)).collect()));
            continue;
        }
        faults.extend(stretch_attempts.iter().filter(|it| it.loops.is_empty()).map(|attempt| attempt.fault(graph)));
        match runs.last_mut() {
            Some(Run::Coded(earlier)) => earlier.extend(stretch_attempts),
            _ => runs.push(Run::Coded(stretch_attempts)),
        }
    }
    Arranged { runs, fault: graph.any(faults) }
}

fn users_of_conditions(graph: &Graph, attempts: &[Attempt]) -> FxHashMap<Scalar, usize> {
    let mut users = FxHashMap::default();
    for condition in attempts.iter().flat_map(|attempt| graph.conjuncts(attempt.guard.value)) {
        *users.entry(condition).or_default() += 1;
    }
    users
}

impl Ground {
    fn into_moves(self, faults: &mut Vec<Scalar>) -> Vec<Tabled> {
        faults.extend(self.faults);
        self.moves
    }
}

impl Grounder<'_> {
    fn ground(&mut self, attempt: &Attempt, users: &FxHashMap<Scalar, usize>, attempts: usize) -> Option<Ground> {
        let conditions = self.graph.conjuncts(attempt.guard.value).into_iter();
        let (gates, own): (Vec<_>, Vec<_>) = conditions.partition(|&test| self.is_gate(test, users[&test], attempts));
        let mut rest = attempt.clone();
        (rest.guard.fault, rest.cost.fault) = (attempt.fault(self.graph), Scalar::FALSE);
        rest.guard.value = self.graph.all(own);
        let result = self.split(&rest, Scalar::TRUE);
        let (mut ground, gate) = (std::mem::take(&mut self.found), self.graph.all(gates));
        ground.moves.iter_mut().for_each(|tabled| tabled.gate = gate);
        result.map(|()| ground)
    }

    /// Whether a condition that is no cube is better computed once, for all the moves that share it.
    fn is_gate(&mut self, test: Scalar, users: usize, attempts: usize) -> bool {
        if users < 3 || self.cubes.of(self.graph, test).is_some_and(|cubes| cubes.len() <= 2) {
            return false;
        }
        let mut uses = Uses::default();
        users >= (attempts / 4).max(5) || {
            uses.add(self.graph, test, Role::Condition);
            uses.best(self.graph).is_none()
        }
    }

    fn split(&mut self, attempt: &Attempt, assumed: Scalar) -> Option<()> {
        let obstacles = match tabulate(self.graph, self.cubes, attempt, assumed) {
            Ok(tabled) => {
                self.found.faults.push(self.graph.and(assumed, attempt.guard.fault));
                self.found.moves.extend(Some(tabled).filter(|tabled| !tabled.rows.is_empty()));
                return Some(());
            }
            Err(obstacles) => obstacles,
        };
        let mut uses = Uses::default();
        obstacles.iter().for_each(|obstacle| uses.add(self.graph, obstacle.scalar, obstacle.role));
        let base = uses.best(self.graph)?;
        self.cases_left = self.cases_left.checked_sub(self.graph.info(base).range.len() as u32)?;
        for case in Case::all_of(self.graph, base) {
            let condition = case.condition(self.graph);
            let assumed = self.graph.and(assumed, condition);
            if assumed != Scalar::FALSE {
                let mut rewriter = case.rewriter(self.graph);
                let narrowed = attempt.rewritten(self.graph, &mut rewriter);
                self.split(&narrowed, assumed)?;
            }
        }
        Some(())
    }
}
