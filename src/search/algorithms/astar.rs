use super::best_first::best_first;
use crate::search::lists::{Policy, Score};
use crate::search::run::Search;
use crate::search::{Amount, Cost, Observer, Problem, Real, Stop};

/// A*: take the open node of the least `f = g + weight * h`, and of those the one of the least `h`. A closed state that
/// is reached more cheaply is opened again, so the heuristic need not be consistent.
///
/// If the heuristic is admissible and the weight at most 1, the first solution is a cheapest one.
pub fn astar<P: Problem, O: Observer>(search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    let weight = search.options.weight;
    if weight == 1.0 || !search.options.heuristic {
        by(search, |node| node.g.saturating_plus(node.h))
    } else if weight == 0.0 {
        by(search, |node| node.g)
    } else {
        by(search, |node| Real(node.g.to_f64() + weight * node.h.to_f64()))
    }
}

fn by<P: Problem, O: Observer, F: Cost>(
    search: &mut Search<'_, P, O>,
    f: impl Fn(Score<P::Cost>) -> F,
) -> Result<(), Stop> {
    let (rank, shown) = (&|node| f(node).rank(), &|node| -> Amount { f(node).amount() });
    best_first(
        search,
        Policy { rank, ties: search.options.ties, is_informed: true, seeks_cheaper: true, f: Some(shown) },
    )
}
