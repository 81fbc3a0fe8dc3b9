//! Conditions as alternatives of cubes, the form that tables can test 64 at a time.

use super::cases::Case;
use crate::model::CellId;
use crate::model::graph::{Function, Graph, Op, Scalar};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A conjunction of tests on one cell each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::kernel) struct Cube(Scalar);

/// A node that depends on the code of one fixed cell and nothing else.
pub(in crate::kernel) struct CellFunction<'a> {
    pub cell: CellId,
    pub function: Function<'a>,
}

/// Remembers the conditions that it has taken apart.
#[derive(Default)]
pub(in crate::kernel) struct Cubes(FxHashMap<Scalar, Option<Rc<[Cube]>>>);

const MOST_ALTERNATIVES: usize = 4096;
/// Multiplying out two lists of alternatives may give this many.
const LARGEST_PRODUCT: usize = 16;
const MOST_OPTIONS: usize = 8;

impl Cube {
    pub const ALWAYS: Cube = Cube(Scalar::TRUE);

    /// The cube of those of `tests` that are on one cell, and the other tests.
    pub fn among(graph: &mut Graph, tests: Vec<Scalar>) -> (Cube, Vec<Scalar>) {
        let (plain, others): (Vec<_>, _) = tests.into_iter().partition(|&it| CellFunction::of(graph, it).is_some());
        (Cube(graph.all(plain)), others)
    }

    /// `None` if no state is in both.
    pub fn and(self, graph: &mut Graph, other: Cube) -> Option<Cube> {
        Some(Cube(graph.and(self.0, other.0))).filter(|cube| cube.is_possible())
    }

    pub fn is_possible(self) -> bool {
        self.0 != Scalar::FALSE
    }

    pub fn tests(self, graph: &Graph) -> Vec<Scalar> {
        graph.all_conjuncts(self.0)
    }
}

impl<'a> CellFunction<'a> {
    pub fn of(graph: &'a Graph, scalar: Scalar) -> Option<Self> {
        let function = graph.function(scalar)?;
        Some(CellFunction { cell: graph.fixed_cell(function.base.into())?, function })
    }

    /// The value for each code.
    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.function.results()
    }
}

impl Cubes {
    /// Cubes of which one holds exactly where `test` does, unless there is no short list of them.
    pub fn of(&mut self, graph: &mut Graph, test: Scalar) -> Option<Rc<[Cube]>> {
        match test {
            Scalar::FALSE => return Some([].into()),
            _ if test == Scalar::TRUE || CellFunction::of(graph, test).is_some() => return Some([Cube(test)].into()),
            _ => {}
        }
        if let Some(known) = self.0.get(&test) {
            return known.clone();
        }
        let cubes: Option<Rc<[Cube]>> = crate::limits::with_stack(|| self.take_apart(graph, test)).map(Into::into);
        self.0.insert(test, cubes.clone());
        cubes
    }

    /// The test as one cube, if it is one.
    pub fn single(&mut self, graph: &mut Graph, test: Scalar) -> Option<Cube> {
        self.of(graph, test).filter(|cubes| cubes.len() == 1).map(|cubes| cubes[0])
    }

    fn take_apart(&mut self, graph: &mut Graph, test: Scalar) -> Option<Vec<Cube>> {
        let function = graph.function(test)?;
        let base = function.base;
        let values: Vec<i64> = function.domain.values().filter(|&value| function.at(value) != 0).collect();
        let is_bool = function.domain.len() == 2 && function.domain.low == 0;
        let alternatives: Vec<Scalar> = match graph.op(base).clone() {
            Op::All(parts) if values == [1] => return self.product(graph, &parts),
            Op::All(parts) => parts.iter().map(|&part| graph.not(part)).collect(),
            Op::FirstTrue(_) => values.into_iter().map(|value| Case { base, value }.condition(graph)).collect(),
            Op::Switch { index, options } if is_bool && options.len() <= MOST_OPTIONS => (0..)
                .zip(options.iter())
                .map(|(position, &option)| {
                    let is_chosen = graph.equal(index, Scalar::Const(position));
                    let holds = graph.equal(option, Scalar::Const(values[0]));
                    graph.and(is_chosen, holds)
                })
                .collect(),
            _ => return None,
        };
        let mut cubes = Vec::new();
        for alternative in alternatives {
            cubes.extend(self.of(graph, alternative)?.iter());
            if cubes.len() > MOST_ALTERNATIVES {
                return None;
            }
        }
        Some(cubes)
    }

    fn product(&mut self, graph: &mut Graph, parts: &[Scalar]) -> Option<Vec<Cube>> {
        let (plain, others) = Cube::among(graph, parts.to_vec());
        let mut cubes = Vec::from_iter(Some(plain).filter(|cube| cube.is_possible()));
        for part in others {
            let factor = self.of(graph, part)?;
            if cubes.len().min(factor.len()) > 1 && cubes.len() * factor.len() > LARGEST_PRODUCT {
                return None;
            }
            let pairs = cubes.iter().flat_map(|&left| factor.iter().map(move |&right| (left, right)));
            cubes = pairs.filter_map(|(left, right)| left.and(graph, right)).collect();
        }
        Some(cubes)
    }
}
