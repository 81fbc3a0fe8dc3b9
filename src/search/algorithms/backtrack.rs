use crate::search::run::Search;
use crate::search::walk::Walk;
use crate::search::{Observer, Problem, Stop};

/// Backtracking: extend the path by the first untried move, and take the last move back when there is none.
///
/// With the cycle check it finds a solution if there is one, but promises nothing of its length or cost.
pub fn backtrack<P: Problem, O: Observer>(search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    Walk::<P, false>::new(search).run(search)
}
