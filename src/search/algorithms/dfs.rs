use super::best_first::best_first;
use crate::search::lists::{Policy, Score};
use crate::search::run::Search;
use crate::search::{Observer, Problem, Stop};

/// Depth-first search: take the deepest open node. A state that was reached before is not opened again.
pub fn dfs<P: Problem, O: Observer>(search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    let rank = &|node: Score<P::Cost>| u64::from(u32::MAX - node.depth);
    best_first(search, Policy { rank, ties: search.options.ties, is_informed: false, seeks_cheaper: false, f: None })
}
