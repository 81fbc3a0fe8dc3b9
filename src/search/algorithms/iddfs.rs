use super::dls::limited;
use crate::search::run::Search;
use crate::search::second_look::Census;
use crate::search::walk::Walk;
use crate::search::{Amount, Event, Observer, Problem, Stop};

/// Iterative deepening: depth-limited search with the limits 0, 1, 2 and so on, until a limit cuts nothing off.
///
/// The first solution is a shortest one.
pub fn iddfs<P: Problem, O: Observer>(search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    let (mut walk, mut census) = (Walk::new(search), Census::default());
    for limit in 0..=search.max_depth {
        search.tell(|| Event::Iteration(Amount::Whole(limit.into())));
        let was_cut_off = limited(&mut walk, limit, search)?;
        if !was_cut_off || search.solutions.are_enough() || census.finds_no_goal(search) {
            break;
        }
        walk.restart();
    }
    Ok(())
}
