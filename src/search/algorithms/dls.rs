use crate::search::run::Search;
use crate::search::walk::Walk;
use crate::search::{Observer, Problem, Stop};

/// Depth-limited search: backtracking that tests the states at the depth limit but does not expand them.
pub fn dls<P: Problem, O: Observer>(search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    limited(&mut Walk::new(search), search.max_depth, search).map(drop)
}

/// Walks no deeper than `limit`, and returns whether that cut off a path.
pub fn limited<P: Problem, O: Observer>(
    walk: &mut Walk<P, false>,
    limit: u32,
    search: &mut Search<'_, P, O>,
) -> Result<bool, Stop> {
    walk.horizon.depth = limit;
    search.findings.cut_by_depth = false;
    walk.run(search)?;
    Ok(search.findings.cut_by_depth)
}
