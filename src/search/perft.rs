//! Counts move sequences.

use super::run::Search;
use super::walk::Walk;
use super::{Control, Cost, Options, Problem, Stop, Unobserved, Wanted};

/// The number of sequences of exactly `depth` moves from the start.
pub fn perft<P: Problem>(problem: P, depth: u64, control: &Control) -> Result<u64, Stop> {
    if depth == 0 {
        return Ok(1);
    }
    let options = Options { wanted: Wanted::Count, depth_limit: Some(depth), cycle_check: false, ..Options::default() };
    let mut unobserved = Unobserved;
    let mut search = Search::new(problem, &options, control, None, &mut unobserved);
    let mut walk = Walk::<P, false>::new(&mut search);
    walk.horizon.counts_leaves = true;
    walk.horizon.g = P::Cost::MAX;
    let result = walk.run(&mut search);
    search.meter.publish();
    result.map(|()| walk.leaves)
}
