use crate::search::lists::{Lists, Policy};
use crate::search::run::Search;
use crate::search::{Observer, Problem, Stop};

/// The scheme of the algorithms with an open list: take the best open node, test it, and open its successors.
pub fn best_first<P: Problem, O: Observer>(
    search: &mut Search<'_, P, O>,
    policy: Policy<'_, P::Cost>,
) -> Result<(), Stop> {
    let mut lists = Lists::new(search, policy);
    lists.open_start(search)?;
    while !search.solutions.are_enough()
        && let Some(node) = lists.take(search)?
    {
        if !lists.test(search, node)? {
            for successor in 0..lists.expand(search, node)? {
                lists.offer(search, node, successor)?;
            }
        }
    }
    Ok(())
}
