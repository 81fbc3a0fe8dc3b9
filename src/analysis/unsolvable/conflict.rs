//! From the parts that fail in each state to the parts that cannot hold.

use crate::limits::{Limit, Limits};
use std::cmp::Reverse;

/// The positions of the parts of the goal that fail in one state, ascending.
pub(super) type Failing = Box<[u32]>;

/// The parts that never hold.
pub(super) fn in_every(failures: &[Failing]) -> Vec<u32> {
    let candidates = failures.first().into_iter().flatten().copied();
    candidates.filter(|&part| failures.iter().all(|failing| has(failing, part))).collect()
}

/// Parts of which one fails in every state, with none to spare. It takes the part that fails most often until no state
/// is left, and then drops those that the later ones made needless.
pub(super) fn meeting_every(failures: &[Failing], limits: &Limits) -> Result<Vec<u32>, Limit> {
    let part_count = failures.iter().filter_map(|failing| failing.last()).max().map_or(0, |&last| last + 1);
    let mut counts = vec![0usize; part_count as usize];
    failures.iter().flatten().for_each(|&part| counts[part as usize] += 1);
    let (mut unmet, mut chosen): (Vec<&Failing>, _) = (failures.iter().collect(), Vec::new());
    while let Some(commonest) = (0..part_count).min_by_key(|&part| Reverse(counts[part as usize]))
        && counts[commonest as usize] > 0
    {
        limits.poll()?;
        chosen.push(commonest);
        for met in unmet.extract_if(.., |failing| has(failing, commonest)) {
            met.iter().for_each(|&part| counts[part as usize] -= 1);
        }
    }
    chosen.sort_unstable();
    for position in (0..chosen.len()).rev() {
        limits.poll()?;
        let part = chosen.remove(position);
        let needs_it = |failing: &Failing| has(failing, part) && !failing.iter().any(|&other| has(&chosen, other));
        if failures.iter().any(needs_it) {
            chosen.insert(position, part);
        }
    }
    Ok(chosen)
}

fn has(parts: &[u32], part: u32) -> bool {
    parts.binary_search(&part).is_ok()
}
