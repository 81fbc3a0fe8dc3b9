use crate::search::run::{Failure, Search};
use crate::search::second_look::Census;
use crate::search::walk::Walk;
use crate::search::{Cost, Event, Observer, Path, Problem, Stop};

/// IDA*: backtracking that drops a node whose `f = g + h` is past a bound, goal or not. The first bound is the start's
/// `f`, and each next one is the least `f` that was dropped.
///
/// If the heuristic is admissible, the first solution is a cheapest one.
pub fn idastar<P: Problem, O: Observer>(search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    let (mut walk, mut census) = (Walk::<P, true>::new(search), Census::default());
    let start = search.problem.start();
    let mut bound = search.estimate(&start).map_err(|question| {
        Failure::Fault(question).into_stop(|| Ok(Path::new(start, Vec::new(), P::Cost::ZERO.amount())))
    })?;
    loop {
        if search.trusts_estimates && bound > search.max_cost {
            search.findings.cut_by_estimate = true;
            return Ok(());
        }
        search.tell(|| Event::Iteration(bound.amount()));
        walk.horizon.f = bound;
        walk.run(search)?;
        match walk.least_beyond {
            Some(next) if !search.solutions.are_enough() && !census.finds_no_goal(search) => bound = next,
            _ => return Ok(()),
        }
        walk.restart();
    }
}
