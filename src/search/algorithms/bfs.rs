use super::best_first::best_first;
use crate::search::lists::{Lists, Policy, Score};
use crate::search::run::{Failure, Search};
use crate::search::sweep::{Asking, Sweep};
use crate::search::{Cost, Observer, Path, Problem, Question, Stop, Ties, Wanted};
use std::ops::ControlFlow;

/// Breadth-first search: take the open node that has waited longest. When one solution is wanted, a state is tested as
/// soon as it is generated, which spares a whole layer.
///
/// The first solution is a shortest one.
pub fn bfs<P: Problem, O: Observer>(search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    // A sweep takes the same steps, but keeps no costs and does not go one by one.
    let needs_lists = O::WATCHES || search.options.cost_limit.is_some();
    let rank = &|node: Score<P::Cost>| u64::from(node.depth);
    let policy = Policy { rank, ties: Ties::Fifo, is_informed: false, seeks_cheaper: false, f: None };
    match (search.options.wanted, needs_lists) {
        (Wanted::First, true) => first_by_lists(search, policy),
        (Wanted::First, false) => first_by_sweep(search),
        (_, true) => best_first(search, policy),
        (_, false) => all_by_sweep(search),
    }
}

fn first_by_lists<P: Problem, O: Observer>(
    search: &mut Search<'_, P, O>,
    policy: Policy<'_, P::Cost>,
) -> Result<(), Stop> {
    let mut lists = Lists::new(search, policy);
    if let Some(start) = lists.open_start(search)?
        && lists.test(search, start)?
    {
        return Ok(());
    }
    while let Some(node) = lists.take(search)? {
        for successor in 0..lists.expand(search, node)? {
            if let Some(child) = lists.offer(search, node, successor)?
                && lists.test(search, child)?
            {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn first_by_sweep<P: Problem, O: Observer>(search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    let start = Path::new(search.problem.start(), Vec::new(), P::Cost::ZERO.amount());
    search.meter.statistics.stored = 1;
    match search.problem.is_goal(start.last()) {
        Err(_) => Err(Failure::Fault(Question::Goal).into_stop(|| Ok(start))),
        Ok(true) => search.found(start.last(), |_| Ok(start.clone())).map(drop),
        Ok(false) => Sweep::new(&search.problem, Asking::Moves).run(search, &mut |search, taken| match taken
            .first_goal(search)?
        {
            Some(goal) => report(search, taken.sweep, goal).map(ControlFlow::Break),
            None => Ok(ControlFlow::Continue(())),
        }),
    }
}

fn all_by_sweep<P: Problem, O: Observer>(search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    Sweep::new(&search.problem, Asking::MovesUnlessGoal).run(search, &mut |search, taken| {
        let mut goals = taken.batch.goals.iter();
        goals.try_for_each(|goal| report(search, taken.sweep, taken.first_parent + goal)).map(ControlFlow::Continue)
    })
}

fn report<P: Problem, O: Observer>(search: &mut Search<'_, P, O>, sweep: &Sweep, goal: usize) -> Result<(), Stop> {
    let limits = search.meter.limits;
    search.found(sweep.visited.state(goal), |problem| sweep.path_to(problem, goal, limits)).map(drop)
}
