use super::best_first::best_first;
use crate::search::lists::{Policy, Score};
use crate::search::run::Search;
use crate::search::{Cost, Observer, Problem, Stop};

/// Uniform-cost search, or Dijkstra's algorithm: take the open node of the least `g`.
///
/// The first solution is a cheapest one.
pub fn ucs<P: Problem, O: Observer>(search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    let rank = &|node: Score<P::Cost>| node.g.rank();
    best_first(search, Policy { rank, ties: search.options.ties, is_informed: false, seeks_cheaper: true, f: None })
}
