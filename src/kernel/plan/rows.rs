//! A move as rows of a table: each is a cube, and the constant codes to store where it holds.

use super::pivot::Role;
use super::{Attempt, CellFunction, Cube, Cubes};
use crate::model::CellId;
use crate::model::graph::{Graph, Scalar};
use crate::search::Move;
use std::collections::BTreeMap;

/// A move's rows are tested together, as the bits of one word.
const MOST_ROWS: usize = 64;
const MOST_CODES: usize = 4;

/// The move applies if `gate` and any row hold, and then stores the codes of all rows that hold, in order.
pub(in crate::kernel) struct Tabled {
    pub by: Move,
    pub cost: i64,
    pub gate: Scalar,
    pub rows: Vec<Row>,
}

pub(in crate::kernel) struct Row {
    pub cube: Cube,
    pub stores: Vec<Store>,
}

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Store {
    pub cell: CellId,
    pub code: i64,
}

/// An expression that keeps a move from being rows.
pub(super) struct Obstacle {
    pub scalar: Scalar,
    pub role: Role,
}

/// All the writes to one cell.
struct Outcome {
    when: Scalar,
    code: Scalar,
}

#[derive(Default)]
struct Effects {
    always: Vec<Store>,
    sometimes: Vec<(Cube, Store)>,
}

/// The attempt as rows, for the states in which `assumed` holds.
pub(super) fn tabulate(
    graph: &mut Graph,
    cubes: &mut Cubes,
    attempt: &Attempt,
    assumed: Scalar,
) -> Result<Tabled, Vec<Obstacle>> {
    let varying = |scalar: Scalar, role| scalar.node().map(|_| Obstacle { scalar, role });
    let mut obstacles: Vec<_> = attempt.writes.iter().filter_map(|write| varying(write.cell, Role::Index)).collect();
    obstacles.extend(varying(attempt.cost.value, Role::Operand));
    // A copy of a cell is better split, which leaves one row for each move.
    let copies = attempt.writes.iter().filter(|write| CellFunction::of(graph, write.code).is_some());
    obstacles.extend(copies.filter_map(|write| varying(write.code, Role::Operand)));
    let guard = graph.and(attempt.guard.value, assumed);
    if !obstacles.is_empty() && guard != Scalar::FALSE {
        return Err(obstacles);
    }
    let triggers = cubes.of(graph, guard).filter(|triggers| triggers.len() <= MOST_ROWS);
    obstacles.extend(triggers.is_none().then_some(Obstacle { scalar: guard, role: Role::Condition }));
    let (Some(triggers), Scalar::Const(cost), []) = (triggers, attempt.cost.value, &obstacles[..]) else {
        return Err(obstacles);
    };

    let mut effects = Effects::default();
    for (cell, outcome) in outcomes(graph, attempt) {
        if effects.add(graph, cubes, cell, &outcome, triggers.len() == 1).is_none() {
            obstacles.extend(varying(outcome.code, Role::Operand).or(varying(outcome.when, Role::Condition)));
        }
    }
    if !obstacles.is_empty() {
        return Err(obstacles);
    }
    let rows = effects.rows(graph, &triggers).ok_or(obstacles)?;
    Ok(Tabled { by: attempt.first_move, cost, gate: Scalar::TRUE, rows })
}

fn outcomes(graph: &mut Graph, attempt: &Attempt) -> BTreeMap<CellId, Outcome> {
    let mut outcomes = BTreeMap::new();
    for write in &attempt.writes {
        let cell = CellId(graph.range(write.cell).low as u32);
        let earlier = outcomes.entry(cell).or_insert(Outcome { when: Scalar::FALSE, code: write.code });
        *earlier = Outcome {
            when: graph.or(earlier.when, write.when),
            code: graph.select(write.when, write.code, earlier.code),
        };
    }
    outcomes
}

impl Effects {
    /// With `may_overwrite`, one code may be stored always and others over it.
    fn add(
        &mut self,
        graph: &mut Graph,
        cubes: &mut Cubes,
        cell: CellId,
        outcome: &Outcome,
        may_overwrite: bool,
    ) -> Option<()> {
        if let (Scalar::TRUE, Scalar::Const(code)) = (outcome.when, outcome.code) {
            self.always.push(Store { cell, code });
            return Some(());
        }
        let codes = graph.possible_values(outcome.code).filter(|codes| codes.len() <= MOST_CODES)?;
        let mut may_default = may_overwrite && outcome.when == Scalar::TRUE;
        for code in codes {
            let is_code = graph.equal(outcome.code, Scalar::Const(code));
            let when = graph.and(outcome.when, is_code);
            match cubes.of(graph, when) {
                Some(cubes) => self.sometimes.extend(cubes.iter().map(|&cube| (cube, Store { cell, code }))),
                None if std::mem::take(&mut may_default) => self.always.push(Store { cell, code }),
                None => return None,
            }
        }
        Some(())
    }

    /// Every row implies the guard, whose alternatives are `triggers`.
    fn rows(self, graph: &mut Graph, triggers: &[Cube]) -> Option<Vec<Row>> {
        let mut rows: Vec<Row> = triggers.iter().map(|&cube| Row { cube, stores: self.always.clone() }).collect();
        if self.sometimes.is_empty() {
            return Some(rows);
        }
        let common = common_part(graph, triggers);
        for (cube, store) in self.sometimes {
            let Some(cube) = cube.and(graph, common) else { continue };
            let cubes = match triggers.contains(&cube) {
                true => vec![cube],
                false => triggers.iter().filter_map(|trigger| trigger.and(graph, cube)).collect(),
            };
            for cube in cubes {
                match rows.iter_mut().find(|row| row.cube == cube) {
                    Some(row) => row.stores.push(store),
                    None => rows.push(Row { cube, stores: vec![store] }),
                }
            }
            if rows.len() > MOST_ROWS {
                return None;
            }
        }
        Some(rows)
    }
}

fn common_part(graph: &mut Graph, cubes: &[Cube]) -> Cube {
    let tests = cubes.iter().map(|cube| cube.tests(graph)).reduce(|mut common, tests| {
        common.retain(|test| tests.contains(test));
        common
    });
    Cube::among(graph, tests.unwrap_or_default()).0
}
