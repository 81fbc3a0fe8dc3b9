use super::best_first::best_first;
use crate::search::lists::{Policy, Score};
use crate::search::run::Search;
use crate::search::{Cost, Observer, Problem, Stop};

/// Greedy best-first search: take the open node of the least `h`. A state keeps the way by which it was first reached.
pub fn greedy<P: Problem, O: Observer>(search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    let rank = &|node: Score<P::Cost>| node.h.rank();
    best_first(search, Policy { rank, ties: search.options.ties, is_informed: true, seeks_cheaper: false, f: None })
}
