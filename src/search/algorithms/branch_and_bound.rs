use super::backtrack::backtrack;
use crate::search::run::Search;
use crate::search::walk::Walk;
use crate::search::{Cost, Observer, Problem, Stop, Wanted};

/// Branch and bound: backtracking that goes on after a solution, and from then on drops every path that costs as much.
///
/// The last solution is a cheapest one. When all solutions are wanted, none of them bounds the others.
pub fn branch_and_bound<P: Problem, O: Observer>(search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    if search.options.wanted != Wanted::First {
        return backtrack(search);
    }
    let mut walk = Walk::<P, false>::new(search);
    while let Some(cost) = walk.next_solution(search)?
        && cost > P::Cost::ZERO
    {
        walk.horizon.g = cost.just_below();
    }
    Ok(())
}
